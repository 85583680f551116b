//! `/word-search` and the routes below it, and the fields that they share.

mod all;
mod generate;
mod one;

pub(super) use all::AllWordsRequest;
pub(super) use generate::GenerateSearchRequest;
pub(super) use one::WordRequest;
use serde::Deserialize;
use utoipa::ToSchema;

use crate::service::http::json::Choice;
use crate::solvers::word_search::{self as solver, Options, Rows};

const CASE_WARNING: &str = "The board has the letters of a missing word only in another case. Set `ignore_case` to true to match them.";

/// How a word may run: up, down, left and right (`orthogonal`); diagonals too, as in Boggle
/// (`eight_way`); or in one of eight directions with no turns, as in a newspaper (`straight_line`).
/// No cell is used twice in one word.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Movement {
    Orthogonal,
    EightWay,
    StraightLine,
}

impl Choice for Movement {
    const NAMES: &str = "`orthogonal`, `eight_way` or `straight_line`";
}

impl From<Movement> for solver::Movement {
    fn from(movement: Movement) -> Self {
        match movement {
            Movement::Orthogonal => Self::Orthogonal,
            Movement::EightWay => Self::EightWay,
            Movement::StraightLine => Self::StraightLine,
        }
    }
}

/// A request with the fields of a board, and its own.
macro_rules! request_with_board {
    ($(#[$about:meta])* $name:ident { $($own:tt)* }) => {
        $(#[$about])*
        #[derive(Deserialize, ToSchema)]
        #[serde(deny_unknown_fields)]
        pub(in crate::service::http) struct $name {
            /// Rows, top first, all one length.
            #[serde(deserialize_with = "required")]
            #[schema(value_type = Vec<BoardRow>, min_items = 1)]
            board: super::Rows,
            $($own)*
            /// Absent is `orthogonal`. Required with `dictionary`.
            #[serde(default, deserialize_with = "optional")]
            movement: Option<Movement>,
            /// Whether `a` equals `A`. Absent is false, but a `dictionary` always ignores case.
            #[serde(default, deserialize_with = "optional")]
            ignore_case: Option<bool>,
            /// Whether `é` equals `e`.
            #[serde(default, deserialize_with = "optional")]
            #[schema(default = false)]
            ignore_accents: Option<bool>,
        }

        impl $name {
            fn options(&self) -> super::Options {
                super::Options {
                    movement: self.movement.map(From::from).unwrap_or_default(),
                    ignore_case: self.ignore_case.unwrap_or_default(),
                    ignore_accents: self.ignore_accents.unwrap_or_default(),
                }
            }
        }
    };
}
use request_with_board;
