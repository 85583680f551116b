//! `POST /word-ladder/all`

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Question, SPELLINGS, request_with_puzzle};
use crate::service::catalog::Catalog;
use crate::service::http::endpoint::Endpoint;
use crate::service::http::json::{optional, required};
use crate::service::http::routes::words::Words;
use crate::solvers::budget::Budget;
use crate::solvers::error::{Error, Place};
use crate::solvers::text::WordList;

request_with_puzzle!(
    /// Counts all shortest ladders exactly, and lists the first of them.
    AllLaddersRequest {
        /// How many ladders to list.
        #[serde(default, deserialize_with = "optional")]
        #[schema(default = 100, maximum = 10_000)]
        limit: Option<u32>,
    }
);

/// All shortest ladders.
#[derive(Serialize, ToSchema)]
pub(in crate::service::http) struct AllLadders {
    found: bool,
    /// The words in each, both ends counted; 0 if there is no ladder.
    length: usize,
    /// `length` - 1; null if there is no ladder.
    #[schema(required)]
    steps: Option<usize>,
    /// The exact number of shortest ladders, in decimal, since it can pass 2^64.
    total_paths: String,
    /// The first `limit` of them, in code point order of the folded words.
    #[schema(value_type = Vec<Vec<String>>)]
    paths: Vec<Words>,
    /// Whether there are more than are listed.
    truncated: bool,
}

impl Endpoint for AllLaddersRequest {
    const PATH: &str = "/word-ladder/all";
    const OPERATION: &str = "find_all_ladders";
    const SUMMARY: &str = "Every shortest ladder";
    const EXAMPLE: &str =
        r#"{"begin_word": "cold", "end_word": "warm", "dictionary": "english", "limit": 3}"#;
    const SPELLINGS: &[&[&str]] = SPELLINGS;
    type Input = (Question, usize);
    type Output = AllLadders;

    fn validate(mut self, catalog: &Catalog, _: &Budget) -> Result<Self::Input, Error> {
        let limit = self.limit.unwrap_or(100);
        if limit > 10_000 {
            return Err(Error::Invalid(Place::Field("limit"), "`limit` must be from 0 to 10000.".into()));
        }
        Ok((self.question(catalog)?, limit as usize))
    }

    fn solve(
        (question, limit): Self::Input,
        warnings: &mut Vec<String>,
        budget: &Budget,
    ) -> Result<AllLadders, Error> {
        let all = question.puzzle.all_shortest(question.vocabulary.words(budget)?, limit, budget)?;
        warnings.extend(question.warning(all.notice));
        Ok(AllLadders {
            found: all.length > 0,
            length: all.length,
            steps: all.length.checked_sub(1),
            truncated: all.total != all.paths.len().to_string(),
            total_paths: all.total,
            paths: all.paths.into_iter().map(Words).collect(),
        })
    }
}
