//! `POST /word-search/generate`

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::service::catalog::Catalog;
use crate::service::http::endpoint::Endpoint;
use crate::service::http::json::{Choice, Seed, optional, required};
use crate::service::http::openapi::Pair;
use crate::solvers::budget::Budget;
use crate::solvers::error::Error;
use crate::solvers::text::WordList;
use crate::solvers::word_search::{self as solver, Design, Position};

/// A compass direction, with north at the top of the board.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Direction {
    N,
    Ne,
    E,
    Se,
    S,
    Sw,
    W,
    Nw,
}

impl Choice for Direction {
    const NAMES: &str = "`n`, `ne`, `e`, `se`, `s`, `sw`, `w` or `nw`";
}

impl From<Direction> for solver::Direction {
    fn from(direction: Direction) -> Self {
        match direction {
            Direction::N => Self::North,
            Direction::Ne => Self::NorthEast,
            Direction::E => Self::East,
            Direction::Se => Self::SouthEast,
            Direction::S => Self::South,
            Direction::Sw => Self::SouthWest,
            Direction::W => Self::West,
            Direction::Nw => Self::NorthWest,
        }
    }
}

/// Makes a newspaper word search, in which every word can be read in just one place.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::service::http) struct GenerateSearchRequest {
    /// The words to hide. Spaces, hyphens and apostrophes take no cell.
    #[serde(deserialize_with = "required")]
    #[schema(value_type = Vec<String>, min_items = 1, max_items = 1_000_000)]
    words: WordList,
    #[serde(deserialize_with = "required")]
    #[schema(minimum = 1, maximum = 100)]
    rows: u32,
    #[serde(deserialize_with = "required")]
    #[schema(minimum = 1, maximum = 100)]
    columns: u32,
    /// The directions that words may run in. Absent is all eight.
    #[serde(default, deserialize_with = "optional")]
    #[schema(min_items = 1)]
    directions: Option<Vec<Direction>>,
    /// Whether to write `é` as `E`.
    #[serde(default, deserialize_with = "optional")]
    #[schema(default = false)]
    ignore_accents: Option<bool>,
    /// The same seed gives the same puzzle. Where it is absent, the service draws one.
    #[serde(default, deserialize_with = "optional")]
    #[schema(value_type = Option<u64>, maximum = 9_007_199_254_740_991_u64)]
    seed: Option<Seed>,
}

/// A word search, in upper case.
#[derive(Serialize, ToSchema)]
pub(in crate::service::http) struct GeneratedSearch {
    /// Rows of cells, top first.
    board: Vec<Vec<String>>,
    /// In the order given.
    words: Vec<HiddenWord>,
    seed: u64,
}

/// A word, and where it is hidden.
#[derive(Serialize, ToSchema)]
struct HiddenWord {
    word: String,
    /// `[row, column]` pairs from 0, one a cell.
    #[schema(value_type = Vec<Pair>)]
    path: Vec<Position>,
}

impl Endpoint for GenerateSearchRequest {
    const PATH: &str = "/word-search/generate";
    const OPERATION: &str = "generate_word_search";
    const SUMMARY: &str = "A new word search";
    const EXAMPLE: &str =
        r#"{"words": ["otter", "heron", "sea lion", "newt"], "rows": 7, "columns": 7, "seed": 1}"#;
    type Input = (Design, u64);
    type Output = GeneratedSearch;

    fn validate(self, _: &Catalog, budget: &Budget) -> Result<Self::Input, Error> {
        let directions = self.directions.map_or(solver::Direction::ALL.into(), |given| {
            given.into_iter().map(From::from).collect::<Vec<_>>()
        });
        let ignore_accents = self.ignore_accents.unwrap_or_default();
        let design = Design::new(&self.words, self.rows, self.columns, &directions, ignore_accents, budget)?;
        Ok((design, Seed::given_or_drawn(self.seed)))
    }

    fn solve(
        (design, seed): Self::Input,
        _: &mut Vec<String>,
        budget: &Budget,
    ) -> Result<GeneratedSearch, Error> {
        let solver::Generated { board, words } = design.generate(seed, budget)?;
        Ok(GeneratedSearch {
            board,
            words: words.into_iter().map(|(word, path)| HiddenWord { word, path }).collect(),
            seed,
        })
    }
}
