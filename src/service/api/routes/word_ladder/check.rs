//! `POST /word-ladder/check`

use super::PuzzleFields;
use crate::service::api::json::choice;
use crate::service::api::routes::prelude::*;
use crate::solvers::text::WordList;
use crate::solvers::word_ladder::Fault;

fields! {
    /// Rules on a player's ladder, and gives a hint. Any legal ladder counts, long or revisiting.
    CheckLadderRequest (puzzle: PuzzleFields) {
        /// The player's words so far, `begin_word` first. An empty ladder stands on `begin_word`.
        ladder: WordList,
    }
}

/// A ruling on a ladder. What doesn't exist is null.
#[derive(Serialize, ToSchema)]
pub(crate) struct Ruling {
    valid: bool,
    /// Valid, and ends on `end_word`.
    complete: bool,
    /// What a grader accepts: complete and as short as can be, or empty where there is no ladder.
    optimal: bool,
    #[schema(required)]
    error: Option<LadderFault>,
    /// The steps up to the last good word.
    steps: usize,
    /// The fewest steps from `begin_word`.
    #[schema(required)]
    par: Option<usize>,
    /// The fewest steps from the last good word.
    #[schema(required)]
    remaining: Option<usize>,
    /// The next word from the last good word.
    #[schema(required)]
    hint: Option<String>,
    /// All that may be played after the last good word, in code point order.
    #[schema(value_type = Vec<String>)]
    next_words: WordList,
}

/// The first fault of a ladder.
#[derive(Serialize, ToSchema)]
struct LadderFault {
    /// The word's place in `ladder`, from 0.
    index: usize,
    reason: FaultReason,
}

choice! {
    /// Why a word may not come next, tested in this order.
    FaultReason for Fault {
        WrongStart = "wrong_start",
        PastEnd = "past_end",
        IllegalStep = "illegal_step",
        Excluded = "excluded",
        NotAWord = "not_a_word",
    }
}

impl Endpoint for CheckLadderRequest {
    const PATH: &str = "/word-ladder/check";
    const OPERATION: &str = "check_ladder";
    const SUMMARY: &str = "A ruling on a player's ladder, and a hint";
    const EXAMPLE: &str =
        r#"{"begin_word": "cold", "end_word": "warm", "dictionary": "english", "ladder": ["cold", "cord"]}"#;
    type Output = Ruling;

    fn answer(self, call: &mut Call<'_>) -> Result<Ruling, Problem> {
        let posed = self.puzzle.pose(call)?;
        let ruling = posed.puzzle.check(posed.vocabulary.words(call)?, &self.ladder, call.budget)?;
        posed.warn(ruling.notice, ruling.par.is_some(), call)?;
        Ok(Ruling {
            valid: ruling.fault.is_none(),
            complete: ruling.complete,
            error: ruling.fault.map(|(index, fault)| LadderFault { index, reason: fault.into() }),
            optimal: ruling.optimal,
            steps: ruling.steps,
            par: ruling.par,
            remaining: ruling.remaining,
            hint: ruling.hint,
            next_words: ruling.next_words,
        })
    }
}
