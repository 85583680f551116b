//! Partial credit, by one formula for all three referees.

use crate::solvers::ragged::narrow;

/// Where an answer stands, in the puzzle's own unit: steps, moves or letters.
pub(crate) struct Progress {
    pub optimal: bool,
    /// The answer's length, if it is complete.
    pub complete_in: Option<usize>,
    pub par: Option<usize>,
    pub remaining: Option<usize>,
}

impl Progress {
    /// From 0 to 1. Any complete answer scores over a half, and no other does.
    pub(crate) fn score(&self) -> f64 {
        let ratio = |part: usize, whole: usize| f64::from(narrow(part)) / f64::from(narrow(whole));
        match (self.complete_in, self.par, self.remaining) {
            _ if self.optimal => 1.0,
            (Some(length), Some(par), _) => ratio(par, length).midpoint(1.0),
            (None, Some(par @ 1..), Some(remaining)) => ratio(par.saturating_sub(remaining), par) / 2.0,
            _ => 0.0,
        }
    }
}
