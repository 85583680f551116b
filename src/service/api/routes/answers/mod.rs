//! A player's answer, as a list or as text that a person or a model wrote.

use std::collections::BTreeSet;
use std::fmt::Display;

use serde::de::SeqAccess;
use serde_json::Value;

use super::reply::answer_in;

use crate::service::api::json::{Described, MOST_ENTRIES, Reader, Reading};
use crate::service::api::problem::Problem;
use crate::service::api::schemas::Schemas;
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::error::{Error, Place};
use crate::solvers::memory::List;
use crate::solvers::text::{Alphabet, Folding, Lexicon, WordList, check_word, letters, run_length, visible};
use crate::solvers::word_ladder::{Index, Words};

#[derive(Default)]
pub(crate) struct Answer<T> {
    entries: T,
    text: Option<String>,
}

impl<T: Reader + Default> Reader for Answer<T> {
    fn wanted() -> impl Display {
        format!("{}, or one string", T::wanted())
    }

    /// A harness sends this where it found no answer.
    fn null(&mut self) -> Result<(), Problem> {
        self.text = Some(String::new());
        Ok(())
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
    fn read(
        self,
        begin_word: &str,
        budget: &Budget,
        parse: impl FnOnce(&str) -> Result<Option<T>, Error>,
    ) -> Result<Option<T>, Error> {
        match self.text.map(|reply| answer_in(&reply, begin_word, budget)).transpose()?.flatten() {
            Some(answer) => parse(&answer),
            None => Ok(Some(self.entries)),
        }
    }
}

impl Answer<WordList> {
    /// For a puzzle with these `ends`, whose `listed` words are folded so.
    pub(super) fn words(
        self,
        ends: [&str; 2],
        listed: Words<'_>,
        folding: Folding,
        budget: &Budget,
    ) -> Result<Option<WordList>, Error> {
        let keeps_numbers = is_a_number(ends[0]);
        self.read(ends[0], budget, |mut rest| {
            let mut punctuated = Punctuated::among(ends, listed, folding, budget)?;
            let mut words = WordList::default();
            while let Some(first) = letters(rest).next() {
                let length = punctuated.first_word(rest, budget)?;
                let word = &rest[..length];
                if !word.is_empty() && (keeps_numbers || !is_a_number(word)) {
                    check_room(words.len(), "ladder")?;
                    check_word(word, Place::Field("ladder"))?;
                    words.push(word)?;
                }
                rest = &rest[length.max(first.len())..];
                budget.spend(16 * (1 + length))?;
            }
            Ok((!words.is_empty()).then_some(words))
        })
    }
}

/// The words of a puzzle that are more than one run of letters, such as `x-ray` and `'tis`.
struct Punctuated<'a> {
    /// Those that the request itself gives.
    sent: Lexicon,
    dictionary: Option<&'a Index>,
    /// In letters.
    lengths: BTreeSet<usize>,
}

impl<'a> Punctuated<'a> {
    fn among(ends: [&str; 2], listed: Words<'a>, folding: Folding, budget: &Budget) -> Result<Self, Stop> {
        let (list, dictionary) = match listed {
            Words::List { list, .. } => (Some(list), None),
            Words::Indexed(index) => (None, Some(index)),
        };
        let mut lengths = dictionary.map(|index| index.punctuated_lengths.clone()).unwrap_or_default();
        let mut sent = WordList::default();
        for word in list.into_iter().flatten().chain(ends) {
            if run_length(word) < word.len() {
                sent.push_checked(word);
                lengths.insert(letters(word).count());
            }
            budget.spend(4 * word.len())?;
        }
        Ok(Self { sent: Lexicon::new(&sent, Alphabet::new(folding), |_| true, budget)?, dictionary, lengths })
    }

    /// The bytes of the longest that `text` opens with, or else of its first run of letters.
    fn first_word(&mut self, text: &str, budget: &Budget) -> Result<usize, Stop> {
        let run = run_length(text);
        for &length in self.lengths.iter().rev() {
            let (opening, rest) = text.split_at(letters(text).take(length).map(str::len).sum());
            let word = self.sent.alphabet.encode(opening, budget)?;
            if opening.len() <= run || rest.starts_with(char::is_alphanumeric) {
                continue;
            }
            let is_in_dictionary =
                self.dictionary.map_or(Ok(false), |index| index.contains(opening, budget))?;
            if is_in_dictionary || self.sent.find(&word).is_some() {
                return Ok(opening.len());
            }
        }
        Ok(run)
    }
}

impl Answer<List<i64>> {
    pub(super) fn rolls(self, budget: &Budget) -> Result<Option<List<i64>>, Error> {
        self.read("", budget, |text| {
            Ok(Some(integers(text, 1, "rolls", budget)?).filter(|rolls| !rolls.is_empty()))
        })
    }
}

impl Answer<List<[i64; 2]>> {
    pub(super) fn cells(self, budget: &Budget) -> Result<Option<List<[i64; 2]>>, Error> {
        self.read("", budget, |text| {
            let numbers = integers(text, 2, "path", budget)?;
            let (pairs, half) = numbers.as_chunks();
            Ok((!pairs.is_empty() && half.is_empty()).then(|| pairs.into()))
        })
    }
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
