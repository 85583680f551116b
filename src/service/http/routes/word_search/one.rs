//! `POST /word-search`

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{CASE_WARNING, Movement, request_with_board};
use crate::service::catalog::Catalog;
use crate::service::http::endpoint::Endpoint;
use crate::service::http::json::{optional, required};
use crate::service::http::openapi::{BoardRow, Pair};
use crate::solvers::budget::Budget;
use crate::solvers::error::Error;
use crate::solvers::word_search::{Board, Position, Word};

request_with_board!(
    /// Decides exactly whether a word is on a board.
    WordRequest {
        /// Spaces are skipped, and so are hyphens and apostrophes unless a cell has one.
        #[serde(deserialize_with = "required")]
        #[schema(min_length = 1)]
        word: String,
    }
);

/// Where the word is.
#[derive(Serialize, ToSchema)]
pub(in crate::service::http) struct WordPath {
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
    type Input = (Board, Word);
    type Output = WordPath;

    fn validate(self, _: &Catalog, budget: &Budget) -> Result<Self::Input, Error> {
        let board = Board::new(&self.board, self.options(), budget)?;
        let word = board.word(&self.word, budget)?;
        Ok((board, word))
    }

    fn solve(
        (board, word): Self::Input,
        warnings: &mut Vec<String>,
        budget: &Budget,
    ) -> Result<WordPath, Error> {
        let search = board.find(&word, budget)?;
        warnings.extend(search.case_differs.then(|| CASE_WARNING.into()));
        Ok(WordPath { found: !search.path.is_empty(), path: search.path })
    }
}
