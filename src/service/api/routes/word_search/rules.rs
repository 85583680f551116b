//! The rules of a word game: which words count, and what they score.

use std::fmt::Display;

use serde::de::MapAccess;
use serde_json::{Value, json};

use super::{BoardFields, Movement, warnings};
use crate::service::api::json::{Described, Key, Reader, Reading, choice, pointer_segment};
use crate::service::api::routes::prelude::*;
use crate::service::api::routes::words::Source;
use crate::service::api::schemas::Schemas;
use crate::service::catalog::CatalogEntry;
use crate::solvers::error::{Error, Place};
use crate::solvers::memory::Charge;
use crate::solvers::text::WordList;
use crate::solvers::word_search::{self as solver, Board, Filter, Index, Scoring};

choice! {
    /// Why a player's word doesn't count: the first of these that holds.
    Refusal for solver::Refusal
}

fields! {
    WordGameFields {
        /// A dictionary's name, such as `english`. With it, `movement` is required, and case is always ignored.
        dictionary: Option<String>,
        /// With `dictionary`: whether only its common words count. Absent is false.
        common_only: Option<bool>,
        /// Words that don't count. One that isn't listed as it is spelled stands for all that take the same cells.
        exclude: Option<WordList>,
        /// The fewest letters of a word that counts. Absent is 1, or 3 with `dictionary`.
        min_length: Option<u32>,
        /// The points for a word of 1, 2, 3… letters, each up to 1,000,000. The last entry serves for longer
        /// ones. Absent is Boggle's: `[0, 0, 1, 1, 2, 3, 5, 11]`.
        length_points: Option<List<u32>> => {"minItems": 1},
        /// Letters, each with up to 1,000,000 points, which are added. A word's points don't depend on its path.
        letter_points: Option<LetterPoints>,
    }
}

/// A board, with the words that count on it.
pub(super) struct WordGame<'a> {
    pub board: Board,
    pub dictionary: Option<(&'a CatalogEntry, &'a Index)>,
    pub filter: Filter,
}

impl WordGameFields {
    pub(super) fn set_up<'a>(self, sent: &BoardFields, call: &mut Call<'a>) -> Result<WordGame<'a>, Problem> {
        let entry = self.dictionary.as_deref().map(|name| call.catalog.get(name)).transpose()?;
        let mut options = sent.options();
        let filter = Filter {
            exclude: self.exclude.unwrap_or_default(),
            min_length: self.min_length.unwrap_or(if entry.is_some() { 3 } else { 1 }) as usize,
            common_only: Source::needs_a_dictionary("common_only", self.common_only, entry.is_some())?,
            scoring: Scoring {
                length_points: self.length_points.map(List::into_vec),
                letter_points: self.letter_points.unwrap_or_default().0.into_vec(),
            },
            ..Filter::default()
        };
        if let Some(entry) = entry {
            check_for_dictionary(sent)?;
            options.ignore_case = true;
            options.language = Source::Dictionary(entry).language(sent.language)?;
        }
        let board = sent.board(options, call)?;
        call.begin_solving();
        let Some(entry) = entry else { return Ok(WordGame { board, dictionary: None, filter }) };
        let index = entry.index(options.ignore_accents, call.budget)?;
        warnings::of_board_for(index, &board, sent, call);
        Ok(WordGame { board, dictionary: Some((entry, index)), filter })
    }
}

impl WordGame<'_> {
    /// A solver points into a list of letters. This points at the letter's key.
    pub(super) fn point_as_sent(&self, error: Error) -> Problem {
        match error {
            Error::Invalid(Place::Entry("letter_points", index), _)
            | Error::TooLarge(Place::Entry("letter_points", index), _) => {
                let key = pointer_segment(&self.filter.scoring.letter_points[index].0);
                Problem::from(error).at(format!("/letter_points{}", key.unwrap_or_default()))
            }
            _ => error.into(),
        }
    }
}

fn check_for_dictionary(board: &BoardFields) -> Result<(), Problem> {
    if board.movement.is_none() {
        let choices = Movement::wanted();
        Err(Problem::invalid(format!(
            "With `dictionary`, `movement` is required: {choices}. Boggle is `eight_way`."
        )))
    } else if board.ignore_case == Some(false) {
        let reason = "A dictionary always ignores case; remove `ignore_case`, or else `dictionary`.";
        Err(Problem::invalid(reason).at("/ignore_case"))
    } else {
        Ok(())
    }
}

#[derive(Default)]
pub(crate) struct LetterPoints(List<(String, u32)>);

impl Described for LetterPoints {
    fn schema(schemas: &mut Schemas) -> Value {
        json!({"type": "object", "additionalProperties": <u32 as Described>::schema(schemas)})
    }
}

impl Reader for LetterPoints {
    fn wanted() -> impl Display {
        r#"an object like {"q": 10, "z": 10}"#
    }

    fn object<'de, A: MapAccess<'de>>(&mut self, mut map: A, reading: &Reading<'_>) -> Result<(), A::Error> {
        reading.each(|_| {
            let Some(Key(letter)) = map.next_key()? else { return Ok(None) };
            let mut points = 0_u32;
            map.next_value_seed(reading.with(&mut points)).map_err(|error| reading.inside(&letter, error))?;
            Charge::new(letter.len()).keep_until_the_call_ends();
            self.0.push((letter.into(), points));
            Ok(Some(()))
        })
    }
}
