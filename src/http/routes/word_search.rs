//! `/word-search` and the routes below it.

use serde::{Deserialize, Serialize, Serializer};
use utoipa::ToSchema;

use super::words::{Source, Words};
use crate::budget::Budget;
use crate::catalog::Catalog;
use crate::error::{Error, Place};
use crate::http::endpoint::Endpoint;
use crate::http::json::{Choice, Seed, optional, required};
use crate::http::openapi::{BoardRow, Pair};
use crate::text::WordList;
use crate::word_search::{self as solver, Board, Design, Filter, Matches, Options, Position, Rows, Word};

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

/// A request with the fields of a board, and its own.
macro_rules! request_with_board {
    ($(#[$about:meta])* $name:ident { $($own:tt)* }) => {
        $(#[$about])*
        #[derive(Deserialize, ToSchema)]
        #[serde(deny_unknown_fields)]
        pub(super) struct $name {
            /// Rows, top first, all one length.
            #[serde(deserialize_with = "required")]
            #[schema(value_type = Vec<BoardRow>, min_items = 1)]
            board: Rows,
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
            fn options(&self) -> Options {
                Options {
                    movement: match self.movement {
                        None | Some(Movement::Orthogonal) => solver::Movement::Orthogonal,
                        Some(Movement::EightWay) => solver::Movement::EightWay,
                        Some(Movement::StraightLine) => solver::Movement::StraightLine,
                    },
                    ignore_case: self.ignore_case.unwrap_or_default(),
                    ignore_accents: self.ignore_accents.unwrap_or_default(),
                }
            }
        }
    };
}

request_with_board!(
    /// Decides exactly whether a word is on a board.
    WordRequest {
        /// Spaces are skipped, and so are hyphens and apostrophes unless a cell has one.
        #[serde(deserialize_with = "required")]
        #[schema(min_length = 1)]
        word: String,
    }
);

/// Where the word is.
#[derive(Serialize, ToSchema)]
pub(super) struct WordPath {
    found: bool,
    /// `[row, column]` pairs from 0, one a cell; empty if the word isn't found.
    #[schema(value_type = Vec<Pair>)]
    path: Vec<Position>,
}

impl Endpoint for WordRequest {
    const PATH: &str = "/word-search";
    const OPERATION: &str = "find_word";
    const SUMMARY: &str = "One word on a board";
    const EXAMPLE: &str = r#"{"board": ["ABCE", "SFCS", "ADEE"], "word": "ABCCED"}"#;
    type Input = (Board, Word);
    type Output = WordPath;

    fn validate(self, _: &Catalog, budget: &Budget) -> Result<Self::Input, Error> {
        let board = Board::new(&self.board, self.options(), budget)?;
        let word = board.word(&self.word, budget)?;
        Ok((board, word))
    }

    fn solve(
        (board, word): Self::Input,
        warnings: &mut Vec<String>,
        budget: &Budget,
    ) -> Result<WordPath, Error> {
        let search = board.find(&word, budget)?;
        warnings.extend(search.case_differs.then(|| CASE_WARNING.into()));
        Ok(WordPath { found: !search.path.is_empty(), path: search.path })
    }
}

request_with_board!(
    /// Finds every word of a list or a dictionary that is on a board.
    AllWordsRequest {
        /// The words to look for. Exactly one of this and `dictionary` is required.
        #[serde(default, deserialize_with = "optional")]
        #[schema(value_type = Option<Vec<String>>, max_items = 1_000_000)]
        words: Option<WordList>,
        /// A dictionary's name, such as `english`.
        #[serde(default, deserialize_with = "optional")]
        dictionary: Option<String>,
        /// Words not to look for.
        #[serde(default, deserialize_with = "optional")]
        #[schema(value_type = Option<Vec<String>>, max_items = 1_000_000)]
        exclude: Option<WordList>,
        /// The fewest letters of a word to look for. Absent is 1, or 3 with `dictionary`.
        #[serde(default, deserialize_with = "optional")]
        min_length: Option<u32>,
        /// Whether to give each word's path.
        #[serde(default, deserialize_with = "optional")]
        #[schema(default = true)]
        include_paths: Option<bool>,
    }
);

pub(in crate::http) struct Hunt {
    board: Board,
    source: Source,
    ignore_accents: bool,
    filter: Filter,
    include_paths: bool,
}

/// The words on a board.
#[derive(Serialize, ToSchema)]
pub(super) struct AllWords {
    count: usize,
    /// 1 for a word of 3 or 4 letters, 2 for 5, 3 for 6, 5 for 7, and 11 for 8 and up.
    boggle_score: usize,
    /// Once each, spelled and ordered as in the list, or in code point order for a dictionary.
    #[schema(value_type = Vec<FoundWord>)]
    words: FoundWords,
    /// With `words`: those that were sought and not found.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<String>>, nullable = false)]
    missing: Option<Words>,
}

/// A word on a board.
#[derive(Serialize, ToSchema)]
struct FoundWord<'a> {
    word: &'a str,
    /// `[row, column]` pairs from 0, one a cell. Absent if `include_paths` is false.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Pair>>, nullable = false)]
    path: Option<&'a [Position]>,
}

struct FoundWords {
    matches: Matches,
    include_paths: bool,
}

impl Serialize for FoundWords {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(
            self.matches
                .found()
                .map(|(word, path)| FoundWord { word, path: self.include_paths.then_some(path) }),
        )
    }
}

