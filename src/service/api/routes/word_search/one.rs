//! `POST /word-search`

use super::{BoardFields, warnings};
use crate::service::api::json::choice;
use crate::service::api::routes::prelude::*;
use crate::service::api::schemas::Pair;
use crate::solvers::word_search::{Absence, Position};

fields! {
    /// Decides exactly whether a word is on a board.
    WordRequest (board: BoardFields) {
        /// Spaces are skipped, and so is each punctuation mark that no cell has. A word of symbols alone is sought exactly.
        word: String => {"minLength": 1},
    }
}

choice! {
    /// Why a word isn't on a board: it has fewer of some letter than the word, or else no path spells it.
    NoWordReason for Absence
}

/// Where the word is.
#[derive(Serialize, ToSchema)]
pub(crate) struct WordPath {
    found: bool,
    /// `[row, column]` pairs from 0, one a cell; empty if the word isn't found.
    #[schema(value_type = Vec<Pair>)]
    path: Vec<Position>,
    /// Null if the word is found.
    #[schema(required)]
    reason: Option<NoWordReason>,
}

impl Endpoint for WordRequest {
    const PATH: &str = "/word-search";
    const OPERATION: &str = "find_word";
    const SUMMARY: &str = "One word on a board";
    const EXAMPLE: &str = r#"{"board": ["ABCE", "SFCS", "ADEE"], "word": "ABCCED"}"#;
    type Output = WordPath;

    fn answer(self, call: &mut Call<'_>) -> Result<WordPath, Problem> {
        let board = self.board.board(self.board.options(), call)?;
        let word = board.word(&self.word, call.budget)?;
        call.begin_solving();
        let search = board.find(&word, call.budget)?;
        warnings::of_missing_words(search.case_differs, search.width_differs, call);
        Ok(WordPath {
            found: !search.path.is_empty(),
            path: search.path,
            reason: search.absence.map(From::from),
        })
    }
}
