//! `/word-search` and the routes below it, and the fields that they share.

mod all;
mod check;
mod forms;
mod generate;
mod one;
mod roll;

pub(crate) use all::AllWordsRequest;
pub(crate) use check::CheckPathRequest;
pub(crate) use generate::GenerateSearchRequest;
pub(crate) use one::WordRequest;
pub(crate) use roll::RollRequest;

use super::prelude::*;
use crate::service::api::json::{Tag, choice};
use crate::solvers::error::Quoted;
use crate::solvers::word_search::{self as solver, Board, Options, Rows, Word};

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
        /// A BCP 47 tag, such as `tr` or `es-MX`. It brings that language's rules for case and accents.
        language: Option<Tag>,
    }
}

impl BoardFields {
    fn options(&self) -> Options {
        Options {
            movement: self.movement.map(From::from).unwrap_or_default(),
            ignore_case: self.ignore_case.unwrap_or_default(),
            ignore_accents: self.ignore_accents.unwrap_or_default(),
            language: self.language.map(|Tag(language)| language),
        }
    }

    fn board(&self, options: Options, call: &mut Call<'_>) -> Result<Board, Problem> {
        let board = Board::new(&self.board, options, call.budget)?;
        call.warnings.extend(board.separator().map(|mark| {
            format!("Every row has `{mark}` between its cells, and each counts as a cell. Use spaces or commas, or nothing.")
        }));
        Ok(board)
    }
}

fields! {
    SoughtFields (board: BoardFields) {
        /// Spaces are skipped, and so are hyphens and apostrophes unless a cell has one.
        word: String => {"minLength": 1},
    }
}

impl SoughtFields {
    fn pose(&self, call: &mut Call<'_>) -> Result<(Board, Word), Problem> {
        let board = self.board.board(self.board.options(), call)?;
        let word = board.word(&self.word, call.budget)?;
        call.begin_solving();
        Ok((board, word))
    }
}

/// Adds the warnings about words that are missing.
fn warn_of_missing(case_differs: bool, stray_punctuation: Option<char>, call: &mut Call<'_>) {
    call.warn_if(
        case_differs,
        "The board has the letters of a missing word only in another case. Set `ignore_case` to true to match them.",
    );
    call.warnings.extend(stray_punctuation.map(|mark| {
        let mark = mark.to_string();
        format!(
            "A missing word has the punctuation {}, which no cell has. Take it out of the word.",
            Quoted(&mark)
        )
    }));
}
