//! The list of a batch's requests. It is checked once, and then read in place, so that a batch which waits
//! holds no memory for it.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::request::Request;
use crate::service::api::json::{self, Key};
use crate::service::api::{Code, Problem};
use crate::solvers::budget::Budget;

pub(super) const MOST_REQUESTS: usize = 100_000;

/// The requests of a body that are still to come.
#[derive(Clone, Copy, Default)]
pub(super) struct Entries {
    /// Where in the body the next one starts.
    pub offset: usize,
    pub left: usize,
}

impl Entries {
    pub(super) fn of(body: &str, budget: &Budget) -> Result<Self, Problem> {
        let mut counter = Counter { body, entries: Self::default(), budget, pointer: "", refusal: None };
        let mut parser = serde_json::Deserializer::from_str(body);
        let read = parser.deserialize_map(&mut counter).and_then(|()| parser.end());
        match (read, counter.refusal) {
            (Ok(()), _) => Ok(counter.entries),
            (Err(_), Some(refusal)) => Err(refusal),
            (Err(error), None) if error.is_data() => {
                let shape = "The body must be {\"requests\": […]}, with no other field. \
                             A deadline goes in `?timeout_ms=N`.";
                Err(Problem::invalid(shape).at(counter.pointer))
            }
            (Err(error), None) => Err(json::malformed(&error)),
        }
    }

    /// The next request, and those after it.
    pub(super) fn split_first(self, body: &str) -> Result<(Request<'_>, Self), Problem> {
        let text = body[self.offset..].trim_start_matches([',', ' ', '\t', '\r', '\n']);
        let (request, length) = Request::first_in(text).map_err(|error| json::malformed(&error))?;
        Ok((request, Self { offset: body.len() - text.len() + length, left: self.left - 1 }))
    }
}

/// Reads both the body and the list in it.
struct Counter<'a> {
    body: &'a str,
    entries: Entries,
    budget: &'a Budget,
    /// To what is being read.
    pointer: &'static str,
    refusal: Option<Problem>,
}

impl Counter<'_> {
    fn count(&mut self, entry: &str) -> Result<(), Problem> {
        if self.entries.left == MOST_REQUESTS {
            let limit = format!("A batch may have at most {MOST_REQUESTS} requests.");
            return Err(Problem::new(Code::LimitExceeded, limit).at("/requests"));
        }
        if self.entries.left == 0 {
            self.entries.offset = entry.as_ptr().addr() - self.body.as_ptr().addr();
        }
        self.entries.left += 1;
        Ok(self.budget.spend(16 + entry.len())?)
    }
}

impl<'de> DeserializeSeed<'de> for &mut Counter<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for &mut Counter<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("requests")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let mut has_requests = false;
        while let Some(Key(key)) = map.next_key()? {
            if key != "requests" || has_requests {
                return Err(de::Error::custom("a stray key"));
            }
            has_requests = true;
            self.pointer = "/requests";
            map.next_value_seed(&mut *self)?;
            self.pointer = "";
        }
        if has_requests { Ok(()) } else { Err(de::Error::missing_field("requests")) }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        while let Some(entry) = entries.next_element::<&RawValue>()? {
            if let Err(refusal) = self.count(entry.get()) {
                self.refusal = Some(refusal);
                return Err(de::Error::custom("refused"));
            }
        }
        Ok(())
    }
}
