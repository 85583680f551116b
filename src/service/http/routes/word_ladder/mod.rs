//! `/word-ladder` and the routes below it, and the fields that they share.

mod all;
mod check;
mod generate;
mod shortest;

pub(super) use all::AllLaddersRequest;
pub(super) use check::CheckLadderRequest;
pub(super) use generate::GenerateLadderRequest;
pub(super) use shortest::LadderRequest;

use super::words::Source;
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::word_ladder::{self, Notice, Puzzle};

const SPELLINGS: &[&[&str]] = &[
    &["begin_word", "beginWord", "start"],
    &["end_word", "endWord", "end"],
    &["word_list", "wordList", "wordDict", "dict"],
];

/// A request with the fields that choose the words, and its own. Serde's `flatten` would do this
/// several times slower, and lose the path to an error.
macro_rules! request_with_words {
    ($(#[$about:meta])* $name:ident { $($own:tt)* }) => {
        $(#[$about])*
        #[derive(Deserialize, ToSchema)]
        #[serde(deny_unknown_fields)]
        pub(in crate::service::http) struct $name {
            $($own)*
            /// Words of any lengths; may be empty. Exactly one of this and `dictionary` is required.
            /// Also accepted as `wordList`, `wordDict` and `dict`.
            #[serde(default, deserialize_with = "optional", alias = "wordList", alias = "wordDict", alias = "dict")]
            #[schema(value_type = Option<Vec<String>>, max_items = 1_000_000)]
            word_list: Option<WordList>,
            /// A dictionary's name, such as `english`.
            #[serde(default, deserialize_with = "optional")]
            dictionary: Option<String>,
            /// Whether `é` equals `e`.
            #[serde(default, deserialize_with = "optional")]
            #[schema(default = false)]
            ignore_accents: Option<bool>,
        }

        impl $name {
            fn vocabulary(&mut self, catalog: &Catalog) -> Result<super::Vocabulary, Error> {
                let (list, dictionary) = (self.word_list.take(), self.dictionary.as_deref());
                let source = super::Source::choose("word_list", list, dictionary, catalog)?;
                Ok(super::Vocabulary { source, ignore_accents: self.ignore_accents.unwrap_or_default() })
            }
        }
    };
}
use request_with_words;

/// A request with the fields of a ladder puzzle, and its own.
macro_rules! request_with_puzzle {
    ($(#[$about:meta])* $name:ident { $($own:tt)* }) => {
        super::request_with_words!($(#[$about])* $name {
            /// The first word. Also accepted as `beginWord` and `start`.
            #[serde(deserialize_with = "required", alias = "beginWord", alias = "start")]
            #[schema(min_length = 1)]
            begin_word: String,
            /// The last word. Also accepted as `endWord` and `end`.
            #[serde(deserialize_with = "required", alias = "endWord", alias = "end")]
            #[schema(min_length = 1)]
            end_word: String,
            $($own)*
            /// True allows no ladder at all unless `end_word` is listed, as LeetCode 127 does. Absent is
            /// false, with a warning where a ladder ends on an unlisted word.
            #[serde(default, deserialize_with = "optional")]
            require_end_in_list: Option<bool>,
            /// Words not to use in between.
            #[serde(default, deserialize_with = "optional")]
            #[schema(value_type = Option<Vec<String>>, max_items = 1_000_000)]
            exclude: Option<WordList>,
            /// True lets a step add or drop one letter instead of changing one.
            #[serde(default, deserialize_with = "optional")]
            #[schema(default = false)]
            insert_delete: Option<bool>,
        });

        impl $name {
            fn question(&mut self, catalog: &Catalog) -> Result<Question, Error> {
                let mut puzzle = super::Puzzle::new(&self.begin_word, &self.end_word)?;
                puzzle.require_end_in_list = self.require_end_in_list.unwrap_or_default();
                puzzle.insert_delete = self.insert_delete.unwrap_or_default();
                puzzle.exclude = self.exclude.take().unwrap_or_default();
                let has_end_rule = self.require_end_in_list.is_some();
                Ok(Question { puzzle, vocabulary: self.vocabulary(catalog)?, has_end_rule })
            }
        }
    };
}
use request_with_puzzle;

pub(in crate::service::http) struct Vocabulary {
    source: Source,
    ignore_accents: bool,
}

impl Vocabulary {
    fn words(&self, budget: &Budget) -> Result<word_ladder::Words<'_>, Stop> {
        Ok(match &self.source {
            Source::List(list) => word_ladder::Words::List { list, ignore_accents: self.ignore_accents },
            Source::Dictionary(indexes) => {
                word_ladder::Words::Indexed(indexes.ladders(self.ignore_accents, budget)?)
            }
        })
    }
}

pub(in crate::service::http) struct Question {
    puzzle: Puzzle,
    vocabulary: Vocabulary,
    has_end_rule: bool,
}

impl Question {
    fn warning(&self, notice: Option<Notice>) -> Option<String> {
        let warning = match notice? {
            Notice::UnlistedEnd if self.has_end_rule => return None,
            Notice::UnlistedEnd => {
                "The ladder ends on a word that isn't listed. Set `require_end_in_list` to true to forbid that, \
                 or to false to allow it without this warning."
            }
            Notice::DifferentLengths => {
                "The two ends differ in length, so there is no ladder. Set `insert_delete` to let a step add or drop a letter."
            }
        };
        Some(warning.into())
    }
}
