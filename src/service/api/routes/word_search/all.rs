//! `POST /word-search/all`

use serde::Serializer;

use super::rules::{Refusal, WordGame, WordGameFields};
use super::{BoardFields, warnings};
use crate::service::api::json::choice;
use crate::service::api::routes::prelude::*;
use crate::service::api::routes::words::encoding_warning;
use crate::service::api::schemas::Pair;
use crate::solvers::text::WordList;
use crate::solvers::word_search::{self as solver, Matches, Position, Words};

choice! {
    /// `listed` is the order of `words`, or code point order for a dictionary. `points` is most first, then
    /// longest, then as listed.
    WordOrder for solver::Order
}

fields! {
    /// Finds every word of a list or a dictionary that is on a board.
    AllWordsRequest (board: BoardFields, game: WordGameFields) {
        /// The words to look for. Required without `dictionary`. With it, they are a player's words to rule on.
        words: Option<WordList>,
        /// Absent is `listed`.
        order: Option<WordOrder>,
        /// Lists only so many `words`. `count` and the totals still cover all.
        limit: Option<u32>,
        /// Whether to give each word's `path`. Absent is true.
        include_paths: Option<bool>,
        /// Whether to give each word's `paths`. Absent is false.
        all_paths: Option<bool>,
        /// Whether to give `leftover`. Absent is false.
        include_leftover: Option<bool>,
    }
}

/// The words on a board.
#[derive(Serialize, ToSchema)]
pub(crate) struct AllWords {
    count: usize,
    /// Of all the words.
    points: u64,
    /// 1 for a word of 3 or 4 letters, 2 for 5, 3 for 6, 5 for 7, and 11 for 8 and up.
    boggle_score: usize,
    /// Once each, spelled as in `words`, or else as in the dictionary.
    #[schema(value_type = Vec<FoundWord>)]
    words: FoundWords,
    /// With `words`: those that were sought and not found.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<String>>, nullable = false)]
    missing: Option<WordList>,
    /// With `words` and `dictionary`: those that don't count, on the board or not.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    refused: Option<Vec<RefusedWord>>,
    /// With `include_leftover`: the text of the cells that no found word's `path` uses, in reading order.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    leftover: Option<String>,
}

/// A word on a board.
#[derive(Serialize, ToSchema)]
struct FoundWord<'a> {
    word: &'a str,
    points: u32,
    /// With `dictionary`: whether it is one of its common words.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    common: Option<bool>,
    /// `[row, column]` pairs from 0, one a cell. Absent if `include_paths` is false. In straight lines, the
    /// path of one of `words` lies inside a longer word's only where it has no other place.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Pair>>, nullable = false)]
    path: Option<&'a [Position]>,
    /// With `all_paths`: every way to trace it, in order of their cells.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Vec<Pair>>>, nullable = false)]
    paths: Option<Paths<'a>>,
    /// With `words` and `dictionary`: as the dictionary spells it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    spelling: Option<&'a str>,
}

/// A player's word that doesn't count.
#[derive(Serialize, ToSchema)]
struct RefusedWord {
    word: String,
    refusal: Refusal,
}

struct FoundWords {
    matches: Matches,
    has_common: bool,
    has_path: bool,
    has_paths: bool,
}

impl Serialize for FoundWords {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.matches.scored().enumerate().map(|(place, found)| FoundWord {
            word: found.word,
            points: found.points,
            common: self.has_common.then_some(found.is_common),
            path: self.has_path.then_some(found.path),
            paths: self.has_paths.then_some(Paths { matches: &self.matches, place }),
            spelling: found.spelling,
        }))
    }
}

struct Paths<'a> {
    matches: &'a Matches,
    place: usize,
}

impl Serialize for Paths<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.matches.paths(self.place).map(Vec::from_iter))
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
        let mut game = self.game.set_up(&self.board, call)?;
        game.filter.order = self.order.map(From::from).unwrap_or_default();
        game.filter.limit = self.limit.map(|limit| limit as usize);
        game.filter.all_paths = self.all_paths.unwrap_or_default();
        let WordGame { board, dictionary, filter } = &game;
        let matches = match (&self.words, dictionary) {
            (Some(typed), Some((_, index))) => board.check_words(index, typed, filter, call.budget),
            (Some(list), None) => board.find_all(Words::List(list), filter, call.budget),
            (None, Some((_, index))) => board.find_all(Words::Indexed(index), filter, call.budget),
            (None, None) => {
                return Err(Problem::invalid("Give either `words` or `dictionary`, such as \"english\"."));
            }
        };
        let mut matches = matches.map_err(|error| game.point_as_sent(error))?;
        warnings::of_missing_words(matches.case_differs, matches.width_differs, call);
        call.warnings
            .extend(dictionary.filter(|_| matches.count == 0).and_then(|(entry, _)| encoding_warning(entry)));

        let refused = std::mem::take(&mut matches.refused).into_iter();
        let refused = refused.map(|(word, refusal)| RefusedWord { word, refusal: refusal.into() });
        Ok(AllWords {
            count: matches.count,
            points: matches.points,
            boggle_score: matches.boggle_score,
            missing: self.words.is_some().then(|| std::mem::take(&mut matches.missing)),
            refused: (self.words.is_some() && dictionary.is_some()).then(|| refused.collect()),
            leftover: (self.include_leftover == Some(true)).then(|| matches.leftover(&self.board.board)),
            words: FoundWords {
                matches,
                has_common: dictionary.is_some(),
                has_path: self.include_paths.unwrap_or(true),
                has_paths: filter.all_paths,
            },
        })
    }
}
