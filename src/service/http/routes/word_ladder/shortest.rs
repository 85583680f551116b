//! `POST /word-ladder`

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Question, SPELLINGS, request_with_puzzle};
use crate::service::catalog::Catalog;
use crate::service::http::endpoint::Endpoint;
use crate::service::http::json::{optional, required};
use crate::service::http::routes::words::Words;
use crate::solvers::budget::Budget;
use crate::solvers::error::Error;
use crate::solvers::text::WordList;

request_with_puzzle!(
    /// A shortest chain from one word to another, one letter changed at a time. Only the words in
    /// between must be listed. Case is ignored.
    LadderRequest {}
);

/// A shortest ladder.
#[derive(Serialize, ToSchema)]
pub(in crate::service::http) struct Ladder {
    found: bool,
    /// The words, both ends counted; 0 if there is no ladder.
    length: usize,
    /// `length` - 1; null if there is no ladder.
    #[schema(required)]
    steps: Option<usize>,
    /// Each word as the list spells it, an unlisted end as it was typed.
    #[schema(value_type = Vec<String>)]
    path: Words,
}

impl Endpoint for LadderRequest {
    const PATH: &str = "/word-ladder";
    const OPERATION: &str = "find_ladder";
    const SUMMARY: &str = "A shortest ladder";
    const EXAMPLE: &str = r#"{"begin_word": "hit", "end_word": "cog", "word_list": ["hot", "dot", "dog", "lot", "log", "cog"]}"#;
    const SPELLINGS: &[&[&str]] = SPELLINGS;
    type Input = Question;
    type Output = Ladder;

    fn validate(mut self, catalog: &Catalog, _: &Budget) -> Result<Question, Error> {
        self.question(catalog)
    }

    fn solve(question: Question, warnings: &mut Vec<String>, budget: &Budget) -> Result<Ladder, Error> {
        let ladder = question.puzzle.shortest(question.vocabulary.words(budget)?, budget)?;
        warnings.extend(question.warning(ladder.notice));
        let length = ladder.path.len();
        Ok(Ladder { found: length > 0, length, steps: length.checked_sub(1), path: Words(ladder.path) })
    }
}
