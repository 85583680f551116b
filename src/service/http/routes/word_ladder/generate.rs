//! `POST /word-ladder/generate`

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{SPELLINGS, Vocabulary, request_with_words};
use crate::service::catalog::Catalog;
use crate::service::http::endpoint::Endpoint;
use crate::service::http::json::{Seed, optional, required};
use crate::service::http::routes::words::Words;
use crate::solvers::budget::Budget;
use crate::solvers::error::Error;
use crate::solvers::text::WordList;
use crate::solvers::word_ladder::Design;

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
pub(in crate::service::http) struct GeneratedLadder {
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
