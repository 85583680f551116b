//! `/snakes-and-ladders` and the routes below it, and the fields that they share.

mod analyze;
mod generate;
mod shortest;

pub(super) use analyze::AnalysisRequest;
pub(super) use generate::GenerateBoardRequest;
use serde::Deserialize;
pub(super) use shortest::GameRequest;
use utoipa::ToSchema;

use crate::service::http::json::{Choice, NumberRows};
use crate::solvers::budget::Budget;
use crate::solvers::error::{Error, Place};
use crate::solvers::snakes_and_ladders::{self as solver, Board, Game, Notice, Rules};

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

impl From<Overshoot> for solver::Overshoot {
    fn from(overshoot: Overshoot) -> Self {
        match overshoot {
            Overshoot::Stay => Self::Stay,
            Overshoot::Bounce => Self::Bounce,
            Overshoot::Win => Self::Win,
        }
    }
}

/// A request with the fields of the rules, and its own.
macro_rules! request_with_rules {
    ($(#[$about:meta])* $name:ident { $($own:tt)* }) => {
        $(#[$about])*
        #[derive(Deserialize, ToSchema)]
        #[serde(deny_unknown_fields)]
        pub(in crate::service::http) struct $name {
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
            fn rules(&self) -> super::Rules {
                let usual = super::Rules::default();
                super::Rules {
                    start: self.start.unwrap_or(usual.start),
                    die_sides: self.die_sides.unwrap_or(usual.die_sides),
                    dice_count: self.dice_count.unwrap_or(usual.dice_count),
                    overshoot: self.overshoot.map_or(usual.overshoot, From::from),
                    chain_jumps: self.chain_jumps.unwrap_or(usual.chain_jumps),
                }
            }
        }
    };
}
use request_with_rules;

/// A request with the fields of a board and its rules, and its own.
macro_rules! request_with_game {
    ($(#[$about:meta])* $name:ident { $($own:tt)* }) => {
        super::request_with_rules!($(#[$about])* $name {
            /// Rows, top first, all one length. Square 1 is bottom left, and the numbering turns round
            /// on each row. A cell is -1, or the square that its snake or ladder leads to.
            /// Give this or `squares`.
            #[serde(default, deserialize_with = "optional")]
            #[schema(value_type = Option<Vec<Vec<i32>>>, min_items = 1)]
            board: Option<super::NumberRows>,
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
                let board = super::board(self.board.as_ref(), self.squares, self.jumps.as_deref(), budget)?;
                Game::new(board, self.rules())
            }
        }
    };
}
use request_with_game;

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

fn moves_or_none(moves: Option<usize>) -> isize {
    moves.map_or(-1, usize::cast_signed)
}
