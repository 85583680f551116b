//! A board of folded letters, and how a word may run on it.

use foldhash::HashSet;

use super::direction::{Direction, Shape};
use super::marks::{Marks, is_space};
use super::rows::Rows;
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::error::Error;
use crate::solvers::grid::check_shape;
use crate::solvers::ragged::{Ragged, narrow};
use crate::solvers::text::{Alphabet, Folding, Letter, LetterMap};

/// A row and a column, from 0.
pub type Position = [u32; 2];

/// How a word may run. No cell is used twice in one word.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
#[non_exhaustive]
pub enum Movement {
    /// Up, down, left and right.
    #[default]
    Orthogonal,
    /// Diagonals too, as in Boggle.
    EightWay,
    /// One of eight directions with no turns, as in a newspaper.
    StraightLine,
}

impl Movement {
    pub(super) fn directions(self) -> &'static [Direction] {
        &Direction::ALL[..if self == Self::Orthogonal { 4 } else { 8 }]
    }
}

/// How words are matched. Start from [`Options::default`], and change what differs.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// Default: [`Movement::Orthogonal`].
    pub movement: Movement,
    /// Whether `a` equals `A`. Default: false.
    pub ignore_case: bool,
    /// Whether `é` equals `e`. Default: false.
    pub ignore_accents: bool,
}

/// A board that is ready to be searched.
#[derive(Clone, Debug)]
pub struct Board {
    pub(super) shape: Shape,
    pub(super) movement: Movement,
    /// The letters of each cell, row by row. A hole has none.
    pub(super) tiles: Ragged<Letter>,
    pub(super) alphabet: Alphabet,
    pub(super) marks: Marks,
}

impl Board {
    /// Folds the cells of `rows` as `options` say.
    ///
    /// # Errors
    /// If the rows are empty or differ in length, or the budget runs out.
    pub fn new(rows: &Rows, options: Options, budget: &Budget) -> Result<Self, Error> {
        budget.call(|| {
            check_shape(rows.lengths())?;
            let Options { movement, ignore_case, ignore_accents } = options;
            let mut alphabet = Alphabet::new(Folding { ignore_case, ignore_accents });
            let (mut tiles, mut tile) = (Ragged::new(), Vec::new());
            for cell in rows.cells.iter() {
                alphabet.encode_into(cell, &mut tile, budget)?;
                tile.retain(|&letter| !is_space(letter));
                tiles.push(&tile, budget)?;
            }
            let shape = Shape { rows: rows.lengths().len(), columns: tiles.len() / rows.lengths().len() };
            Ok(Self { shape, movement, marks: Marks::among(tiles.values()), tiles, alphabet })
        })
    }

    pub(super) fn position(&self, cell: u32) -> Position {
        self.shape.position(cell as usize).map(narrow)
    }

    pub(super) fn cell(&self, [row, column]: Position) -> u32 {
        row * narrow(self.shape.columns) + column
    }

    pub(super) fn has_long_tiles(&self) -> bool {
        self.tiles.iter().any(|(_, tile)| tile.len() > 1)
    }

    /// Whether the board lacks a letter of one of `words`, but has them all in one case or another.
    /// `alphabet` is a clone of the board's that the words were encoded with.
    pub(super) fn has_only_in_another_case<'a>(
        &self,
        words: impl IntoIterator<Item = &'a [Letter]>,
        alphabet: &Alphabet,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        if alphabet.folding().ignore_case {
            return Ok(false);
        }
        let census = LetterMap::census(self.tiles.values(), budget)?;
        let mut caseless = Alphabet::new(Folding::caseless(false));
        let mut fold = |letter| caseless.adopt(letter, alphabet, budget);
        let on_board = census.letters().map(&mut fold).collect::<Result<HashSet<Letter>, Stop>>()?;
        'words: for word in words {
            let mut lacks_a_letter = false;
            budget.spend(word.len())?;
            for letter in self.marks.sought(word).filter(|&letter| census.get(letter) == 0) {
                if !on_board.contains(&fold(letter)?) {
                    continue 'words;
                }
                lacks_a_letter = true;
            }
            if lacks_a_letter {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
