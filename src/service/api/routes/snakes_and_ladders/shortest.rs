//! `POST /snakes-and-ladders`

use super::{GameFields, moves_or_none};
use crate::service::api::routes::prelude::*;
use crate::solvers::snakes_and_ladders as solver;

fields! {
    /// The fewest moves to the last square, choosing each roll.
    GameRequest (game: GameFields) {}
}

/// A shortest game.
#[derive(Serialize, ToSchema)]
pub(in crate::service) struct ShortestGame {
    found: bool,
    /// -1 if the last square can't be reached.
    moves: isize,
    path: Vec<Move>,
}

/// One roll, and what came of it.
#[derive(Serialize, ToSchema)]
struct Move {
    from: u32,
    roll: u32,
    /// The square that the roll lands on.
    landed: u32,
    /// The square after any jump.
    to: u32,
}

impl Endpoint for GameRequest {
    const PATH: &str = "/snakes-and-ladders";
    const OPERATION: &str = "find_shortest_game";
    const SUMMARY: &str = "The fewest moves";
    const EXAMPLE: &str = r#"{"squares": 36, "jumps": [[2, 15], [14, 35], [17, 13]]}"#;
    type Output = ShortestGame;

    fn answer(self, call: &mut Call<'_>) -> Result<ShortestGame, Problem> {
        let game = self.game.game(call)?;
        call.begin_solving();
        let path = game.shortest(call.budget)?;
        let (found, moves) = (path.is_some(), moves_or_none(path.as_ref().map(Vec::len)));
        let path = path.unwrap_or_default().into_iter().map(|solver::Move { from, roll, landed, to }| Move {
            from,
            roll,
            landed,
            to,
        });
        Ok(ShortestGame { found, moves, path: path.collect() })
    }
}
