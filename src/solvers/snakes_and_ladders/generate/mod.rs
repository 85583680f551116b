//! Designing a board to a wanted length of game.
//!
//! A first board is drawn to look right. Then some jumps are drawn again, and the new board is kept if
//! its exact expected length is nearer the target. Far from the target, many are redrawn at once,
//! leaning the way that helps; near it, one. The rules of drawing give way only if that fails.

mod drawing;
mod loose;
mod tidy;

use loose::LoosePlacer;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tidy::TidyPlacer;

use super::board::Board;
use super::game::Game;
use super::odds::{Length, MAX_SQUARES};
use super::rules::Rules;
use crate::solvers::budget::{Allowance, Budget, Stop};
use crate::solvers::error::{Error, Place, check_range};
use crate::solvers::memory::List;

/// The promise is 1%; the rest is room for rounding.
const TOLERANCE: f64 = 0.0099;

/// The work for each way of trying, in turn. A board of 100 squares takes some 10,000 steps to score.
const STEPS_BY_THE_RULES: u64 = 100_000_000;
const STEPS_LOOSELY: u64 = 300_000_000;
const STEPS_FROM_FRESH_STARTS: u64 = 60_000_000;

/// The boards tried from one first draft.
const BOARDS_BY_THE_RULES: usize = 1000;
const BOARDS_LOOSELY: usize = 20_000;
const BOARDS_FROM_A_FRESH_START: usize = 100;

/// First drafts by the rules, which may all fail on a crowded board.
const MOST_DRAFTS: usize = 12;

/// Drawing more jumps by the rules would take much of the usual deadline, for a board that nobody could print.
const MOST_JUMPS_DRAWN: u32 = 5000;

/// What a generated board should be like.
#[derive(Clone, Copy, Debug)]
pub struct Design {
    squares: u32,
    columns: u32,
    snakes: u32,
    ladders: u32,
    rules: Rules,
    expected_moves: Option<f64>,
}

/// A generated board.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Generated {
    /// `[from, to]`, in order of `from`. No two share a square, none touches the start, and none
    /// leaves the last square.
    pub jumps: Vec<[u32; 2]>,
    /// The exact mean length of a game.
    pub expected_moves: f64,
    /// The width that the board is meant to be drawn at.
    pub columns: u32,
    /// Whether it keeps the rules of drawing at that width: no jump stays in one row, goes more than two
    /// columns further sideways than it goes up or down, or passes over another's end.
    pub is_well_drawn: bool,
}

impl Design {
    /// A board on which every game ends, after `expected_moves` on average if that is given.
    ///
    /// # Errors
    /// If a rule is out of range, there are over 100,000 squares, or the request plainly can't be met.
    pub fn new(
        squares: u32,
        snakes: u32,
        ladders: u32,
        rules: Rules,
        expected_moves: Option<f64>,
    ) -> Result<Self, Error> {
        check_range("squares", squares, 1, MAX_SQUARES)?;
        rules.check(squares)?;
        let invalid = |field, reason| Err(Error::Invalid(Place::Field(field), reason));
        let is_playable = rules.start < squares;
        let room = squares - u32::from(rules.start > 0) - u32::from(is_playable && ladders == 0);
        let jumps = u64::from(snakes) + u64::from(ladders);
        if 2 * jumps > u64::from(room) {
            let reason = format!(
                "{jumps} jumps need two squares each, and {room} are free for them; \
                 ask for fewer `snakes` and `ladders`, or more `squares`."
            );
            return invalid(if snakes >= ladders { "snakes" } else { "ladders" }, reason);
        }
        // A roll and a ladder are the quickest move there can be.
        let columns = (squares - 1).isqrt() + 1;
        let fewest = if ladders == 0 && rules.roll_again_on.is_none() {
            (squares - rules.start).div_ceil(*rules.rolls().end())
        } else {
            1
        };
        match expected_moves {
            Some(_) if !is_playable => {
                invalid("start", "A game that starts on the last square takes no moves.".into())
            }
            Some(wanted) if !(wanted.is_finite() && wanted * (1.0 + TOLERANCE) >= f64::from(fewest)) => {
                invalid(
                    "expected_moves",
                    format!("`expected_moves` must be at least {fewest}: no game here is shorter."),
                )
            }
            _ => Ok(Self { squares, columns, snakes, ladders, rules, expected_moves }),
        }
    }

