//! `/snakes-and-ladders` and the routes below it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::budget::Budget;
use crate::catalog::Catalog;
use crate::error::{Error, Place};
use crate::http::endpoint::Endpoint;
use crate::http::json::{Choice, NumberRows, Seed, optional, required};
use crate::http::openapi::Pair;
use crate::snakes_and_ladders::{self as solver, Board, Caveat, Design, Game, Notice, Question, Rules};

/// What a roll past the last square does: nothing (`stay`, the default); walk back the excess and
/// take any jump there (`bounce`, which needs the highest roll to be at most the squares); or land
/// on the last square (`win`).
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Overshoot {
    Stay,
    Bounce,
    Win,
}

impl Choice for Overshoot {
    const NAMES: &str = "`stay`, `bounce` or `win`";
}

/// A request with the fields of the rules, and its own.
macro_rules! request_with_rules {
    ($(#[$about:meta])* $name:ident { $($own:tt)* }) => {
        $(#[$about])*
        #[derive(Deserialize, ToSchema)]
        #[serde(deny_unknown_fields)]
        pub(super) struct $name {
            $($own)*
            /// The square to start on; 0 starts off the board, as the boxed game does.
            #[serde(default, deserialize_with = "optional")]
            #[schema(default = 1)]
            start: Option<u32>,
            /// The sides of each die.
            #[serde(default, deserialize_with = "optional")]
            #[schema(default = 6, minimum = 1, maximum = 100)]
            die_sides: Option<u32>,
            /// How many dice; a roll is their sum.
            #[serde(default, deserialize_with = "optional")]
            #[schema(default = 1, minimum = 1, maximum = 10)]
            dice_count: Option<u32>,
            #[serde(default, deserialize_with = "optional")]
            overshoot: Option<Overshoot>,
            /// False takes one jump a move, even where it ends on another. True follows them all.
            #[serde(default, deserialize_with = "optional")]
            #[schema(default = false)]
            chain_jumps: Option<bool>,
        }

        impl $name {
            fn rules(&self) -> Rules {
                let usual = Rules::default();
                Rules {
                    start: self.start.unwrap_or(usual.start),
                    die_sides: self.die_sides.unwrap_or(usual.die_sides),
                    dice_count: self.dice_count.unwrap_or(usual.dice_count),
                    overshoot: match self.overshoot {
                        None | Some(Overshoot::Stay) => solver::Overshoot::Stay,
                        Some(Overshoot::Bounce) => solver::Overshoot::Bounce,
                        Some(Overshoot::Win) => solver::Overshoot::Win,
                    },
                    chain_jumps: self.chain_jumps.unwrap_or(usual.chain_jumps),
                }
            }
        }
    };
}

/// A request with the fields of a board and its rules, and its own.
macro_rules! request_with_game {
    ($(#[$about:meta])* $name:ident { $($own:tt)* }) => {
        request_with_rules!($(#[$about])* $name {
            /// Rows, top first, all one length. Square 1 is bottom left, and the numbering turns round
            /// on each row. A cell is -1, or the square that its snake or ladder leads to.
            /// Give this or `squares`.
            #[serde(default, deserialize_with = "optional")]
            #[schema(value_type = Option<Vec<Vec<i32>>>, min_items = 1)]
            board: Option<NumberRows>,
            /// The number of squares.
            #[serde(default, deserialize_with = "optional")]
            #[schema(minimum = 1, maximum = 1_000_000)]
            squares: Option<u32>,
            /// With `squares`: the snakes and ladders, as `[from, to]` pairs.
            #[serde(default, deserialize_with = "optional")]
            #[schema(value_type = Option<Vec<Pair>>, max_items = 1_000_000)]
            jumps: Option<Vec<[u32; 2]>>,
            $($own)*
        });

        impl $name {
            fn game(&self, budget: &Budget) -> Result<Game, Error> {
                Game::new(board(self.board.as_ref(), self.squares, self.jumps.as_deref(), budget)?, self.rules())
            }
        }
    };
}

fn board(
    rows: Option<&NumberRows>,
    squares: Option<u32>,
    jumps: Option<&[[u32; 2]]>,
    budget: &Budget,
) -> Result<Board, Error> {
    let invalid = |place, reason: &str| Err(Error::Invalid(place, reason.into()));
    let board = match (rows, squares, jumps) {
        (Some(rows), None, None) => Board::from_rows(&rows.rows()),
        (None, Some(squares), jumps) => Board::with_jumps(squares, jumps.unwrap_or_default()),
        (None, None, _) => invalid(Place::Puzzle, "Give either `board`, or `squares` with any `jumps`."),
        (Some(_), Some(_), _) => invalid(Place::Puzzle, "Give `board` or `squares`, not both."),
        (Some(_), None, Some(_)) => {
            invalid(Place::Field("jumps"), "`jumps` goes with `squares`; a `board` has its own.")
        }
    }?;
    budget.reserve::<[u32; 3]>(board.squares() as usize)?;
    Ok(board)
}

fn warn_of(game: &Game, warnings: &mut Vec<String>) {
    warnings.extend(game.notices().into_iter().map(|notice| {
        String::from(match notice {
            Notice::JumpOnStart => {
                "The start square has a jump, which isn't taken at the start. To start off the board, set `start: 0`."
            }
            Notice::JumpOnLast => {
                "The last square has a jump, so landing there doesn't finish. Is the board upside down? \
                 Its first row is the top one."
            }
        })
    }));
}

request_with_game!(
    /// The fewest moves to the last square, choosing each roll.
    GameRequest {}
);

/// A shortest game.
#[derive(Serialize, ToSchema)]
pub(super) struct ShortestGame {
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

fn moves_or_none(moves: Option<usize>) -> isize {
    moves.map_or(-1, usize::cast_signed)
}

request_with_game!(
    /// The game with fair dice, solved as a Markov chain, not sampled. At most 100,000 squares, and
    /// squares × `horizon` at most 10^9.
    AnalysisRequest {
        /// How many players; they never interact.
        #[serde(default, deserialize_with = "optional")]
        #[schema(default = 2, minimum = 1, maximum = 16)]
        players: Option<u32>,
        /// The moves that `distribution` covers.
        #[serde(default, deserialize_with = "optional")]
        #[schema(default = 1000)]
        horizon: Option<u32>,
    }
);

/// The odds, for one player alone but for the last two. A figure that is infinite, can't be
/// certified to its accuracy, or isn't settled within `horizon` is null, with a warning that says which.
#[derive(Serialize, ToSchema)]
pub(super) struct Analysis {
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
    /// For each seat, in playing order, within 1e-9.
    #[schema(required)]
    win_probability: Option<Vec<f64>>,
    /// Until the first of `players` finishes.
    #[schema(required)]
    expected_rounds: Option<f64>,
}

/// How often a jump is taken in a game.
#[derive(Serialize, ToSchema)]
struct JumpUse {
    from: u32,
    to: u32,
    #[schema(required)]
    expected_uses: Option<f64>,
}

impl Endpoint for AnalysisRequest {
    const PATH: &str = "/snakes-and-ladders/analyze";
    const OPERATION: &str = "analyze_game";
    const SUMMARY: &str = "The exact odds of a board";
    const EXAMPLE: &str = r#"{"squares": 36, "jumps": [[2, 15], [14, 35], [17, 13]], "horizon": 100}"#;
    type Input = (Game, Question);
    type Output = Analysis;

    fn validate(self, _: &Catalog, budget: &Budget) -> Result<Self::Input, Error> {
        let usual = Question::default();
        let question = Question {
            players: self.players.unwrap_or(usual.players),
            horizon: self.horizon.unwrap_or(usual.horizon),
        };
        Ok((self.game(budget)?, question))
    }

    fn solve(
        (game, question): Self::Input,
        warnings: &mut Vec<String>,
        budget: &Budget,
    ) -> Result<Analysis, Error> {
        warn_of(&game, warnings);
        let odds = game.analyze(question, budget)?;
        warnings.extend(odds.caveats.into_iter().map(warning));
        let jumps = odds.jumps.into_iter().map(|solver::JumpUse { from, to, expected_uses }| JumpUse {
            from,
            to,
            expected_uses,
        });
        Ok(Analysis {
            min_moves: moves_or_none(odds.min_moves),
            finish_probability: odds.finish_probability,
            expected_moves: odds.expected_moves,
            std_dev: odds.std_dev,
            expected_stops: odds.expected_stops,
            jumps: jumps.collect(),
            distribution: odds.distribution,
            median: odds.median,
            mode: odds.mode,
            win_probability: odds.win_probability,
            expected_rounds: odds.expected_rounds,
        })
    }
}

fn warning(caveat: Caveat) -> String {
    match caveat {
        Caveat::Trap(square) => format!(
            "Square {square} is a trap: a player there can never finish. So `expected_moves`, `std_dev`, \
             `expected_rounds` and the stops and uses inside a trap are infinite, and null."
        ),
        Caveat::Uncertified(figures) => {
            format!("{figures} can't be certified, as the game is too long or too tangled, and are null.")
        }
        Caveat::Unsettled(figure) => {
            format!("{figure} isn't settled within `horizon`, and is null; raise `horizon`.")
        }
        Caveat::Undefined(figure) => {
            format!("{figure} is infinite, since too few games ever finish, and is null.")
        }
    }
}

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
pub(super) struct GeneratedBoard {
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
