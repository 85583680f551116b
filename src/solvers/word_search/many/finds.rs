//! The words that have been found so far, and how an engine adds to them.

use super::wanted::Wanted;
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::memory::List;
use crate::solvers::ragged::{Ragged, narrow};
use crate::solvers::word_search::board::Position;
use crate::solvers::word_search::ids::WordId;
use crate::solvers::word_search::scoring::Scorer;
use crate::solvers::word_search::trie::Trie;

const ENTRIES_PER_POLL: usize = 256;

/// A word that was found.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    /// Its number in a lexicon.
    pub word: u32,
    /// Its row of [`Finds::paths`].
    pub row: u32,
    pub points: u32,
    pub letters: u16,
    pub is_common: bool,
}

impl Entry {
    /// As an engine finds it, before [`Recorder::keep_wanted`].
    #[inline]
    pub(super) fn new(word: WordId, row: u32, cells: usize) -> Self {
        Self {
            word: word.0,
            row,
            points: 0,
            letters: u16::try_from(cells).unwrap_or(u16::MAX),
            is_common: true,
        }
    }
}

pub(super) struct Finds {
    pub entries: List<Entry>,
    /// Where no word is listed, several may share a row. It then has all their cells, in no order.
    pub paths: Ragged<Position>,
}

impl Finds {
    /// With room for a Boggle board's worth.
    pub(super) fn new(budget: &Budget) -> Result<Self, Stop> {
        Ok(Self { entries: List::with_room::<256>(), paths: Ragged::with_capacity(256, 1024, budget)? })
    }
}

/// Adds the wanted words of one trie to the finds.
pub(super) struct Recorder<'a> {
    pub trie: &'a Trie,
    /// For each word of the trie, its number in the lexicon. Empty where the two are the same.
    pub numbers: &'a [u32],
    pub wanted: &'a Wanted<'a>,
    pub scorer: &'a Scorer<'a>,
    /// Whether a word's length is that of its path, which spares reading the word.
    pub is_a_letter_a_cell: bool,
    /// Whether the caller will list any word, and so needs its path.
    pub lists_words: bool,
    pub finds: &'a mut Finds,
    pub budget: &'a Budget,
}

impl Recorder<'_> {
    pub(super) fn add(&mut self, word: WordId, path: impl Iterator<Item = Position>) -> Result<(), Stop> {
        let Finds { entries, paths } = &mut *self.finds;
        let (first, row) = (entries.len(), narrow(paths.len()));
        paths.push_each(path);
        self.budget.spend(paths[row].len())?;
        entries.push(Entry::new(word, row, paths[row].len()));
        self.keep_wanted(first)
    }

    /// Turns each new entry, from `first` on, into one for each wanted word that has its letters.
    pub(super) fn keep_wanted(&mut self, first: usize) -> Result<(), Stop> {
        let Self { trie, numbers, wanted, scorer, budget, .. } = *self;
        let entries = &mut self.finds.entries;
        if trie.has_twins() {
            for place in first..entries.len() {
                let entry = entries[place];
                let twins = trie.with_twins(WordId(entry.word)).skip(1);
                entries.extend(twins.map(|twin| Entry { word: twin.0, ..entry }));
            }
        }
        let mut kept = first;
        for start in (first..entries.len()).step_by(ENTRIES_PER_POLL) {
            let entries = &mut entries[..];
            let end = entries.len().min(start + ENTRIES_PER_POLL);
            for place in start..end {
                let Entry { word, row, letters: cells, .. } = entries[place];
                let word = in_the_lexicon(WordId(word), numbers);
                let letters = if self.is_a_letter_a_cell { cells.into() } else { wanted.length(word) };
                entries[kept] = Entry {
                    word,
                    row,
                    points: u32::try_from(scorer.points(letters, move || wanted.letters(word)))
                        .unwrap_or(u32::MAX),
                    letters: u16::try_from(letters).unwrap_or(u16::MAX),
                    is_common: wanted.is_common(word),
                };
                // Not a branch, since whether a word is common can't be predicted.
                kept += usize::from(letters >= wanted.min_length) & usize::from(wanted.allows(word));
            }
            budget.spend(4 * (end - start))?;
        }
        entries.truncate(kept);
        Ok(())
    }
}

/// `numbers` is as in a [`Recorder`].
#[inline]
pub(super) fn in_the_lexicon(word: WordId, numbers: &[u32]) -> u32 {
    numbers.get(word.index()).copied().unwrap_or(word.0)
}
