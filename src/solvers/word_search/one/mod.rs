//! One word on a board. `docs/word-search.md` walks from plain backtracking to what is here.
//!
//! The problem is NP-complete, but nearly every board that people send is easy. So a word first gets
//! backtracking with a small allowance, and only a search that uses it up pays for the heavy engine.

mod backtrack;
mod beam;
mod blocks;
mod bounds;
mod cases;
mod clauses;
mod domains;
mod graph;
mod heavy;
mod propagate;
mod quick;
mod readings;
mod selection;
mod shift_and;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

use fixedbitset::FixedBitSet;
use graph::Graph;
use readings::Readings;

use super::board::{Board, Position};
use super::lines::{Automaton, Next};
use super::punctuation::Source;
use super::tile::BLANK;
use super::trie::Trie;
use super::walk::{Walk, Wants};
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::error::{Error, Place};
use crate::solvers::grid::MAX_CELLS;
use crate::solvers::memory::List;
use crate::solvers::ragged::Ragged;
use crate::solvers::text::{Alphabet, Letter, LetterMap, check_letter, letters, visible};

/// Each way to read the long either-or tiles costs a graph. With more ways than this, the walk does it all.
const MOST_BOARDS: usize = 64;

/// A word, made by [`Board::word`]. Any board can look for it; another reads it afresh.
#[derive(Clone, Debug)]
pub struct Word {
    pub(super) text: String,
    pub(super) letters: List<Letter>,
    /// Those of the board that read it.
    pub(super) alphabet: Alphabet,
    marks: List<Letter>,
}

/// Where a word is.
#[derive(Clone, Debug, Eq, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Search {
    /// One position for each cell. Empty if the word isn't on the board.
    pub path: Vec<Position>,
    /// Whether the word is missing, and the board has its letters only in another case.
    pub case_differs: bool,
    /// Whether the word is missing, and has full-width letters where the board has plain ones, or the reverse.
    pub width_differs: bool,
    /// Why the word is missing, if it is.
    pub absence: Option<Absence>,
}

/// Why a word isn't on a board.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "service", derive(strum::IntoStaticStr, strum::VariantArray))]
#[cfg_attr(feature = "service", strum(serialize_all = "snake_case"))]
#[non_exhaustive]
pub enum Absence {
    /// The board has fewer of some letter than the word.
    TooFewLetters,
    /// The letters are there, but no path spells the word.
    NoPath,
}

/// What an engine made of a graph within its allowance.
#[derive(Debug, Eq, PartialEq)]
enum Verdict {
    /// The node of each letter.
    Found(List<u32>),
    Impossible,
    Undecided,
}

impl Board {
    /// Folds `text` as this board's cells are. Spaces are skipped, and so is each punctuation mark
    /// that no cell has. A word of symbols alone, such as `#.#`, keeps its punctuation.
    ///
    /// # Errors
    /// If no letters are left, there are over a million, or the budget runs out.
    pub fn word(&self, text: &str, budget: &Budget) -> Result<Word, Error> {
        budget.call(|| {
            let place = Place::Field("word");
            let text = visible(text);
            for (count, letter) in letters(text.trim()).enumerate() {
                if count == MAX_CELLS {
                    return Err(Error::TooLarge(
                        place,
                        format!("The word may have at most {MAX_CELLS} letters."),
                    ));
                }
                check_letter(letter, place)?;
                budget.spend(4 * letter.len())?;
            }
            let word = self.read(text.trim(), budget)?;
            if word.letters.is_empty() {
                return Err(Error::Invalid(place, "The word is blank; give at least one letter.".into()));
            }
            Ok(word)
        })
    }

    fn read(&self, text: &str, budget: &Budget) -> Result<Word, Stop> {
        let mut alphabet = self.alphabet.clone();
        let letters = self.punctuation(Source::Request).sought(&alphabet.encode(text, budget)?).collect();
        Ok(Word { text: text.into(), letters, alphabet, marks: self.marks.clone() })
    }