impl Endpoint for AllWordsRequest {
    const PATH: &str = "/word-search/all";
    const OPERATION: &str = "find_all_words";
    const SUMMARY: &str = "Every word on a board";
    const EXAMPLE: &str =
        r#"{"board": ["TEAS", "RINO"], "dictionary": "english", "movement": "eight_way", "min_length": 5}"#;
    type Input = Hunt;
    type Output = AllWords;

    fn validate(self, catalog: &Catalog, budget: &Budget) -> Result<Hunt, Error> {
        let mut options = self.options();
        let source = Source::choose("words", self.words, self.dictionary.as_deref(), catalog)?;
        let is_dictionary = matches!(source, Source::Dictionary(_));
        if is_dictionary && self.movement.is_none() {
            let reason = format!(
                "With `dictionary`, `movement` is required: {}. Boggle is `eight_way`.",
                Movement::NAMES
            );
            return Err(Error::Invalid(Place::Puzzle, reason));
        }
        if is_dictionary && self.ignore_case == Some(false) {
            let reason = "A dictionary always ignores case; remove `ignore_case`, or send `words`.";
            return Err(Error::Invalid(Place::Field("ignore_case"), reason.into()));
        }
        options.ignore_case |= is_dictionary;
        let min_length = self.min_length.unwrap_or(if is_dictionary { 3 } else { 1 }) as usize;
        Ok(Hunt {
            board: Board::new(&self.board, options, budget)?,
            source,
            ignore_accents: options.ignore_accents,
            filter: Filter { exclude: self.exclude.unwrap_or_default(), min_length },
            include_paths: self.include_paths.unwrap_or(true),
        })
    }

    fn solve(hunt: Hunt, warnings: &mut Vec<String>, budget: &Budget) -> Result<AllWords, Error> {
        let words = match &hunt.source {
            Source::List(list) => solver::Words::List(list),
            Source::Dictionary(indexes) => {
                solver::Words::Indexed(indexes.searches(hunt.ignore_accents, budget)?)
            }
        };
        let mut matches = hunt.board.find_all(words, &hunt.filter, budget)?;
        warnings.extend(matches.case_differs.then(|| CASE_WARNING.into()));
        let missing =
            matches!(hunt.source, Source::List(_)).then(|| Words(std::mem::take(&mut matches.missing)));
        let (count, boggle_score) = (matches.found().len(), matches.boggle_score);
        Ok(AllWords {
            count,
            boggle_score,
            words: FoundWords { matches, include_paths: hunt.include_paths },
            missing,
        })
    }
}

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
pub(super) struct GenerateSearchRequest {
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
pub(super) struct GeneratedSearch {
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
