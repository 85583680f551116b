//! The median and the mode. Floats settle nearly every game, and whole numbers settle the close calls.

use num_bigint::BigUint;

use super::analysis::Caveat;
use super::exact::ExactGame;
use super::race::Prospect;
use super::solution::Solution;
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::snakes_and_ladders::Game;

const MEDIAN: &str = "`median`";
const MODE: &str = "`mode`";

/// The accuracy of the chance of ever finishing.
const ACCURACY: f64 = 1e-9;

/// A number of moves, or why there is none.
pub(super) type Average = Result<usize, Caveat>;

/// What whole numbers say of the median, from the moves up to some last one.
enum ExactMedian {
    At(usize),
    /// It comes after the last move.
    Later,
    Missing(Caveat),
}

/// One player's game from the start.
pub(super) struct Averages<'a> {
    pub game: &'a Game,
    pub solution: &'a Solution<'a>,
    pub prospect: &'a Prospect,
    pub budget: &'a Budget,
}

impl Averages<'_> {
    /// The relative error that a chance may have after so many moves.
    #[expect(clippy::cast_precision_loss, reason = "both are far below 2^53")]
    fn rounding(&self, moves: usize) -> f64 {
        f64::EPSILON * (moves + 1) as f64 * (8 + self.solution.chain.width()) as f64
    }

    pub(super) fn median(&self, finish_probability: Option<f64>) -> Result<Average, Stop> {
        let mut finished = 0.0;
        let mut last_close_call = None;
        let mut first_clear_majority = None;
        for (moves, chance) in self.prospect.finishing.iter().enumerate() {
            finished += chance;
            if (finished - 0.5).abs() <= self.rounding(moves) {
                last_close_call = Some(moves);
            } else if finished > 0.5 {
                first_clear_majority = Some(moves);
                break;
            }
            self.budget.spend(4)?;
        }
        match last_close_call.map_or(Ok(ExactMedian::Later), |last| self.exact_median(last))? {
            ExactMedian::At(moves) => return Ok(Ok(moves)),
            ExactMedian::Missing(caveat) => return Ok(Err(caveat)),
            ExactMedian::Later => {}
        }
        if let Some(moves) = first_clear_majority {
            return Ok(Ok(moves));
        }
        Ok(Err(match finish_probability.filter(|_| self.solution.trap.is_some()) {
            Some(chance) if chance < 0.5 - ACCURACY => Caveat::Undefined(MEDIAN),
            Some(chance) if chance <= 0.5 + ACCURACY => Caveat::TooClose(MEDIAN),
            _ => Caveat::Unsettled(MEDIAN),
        }))
    }

    fn exact_median(&self, last: usize) -> Result<ExactMedian, Stop> {
        let mut exact = ExactGame::new(self.game, self.solution, self.budget);
        let mut finished = BigUint::ZERO;
        for moves in 1..=last {
            if !exact.advance()? {
                return Ok(ExactMedian::Missing(Caveat::TooClose(MEDIAN)));
            }
            finished = finished * &exact.scale + &exact.finishing;
            if &finished * 2_u8 >= *exact.all() {
                return Ok(ExactMedian::At(moves));
            }
            // A half can then be reached only if every game that may still finish does so.
            if (&finished + exact.hopeful()) * 2_u8 < *exact.all() {
                return Ok(ExactMedian::Missing(Caveat::Undefined(MEDIAN)));
            }
        }
        Ok(ExactMedian::Later)
    }

    pub(super) fn mode(&self, can_finish: bool) -> Result<Average, Stop> {
        let Prospect { finishing, hopeful, .. } = self.prospect;
        let horizon = finishing.len() - 1;
        let mut first_peak = 0;
        for (moves, &chance) in finishing.iter().enumerate() {
            if chance > finishing[first_peak] {
                first_peak = moves;
            }
            self.budget.spend(2)?;
        }
        let peak = finishing[first_peak];
        if !can_finish {
            return Ok(Err(Caveat::Undefined(MODE)));
        }
        if peak == 0.0 || *hopeful > peak * (1.0 + 2.0 * self.rounding(horizon)) {
            return Ok(Err(Caveat::Unsettled(MODE)));
        }
        let rivals_the_peak =
            |chance: f64, moves| chance >= peak * (1.0 - 2.0 * self.rounding(first_peak.max(moves)));
        let mut last_rival = rivals_the_peak(*hopeful, horizon).then_some(horizon);
        for (moves, &chance) in finishing.iter().enumerate() {
            if moves != first_peak && rivals_the_peak(chance, moves) {
                last_rival = last_rival.max(Some(moves));
            }
            self.budget.spend(2)?;
        }
        last_rival.map_or(Ok(Ok(first_peak)), |last| self.exact_mode(last.max(first_peak), horizon))
    }

    /// The mode, given that floats have ruled out each move from after `last` up to the `horizon`.
    fn exact_mode(&self, last: usize, horizon: usize) -> Result<Average, Stop> {
        let mut exact = ExactGame::new(self.game, self.solution, self.budget);
        let mut peak = BigUint::ZERO;
        let mut mode = 0;
        for moves in 1..=last {
            if !exact.advance()? {
                return Ok(Err(Caveat::TooClose(MODE)));
            }
            peak *= &exact.scale;
            if exact.finishing > peak {
                peak.clone_from(&exact.finishing);
                mode = moves;
            }
        }
        Ok(if last == horizon && exact.hopeful() > peak { Err(Caveat::Unsettled(MODE)) } else { Ok(mode) })
    }
}
