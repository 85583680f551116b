//! Refereeing a player's path.

use fixedbitset::FixedBitSet;

use super::board::Board;
use super::one::Word;
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::ragged::narrow;
use crate::solvers::text::Letter;

/// Why a cell may not come next. Faults are tested in this order.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Fault {
    /// The word was already spelled.
    PastEnd,
    /// There is no such row or column.
    OffBoard,
    /// The cell is a hole.
    Hole,
    /// The path has been here before.
    ReusedCell,
    /// The movement doesn't lead here from the cell before.
    IllegalStep,
    /// The word doesn't go on with this cell's letters.
    WrongLetter,
}

/// A ruling on a path.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Ruling {
    /// The first cell at fault, by its index, and why.
    pub fault: Option<(usize, Fault)>,
    /// Whether the path is legal and spells the whole word.
    pub complete: bool,
    /// What a grader accepts: a complete path, or an empty one where the word isn't on the board.
    pub optimal: bool,
}

impl Board {
    /// Rules on `path`, a player's `[row, column]` pairs so far.
    ///
    /// ```
    /// use puzzled::Budget;
    /// use puzzled::word_search::{Board, Fault, Options, Rows};
    ///
    /// let budget = Budget::without_limits();
    /// let board = Board::new(&Rows::from_text(["CA", "XT"])?, Options::default(), &budget)?;
    /// let cat = board.word("CAT", &budget)?;
    /// assert!(board.check(&cat, &[[0, 0], [0, 1], [1, 1]], &budget)?.optimal);
    /// assert_eq!(board.check(&cat, &[[0, 0], [1, 1]], &budget)?.fault, Some((1, Fault::IllegalStep)));
    /// # Ok::<(), puzzled::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out. Only an empty path needs a search.
    pub fn check(&self, word: &Word, path: &[[i64; 2]], budget: &Budget) -> Result<Ruling, Stop> {
        budget.call(|| {
            let word = self.own(word, budget)?;
            if path.is_empty() {
                return Ok(Ruling {
                    fault: None,
                    complete: false,
                    optimal: self.find(&word, budget)?.path.is_empty(),
                });
            }
            let used = FixedBitSet::with_capacity(self.shape.cells());
            let mut trail = Trail { board: self, rest: &word.letters, used, last: None, stride: None };
            for (index, &position) in path.iter().enumerate() {
                if let Err(fault) = trail.step_to(position) {
                    return Ok(Ruling { fault: Some((index, fault)), complete: false, optimal: false });
                }
                budget.spend(16)?;
            }
            let complete = trail.rest.is_empty();
            Ok(Ruling { fault: None, complete, optimal: complete })
        })
    }
}

struct Trail<'a> {
    board: &'a Board,
    /// The letters still to be spelled.
    rest: &'a [Letter],
    used: FixedBitSet,
    last: Option<[i64; 2]>,
    /// The change in row and column of the last step.
    stride: Option<[i64; 2]>,
}

impl Trail<'_> {
    fn step_to(&mut self, position: [i64; 2]) -> Result<(), Fault> {
        let Board { shape, movement, tiles, .. } = self.board;
        if self.rest.is_empty() {
            return Err(Fault::PastEnd);
        }
        let cell = shape.cell_at(position).ok_or(Fault::OffBoard)?;
        let tile = &tiles[narrow(cell)];
        if tile.is_empty() {
            return Err(Fault::Hole);
        }
        if self.used.put(cell) {
            return Err(Fault::ReusedCell);
        }
        if let Some(last) = self.last.replace(position) {
            let stride = [position[0] - last[0], position[1] - last[1]];
            let turns = self.stride.replace(stride).is_some_and(|before| before != stride);
            let touches = shape.neighbours(cell, *movement).any(|next| Some(next) == shape.cell_at(last));
            if !touches || turns && !movement.may_turn() {
                return Err(Fault::IllegalStep);
            }
        }
        self.rest = self.rest.strip_prefix(tile).ok_or(Fault::WrongLetter)?;
        Ok(())
    }
}
