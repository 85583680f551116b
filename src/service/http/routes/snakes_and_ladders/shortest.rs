//! `POST /snakes-and-ladders`

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Overshoot, moves_or_none, request_with_game, warn_of};
use crate::service::catalog::Catalog;
use crate::service::http::endpoint::Endpoint;
use crate::service::http::json::optional;
use crate::service::http::openapi::Pair;
use crate::solvers::budget::Budget;
use crate::solvers::error::Error;
use crate::solvers::snakes_and_ladders::{self as solver, Game};

request_with_game!(
    /// The fewest moves to the last square, choosing each roll.
    GameRequest {}
);

/// A shortest game.
#[derive(Serialize, ToSchema)]
pub(in crate::service::http) struct ShortestGame {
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
    type Input = Game;
    type Output = ShortestGame;

    fn validate(self, _: &Catalog, budget: &Budget) -> Result<Game, Error> {
        self.game(budget)
    }

    fn solve(game: Game, warnings: &mut Vec<String>, budget: &Budget) -> Result<ShortestGame, Error> {
        warn_of(&game, warnings);
        let path = game.shortest(budget)?;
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
