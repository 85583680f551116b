//! `POST /snakes-and-ladders/generate`

use super::RuleFields;
use crate::service::api::json::Seed;
use crate::service::api::routes::prelude::*;
use crate::service::api::schemas::Pair;
use crate::solvers::snakes_and_ladders::{self as solver, Design, Question};

fields! {
    /// Designs a board on which every game ends, to a wanted length of game if one is given.
    GenerateBoardRequest (rules: RuleFields) {
        /// The number of squares.
        squares: u32 => {"minimum": 1, "maximum": 100_000},
        /// The width that the board will be drawn at. Absent is the square root of `squares`, rounded up.
        columns: Option<u32> => {"minimum": 1},
        /// How many snakes.
        snakes: u32,
        /// How many ladders.
        ladders: u32,
        /// The mean length of a game, which the board will have within 1%.
        expected_moves: Option<f64>,
        /// In place of `expected_moves`: the mean rounds until one of `players` wins, within 1%.
        expected_rounds: Option<f64>,
        /// With `expected_rounds`: how many play. Absent is 2.
        players: Option<u32> => {"minimum": 1, "maximum": 16},
        /// The same seed gives the same puzzle. Where it is absent, the service draws one.
        seed: Option<Seed>,
    }
}

/// A board. No two jumps share a square, and none touches the start or leaves the last square.
#[derive(Serialize, ToSchema)]
pub(crate) struct GeneratedBoard {
    squares: u32,
    /// Drawn this wide, no jump stays in one row, slants far sideways or passes over another's end.
    columns: u32,
    /// `[from, to]` pairs, in order of `from`.
    #[schema(value_type = Vec<Pair>)]
    jumps: Vec<[u32; 2]>,
    /// The exact mean length of a game.
    expected_moves: f64,
    /// The exact mean number of rounds, if the request has `expected_rounds`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    expected_rounds: Option<f64>,
    seed: u64,
}

impl Endpoint for GenerateBoardRequest {
    const PATH: &str = "/snakes-and-ladders/generate";
    const OPERATION: &str = "generate_board";
    const SUMMARY: &str = "A new board";
    const EXAMPLE: &str = r#"{"squares": 100, "snakes": 10, "ladders": 9, "expected_moves": 40, "seed": 1}"#;
    type Output = GeneratedBoard;

    fn answer(self, call: &mut Call<'_>) -> Result<GeneratedBoard, Problem> {
        let design =
            Design::new(self.squares, self.snakes, self.ladders, self.rules.rules()?, self.expected_moves)?;
        let design = match (self.expected_rounds, self.players) {
            (None, None) => design,
            (None, Some(_)) => {
                return Err(
                    Problem::invalid("`players` goes with `expected_rounds`; give that too.").at("/players")
                );
            }
            (Some(_), _) if self.expected_moves.is_some() => {
                let both = Problem::invalid("Give `expected_moves` or `expected_rounds`, not both.");
                return Err(both.at("/expected_rounds"));
            }
            (Some(rounds), players) => {
                design.with_expected_rounds(players.unwrap_or(Question::default().players), rounds)?
            }
        };
        let design = self.columns.map_or(Ok(design), |columns| design.with_columns(columns))?;
        let seed = Seed::given_or_drawn(self.seed);
        call.begin_solving();
        let solver::Generated { jumps, expected_moves, expected_rounds, columns, is_well_drawn } =
            design.generate(seed, call.budget)?;
        call.warn_if(
            !is_well_drawn,
            "No tidy drawing was found for this board, so its jumps may lie along a row or cross often. \
             Ask for fewer jumps, or a more usual length.",
        );
        Ok(GeneratedBoard { squares: self.squares, columns, jumps, expected_moves, expected_rounds, seed })
    }
}
