//! Reading request bodies, in one pass. Nothing here knows any puzzle.

mod body;
mod choices;
mod fields;
mod reader;
mod values;

use std::io::{self, BufReader, Read};

pub(crate) use body::Key;
use body::{Body, Spellings};
pub(crate) use choices::{Choice, Named, choice};
pub(super) use fields::describe;
pub(crate) use fields::{Declared, FieldVisitor, Fields, fields};
pub(crate) use reader::{MOST_ENTRIES, Reader, Reading, pointer_segment};
use serde::de::{DeserializeSeed, IgnoredAny};
pub(crate) use values::{Described, Seed, Tag};

use super::problem::{Code, Problem};
use crate::solvers::budget::{Budget, Stop};

/// The body as text, without any byte order mark.
pub(crate) fn decode(body: &[u8]) -> Result<&str, Problem> {
    let malformed = |detail: &str| Problem::new(Code::MalformedJson, detail);
    match body {
        // A byte order mark, or the zero half of an ASCII character.
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [0, _, ..] | [_, 0, ..] => {
            return Err(malformed("The body is UTF-16; send it as UTF-8."));
        }
        [0x1f, 0x8b, ..] => {
            return Err(malformed("The body is gzipped; unzip it, or say so with `Content-Encoding: gzip`."));
        }
        _ => {}
    }
    let text = simdutf8::compat::from_utf8(body).map_err(|error| {
        malformed(&format!("The body is not UTF-8 at byte {}; send it as UTF-8.", error.valid_up_to()))
    })?;
    Ok(text.strip_prefix('\u{feff}').unwrap_or(text))
}

pub(crate) fn read<F: Fields>(text: &str, budget: &Budget) -> Result<(F, Spellings), Problem> {
    // A guess at serde_json's own buffer, for a long string with escapes or for deep nesting.
    let _scratch = budget.charge(text.len())?;
    let reading = Reading::new(budget);
    let mut body = Body::default();
    let mut parser = serde_json::Deserializer::from_str(text);
    match reading.with(&mut body).deserialize(&mut parser).and_then(|()| parser.end()) {
        Ok(()) => Ok((body.fields, body.spellings)),
        Err(error) => Err(explain(&error, reading, text)),
    }
}

#[cold]
fn explain(error: &serde_json::Error, reading: Reading<'_>, text: &str) -> Problem {
    let budget = reading.budget;
    let problem = match reading.problem.into_inner() {
        // Only a fault of the body has a pointer. Any other is the budget's.
        Some(stop) if stop.pointer.is_none() => return stop,
        Some(problem) => problem,
        None if error.to_string().starts_with("number out of range") => {
            Problem::invalid("This number is too large to be read; send a smaller one.")
        }
        None => return malformed(error),
    };
    // Broken JSON further on matters more than a wrong value.
    let polled = BufReader::new(Polled { bytes: text.as_bytes(), budget });
    let syntax = serde_json::from_reader::<_, IgnoredAny>(polled);
    match syntax {
        Ok(IgnoredAny) => problem.at(reading.pointer.into_inner()),
        Err(error) if error.is_io() => {
            io::Error::from(error).downcast::<Stop>().map_or_else(|_| Problem::bug(), From::from)
        }
        Err(error) => malformed(&error),
    }
}

pub(crate) fn malformed(error: &serde_json::Error) -> Problem {
    Problem::new(Code::MalformedJson, format!("The body is not JSON: {error}."))
}

/// Polls the budget as it is read, for a reader that has no way to. Its errors hold a [`Stop`], which a
/// second poll may not repeat.
pub(crate) struct Polled<'a> {
    pub bytes: &'a [u8],
    pub budget: &'a Budget,
}

impl Read for Polled<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        self.budget.check().map_err(io::Error::other)?;
        self.bytes.read(into)
    }
}
