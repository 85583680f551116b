//! `POST /word-search/generate`

use crate::service::api::json::{Seed, choice};
use crate::service::api::routes::prelude::*;
use crate::service::api::schemas::Pair;
use crate::solvers::text::WordList;
use crate::solvers::word_search::{self as solver, Design, Position};

choice! {
    /// A compass direction, with north at the top of the board.
    Direction for solver::Direction {
        North = "n",
        NorthEast = "ne",
        East = "e",
        SouthEast = "se",
        South = "s",
        SouthWest = "sw",
        West = "w",
        NorthWest = "nw",
    }
}

fields! {
    /// Makes a newspaper word search, in which every word can be read in just one place.
    GenerateSearchRequest {
        /// The words to hide. Spaces and punctuation take no cell.
        words: WordList => {"minItems": 1},
        /// The height of the board.
        rows: u32 => {"minimum": 1, "maximum": 100},
        /// The width of the board.
        columns: u32 => {"minimum": 1, "maximum": 100},
        /// The directions that words may run in. Absent is all eight.
        directions: Option<Vec<Direction>> => {"minItems": 1},
        /// Whether to write `é` as `E`. Absent is false.
        ignore_accents: Option<bool>,
        /// The same seed gives the same puzzle. Where it is absent, the service draws one.
        seed: Option<Seed>,
    }
}

/// A word search, in upper case.
#[derive(Serialize, ToSchema)]
pub(in crate::service) struct GeneratedSearch {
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
    type Output = GeneratedSearch;

    fn answer(self, call: &mut Call<'_>) -> Result<GeneratedSearch, Problem> {
        let directions: Vec<solver::Direction> = self
            .directions
            .map_or(solver::Direction::ALL.into(), |given| given.into_iter().map(From::from).collect());
        let ignore_accents = self.ignore_accents.unwrap_or_default();
        let design =
            Design::new(&self.words, self.rows, self.columns, &directions, ignore_accents, call.budget)?;
        let seed = Seed::given_or_drawn(self.seed);
        call.begin_solving();
        let solver::Generated { board, words } = design.generate(seed, call.budget)?;
        let words = words.into_iter().map(|(word, path)| HiddenWord { word, path }).collect();
        Ok(GeneratedSearch { board, words, seed })
    }
}
