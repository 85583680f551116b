//! `/word-search` and the routes below it, and the fields that they share.

mod all;
mod forms;
mod generate;
mod one;

pub(in crate::service::api) use all::AllWordsRequest;
pub(in crate::service::api) use generate::GenerateSearchRequest;
pub(in crate::service::api) use one::WordRequest;

use super::prelude::*;
use crate::service::api::json::choice;
use crate::solvers::word_search::{self as solver, Options, Rows};

const CASE_WARNING: &str = "The board has the letters of a missing word only in another case. Set `ignore_case` to true to match them.";

choice! {
    /// How a word may run: up, down, left and right (`orthogonal`); diagonals too, as in Boggle
    /// (`eight_way`); or in one of eight directions with no turns, as in a newspaper (`straight_line`).
    /// No cell is used twice in one word.
    Movement for solver::Movement { Orthogonal = "orthogonal", EightWay = "eight_way", StraightLine = "straight_line" }
}

fields! {
    BoardFields {
        /// Rows, top first, all one length. Also read as one string, with a line for each row.
        board: Rows,
        /// Absent is `orthogonal`.
        movement: Option<Movement>,
        /// Whether `a` equals `A`. Absent is false.
        ignore_case: Option<bool>,
        /// Whether `é` equals `e`. Absent is false.
        ignore_accents: Option<bool>,
    }
}

impl BoardFields {
    fn options(&self) -> Options {
        Options {
            movement: self.movement.map(From::from).unwrap_or_default(),
            ignore_case: self.ignore_case.unwrap_or_default(),
            ignore_accents: self.ignore_accents.unwrap_or_default(),
        }
    }
}
