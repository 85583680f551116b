//! Parsing request bodies. The first parse is as quick as it can be; only when it fails does a
//! second one work out where, and how to say so.

mod fields;
mod polling;
mod reader;

use std::fmt;

pub(super) use fields::{Choice, NumberRows, Seed};
pub(super) use reader::{optional, required};
use serde::Deserializer as _;
use serde::de::{DeserializeOwned, IgnoredAny, MapAccess, Visitor};
use serde_path_to_error::Segment;

use super::problem::{Code, Problem};
use crate::solvers::budget::Budget;
use crate::solvers::error::Quoted;

type Spellings = &'static [&'static [&'static str]];

/// The body as text, without any byte order mark.
pub(super) fn decode(body: &[u8]) -> Result<&str, Problem> {
    let detail = match (body, simdutf8::compat::from_utf8(body)) {
        ([0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [0, _, ..] | [_, 0, ..], _) => {
            "The body is UTF-16; send it as UTF-8.".into()
        }
        ([0x1f, 0x8b, ..], _) => "The body is gzipped; say so with `Content-Encoding: gzip`.".into(),
        (_, Ok(text)) => return Ok(text.strip_prefix('\u{feff}').unwrap_or(text)),
        (_, Err(error)) => {
            format!("The body is not UTF-8 at byte {}; send it as UTF-8.", error.valid_up_to())
        }
    };
    Err(Problem::new(Code::MalformedJson, detail))
}

pub(super) fn parse<T: DeserializeOwned>(
    text: &str,
    spellings: Spellings,
    budget: &Budget,
) -> Result<T, Problem> {
    let _loan = polling::Loan::of(budget);
    // A derived struct would take an array too.
    let is_object = text.trim_ascii_start().starts_with('{');
    if is_object && let Ok(request) = serde_json::from_str(text) {
        return Ok(request);
    }
    budget.check()?;
    serde_json::from_str::<IgnoredAny>(text).map_err(|error| malformed(&error))?;
    if !is_object {
        return Err(invalid(
            String::new(),
            "The body must be a JSON object, like the example at /docs.".into(),
        ));
    }
    let tracked = serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(text));
    budget.check()?;
    tracked.map_err(|error| explain(error.inner(), pointer(error.path()), text, spellings))
}

fn malformed(error: &serde_json::Error) -> Problem {
    Problem::new(Code::MalformedJson, format!("The body is not JSON: {error}."))
}

fn invalid(pointer: String, detail: String) -> Problem {
    Problem { code: Code::InvalidInput, detail, pointer: Some(pointer) }
}

/// A pointer stops short of a key too long to repeat.
fn pointer(path: &serde_path_to_error::Path) -> String {
    let segments = path.iter().map_while(|segment| match segment {
        Segment::Seq { index } => Some(format!("/{index}")),
        Segment::Map { key } if key.len() <= 100 => {
            Some(format!("/{}", key.replace('~', "~0").replace('/', "~1")))
        }
        _ => None,
    });
    segments.collect()
}

/// Serde's errors are only text, so its few fixed phrases are matched here to be reworded.
fn explain(error: &serde_json::Error, pointer: String, text: &str, spellings: Spellings) -> Problem {
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
    let named = |phrase: &str| message.strip_prefix(phrase)?.strip_suffix('`');
    if let Some(limit) = message.strip_prefix(reader::OVER_A_LIMIT) {
        Problem { code: Code::LimitExceeded, ..invalid(pointer, limit.into()) }
    } else if let Some(field) = named("missing field `") {
        invalid(pointer, format!("The field `{field}` is required."))
    } else if let Some(field) = named("duplicate field `") {
        match &keys_for(field, text, spellings)[..] {
            [first, second] if first != second => invalid(
                format!("/{second}"),
                format!("`{first}` and `{second}` are two spellings of one field; keep one."),
            ),
            [repeated, ..] => {
                invalid(format!("/{repeated}"), format!("The key `{repeated}` is repeated; keep one."))
            }
            [] => invalid(pointer, format!("The key `{field}` is repeated; keep one.")),
        }
    } else if let Some((field, known)) =
        message.strip_prefix("unknown field `").and_then(|rest| rest.rsplit_once("`, expected "))
    {
        invalid(pointer, format!("There is no field {}; use {known}.", Quoted(field)))
    } else if message == "number out of range" {
        invalid(pointer, "This number is too large to be read; send a smaller one.".into())
    } else if error.is_data() {
        invalid(pointer, message.into())
    } else {
        malformed(error)
    }
}

/// Respells the first segment of a problem's pointer as the body has it.
pub(super) fn point_as_sent(mut problem: Problem, text: &str, spellings: Spellings) -> Problem {
    if let Some(pointer) = &mut problem.pointer
        && let Some(field) = pointer.split('/').nth(1)
        && spellings.iter().any(|names| names[0] == field)
        && let Some(sent) = keys_for(field, text, spellings).first()
    {
        pointer.replace_range(1..=field.len(), sent);
    }
    problem
}

/// The first two keys of the body that are spellings of `field`.
fn keys_for(field: &str, text: &str, spellings: Spellings) -> Vec<String> {
    struct Keys<'a>(&'a [&'a str], &'a mut Vec<String>);
    impl<'de> Visitor<'de> for Keys<'_> {
        type Value = ();

        fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
            formatter.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
            while self.1.len() < 2
                && let Some((key, IgnoredAny)) = map.next_entry::<String, _>()?
            {
                self.1.extend(self.0.contains(&&*key).then_some(key));
            }
            Ok(())
        }
    }
    let (own, mut keys) = ([field], Vec::new());
    let names = spellings.iter().copied().find(|names| names[0] == field).unwrap_or(&own);
    // Stopping after two keys is an error to serde, and no loss here.
    serde_json::Deserializer::from_str(text).deserialize_map(Keys(names, &mut keys)).ok();
    keys
}
