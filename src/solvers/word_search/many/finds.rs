//! The words that have been found so far, and how an engine adds to them.

use super::wanted::Wanted;
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::memory::List;
use crate::solvers::ragged::{Ragged, narrow};
use crate::solvers::word_search::board::Position;
use crate::solvers::word_search::ids::WordId;
use crate::solvers::word_search::punctuation::length;
use crate::solvers::word_search::scoring::Scorer;
use crate::solvers::word_search::trie::Trie;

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
    /// Adds `word` and its twins, if they are wanted.
    pub(super) fn add(
        &mut self,
        word: WordId,
        path: impl Iterator<Item = Position> + Clone,
    ) -> Result<(), Stop> {
        if self.add_entries(word, path.clone().count())? {
            self.finds.paths.push_each(path);
        }
        Ok(())
    }

    /// Adds `word` and its twins, which take so many `cells`, and returns whether any is wanted. If so, the
    /// next row of the paths is theirs.
    #[inline]
    pub(super) fn add_entries(&mut self, word: WordId, cells: usize) -> Result<bool, Stop> {
        let Self { wanted, scorer, .. } = *self;
        let row = narrow(self.finds.paths.len());
        let mut is_wanted = false;
        for twin in self.trie.with_twins(word) {
            let word = in_the_lexicon(twin, self.numbers);
            let letters = if self.is_a_letter_a_cell { cells } else { length(wanted.letters(word)) };
            if letters >= wanted.min_length && wanted.allows(word) {
                let points = scorer.points(letters, || wanted.letters(word));
                self.finds.entries.push(Entry {
                    word,
                    row,
                    points: u32::try_from(points).unwrap_or(u32::MAX),
                    letters: u16::try_from(letters).unwrap_or(u16::MAX),
                    is_common: wanted.is_common(word),
                });
                is_wanted = true;
            }
            self.budget.spend(cells)?;
        }
        Ok(is_wanted)
    }
}

/// `numbers` is as in a [`Recorder`].
#[inline]
pub(super) fn in_the_lexicon(word: WordId, numbers: &[u32]) -> u32 {
    numbers.get(word.index()).copied().unwrap_or(word.0)
}
