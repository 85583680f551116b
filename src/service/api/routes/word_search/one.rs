//! `POST /word-search`

use super::{BoardFields, CASE_WARNING};
use crate::service::api::routes::prelude::*;
use crate::service::api::schemas::Pair;
use crate::solvers::word_search::{Board, Position};

fields! {
    /// Decides exactly whether a word is on a board.
    WordRequest (board: BoardFields) {
        /// Spaces are skipped, and so are hyphens and apostrophes unless a cell has one.
        word: String => {"minLength": 1},
    }
}

/// Where the word is.
#[derive(Serialize, ToSchema)]
pub(in crate::service) struct WordPath {
    found: bool,
    /// `[row, column]` pairs from 0, one a cell; empty if the word isn't found.
    #[schema(value_type = Vec<Pair>)]
    path: Vec<Position>,
}

impl Endpoint for WordRequest {
    const PATH: &str = "/word-search";
    const OPERATION: &str = "find_word";
    const SUMMARY: &str = "One word on a board";
    const EXAMPLE: &str = r#"{"board": ["ABCE", "SFCS", "ADEE"], "word": "ABCCED"}"#;
    type Output = WordPath;

    fn answer(self, call: &mut Call<'_>) -> Result<WordPath, Problem> {
        let board = Board::new(&self.board.board, self.board.options(), call.budget)?;
        let word = board.word(&self.word, call.budget)?;
        call.begin_solving();
        let search = board.find(&word, call.budget)?;
        call.warn_if(search.case_differs, CASE_WARNING);
        Ok(WordPath { found: !search.path.is_empty(), path: search.path })
    }
}
