//! The list of a batch's requests. It is checked once, and then read in place, so that a batch which waits
//! holds no memory for it.

use std::fmt::Display;

use serde::de::SeqAccess;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::request::Request;
use crate::service::api::json::{self, Described, Reader, Reading, fields};
use crate::service::api::{Code, Problem, Schemas};
use crate::solvers::budget::Budget;

pub(super) const MOST_REQUESTS: usize = 100_000;

/// The requests of a body that are still to come.
#[derive(Clone, Copy, Default)]
pub(super) struct Entries {
    /// Where in the body the next one starts.
    pub offset: usize,
    pub left: usize,
}

fields! {
    Body {
        requests: Counted,
    }
}

impl Entries {
    pub(super) fn of(body: &str, budget: &Budget) -> Result<Self, Problem> {
        let (Body { requests }, _) = json::read(body, budget)?;
        let offset = requests.first_address.map_or(0, |address| address - body.as_ptr().addr());
        Ok(Self { offset, left: requests.count })
    }

    /// The next request, and those after it.
    pub(super) fn split_first(self, body: &str) -> Result<(Request<'_>, Self), Problem> {
        let text = body[self.offset..].trim_start_matches([',', ' ', '\t', '\r', '\n']);
        let (request, length) = Request::first_in(text).map_err(|error| json::malformed(&error))?;
        Ok((request, Self { offset: body.len() - text.len() + length, left: self.left - 1 }))
    }
}

#[derive(Default)]
pub(super) struct Counted {
    first_address: Option<usize>,
    count: usize,
}

impl Described for Counted {
    fn schema(_: &mut Schemas) -> Value {
        json!({"type": "array"})
    }
}

impl Reader for Counted {
    fn wanted() -> impl Display {
        "an array of requests"
    }

    fn array<'de, A: SeqAccess<'de>>(
        &mut self,
        mut entries: A,
        reading: &Reading<'_>,
    ) -> Result<(), A::Error> {
        while let Some(entry) = entries.next_element::<&RawValue>()? {
            if self.count == MOST_REQUESTS {
                let limit = format!("A batch may have at most {MOST_REQUESTS} requests.");
                return Err(reading.fail(Problem::new(Code::LimitExceeded, limit).at("")));
            }
            self.first_address.get_or_insert(entry.get().as_ptr().addr());
            self.count += 1;
            reading.budget.spend(16 + entry.get().len()).map_err(|stop| reading.fail(stop))?;
        }
        Ok(())
    }
}
