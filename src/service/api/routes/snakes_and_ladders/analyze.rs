//! `POST /snakes-and-ladders/analyze`

use serde_json::Value;

use super::{GameFields, moves_or_none};
use crate::service::api::routes::prelude::*;
use crate::solvers::snakes_and_ladders::{self as solver, Caveat, JumpUse, Players, Question};

fields! {
    /// The game, solved as a Markov chain, not sampled. At most 100,000 squares, and
    /// squares × `horizon` at most 10^9.
    AnalysisRequest (game: GameFields) {
        /// How many players; they never interact. Absent is 2.
        players: Option<u32> => {"minimum": 1, "maximum": 16},
        /// Instead of `players`: each player's square, in order of play. The first is about to move, and one
        /// who is on the last square has won. `win_probability` and `expected_rounds` are then from there.
        positions: Option<List<u32>> => {"minItems": 1, "maxItems": 16},
        /// The moves that `distribution` covers. Absent is 1,000.
        horizon: Option<u32>,
        /// False leaves `distribution`, `expected_stops` and `jumps` empty. Absent is true.
        include_tables: Option<bool>,
    }
}

/// The odds, for one player alone, except that the last two are for all the players. A figure that is infinite, can't be
/// certified to its accuracy, or isn't settled within `horizon` is null, with a warning that says which.
#[derive(Serialize, ToSchema)]
pub(crate) struct Analysis {
    /// The fewest moves; -1 if the last square can't be reached.
    min_moves: isize,
    /// The chance of ever finishing.
    #[schema(required)]
    finish_probability: Option<f64>,
    /// Of the whole game, not cut at `horizon`; relative error under 1e-9.
    #[schema(required)]
    expected_moves: Option<f64>,
    /// Of the whole game; relative error under 1e-6.
    #[schema(required)]
    std_dev: Option<f64>,
    /// Entry s, for 0 to the squares: the expected number of moves that end on s.
    expected_stops: Vec<Option<f64>>,
    /// In order of `from`.
    jumps: Vec<JumpUse>,
    /// Entry k, for 0 to `horizon`: the chance of finishing on exactly move k.
    distribution: Vec<f64>,
    /// The least number of moves with a cumulative chance of at least a half.
    #[schema(required)]
    median: Option<usize>,
    /// The most likely number of moves, the least among ties.
    #[schema(required)]
    mode: Option<usize>,
    /// For each player, in playing order, within 1e-9.
    #[schema(required)]
    win_probability: Option<Vec<f64>>,
    /// Until the first of `players` finishes.
    #[schema(required)]
    expected_rounds: Option<f64>,
}

impl Endpoint for AnalysisRequest {
    const PATH: &str = "/snakes-and-ladders/analyze";
    const OPERATION: &str = "analyze_game";
    const SUMMARY: &str = "The exact odds of a board";
    const EXAMPLE: &str = r#"{"squares": 36, "jumps": [[2, 15], [14, 35], [17, 13]], "horizon": 100}"#;
    type Output = Analysis;

    fn narrow_schema(schema: &mut Value) {
        schema["properties"]["squares"]["maximum"] = solver::MAX_SQUARES.into();
    }

    fn answer(self, call: &mut Call<'_>) -> Result<Analysis, Problem> {
        let game = self.game.game(call)?;
        let usual = Question::default();
        let players = match (&self.positions, self.players) {
            (None, count) => Players::Count(count.unwrap_or(usual.players)),
            (Some(positions), None) => Players::On(positions),
            (Some(_), Some(_)) => {
                return Err(Problem::invalid("Give `players` or `positions`, not both.").at("/positions"));
            }
        };
        let horizon = self.horizon.unwrap_or(usual.horizon);

        call.begin_solving();
        let odds = game.analyze_for(players, horizon, self.include_tables.unwrap_or(true), call.budget)?;
        let has_rounds = odds.expected_rounds.is_some();
        call.warnings.extend(odds.caveats.into_iter().map(|caveat| warning(caveat, has_rounds)));
        Ok(Analysis {
            min_moves: moves_or_none(odds.min_moves),
            finish_probability: odds.finish_probability,
            expected_moves: odds.expected_moves,
            std_dev: odds.std_dev,
            expected_stops: odds.expected_stops,
            jumps: odds.jumps,
            distribution: odds.distribution,
            median: odds.median,
            mode: odds.mode,
            win_probability: odds.win_probability,
            expected_rounds: odds.expected_rounds,
        })
    }
}

fn warning(caveat: Caveat, has_rounds: bool) -> String {
    let rounds = if has_rounds { "" } else { ", `expected_rounds`" };
    match caveat {
        Caveat::Trap(square) => format!(
            "Square {square} is a trap: a player there can never finish. So `expected_moves`, `std_dev`{rounds} \
             and the stops and uses inside a trap are infinite, and null."
        ),
        Caveat::Uncertified(figures) => {
            format!("{figures} can't be certified, as the game is too long or too tangled, and are null.")
        }
        Caveat::Unsettled(figure) => {
            format!("{figure} isn't settled within `horizon`, and is null; raise `horizon`.")
        }
        Caveat::TooClose(figure) => {
            format!("{figure} turns on chances that are too close to tell apart, and is null.")
        }
        Caveat::Undefined(figure) => {
            format!("{figure} is infinite, since too few games ever finish, and is null.")
        }
    }
}
