//! A player's answer, as a list or as text that a person or a model wrote.

use std::fmt::Display;

use serde::de::SeqAccess;
use serde_json::Value;
use unicode_segmentation::UnicodeSegmentation;

use crate::service::api::json::{Described, MOST_ENTRIES, Reader, Reading};
use crate::service::api::problem::Problem;
use crate::service::api::schemas::Schemas;
use crate::solvers::budget::Budget;
use crate::solvers::error::{Error, Place};
use crate::solvers::memory::List;
use crate::solvers::text::{WordList, check_word, visible};

#[derive(Default)]
pub(crate) struct Answer<T> {
    entries: T,
    text: Option<String>,
}

impl<T: Reader + Default> Reader for Answer<T> {
    fn wanted() -> impl Display {
        format!("{}, or one string", T::wanted())
    }

    fn string(&mut self, text: &str, budget: &Budget) -> Result<(), Problem> {
        self.text.insert(String::new()).string(&visible(text), budget)
    }

    fn array<'de, A: SeqAccess<'de>>(&mut self, entries: A, reading: &Reading<'_>) -> Result<(), A::Error> {
        self.entries.array(entries, reading)
    }
}

impl<T: Described> Described for Answer<T> {
    fn schema(schemas: &mut Schemas) -> Value {
        T::schema(schemas)
    }
}

impl<T> Answer<T> {
    /// `None` if it is text in which `parse` finds no answer.
    fn read(self, parse: impl FnOnce(&str) -> Result<Option<T>, Error>) -> Result<Option<T>, Error> {
        match self.text {
            Some(text) if !claims_no_solution(&text) => parse(&text),
            _ => Ok(Some(self.entries)),
        }
    }
}

impl Answer<WordList> {
    /// Numbers are those of a numbered list, unless the ladder begins on one.
    pub(super) fn words(self, begin_word: &str, budget: &Budget) -> Result<Option<WordList>, Error> {
        let keeps_numbers = is_a_number(begin_word.trim());
        self.read(|text| {
            let mut words = WordList::default();
            for part in text.split_word_bounds() {
                budget.spend(16 * part.len())?;
                if part.contains(char::is_alphanumeric) && (keeps_numbers || !is_a_number(part)) {
                    check_room(words.len(), "ladder")?;
                    check_word(part, Place::Field("ladder"))?;
                    words.push(part)?;
                }
            }
            Ok((!words.is_empty()).then_some(words))
        })
    }
}

impl Answer<List<i64>> {
    pub(super) fn rolls(self, budget: &Budget) -> Result<Option<List<i64>>, Error> {
        self.read(|text| Ok(Some(integers(text, 1, "rolls", budget)?).filter(|rolls| !rolls.is_empty())))
    }
}

impl Answer<List<[i64; 2]>> {
    pub(super) fn cells(self, budget: &Budget) -> Result<Option<List<[i64; 2]>>, Error> {
        self.read(|text| {
            let numbers = integers(text, 2, "path", budget)?;
            let (pairs, half) = numbers.as_chunks();
            Ok((!pairs.is_empty() && half.is_empty()).then(|| pairs.into()))
        })
    }
}

fn claims_no_solution(text: &str) -> bool {
    let claim = text.trim();
    let claim = claim.strip_suffix('.').unwrap_or(claim);
    claim.eq_ignore_ascii_case("no solution") || claim == "[]"
}

fn is_a_number(word: &str) -> bool {
    word.starts_with(char::is_numeric) && !word.contains(char::is_alphabetic)
}

/// One that is too large for an `i64` is the nearest that isn't.
fn integers(text: &str, per_entry: usize, field: &'static str, budget: &Budget) -> Result<List<i64>, Error> {
    let mut numbers = List::new();
    let mut gap: &[u8] = &[];
    for run in text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        budget.spend(4 + run.len())?;
        if !run[0].is_ascii_digit() {
            gap = run;
            continue;
        }
        check_room(numbers.len() / per_entry, field)?;
        let append =
            |number: i64, digit: &u8| number.saturating_mul(10).saturating_add((digit - b'0').into());
        let size = run.iter().fold(0, append);
        // In `2-4`, the dash only sets two numbers apart.
        let is_a_dash = gap == b"-" && !numbers.is_empty();
        numbers.push(if gap.ends_with(b"-") && !is_a_dash { -size } else { size });
    }
    Ok(numbers)
}

fn check_room(entries: usize, field: &'static str) -> Result<(), Error> {
    if entries < MOST_ENTRIES {
        return Ok(());
    }
    Err(Error::TooLarge(Place::Field(field), format!("An answer may have at most {MOST_ENTRIES} entries.")))
}

/// The JSON names of a referee's faults, and `unreadable`.
macro_rules! fault_reasons {
    ($(#[$about:meta])* $name:ident for $solver:ty { $($variant:ident = $text:tt),* $(,)? }) => {
        $(#[$about])*
        /// Text in which no answer can be found is `unreadable`.
        #[derive(Clone, Copy, serde::Serialize, utoipa::ToSchema)]
        #[serde(rename_all = "snake_case")]
        enum $name {
            $(#[serde(rename = $text)] $variant,)*
            Unreadable,
        }

        impl $name {
            /// The index and the reason of an answer's first fault.
            fn first(fault: Option<(usize, $solver)>, is_readable: bool) -> Option<(usize, Self)> {
                type Solver = $solver;
                match fault {
                    _ if !is_readable => Some((0, Self::Unreadable)),
                    $(Some((index, Solver::$variant)) => Some((index, Self::$variant)),)*
                    None => None,
                }
            }
        }
    };
}
pub(super) use fault_reasons;
