//! `POST /word-ladder/check`

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Question, SPELLINGS, request_with_puzzle};
use crate::service::catalog::Catalog;
use crate::service::http::endpoint::Endpoint;
use crate::service::http::json::{optional, required};
use crate::solvers::budget::Budget;
use crate::solvers::error::Error;
use crate::solvers::text::WordList;
use crate::solvers::word_ladder::{self, Fault};

request_with_puzzle!(
    /// Rules on a player's ladder, and gives a hint. Any legal ladder counts, long or revisiting.
    CheckLadderRequest {
        /// The player's words so far, `begin_word` first.
        #[serde(deserialize_with = "required")]
        #[schema(value_type = Vec<String>, min_items = 1, max_items = 1_000_000)]
        ladder: WordList,
    }
);

/// A ruling on a ladder. What doesn't exist is null.
#[derive(Serialize, ToSchema)]
pub(in crate::service::http) struct Ruling {
    valid: bool,
    /// Valid, and ends on `end_word`.
    complete: bool,
    #[schema(required)]
    error: Option<LadderFault>,
    /// The fewest steps from `begin_word`.
    #[schema(required)]
    par: Option<usize>,
    /// The fewest steps from the last good word.
    #[schema(required)]
    remaining: Option<usize>,
    /// The next word from the last good word.
    #[schema(required)]
    hint: Option<String>,
}

/// The first fault of a ladder.
#[derive(Serialize, ToSchema)]
struct LadderFault {
    /// The word's place in `ladder`, from 0.
    index: usize,
    reason: FaultReason,
}

/// Why a word may not come next, tested in this order.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum FaultReason {
    WrongStart,
    PastEnd,
    IllegalStep,
    Excluded,
    NotAWord,
}

impl From<(usize, Fault)> for LadderFault {
    fn from((index, fault): (usize, Fault)) -> Self {
        let reason = match fault {
            Fault::WrongStart => FaultReason::WrongStart,
            Fault::PastEnd => FaultReason::PastEnd,
            Fault::IllegalStep => FaultReason::IllegalStep,
            Fault::Excluded => FaultReason::Excluded,
            Fault::NotAWord => FaultReason::NotAWord,
        };
        Self { index, reason }
    }
}

impl Endpoint for CheckLadderRequest {
    const PATH: &str = "/word-ladder/check";
    const OPERATION: &str = "check_ladder";
    const SUMMARY: &str = "A ruling on a player's ladder, and a hint";
    const EXAMPLE: &str =
        r#"{"begin_word": "cold", "end_word": "warm", "dictionary": "english", "ladder": ["cold", "cord"]}"#;
    const SPELLINGS: &[&[&str]] = SPELLINGS;
    type Input = (Question, WordList);
    type Output = Ruling;

    fn validate(mut self, catalog: &Catalog, _: &Budget) -> Result<Self::Input, Error> {
        Ok((self.question(catalog)?, self.ladder))
    }

    fn solve(
        (question, ladder): Self::Input,
        warnings: &mut Vec<String>,
        budget: &Budget,
    ) -> Result<Ruling, Error> {
        let word_ladder::Ruling { fault, complete, par, remaining, hint, notice } =
            question.puzzle.check(question.vocabulary.words(budget)?, &ladder, budget)?;
        warnings.extend(question.warning(notice));
        Ok(Ruling {
            valid: fault.is_none(),
            complete,
            error: fault.map(LadderFault::from),
            par,
            remaining,
            hint,
        })
    }
}
