//! `POST /word-search/all`

use serde::{Deserialize, Serialize, Serializer};
use utoipa::ToSchema;

use super::{CASE_WARNING, Movement, request_with_board};
use crate::service::catalog::Catalog;
use crate::service::http::endpoint::Endpoint;
use crate::service::http::json::{Choice, optional, required};
use crate::service::http::openapi::{BoardRow, Pair};
use crate::service::http::routes::words::{Source, Words};
use crate::solvers::budget::Budget;
use crate::solvers::error::{Error, Place};
use crate::solvers::text::WordList;
use crate::solvers::word_search::{self as solver, Board, Filter, Matches, Position};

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

pub(in crate::service::http) struct Hunt {
    board: Board,
    source: Source,
    ignore_accents: bool,
    filter: Filter,
    include_paths: bool,
}

/// The words on a board.
#[derive(Serialize, ToSchema)]
pub(in crate::service::http) struct AllWords {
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
