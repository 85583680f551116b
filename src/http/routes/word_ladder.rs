//! `/word-ladder` and the routes below it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::words::{Source, Words};
use crate::budget::{Budget, Stop};
use crate::catalog::Catalog;
use crate::error::{Error, Place};
use crate::http::endpoint::Endpoint;
use crate::http::json::{Seed, optional, required};
use crate::text::WordList;
use crate::word_ladder::{self, Design, Fault, Notice, Puzzle};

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
        pub(super) struct $name {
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
            fn vocabulary(&mut self, catalog: &Catalog) -> Result<Vocabulary, Error> {
                let source = Source::choose("word_list", self.word_list.take(), self.dictionary.as_deref(), catalog)?;
                Ok(Vocabulary { source, ignore_accents: self.ignore_accents.unwrap_or_default() })
            }
        }
    };
}

/// A request with the fields of a ladder puzzle, and its own.
macro_rules! request_with_puzzle {
    ($(#[$about:meta])* $name:ident { $($own:tt)* }) => {
        request_with_words!($(#[$about])* $name {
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
                let mut puzzle = Puzzle::new(&self.begin_word, &self.end_word)?;
                puzzle.require_end_in_list = self.require_end_in_list.unwrap_or_default();
                puzzle.insert_delete = self.insert_delete.unwrap_or_default();
                puzzle.exclude = self.exclude.take().unwrap_or_default();
                let has_end_rule = self.require_end_in_list.is_some();
                Ok(Question { puzzle, vocabulary: self.vocabulary(catalog)?, has_end_rule })
            }
        }
    };
}

pub(in crate::http) struct Vocabulary {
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

pub(in crate::http) struct Question {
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

request_with_puzzle!(
    /// A shortest chain from one word to another, one letter changed at a time. Only the words in
    /// between must be listed. Case is ignored.
    LadderRequest {}
);

/// A shortest ladder.
#[derive(Serialize, ToSchema)]
pub(super) struct Ladder {
    found: bool,
    /// The words, both ends counted; 0 if there is no ladder.
    length: usize,
    /// `length` - 1; null if there is no ladder.
    #[schema(required)]
    steps: Option<usize>,
    /// Each word as the list spells it, an unlisted end as it was typed.
    #[schema(value_type = Vec<String>)]
    path: Words,
}

impl Endpoint for LadderRequest {
    const PATH: &str = "/word-ladder";
    const OPERATION: &str = "find_ladder";
    const SUMMARY: &str = "A shortest ladder";
    const EXAMPLE: &str = r#"{"begin_word": "hit", "end_word": "cog", "word_list": ["hot", "dot", "dog", "lot", "log", "cog"]}"#;
    const SPELLINGS: &[&[&str]] = SPELLINGS;
    type Input = Question;
    type Output = Ladder;

    fn validate(mut self, catalog: &Catalog, _: &Budget) -> Result<Question, Error> {
        self.question(catalog)
    }

    fn solve(question: Question, warnings: &mut Vec<String>, budget: &Budget) -> Result<Ladder, Error> {
        let ladder = question.puzzle.shortest(question.vocabulary.words(budget)?, budget)?;
        warnings.extend(question.warning(ladder.notice));
        let length = ladder.path.len();
        Ok(Ladder { found: length > 0, length, steps: length.checked_sub(1), path: Words(ladder.path) })
    }
}

request_with_puzzle!(
    /// Counts all shortest ladders exactly, and lists the first of them.
    AllLaddersRequest {
        /// How many ladders to list.
        #[serde(default, deserialize_with = "optional")]
        #[schema(default = 100, maximum = 10_000)]
        limit: Option<u32>,
    }
);

/// All shortest ladders.
#[derive(Serialize, ToSchema)]
pub(super) struct AllLadders {
    found: bool,
    /// The words in each, both ends counted; 0 if there is no ladder.
    length: usize,
    /// `length` - 1; null if there is no ladder.
    #[schema(required)]
    steps: Option<usize>,
    /// The exact number of shortest ladders, in decimal, since it can pass 2^64.
    total_paths: String,
    /// The first `limit` of them, in code point order of the folded words.
    #[schema(value_type = Vec<Vec<String>>)]
    paths: Vec<Words>,
    /// Whether there are more than are listed.
    truncated: bool,
}

impl Endpoint for AllLaddersRequest {
    const PATH: &str = "/word-ladder/all";
    const OPERATION: &str = "find_all_ladders";
    const SUMMARY: &str = "Every shortest ladder";
    const EXAMPLE: &str =
        r#"{"begin_word": "cold", "end_word": "warm", "dictionary": "english", "limit": 3}"#;
    const SPELLINGS: &[&[&str]] = SPELLINGS;
    type Input = (Question, usize);
    type Output = AllLadders;

    fn validate(mut self, catalog: &Catalog, _: &Budget) -> Result<Self::Input, Error> {
        let limit = self.limit.unwrap_or(100);
        if limit > 10_000 {
            return Err(Error::Invalid(Place::Field("limit"), "`limit` must be from 0 to 10000.".into()));
        }
        Ok((self.question(catalog)?, limit as usize))
    }

    fn solve(
        (question, limit): Self::Input,
        warnings: &mut Vec<String>,
        budget: &Budget,
    ) -> Result<AllLadders, Error> {
        let all = question.puzzle.all_shortest(question.vocabulary.words(budget)?, limit, budget)?;
        warnings.extend(question.warning(all.notice));
        Ok(AllLadders {
            found: all.length > 0,
            length: all.length,
            steps: all.length.checked_sub(1),
            truncated: all.total != all.paths.len().to_string(),
            total_paths: all.total,
            paths: all.paths.into_iter().map(Words).collect(),
        })
    }
}

request_with_puzzle!(
    /// Rules on a player's ladder, and gives a hint. Any legal ladder counts, long or revisiting.
    CheckLadderRequest {
        /// The player's words so far, `begin_word` first.
        #[serde(deserialize_with = "required")]
        #[schema(value_type = Vec<String>, min_items = 1, max_items = 1_000_000)]
        ladder: WordList,
    }
);

/// A ruling on a ladder. What doesn't exist is null.
#[derive(Serialize, ToSchema)]
pub(super) struct Ruling {
    valid: bool,
    /// Valid, and ends on `end_word`.
    complete: bool,
    #[schema(required)]
    error: Option<LadderFault>,
    /// The fewest steps from `begin_word`.
    #[schema(required)]
    par: Option<usize>,
    /// The fewest steps from the last good word.
    #[schema(required)]
    remaining: Option<usize>,
    /// The next word from the last good word.
    #[schema(required)]
    hint: Option<String>,
}

/// The first fault of a ladder.
#[derive(Serialize, ToSchema)]
struct LadderFault {
    /// The word's place in `ladder`, from 0.
    index: usize,
    reason: FaultReason,
}

/// Why a word may not come next, tested in this order.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum FaultReason {
    WrongStart,
    PastEnd,
    IllegalStep,
    Excluded,
    NotAWord,
}

impl From<(usize, Fault)> for LadderFault {
    fn from((index, fault): (usize, Fault)) -> Self {
        let reason = match fault {
            Fault::WrongStart => FaultReason::WrongStart,
            Fault::PastEnd => FaultReason::PastEnd,
            Fault::IllegalStep => FaultReason::IllegalStep,
            Fault::Excluded => FaultReason::Excluded,
            Fault::NotAWord => FaultReason::NotAWord,
        };
        Self { index, reason }
    }
}

impl Endpoint for CheckLadderRequest {
    const PATH: &str = "/word-ladder/check";
    const OPERATION: &str = "check_ladder";
    const SUMMARY: &str = "A ruling on a player's ladder, and a hint";
    const EXAMPLE: &str =
        r#"{"begin_word": "cold", "end_word": "warm", "dictionary": "english", "ladder": ["cold", "cord"]}"#;
    const SPELLINGS: &[&[&str]] = SPELLINGS;
    type Input = (Question, WordList);
    type Output = Ruling;

    fn validate(mut self, catalog: &Catalog, _: &Budget) -> Result<Self::Input, Error> {
        Ok((self.question(catalog)?, self.ladder))
    }

    fn solve(
        (question, ladder): Self::Input,
        warnings: &mut Vec<String>,
        budget: &Budget,
    ) -> Result<Ruling, Error> {
        let word_ladder::Ruling { fault, complete, par, remaining, hint, notice } =
            question.puzzle.check(question.vocabulary.words(budget)?, &ladder, budget)?;
        warnings.extend(question.warning(notice));
        Ok(Ruling {
            valid: fault.is_none(),
            complete,
            error: fault.map(LadderFault::from),
            par,
            remaining,
            hint,
        })
    }
}

request_with_words!(
    /// Makes a puzzle whose par is true against the whole list, and can be made with common words alone.
    GenerateLadderRequest {
        /// The letters in each word.
        #[serde(deserialize_with = "required")]
        #[schema(minimum = 1, maximum = 256)]
        word_length: u32,
        /// The par.
        #[serde(deserialize_with = "required")]
        #[schema(minimum = 1)]
        steps: u32,
        /// The same seed gives the same puzzle. Where it is absent, the service draws one.
        #[serde(default, deserialize_with = "optional")]
        #[schema(value_type = Option<u64>, maximum = 9_007_199_254_740_991_u64)]
        seed: Option<Seed>,
        /// Words to keep off the ladder, its ends included.
        #[serde(default, deserialize_with = "optional")]
        #[schema(value_type = Option<Vec<String>>, max_items = 1_000_000)]
        exclude: Option<WordList>,
        /// The words to make the ladder from. Absent is the common words of `english`, or all of any other list.
        #[serde(default, deserialize_with = "optional")]
        #[schema(value_type = Option<Vec<String>>, max_items = 1_000_000)]
        common_words: Option<WordList>,
    }
);

/// A ladder puzzle, with a solution.
#[derive(Serialize, ToSchema)]
pub(super) struct GeneratedLadder {
    begin_word: String,
    end_word: String,
    /// No ladder between these ends in the whole list is shorter.
    steps: usize,
    /// A ladder of `steps` steps, all of common words.
    #[schema(value_type = Vec<String>)]
    path: Words,
    seed: u64,
}

impl Endpoint for GenerateLadderRequest {
    const PATH: &str = "/word-ladder/generate";
    const OPERATION: &str = "generate_ladder";
    const SUMMARY: &str = "A new ladder puzzle";
    const EXAMPLE: &str = r#"{"word_length": 4, "steps": 5, "dictionary": "english", "seed": 1}"#;
    const SPELLINGS: &[&[&str]] = SPELLINGS;
    type Input = (Design, Vocabulary, u64);
    type Output = GeneratedLadder;

    fn validate(mut self, catalog: &Catalog, _: &Budget) -> Result<Self::Input, Error> {
        let (mut design, vocabulary) =
            (Design::new(self.word_length, self.steps)?, self.vocabulary(catalog)?);
        (design.exclude, design.common_words) = (self.exclude.unwrap_or_default(), self.common_words);
        Ok((design, vocabulary, Seed::given_or_drawn(self.seed)))
    }

    fn solve(
        (design, vocabulary, seed): Self::Input,
        _: &mut Vec<String>,
        budget: &Budget,
    ) -> Result<GeneratedLadder, Error> {
        let path = design.generate(vocabulary.words(budget)?, seed, budget)?;
        let [begin_word, end_word] =
            [path.iter().next(), path.iter().last()].map(|end| end.unwrap_or_default().to_owned());
        Ok(GeneratedLadder { begin_word, end_word, steps: path.len() - 1, path: Words(path), seed })
    }
}
