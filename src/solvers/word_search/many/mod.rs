//! Every word of a list that is on a board, in one pass over a trie of the words.

mod index;
mod matches;
mod search;
mod small;
mod walk;

pub use index::Index;
pub use matches::Matches;
use search::TrieSearch;

use super::board::{Board, Position};
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::error::{Error, Place};
use crate::solvers::ragged::narrow;
use crate::solvers::setters::setters;
use crate::solvers::text::{LetterMap, Lexicon, WordList};

/// The words to look for.
#[derive(Clone, Copy, Debug)]
pub enum Words<'a> {
    /// A list that is searched once.
    List(&'a WordList),
    /// A dictionary that was indexed ahead of time.
    Indexed(&'a Index),
}

/// Which words to report. Start from [`Filter::default`], and change what differs.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Filter {
    /// Words not to look for.
    pub exclude: WordList,
    /// The fewest letters of a word to look for.
    pub min_length: usize,
    /// Whether to look only for a dictionary's common words. All words of a list count as common.
    pub common_only: bool,
}

setters!(Filter {
    excluding(words: WordList) exclude = words;
    with_min_length(letters: usize) min_length = letters;
    keeping_common_only() common_only = true;
});

impl Board {
    /// Finds each word that [`Board::find`] would.
    ///
    /// ```
    /// use puzzled::word_search::{Board, Filter, Options, Rows, Words};
    /// use puzzled::{Budget, WordList};
    ///
    /// let budget = Budget::without_limits();
    /// let board = Board::new(&Rows::from_text(["CAT", "XES"])?, Options::default(), &budget)?;
    /// let matches = board.find_all(Words::List(&WordList::new(["CATS", "DOG"])?), &Filter::default(), &budget)?;
    /// assert!(matches.found().map(|(word, _)| word).eq(["CATS"]) && matches.missing.iter().eq(["DOG"]));
    /// # Ok::<(), puzzled::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out, or `words` is an index and the board doesn't ignore case, or differs
    /// from it in its language or its rule for accents.
    pub fn find_all(&self, words: Words<'_>, filter: &Filter, budget: &Budget) -> Result<Matches, Error> {
        budget.call(|| match words {
            Words::List(list) => Ok(self.find_listed(list, filter, budget)?),
            Words::Indexed(index) => {
                self.check_folding(index)?;
                Ok(self.find_indexed(index, filter, budget)?)
            }
        })
    }

    pub(super) fn check_folding(&self, index: &Index) -> Result<(), Error> {
        if index.lexicon.alphabet.folding().agrees_with(self.alphabet.folding()) {
            return Ok(());
        }
        let reason = "A board must ignore case to be searched with an index, \
                  and have its language and its rule for accents.";
        Err(Error::Invalid(Place::Field("ignore_case"), reason.into()))
    }

    fn find_listed(&self, list: &WordList, filter: &Filter, budget: &Budget) -> Result<Matches, Stop> {
        let lexicon = Lexicon::new(list, self.alphabet.clone(), |_| true, budget)?;
        let mut search = TrieSearch::new(self, &lexicon, filter, budget)?;
        search.among(0..narrow(lexicon.len()))?;
        let missing = search.missing()?;

        let spelling = |word: u32| list.entry(lexicon.entries[word as usize]);
        let mut matches =
            search.finds.into_matches(|word, _, words| words.push_checked(spelling(word)), budget)?;
        for &word in &missing {
            matches.missing.push_checked(spelling(word));
        }
        let census = LetterMap::census(self.tiles.values(), budget)?;
        let missing = missing.iter().map(|&word| &lexicon.words[word]);
        let hints = self.hints_at_absence(missing, &census, &lexicon.alphabet, budget)?;
        matches.case_differs = hints.case_differs;
        matches.stray_punctuation = hints.punctuation;
        Ok(matches)
    }

    fn find_indexed(&self, index: &Index, filter: &Filter, budget: &Budget) -> Result<Matches, Stop> {
        let mut search = TrieSearch::new(self, &index.lexicon, filter, budget)?;
        search.wanted.only_common_by = if filter.common_only { &index.standings } else { &[] };
        // The index skips all hyphens and apostrophes, which is wrong for a board that has them.
        if self.marks.overlaps(index.marks) {
            search.among(index.marked.iter().copied())?;
            search.wanted.excluded.extend(index.marked.iter().map(|&word| word as usize));
        }
        search.through(&index.trie, Some(&index.automaton), |word| word)?;
        let spell = |word, path: &[Position], words: &mut WordList| {
            if index.is_plain {
                words.push_plain(path.iter().flat_map(|&at| &self.tiles[self.cell(at)]));
            } else {
                words.push_checked(index.spellings.entry(word));
            }
        };
        search.finds.into_matches(spell, budget)
    }
}
