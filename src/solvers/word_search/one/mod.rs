//! One word on a board. `docs/word-search.md` walks from plain backtracking to what is here.
//!
//! The problem is NP-complete, but nearly every board that people send is easy. So a word first gets
//! backtracking with a small allowance, and only a search that uses it up pays for the heavy engine.

mod backtrack;
mod beam;
mod beliefs;
mod blocks;
mod bounds;
mod cases;
mod domains;
mod guide;
mod heavy;
mod matching;
mod maze;
mod propagate;
mod selection;
mod split;
#[cfg(test)]
mod tests;

use maze::Maze;

use super::board::{Board, Movement, Position};
use super::lines::{Automaton, Next};
use super::trie::Trie;
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::error::{Error, Place};
use crate::solvers::grid::MAX_CELLS;
use crate::solvers::ragged::Ragged;
use crate::solvers::text::{Alphabet, Letter, check_letter, letters};

/// A word, folded for one board by [`Board::word`].
#[derive(Clone, Debug)]
pub struct Word {
    letters: Vec<Letter>,
    alphabet: Alphabet,
}

/// Where a word is.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct Search {
    /// One position for each cell. Empty if the word isn't on the board.
    pub path: Vec<Position>,
    /// Whether the word is missing, and the board has its letters only in another case.
    pub case_differs: bool,
}

/// What an engine made of a maze within its allowance.
#[derive(Debug, Eq, PartialEq)]
enum Verdict {
    /// The node of each letter.
    Found(Vec<u32>),
    Impossible,
    Undecided,
}

impl Board {
    /// Folds `text` as this board's cells are. Spaces are skipped, and so are hyphens and
    /// apostrophes unless a cell has one.
    ///
    /// # Errors
    /// If no letters are left, there are over a million, or the budget runs out.
    pub fn word(&self, text: &str, budget: &Budget) -> Result<Word, Error> {
        budget.call(|| {
            let (text, place) = (text.trim(), Place::Field("word"));
            for (count, letter) in letters(text).enumerate() {
                if count == MAX_CELLS {
                    return Err(Error::TooLarge(
                        place,
                        format!("The word may have at most {MAX_CELLS} letters."),
                    ));
                }
                check_letter(letter, place)?;
                budget.spend(4 * letter.len())?;
            }
            budget.reserve::<Letter>(text.len().min(2 * MAX_CELLS))?;
            let mut alphabet = self.alphabet.clone();
            let mut letters = alphabet.encode(text, budget)?;
            letters.retain(|&letter| self.marks.keeps(letter));
            if letters.is_empty() {
                return Err(Error::Invalid(place, "The word is blank; give at least one letter.".into()));
            }
            Ok(Word { letters, alphabet })
        })
    }

    /// Decides exactly whether `word` is on the board.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn find(&self, word: &Word, budget: &Budget) -> Result<Search, Stop> {
        budget.call(|| {
            let cells = budget.scoped(|| self.trace(&self.tiles, &word.letters, budget))?;
            let case_differs = cells.is_none()
                && self.has_only_in_another_case([&word.letters[..]], &word.alphabet, budget)?;
            Ok(Search {
                path: cells.into_iter().flatten().map(|cell| self.position(cell)).collect(),
                case_differs,
            })
        })
    }

    /// The cells that spell `word`, if this board's cells hold `tiles`.
    pub(super) fn trace(
        &self,
        tiles: &Ragged<Letter>,
        word: &[Letter],
        budget: &Budget,
    ) -> Result<Option<Vec<u32>>, Stop> {
        if word.len() > tiles.values().len() {
            return Ok(None);
        }
        if self.movement == Movement::StraightLine {
            return self.trace_line(tiles, word, budget);
        }
        let Some(maze) = Maze::new(self.shape, self.movement, tiles, word, budget)? else { return Ok(None) };
        // Enough to try every start and walk the word a few times: no more than the maze cost to build.
        let allowance = budget.allow(4000 + 64 * (maze.len() + word.len()) as u64);
        let nodes = match budget.scoped(|| backtrack::search(&maze, None, allowance, budget))? {
            Verdict::Found(nodes) => Some(nodes),
            Verdict::Impossible => None,
            Verdict::Undecided => heavy::decide(&maze, budget)?,
        };
        Ok(nodes.map(|nodes| maze.cells_of(&nodes)))
    }

    fn trace_line(
        &self,
        tiles: &Ragged<Letter>,
        word: &[Letter],
        budget: &Budget,
    ) -> Result<Option<Vec<u32>>, Stop> {
        let mut words = Ragged::new();
        words.push(word, budget)?;
        let trie = Trie::new(&words, budget)?;
        let (tiles, mut cells) = (tiles.map(|&letter| trie.code(letter), budget)?, None);
        Automaton::new(&trie, budget)?.read(&trie, self.shape, &tiles, budget, |reading| {
            cells = Some(reading.path(self.shape).collect());
            Ok(Next::Finish)
        })?;
        Ok(cells)
    }
}
