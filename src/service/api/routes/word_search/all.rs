//! `POST /word-search/all`

use serde::Serializer;

use super::{BoardFields, Movement, warn_of_missing};
use crate::service::api::json::Reader;
use crate::service::api::routes::prelude::*;
use crate::service::api::routes::words::Source;
use crate::service::api::schemas::Pair;
use crate::solvers::text::WordList;
use crate::solvers::word_search::{self as solver, Board, Filter, Matches, Position};

fields! {
    /// Finds every word of a list or a dictionary that is on a board.
    AllWordsRequest (board: BoardFields) {
        /// The words to look for. Exactly one of this and `dictionary` is required.
        words: Option<WordList>,
        /// A dictionary's name, such as `english`. With it, `movement` is required, and case is always ignored.
        dictionary: Option<String>,
        /// With `dictionary`: whether to look only for its common words. Absent is false.
        common_only: Option<bool>,
        /// Words not to look for.
        exclude: Option<WordList>,
        /// The fewest letters of a word to look for. Absent is 1, or 3 with `dictionary`.
        min_length: Option<u32>,
        /// Whether to give each word's path. Absent is true.
        include_paths: Option<bool>,
    }
}

/// The words on a board.
#[derive(Serialize, ToSchema)]
pub(crate) struct AllWords {
    count: usize,
    /// 1 for a word of 3 or 4 letters, 2 for 5, 3 for 6, 5 for 7, and 11 for 8 and up.
    boggle_score: usize,
    /// Once each, spelled and ordered as in the list, or in code point order for a dictionary.
    #[schema(value_type = Vec<FoundWord>)]
    words: FoundWords,
    /// With `words`: those that were sought and not found.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<String>>, nullable = false)]
    missing: Option<WordList>,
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
    type Output = AllWords;

    fn answer(self, call: &mut Call<'_>) -> Result<AllWords, Problem> {
        let mut options = self.board.options();
        let source = Source::choose("words", self.words, self.dictionary.as_deref(), call.catalog)?;
        let is_dictionary = matches!(source, Source::Dictionary(_));
        if is_dictionary {
            check_for_dictionary(&self.board)?;
            options.ignore_case = true;
        } else if self.common_only == Some(true) {
            return Err(Problem::invalid(
                "Only a `dictionary` knows which words are common; remove `common_only`.",
            )
            .at("/common_only"));
        }
        options.language = source.language(self.board.language)?;
        let min_length = self.min_length.unwrap_or(if is_dictionary { 3 } else { 1 }) as usize;
        let filter = Filter {
            exclude: self.exclude.unwrap_or_default(),
            min_length,
            common_only: self.common_only == Some(true),
        };
        let board = self.board.board(options, call)?;
        if is_dictionary {
            warn_of_boggle_slips(&board, options.movement, call);
        }

        call.begin_solving();
        let words = match &source {
            Source::List(list) => solver::Words::List(list),
            Source::Dictionary(entry) => {
                solver::Words::Indexed(entry.index(options.ignore_accents, call.budget)?)
            }
        };
        let mut matches = board.find_all(words, &filter, call.budget)?;
        warn_of_missing(matches.case_differs, matches.stray_punctuation, call);
        let count = matches.found().len();
        call.warnings.extend(source.encoding_warning().filter(|_| count == 0));
        Ok(AllWords {
            count,
            boggle_score: matches.boggle_score,
            missing: (!is_dictionary).then(|| std::mem::take(&mut matches.missing)),
            words: FoundWords { matches, include_paths: self.include_paths.unwrap_or(true) },
        })
    }
}

fn check_for_dictionary(board: &BoardFields) -> Result<(), Problem> {
    if board.movement.is_none() {
        let choices = Movement::wanted();
        Err(Problem::invalid(format!(
            "With `dictionary`, `movement` is required: {choices}. Boggle is `eight_way`."
        )))
    } else if board.ignore_case == Some(false) {
        let reason = "A dictionary always ignores case; remove `ignore_case`, or send `words`.";
        Err(Problem::invalid(reason).at("/ignore_case"))
    } else {
        Ok(())
    }
}

fn warn_of_boggle_slips(board: &Board, movement: solver::Movement, call: &mut Call<'_>) {
    call.warnings.extend(board.side_if_folded().map(|side| {
        format!(
            "The board is a single row or column. If it is meant to be {side} by {side}, send {side} rows."
        )
    }));
    call.warn_if(
        movement == solver::Movement::EightWay && board.has_a_bare_q(),
        "A cell has a bare `Q`. If that is Boggle's die, write it as the tile `Qu`, in a row like \"Qu I T E\".",
    );
}
