//! `POST /snakes-and-ladders/check`

use super::{GameFields, Move, Path};
use crate::service::api::json::choice;
use crate::service::api::routes::prelude::*;
use crate::solvers::snakes_and_ladders::Fault;

fields! {
    /// Rules on a player's rolls, and gives a hint. A roll that goes nowhere is legal.
    CheckRollsRequest (game: GameFields) {
        /// The player's rolls so far; may be empty.
        rolls: List<i64>,
    }
}

/// A ruling on a player's rolls. All but `error` is as of the last good roll. What doesn't exist is null.
#[derive(Serialize, ToSchema)]
pub(crate) struct RollsRuling {
    valid: bool,
    /// Valid, and ends on the last square.
    complete: bool,
    /// What a grader accepts: complete in the fewest moves, or no rolls where the game can't be finished.
    optimal: bool,
    #[schema(required)]
    error: Option<RollFault>,
    /// The moves begun so far.
    moves: usize,
    /// Where the player stands.
    square: u32,
    #[schema(value_type = Vec<Move>)]
    path: Path,
    /// The fewest moves from the start.
    #[schema(required)]
    par: Option<usize>,
    /// The fewest moves still to begin.
    #[schema(required)]
    remaining: Option<usize>,
    /// The next roll of a shortest way on.
    #[schema(required)]
    hint: Option<u32>,
}

/// The first fault of a player's rolls.
#[derive(Serialize, ToSchema)]
struct RollFault {
    /// The roll's place in `rolls`, from 0.
    index: usize,
    reason: RollFaultReason,
}

choice! {
    /// Why a roll may not come next, tested in this order.
    RollFaultReason for Fault { PastEnd = "past_end", ImpossibleRoll = "impossible_roll" }
}

impl Endpoint for CheckRollsRequest {
    const PATH: &str = "/snakes-and-ladders/check";
    const OPERATION: &str = "check_rolls";
    const SUMMARY: &str = "A ruling on a player's rolls, and a hint";
    const EXAMPLE: &str = r#"{"squares": 36, "jumps": [[2, 15], [14, 35], [17, 13]], "rolls": [1, 2]}"#;
    type Output = RollsRuling;

    fn answer(self, call: &mut Call<'_>) -> Result<RollsRuling, Problem> {
        let is_numbered = self.game.rules.roll_again_on.is_some();
        let game = self.game.game(call)?;
        call.begin_solving();
        let ruling = game.check(&self.rolls, call.budget)?;
        Ok(RollsRuling {
            valid: ruling.fault.is_none(),
            complete: ruling.complete,
            optimal: ruling.optimal,
            error: ruling.fault.map(|(index, fault)| RollFault { index, reason: fault.into() }),
            moves: ruling.moves,
            square: ruling.square,
            path: Path { rolls: ruling.path, is_numbered },
            par: ruling.par,
            remaining: ruling.remaining,
            hint: ruling.hint,
        })
    }
}
