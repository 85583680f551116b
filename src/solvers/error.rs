//! Why a puzzle has no answer. "There is no solution" is an answer, not an error.

use std::fmt;

use crate::solvers::budget::Stop;

/// The part of a puzzle that is at fault, by the name of its field or argument.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub enum Place {
    /// No single value.
    Puzzle,
    /// One input.
    Field(&'static str),
    /// An entry of a list, or a row of a board, counted from 0.
    Entry(&'static str, usize),
    /// A row and a column, or a pair and its half, counted from 0.
    Cell(&'static str, usize, usize),
}

/// Why a puzzle was refused or left unsolved. Each message says what to change.
#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The puzzle makes no sense.
    #[error("{1}")]
    Invalid(Place, String),
    /// The puzzle is larger than a fixed limit.
    #[error("{1}")]
    TooLarge(Place, String),
    /// A generator gave up after a fixed amount of work.
    #[error("{0}")]
    Unsatisfiable(String),
    /// The budget ran out.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

/// Refuses a number below `least` as invalid, and one above `most` as too large.
pub(crate) fn check_range(field: &'static str, value: u32, least: u32, most: u32) -> Result<(), Error> {
    let place = Place::Field(field);
    if value < least {
        Err(Error::Invalid(place, format!("`{field}` must be at least {least}.")))
    } else if value > most {
        Err(Error::TooLarge(place, format!("`{field}` may be at most {most}.")))
    } else {
        Ok(())
    }
}

/// Names inside a message, as "`a`, `b` or `c`".
pub(crate) fn listed(names: impl IntoIterator<Item: fmt::Display>) -> String {
    let names: Vec<String> = names.into_iter().map(|name| format!("`{name}`")).collect();
    match names.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => names.concat(),
    }
}

/// A count inside a message, as "1 letter" or "2 letters".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Users' text inside a message: in quotes, escaped, and cut short.
pub(crate) struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A message may quote two values, and no more than 100 characters in all.
        const SHOWN: usize = 48;
        match self.0.char_indices().nth(SHOWN) {
            Some((cut, _)) => write!(formatter, "{:?}…", &self.0[..cut]),
            None => write!(formatter, "{:?}", self.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoted_text_is_escaped_and_cut_on_a_character() {
        assert_eq!(Quoted("a\n\"b").to_string(), r#""a\n\"b""#);
        assert_eq!(Quoted(&"é".repeat(500)).to_string(), format!("\"{}\"…", "é".repeat(48)));
    }
}
