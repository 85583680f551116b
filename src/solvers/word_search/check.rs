//! Refereeing a player's path.

use fixedbitset::FixedBitSet;

use super::board::{Board, Position};
use super::one::Word;
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::memory::List;
use crate::solvers::ragged::{Ragged, narrow};
use crate::solvers::score::Progress;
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
    /// The word's letters, if it is on the board.
    pub par: Option<usize>,
    /// The letters left after the last good cell, if the word can be finished from there.
    pub remaining: Option<usize>,
    /// The next cell on that way.
    pub hint: Option<Position>,
    /// False if a fixed amount of work didn't settle `par`, `remaining` and `hint`, which are then `None`.
    pub is_settled: bool,
}

impl Ruling {
    /// Partial credit, from 0 to 1: 1 if optimal, and else for the ground gained. `None` unless settled.
    #[must_use]
    pub fn score(&self) -> Option<f64> {
        let Self { optimal, par, remaining, .. } = *self;
        self.is_settled.then(|| Progress { optimal, complete_in: None, par, remaining }.score())
    }
}

/// The work for `par`, `remaining` and `hint`: about a tenth of a second.
const STEPS_FOR_A_HINT: u64 = 30_000_000;

/// The rest of a word, from the end of a path.
#[derive(Clone, Copy)]
struct WayOn {
    letters: usize,
    next: Option<u32>,
}

#[derive(Clone, Copy, Default)]
struct Outlook {
    is_on_the_board: bool,
    way_on: Option<WayOn>,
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
    /// If the budget runs out. Only an empty path needs a search without bound.
    pub fn check(&self, word: &Word, path: &[[i64; 2]], budget: &Budget) -> Result<Ruling, Stop> {
        budget.call(|| {
            let word = self.own(word, budget)?;
            let mut trail = Trail::new(self, &word.letters);
            let fault = trail.follow(path, budget)?;
            let outlook = if path.is_empty() {
                Some(trail.outlook(budget)?)
            } else {
                budget.attempt(STEPS_FOR_A_HINT, || trail.outlook(budget))?
            };
            let Outlook { is_on_the_board, way_on } = outlook.unwrap_or_default();
            let complete = fault.is_none() && !path.is_empty() && trail.rest().is_empty();
            Ok(Ruling {
                fault,
                complete,
                optimal: complete || path.is_empty() && !is_on_the_board,
                par: is_on_the_board.then_some(word.letters.len()),
                remaining: way_on.map(|way| way.letters),
                hint: way_on.and_then(|way| way.next).map(|cell| self.position(cell)),
                is_settled: outlook.is_some(),
            })
        })
    }
}

/// The good cells of a path.
struct Trail<'a> {
    board: &'a Board,
    word: &'a [Letter],
    /// The letters of the word that the cells spell.
    spelled: usize,
    cells: List<u32>,
    used: FixedBitSet,
}

impl<'a> Trail<'a> {
    fn new(board: &'a Board, word: &'a [Letter]) -> Self {
        let used = FixedBitSet::with_capacity(board.shape.cells());
        Self { board, word, spelled: 0, cells: List::new(), used }
    }

    fn rest(&self) -> &'a [Letter] {
        &self.word[self.spelled..]
    }

    /// Goes along `path` as far as its first fault.
    fn follow(&mut self, path: &[[i64; 2]], budget: &Budget) -> Result<Option<(usize, Fault)>, Stop> {
        for (index, &position) in path.iter().enumerate() {
            if let Err(fault) = self.step_to(position) {
                return Ok(Some((index, fault)));
            }
            budget.spend(16)?;
        }
        Ok(None)
    }

    fn step_to(&mut self, position: [i64; 2]) -> Result<(), Fault> {
        if self.rest().is_empty() {
            return Err(Fault::PastEnd);
        }
        let cell = narrow(self.board.shape.cell_at(position).ok_or(Fault::OffBoard)?);
        let tile = &self.board.tiles[cell];
        if tile.is_empty() {
            return Err(Fault::Hole);
        }
        if self.used[cell as usize] {
            return Err(Fault::ReusedCell);
        }
        if !self.cells.is_empty() && !self.board.steps_after(&self.cells).any(|next| next == cell) {
            return Err(Fault::IllegalStep);
        }
        if !self.rest().starts_with(tile) {
            return Err(Fault::WrongLetter);
        }
        self.spelled += tile.len();
        self.cells.push(cell);
        self.used.insert(cell as usize);
        Ok(())
    }

    fn outlook(&self, budget: &Budget) -> Result<Outlook, Stop> {
        let way_on = self.way_on(budget)?;
        let is_on_the_board = way_on.is_some()
            || !self.cells.is_empty() && self.board.trace(&self.board.tiles, self.word, budget)?.is_some();
        Ok(Outlook { is_on_the_board, way_on })
    }

    /// The used cells become holes, but for the last two, which get letters that no other cell has. A word
    /// that begins with those letters can then only go on from the path's end, and in its direction.
    fn way_on(&self, budget: &Budget) -> Result<Option<WayOn>, Stop> {
        const ANCHORS: [Letter; 2] = [Letter::MAX - 1, Letter::MAX - 2];
        if self.rest().is_empty() {
            return Ok((!self.cells.is_empty()).then_some(WayOn { letters: 0, next: None }));
        }
        let anchored = &self.cells[self.cells.len().saturating_sub(ANCHORS.len())..];
        let mut tiles = Ragged::new();
        for (cell, tile) in self.board.tiles.iter() {
            match anchored.iter().position(|&anchor| anchor == cell) {
                Some(place) => tiles.push(&ANCHORS[place..=place]),
                None => tiles.push(if self.used[cell as usize] { &[] } else { tile }),
            }
            budget.spend(2 + tile.len())?;
        }
        let word = List::from([&ANCHORS[..anchored.len()], self.rest()].concat());
        let cells = self.board.trace(&tiles, &word, budget)?;
        Ok(cells.map(|cells| WayOn { letters: self.rest().len(), next: Some(cells[anchored.len()]) }))
    }
}