    /// Draws for a board that is `columns` wide. The default is the square root of the squares, rounded up.
    ///
    /// # Errors
    /// If that is 0, or more than the squares.
    pub fn with_columns(self, columns: u32) -> Result<Self, Error> {
        if (1..=self.squares).contains(&columns) {
            return Ok(Self { columns, ..self });
        }
        Err(Error::Invalid(Place::Field("columns"), format!("`columns` must be from 1 to {}.", self.squares)))
    }

    /// Draws a board whose expected length is within 1% of the one asked for.
    ///
    /// ```
    /// use puzzled::Budget;
    /// use puzzled::snakes_and_ladders::{Design, Rules};
    ///
    /// let board = Design::new(100, 10, 9, Rules::default(), Some(40.0))?.generate(1, &Budget::without_limits())?;
    /// assert!(board.jumps.len() == 19 && (board.expected_moves - 40.0).abs() <= 0.4);
    /// # Ok::<(), puzzled::Error>(())
    /// ```
    ///
    /// # Errors
    /// If none is found in a fixed amount of work, or the budget runs out.
    pub fn generate(&self, seed: u64, budget: &Budget) -> Result<Generated, Error> {
        budget.call(|| {
            let random = ChaCha8Rng::seed_from_u64(seed);
            let allowance = budget.allow(STEPS_BY_THE_RULES);
            let mut tidy = TidyPlacer { design: self, random: random.clone() };
            let drafts = if self.snakes + self.ladders <= MOST_JUMPS_DRAWN { MOST_DRAFTS } else { 0 };
            for _ in (0..drafts).take_while(|_| !allowance.is_spent()) {
                let best = self.improve(&mut tidy, BOARDS_BY_THE_RULES, allowance, budget)?;
                if let Some(board) = best.and_then(|best| self.publish(&best, true)) {
                    return Ok(board);
                }
            }

            let for_looks = budget.allow(STEPS_LOOSELY / 4);
            let mut loose = LoosePlacer { design: self, random, for_looks, ignores_looks: false };
            let mut best = self.improve(&mut loose, BOARDS_LOOSELY, budget.allow(STEPS_LOOSELY), budget)?;
            // A few jumps can be stuck where no one change helps.
            let allowance = budget.allow(STEPS_FROM_FRESH_STARTS);
            loose.for_looks = budget.allow(0);
            while let Some(nearest) = best {
                if let Some(board) = self.publish(&nearest, false) {
                    return Ok(board);
                }
                if allowance.is_spent() || nearest.jumps.is_empty() {
                    return Err(self.refusal(&nearest));
                }
                let fresh = self.improve(&mut loose, BOARDS_FROM_A_FRESH_START, allowance, budget)?;
                best = fresh.filter(|fresh| fresh.miss < nearest.miss).or(Some(nearest));
            }
            Err(Error::Unsatisfiable("The jumps don't fit; ask for fewer `snakes` and `ladders`.".into()))
        })
    }

    /// The best board that comes of one first draft, if the placer can make that.
    fn improve(
        &self,
        placer: &mut impl Placer,
        most_boards: usize,
        allowance: Allowance<'_>,
        budget: &Budget,
    ) -> Result<Option<Scored>, Error> {
        let Some(first_draft) = placer.first_draft(budget)? else { return Ok(None) };
        let mut best = self.score(first_draft, budget)?;
        let mut batch = 1 + best.jumps.len() / 16;
        let mut failures = 0;
        for _ in 0..most_boards {
            if self.length_if_right(&best).is_some() || best.jumps.is_empty() || allowance.is_spent() {
                break;
            }
            let next = self.score(placer.redraw(&best, batch, failures, budget)?, budget)?;
            let has_overshot = next.is_too_long != best.is_too_long;
            batch = if has_overshot || next.miss >= best.miss { batch.div_ceil(2) } else { 2 * batch };
            batch = batch.min(best.jumps.len());
            failures = if next.miss < best.miss { 0 } else { failures + 1 };
            if next.miss <= best.miss {
                best = next;
            }
        }
        Ok(Some(best))
    }

