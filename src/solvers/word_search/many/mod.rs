//! Every word of a list that is on a board, in one pass over a trie of the words.

mod hunt;
mod index;
mod matches;
mod small;
mod walk;

use hunt::Hunt;
pub use index::Index;
pub use matches::Matches;

use super::board::{Board, Position};
use crate::solvers::budget::Budget;
use crate::solvers::error::{Error, Place};
use crate::solvers::ragged::narrow;
use crate::solvers::text::{Lexicon, WordList};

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
}

impl Board {
    /// Finds each word that [`Board::find`] would.
    ///
    /// # Errors
    /// If the budget runs out, or `words` is an index and the board doesn't ignore case, or treats
    /// accents differently.
    pub fn find_all(&self, words: Words<'_>, filter: &Filter, budget: &Budget) -> Result<Matches, Error> {
        budget.call(|| {
        match words {
            Words::List(list) => {
                let lexicon = Lexicon::new(list, self.alphabet.clone(), |_| true, budget)?;
                let mut hunt = Hunt::new(self, &lexicon, filter, budget)?;
                hunt.among(0..narrow(lexicon.len()))?;
                let missing = hunt.missing()?;
                let spelling = |word: u32| list.get(lexicon.entries[word as usize]);
                let mut matches =
                    hunt.finds.into_matches(|word, _, words| words.push_checked(spelling(word)), budget)?;
                for &word in &missing {
                    matches.missing.push_checked(spelling(word));
                }
                let missing = missing.iter().map(|&word| &lexicon.words[word]);
                matches.case_differs =
                    missing.len() > 0 && self.has_only_in_another_case(missing, &lexicon.alphabet, budget)?;
                Ok(matches)
            }
            Words::Indexed(index) if index.lexicon.alphabet.folding() != self.alphabet.folding() => {
                let reason =
                    "A board must ignore case to be searched with an index, and treat accents as it does.";
                Err(Error::Invalid(Place::Field("ignore_case"), reason.into()))
            }
            Words::Indexed(index) => {
                let mut hunt = Hunt::new(self, &index.lexicon, filter, budget)?;
                // The index skips all hyphens and apostrophes, which is wrong for a board that has them.
                if self.marks.overlaps(index.marks) {
                    hunt.among(index.marked.iter().copied())?;
                    index.marked.iter().for_each(|&word| hunt.wanted.excluded.grow_and_insert(word as usize));
                }
                hunt.through(&index.trie, Some(&index.automaton), |word| word)?;
                let spell = |word, path: &[Position], words: &mut WordList| {
                    if index.is_plain {
                        words.push_plain(path.iter().flat_map(|&at| &self.tiles[self.cell(at)]));
                    } else {
                        words.push_checked(index.spellings.get(word));
                    }
                };
                Ok(hunt.finds.into_matches(spell, budget)?)
            }
        }
})
    }
}