    /// `word` as this board reads it.
    pub(super) fn own<'a>(&self, word: &'a Word, budget: &Budget) -> Result<Cow<'a, Word>, Stop> {
        if word.marks == self.marks && word.alphabet.extends(&self.alphabet) {
            Ok(Cow::Borrowed(word))
        } else {
            self.read(&word.text, budget).map(Cow::Owned)
        }
    }

    /// Decides exactly whether `word` is on the board.
    ///
    /// ```
    /// use puzzled::Budget;
    /// use puzzled::word_search::{Absence, Board, Options, Rows};
    ///
    /// let budget = Budget::without_limits();
    /// let board = Board::new(&Rows::from_text(["CA", "XT"])?, Options::default().ignoring_case(), &budget)?;
    /// assert_eq!(board.find(&board.word("cat", &budget)?, &budget)?.path, [[0, 0], [0, 1], [1, 1]]);
    /// assert_eq!(board.find(&board.word("act", &budget)?, &budget)?.absence, Some(Absence::NoPath));
    /// # Ok::<(), puzzled::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn find(&self, word: &Word, budget: &Budget) -> Result<Search, Stop> {
        budget.call(|| {
            let word = self.own(word, budget)?;
            let Some(cells) = self.trace(&[], &word.letters, budget)? else {
                return self.explain_absence(&word, budget);
            };
            let path: List<Position> = cells.iter().map(|&cell| self.position(cell)).collect();
            Ok(Search { path: path.into_vec(), case_differs: false, width_differs: false, absence: None })
        })
    }

    /// What can be said without a search of a `word` of this board, supposing that it is missing.
    pub(crate) fn explain_absence(&self, word: &Word, budget: &Budget) -> Result<Search, Stop> {
        let supply = LetterMap::census(self.tiles.values(), budget)?;
        let is_short = is_short_of(&word.letters, &supply, budget)?;
        let hints = self.hints_at_absence([&word.letters[..]], &supply, &word.alphabet, budget)?;
        Ok(Search {
            path: Vec::new(),
            case_differs: hints.case_differs,
            width_differs: hints.width_differs,
            absence: Some(if is_short { Absence::TooFewLetters } else { Absence::NoPath }),
        })
    }

    /// A path that opens with the cells `begun`, and whose other cells spell `rest`, which has a letter.
    pub(super) fn trace(
        &self,
        begun: &[u32],
        rest: &[Letter],
        budget: &Budget,
    ) -> Result<Option<List<u32>>, Stop> {
        const ANCHORS: [Letter; 2] = [Letter::MAX - 1, Letter::MAX - 2];
        if rest.is_empty() || rest.len() > self.tiles.values().len() {
            return Ok(None);
        }
        if self.has_special_tiles {
            // The automaton for straight lines reads no special tile.
            if !self.movement.may_turn() && begun.is_empty() {
                return shift_and::search(self, rest, budget);
            }
            if !self.movement.may_turn() || Readings::new(&self.tiles, rest, budget)?.boards() > MOST_BOARDS {
                return self.trace_by_walking(begun, rest, budget);
            }
        }
        if begun.is_empty() {
            return self.trace_on(&self.tiles, rest, budget);
        }
        // The used cells become holes, but for the last two, which get letters that no other cell matches. A
        // word that begins with those letters can only go on from the path's end, and in its direction.
        let (behind, anchored) = begun.split_at(begun.len().saturating_sub(ANCHORS.len()));
        let holes: FixedBitSet = behind.iter().map(|&cell| cell as usize).collect();
        let mut tiles = Ragged::new();
        for (cell, tile) in self.tiles.iter() {
            match anchored.iter().position(|&anchor| anchor == cell) {
                Some(place) => tiles.push(&ANCHORS[place..=place]),
                None => tiles.push(if holes.contains(cell as usize) { &[] } else { tile }),
            }
            budget.spend(2 + tile.len())?;
        }
        let word = List::from([&ANCHORS[..anchored.len()], rest].concat());
        Ok(self.trace_on(&tiles, &word, budget)?.map(|path| [behind, &path].concat().into()))
    }

    /// The cells that spell `word`, if this board's cells hold `tiles`.
    #[inline]
    fn trace_on(
        &self,
        tiles: &Ragged<Letter>,
        word: &[Letter],
        budget: &Budget,
    ) -> Result<Option<List<u32>>, Stop> {
        if !self.movement.may_turn() {
            return self.trace_line(tiles, word, budget);
        }
        if self.has_special_tiles {
            let readings = Readings::new(tiles, word, budget)?;
            let trace = |number| self.trace_in_graph(&readings.board(number, budget)?, word, budget);
            return (0..readings.boards()).find_map(|number| trace(number).transpose()).transpose();
        }
        match quick::search(self, tiles, word, budget)? {
            Verdict::Found(cells) => Ok(Some(cells)),
            Verdict::Impossible => Ok(None),
            Verdict::Undecided => self.trace_in_graph(tiles, word, budget),
        }
    }

    #[inline(never)]
    fn trace_in_graph(
        &self,
        tiles: &Ragged<Letter>,
        word: &[Letter],
        budget: &Budget,
    ) -> Result<Option<List<u32>>, Stop> {
        let Some(graph) = Graph::new(self.shape, self.movement, tiles, word, budget)? else {
            return Ok(None);
        };
        // Enough to try every start and walk the word a few times: no more than the graph cost to build.
        let allowance = budget.allow(4000 + 64 * (graph.len() + word.len()) as u64);
        let nodes = match backtrack::search(&graph, None, allowance, budget)? {
            Verdict::Found(nodes) => Some(nodes),
            Verdict::Impossible => None,
            Verdict::Undecided => heavy::decide(&graph, budget)?,
        };
        Ok(nodes.map(|nodes| graph.cells_of(&nodes)))
    }

    fn trace_by_walking(
        &self,
        begun: &[u32],
        rest: &[Letter],
        budget: &Budget,
    ) -> Result<Option<List<u32>>, Stop> {
        if is_short_of(rest, &LetterMap::census(self.tiles.values(), budget)?, budget)? {
            return Ok(None);
        }
        let mut found = None;
        Walk::new(self, &self.tiles, &Trie::of_one(rest, budget)?, budget)?.run(begun, |_, path| {
            found = Some(path.into());
            Ok::<_, Stop>(Wants::Nothing)
        })?;
        Ok(found)
    }

    fn trace_line(
        &self,
        tiles: &Ragged<Letter>,
        word: &[Letter],
        budget: &Budget,
    ) -> Result<Option<List<u32>>, Stop> {
        let trie = Trie::of_one(word, budget)?;
        let tiles = tiles.map(|&letter| trie.code(letter), budget)?;
        let mut cells = None;
        Automaton::new(&trie, budget)?.read(
            &trie,
            self.shape,
            self.directions,
            &tiles,
            budget,
            |reading| {
                cells = Some(reading.path(self.shape).collect());
                Ok(Next::Finish)
            },
        )?;
        Ok(cells)
    }
}

/// Whether `word` has more letters beyond the `supply` than there are blanks.
fn is_short_of(word: &[Letter], supply: &LetterMap, budget: &Budget) -> Result<bool, Stop> {
    let demand = LetterMap::census(word, budget)?;
    let lacking: u32 =
        demand.letters().map(|letter| demand.get(letter).saturating_sub(supply.get(letter))).sum();
    Ok(lacking > supply.get(BLANK))
}