    fn score(&self, jumps: List<[u32; 2]>, budget: &Budget) -> Result<Scored, Error> {
        let length = Game::new(Board::with_jumps(self.squares, &jumps)?, self.rules)?.length(budget)?;
        let (miss, is_too_long) = match length {
            Length::Endless(ref traps) => (Miss { traps: traps.len(), factor: f64::INFINITY }, true),
            Length::Unknown => (Miss { traps: 0, factor: f64::INFINITY }, true),
            Length::Expected(moves) => {
                let ratio = self.expected_moves.map_or(1.0, |wanted| moves / wanted);
                (Miss { traps: 0, factor: ratio.max(ratio.recip()) }, ratio > 1.0)
            }
        };
        Ok(Scored { jumps, length, miss, is_too_long })
    }

    fn length_if_right(&self, board: &Scored) -> Option<f64> {
        let Length::Expected(moves) = board.length else { return None };
        self.expected_moves.is_none_or(|wanted| (moves - wanted).abs() <= TOLERANCE * wanted).then_some(moves)
    }

    fn publish(&self, board: &Scored, is_well_drawn: bool) -> Option<Generated> {
        let expected_moves = self.length_if_right(board)?;
        let mut jumps = board.jumps.clone();
        jumps.sort_unstable();
        Some(Generated { jumps: jumps.into_vec(), expected_moves, columns: self.columns, is_well_drawn })
    }

    fn refusal(&self, nearest: &Scored) -> Error {
        let cure = if nearest.is_too_long {
            "more `ladders` or fewer `snakes`"
        } else {
            "more `snakes` or fewer `ladders`"
        };
        let written = |moves: f64| if moves < 1e12 { format!("{moves:.2}") } else { format!("{moves:.2e}") };
        let reason = match nearest.length {
            Length::Expected(moves) if self.snakes + self.ladders == 0 => {
                let moves = written(moves);
                let reason =
                    format!("With no jumps, the game takes {moves} moves; ask for that, or for {cure}.");
                return Error::Invalid(Place::Field("expected_moves"), reason);
            }
            Length::Expected(moves) => format!(
                "The nearest board found takes {} moves; \
         ask for `expected_moves` nearer that, or for {cure}.",
                written(moves)
            ),
            Length::Unknown => "Every board found takes too long to play; ask for fewer `snakes`.".into(),
            Length::Endless(_) => "On every board found a player can get stuck; \
                           use one die, or `overshoot` `win`, or other counts of jumps."
                .into(),
        };
        Error::Unsatisfiable(reason)
    }

    /// Jumps are numbered ladders first. Returns a jump's number among those of its kind, and their count.
    fn rank_among_its_kind(&self, index: u32) -> (u32, u32) {
        if index < self.ladders { (index, self.ladders) } else { (index - self.ladders, self.snakes) }
    }
}

/// Cuts the squares from 1 to `room` into `count` stretches, and draws one from stretch number `rank`.
fn square_in_stretch(rank: u32, count: u32, room: u32, random: &mut ChaCha8Rng) -> u32 {
    let along = u64::from(rank) * u64::from(room) + u64::from(random.random_range(0..room));
    u32::try_from(along / u64::from(count)).map_or(room, |along| along + 1)
}

/// A way of placing jumps: the ladders, then the snakes.
trait Placer {
    /// `None` if the jumps don't fit.
    fn first_draft(&mut self, budget: &Budget) -> Result<Option<List<[u32; 2]>>, Stop>;

    /// Moves `batch` jumps of the best board so far, after `failures` redraws that were no better.
    fn redraw(
        &mut self,
        best: &Scored,
        batch: usize,
        failures: u32,
        budget: &Budget,
    ) -> Result<List<[u32; 2]>, Stop>;
}

struct Scored {
    jumps: List<[u32; 2]>,
    length: Length,
    miss: Miss,
    is_too_long: bool,
}

/// How far a board is from the target. Less is better, and traps count first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Miss {
    traps: usize,
    /// By which the length is off.
    factor: f64,
}

impl Scored {
    /// A square that a player can be stuck on. Nobody stands on a square that a jump leaves, so a jump
    /// from there mends it.
    fn trap(&self, random: &mut ChaCha8Rng) -> Option<u32> {
        let Length::Endless(traps) = &self.length else { return None };
        traps.choose(random).copied()
    }
}
