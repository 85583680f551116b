//! Designing a board to a wanted length of game.
//!
//! A first board is drawn to look right: jumps spread along it, of mixed lengths. Then some jumps
//! are drawn again, and the new board is kept if its exact expected length is nearer the target.
//! Far from the target, many are redrawn at once, leaning the way that helps; near it, one.

mod artist;

use artist::{Artist, Draft};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::board::Board;
use super::game::Game;
use super::odds::{Length, MAX_SQUARES};
use super::rules::Rules;
use crate::solvers::budget::Budget;
use crate::solvers::error::{Error, Place, check_range};

/// The promise is 1%; the rest is room for rounding.
const TOLERANCE: f64 = 0.0099;

/// Some 20,000 boards of 100 squares, or 40 of the largest.
const STEPS_ALLOWED: u64 = 250_000_000;
const MOST_BOARDS: usize = 20_000;

/// Redraws without progress, after which jumps may be of any length and anywhere.
const PATIENCE: u32 = 150;

/// What a generated board should be like.
#[derive(Clone, Copy, Debug)]
pub struct Design {
    squares: u32,
    snakes: u32,
    ladders: u32,
    rules: Rules,
    expected_moves: Option<f64>,
}

/// A generated board.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Generated {
    /// `[from, to]`, in order of `from`. No two share a square, none touches the start, and none
    /// leaves the last square.
    pub jumps: Vec<[u32; 2]>,
    /// The exact mean length of a game.
    pub expected_moves: f64,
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
        let fewest = if ladders == 0 { (squares - rules.start).div_ceil(*rules.rolls().end()) } else { 1 };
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
            _ => Ok(Self { squares, snakes, ladders, rules, expected_moves }),
        }
    }

    /// Draws a board whose expected length is within 1% of the one asked for.
    ///
    /// # Errors
    /// If none is found in a fixed amount of work, or the budget runs out.
    pub fn generate(&self, seed: u64, budget: &Budget) -> Result<Generated, Error> {
        budget.call(|| {
        let (allowance, for_looks) = (budget.allow(STEPS_ALLOWED), budget.allow(STEPS_ALLOWED / 4));
        let mut artist =
            Artist { design: self, random: ChaCha8Rng::seed_from_u64(seed), is_desperate: false };
        let mut best = self.judge(artist.first_draft(budget)?, budget)?;
        let (mut batch, mut failures) = (1 + best.draft.jumps.len() / 16, 0);
        for _ in 0..MOST_BOARDS {
            if let Length::Expected(expected_moves) = best.length
                && self
                    .expected_moves
                    .is_none_or(|wanted| (expected_moves - wanted).abs() <= TOLERANCE * wanted)
            {
                best.draft.jumps.sort_unstable();
                return Ok(Generated { jumps: best.draft.jumps, expected_moves });
            }
            if best.draft.jumps.is_empty() || allowance.is_spent() {
                break;
            }
            artist.is_desperate = failures >= PATIENCE || for_looks.is_spent();
            let next = self.judge(artist.redraw(&best, batch, budget)?, budget)?;
            let has_overshot = next.is_too_long != best.is_too_long;
            batch = if has_overshot || next.miss >= best.miss { batch.div_ceil(2) } else { 2 * batch };
            batch = batch.min(best.draft.jumps.len());
            failures = if next.miss < best.miss { 0 } else { failures + 1 };
            if next.miss <= best.miss {
                best = next;
            }
        }
        Err(Error::Unsatisfiable(match best.length {
            Length::Expected(nearest) => format!(
                "The nearest board found takes {nearest:.4e} moves; ask for `expected_moves` nearer that, or for \
                 more {}.",
                if best.is_too_long { "`ladders` and fewer `snakes`" } else { "`snakes` and fewer `ladders`" }
            ),
            Length::Unknown => "Every board found takes too long to play; ask for fewer `snakes`.".into(),
            Length::Endless(_) => {
                "On every board found a player can get stuck; use one die, or `overshoot` `win`, or other counts of jumps."
                    .into()
            }
        }))
})
    }

    fn judge(&self, draft: Draft, budget: &Budget) -> Result<Judged, Error> {
        let length = Game::new(Board::with_jumps(self.squares, &draft.jumps)?, self.rules)?.length(budget)?;
        let (miss, is_too_long) = match length {
            Length::Endless(ref traps) => ((traps.len(), f64::INFINITY), true),
            Length::Unknown => ((0, f64::INFINITY), true),
            Length::Expected(moves) => {
                let ratio = self.expected_moves.map_or(1.0, |wanted| moves / wanted);
                ((0, ratio.max(ratio.recip())), ratio > 1.0)
            }
        };
        Ok(Judged { draft, length, miss, is_too_long })
    }
}

struct Judged {
    draft: Draft,
    length: Length,
    /// The squares that trap a player, then the factor by which the length is off.
    miss: (usize, f64),
    is_too_long: bool,
}
