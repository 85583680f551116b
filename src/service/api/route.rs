//! The one way that a request goes: text → fields → validated puzzle → result → text.

use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::json::{self, Fields};
use super::output::Output;
use super::problem::Problem;
use super::schemas::Schemas;
use crate::service::catalog::Catalog;
use crate::solvers::budget::Budget;

/// A solver route, implemented by its request body.
pub(crate) trait Endpoint: Fields {
    const PATH: &str;
    /// The operation's name in generated clients.
    const OPERATION: &str;
    const SUMMARY: &str;
    /// A request that works, for the description. A test sends it.
    const EXAMPLE: &str;

    type Output: Serialize + ToSchema;

    /// Changes the request's schema, where this route takes less than a shared field says.
    fn narrow_schema(_: &mut Value) {}

    /// Checks the puzzle, calls [`Call::begin_solving`], and solves it.
    fn answer(self, call: &mut Call<'_>) -> Result<Self::Output, Problem>;
}

/// What a route is given besides its body, and what it reports besides its result.
pub(crate) struct Call<'a> {
    pub catalog: &'a Catalog,
    pub budget: &'a Budget,
    /// What the caller allows for one puzzle.
    pub timeout: Duration,
    pub warnings: Vec<String>,
    /// When solving began and ended, if it came to that.
    pub began_solving: Option<Instant>,
    pub ended_solving: Option<Instant>,
}

impl<'a> Call<'a> {
    pub(crate) fn new(catalog: &'a Catalog, budget: &'a Budget, timeout: Duration) -> Self {
        Self { catalog, budget, timeout, warnings: Vec::new(), began_solving: None, ended_solving: None }
    }

    pub(crate) fn begin_solving(&mut self) {
        self.began_solving = Some(Instant::now());
    }

    pub(super) fn warn_if(&mut self, is_so: bool, warning: &str) {
        self.warnings.extend(is_so.then(|| warning.into()));
    }
}

/// An entry of the table of routes.
pub(crate) struct Route {
    pub path: &'static str,
    pub operation: &'static str,
    pub summary: &'static str,
    pub example: &'static str,
    /// Whether it solves many puzzles, so that a timeout is for each and not for the whole.
    pub is_bulk: bool,
    pub describe: fn(&mut Schemas) -> Signature,
    /// Reads a body, and adds the members `result` and any `warnings` to the output. After a problem, the
    /// output may hold part of them.
    pub answer: fn(&str, &mut Call<'_>, &mut Output) -> Result<(), Problem>,
}

/// References to the schemas of a route's body and result.
pub(crate) struct Signature {
    pub request: Value,
    pub result: Value,
}

impl Route {
    pub(crate) const fn of<E: Endpoint>() -> Self {
        Self {
            path: E::PATH,
            operation: E::OPERATION,
            summary: E::SUMMARY,
            example: E::EXAMPLE,
            is_bulk: false,
            describe: |schemas| {
                let mut request = json::describe::<E>(schemas);
                E::narrow_schema(&mut request);
                Signature { request: schemas.add(E::NAME, request), result: schemas.of::<E::Output>() }
            },
            answer: answer::<E>,
        }
    }
}

fn answer<E: Endpoint>(body: &str, call: &mut Call<'_>, output: &mut Output) -> Result<(), Problem> {
    let budget = call.budget;
    budget.call(|| {
        budget.check()?;
        let (request, spellings) = json::read::<E>(body, budget)?;
        let result = request.answer(call).map_err(|problem| spellings.point_as_sent(problem))?;
        call.ended_solving = Some(Instant::now());
        // An answer that was found in time is always written out.
        budget.replace_deadline(None);
        output.write_text(r#""result":"#)?;
        output.write_json(&result, budget)?;
        if !call.warnings.is_empty() {
            output.write_text(r#","warnings":"#)?;
            output.write_json(&call.warnings, budget)?;
        }
        Ok(())
    })
}
