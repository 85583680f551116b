//! The score of an answer, by one formula for all three referees.

use crate::solvers::ragged::narrow;

/// 1 if optimal, over a half if complete, and otherwise 0.
///
/// `length` is that of a complete answer, in the unit of `par`. An unfinished answer earns nothing,
/// since a blind guess often gets part of the way.
pub(crate) fn score(optimal: bool, length: Option<usize>, par: Option<usize>) -> f64 {
    match (length, par) {
        _ if optimal => 1.0,
        (Some(length), Some(par)) => (f64::from(narrow(par)) / f64::from(narrow(length))).midpoint(1.0),
        _ => 0.0,
    }
}
