//! `POST /snakes-and-ladders/generate`

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Overshoot, request_with_rules};
use crate::service::catalog::Catalog;
use crate::service::http::endpoint::Endpoint;
use crate::service::http::json::{Seed, optional, required};
use crate::service::http::openapi::Pair;
use crate::solvers::budget::Budget;
use crate::solvers::error::Error;
use crate::solvers::snakes_and_ladders::{self as solver, Design};

request_with_rules!(
    /// Designs a board on which every game ends, to a wanted length of game if one is given.
    GenerateBoardRequest {
        /// The number of squares.
        #[serde(deserialize_with = "required")]
        #[schema(minimum = 1, maximum = 100_000)]
        squares: u32,
        /// How many snakes.
        #[serde(deserialize_with = "required")]
        snakes: u32,
        /// How many ladders.
        #[serde(deserialize_with = "required")]
        ladders: u32,
        /// The mean length of a game, which the board will have within 1%.
        #[serde(default, deserialize_with = "optional")]
        expected_moves: Option<f64>,
        /// The same seed gives the same board. Where it is absent, the service draws one.
        #[serde(default, deserialize_with = "optional")]
        #[schema(value_type = Option<u64>, maximum = 9_007_199_254_740_991_u64)]
        seed: Option<Seed>,
    }
);

/// A board. No two jumps share a square, and none touches the start or leaves the last square.
#[derive(Serialize, ToSchema)]
pub(in crate::service::http) struct GeneratedBoard {
    squares: u32,
    /// `[from, to]` pairs, in order of `from`.
    #[schema(value_type = Vec<Pair>)]
    jumps: Vec<[u32; 2]>,
    /// The exact mean length of a game.
    expected_moves: f64,
    seed: u64,
}

impl Endpoint for GenerateBoardRequest {
    const PATH: &str = "/snakes-and-ladders/generate";
    const OPERATION: &str = "generate_board";
    const SUMMARY: &str = "A new board";
    const EXAMPLE: &str = r#"{"squares": 100, "snakes": 10, "ladders": 9, "expected_moves": 40, "seed": 1}"#;
    type Input = (Design, u32, u64);
    type Output = GeneratedBoard;

    fn validate(self, _: &Catalog, _: &Budget) -> Result<Self::Input, Error> {
        let design = Design::new(self.squares, self.snakes, self.ladders, self.rules(), self.expected_moves)?;
        Ok((design, self.squares, Seed::given_or_drawn(self.seed)))
    }

    fn solve(
        (design, squares, seed): Self::Input,
        _: &mut Vec<String>,
        budget: &Budget,
    ) -> Result<GeneratedBoard, Error> {
        let solver::Generated { jumps, expected_moves } = design.generate(seed, budget)?;
        Ok(GeneratedBoard { squares, jumps, expected_moves, seed })
    }
}
