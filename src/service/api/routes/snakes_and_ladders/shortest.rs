//! `POST /snakes-and-ladders`

use super::{GameFields, Move, Path, moves_or_none};
use crate::service::api::routes::prelude::*;
use crate::solvers::snakes_and_ladders::{Reach, moves_in};

fields! {
    /// The fewest moves to the last square, choosing each roll.
    GameRequest (game: GameFields) {}
}

/// A shortest game.
#[derive(Serialize, ToSchema)]
pub(crate) struct ShortestGame {
    found: bool,
    /// -1 if the last square can't be reached.
    moves: isize,
    #[schema(value_type = Vec<Move>)]
    path: Path,
    /// The highest square that a player can stand on.
    furthest: u32,
}

impl Endpoint for GameRequest {
    const PATH: &str = "/snakes-and-ladders";
    const OPERATION: &str = "find_shortest_game";
    const SUMMARY: &str = "The fewest moves";
    const EXAMPLE: &str = r#"{"squares": 36, "jumps": [[2, 15], [14, 35], [17, 13]]}"#;
    type Output = ShortestGame;

    fn answer(self, call: &mut Call<'_>) -> Result<ShortestGame, Problem> {
        let is_numbered = self.game.rules.roll_again_on.is_some();
        let game = self.game.game(call)?;
        call.begin_solving();
        let (moves, furthest, rolls) = match game.reach(call.budget)? {
            Reach::Finishes(rolls) => (Some(moves_in(&rolls)), game.last(), rolls.into_vec()),
            Reach::StopsAt(square) => (None, square, Vec::new()),
        };
        Ok(ShortestGame {
            found: moves.is_some(),
            moves: moves_or_none(moves),
            path: Path { rolls, is_numbered },
            furthest,
        })
    }
}
