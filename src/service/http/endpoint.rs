//! The one way that a solver request goes:
//! bytes → (on the pool) unzip and parse → validated input → solve → serialise → response.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{self, Request};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use serde::de::DeserializeOwned;
use utoipa::ToSchema;

use super::body::{self, Buffer, Encoding};
use super::envelope::{Envelope, MAX_RESPONSE, Timing, microseconds};
use super::problem::{Code, Problem};
use super::{State, json};
use crate::service::catalog::Catalog;
use crate::service::pool::Job;
use crate::solvers::budget::Budget;
use crate::solvers::error::{Error, Quoted};

/// A solver route, implemented by its request body.
pub(super) trait Endpoint: DeserializeOwned + ToSchema + 'static {
    const PATH: &str;
    /// The operation's name in generated clients.
    const OPERATION: &str;
    const SUMMARY: &str;
    /// A request that works, for the description. A test sends it.
    const EXAMPLE: &str;
    /// Each field that has other spellings, its own first, as its serde attributes have them.
    const SPELLINGS: &[&[&str]] = &[];

    /// The puzzle, in the solver's terms.
    type Input;
    type Output: Serialize + ToSchema;

    fn validate(self, catalog: &Catalog, budget: &Budget) -> Result<Self::Input, Error>;

    fn solve(input: Self::Input, warnings: &mut Vec<String>, budget: &Budget) -> Result<Self::Output, Error>;
}

pub(super) async fn handle<E: Endpoint>(
    extract::State(state): extract::State<Arc<State>>,
    request: Request,
) -> Result<Response, Problem> {
    let (head, body) = request.into_parts();
    state.authorize(&head.headers)?;
    let encoding = body::declared_encoding(&head.headers)?;
    let timeout = timeout(head.uri.query().unwrap_or_default(), &state)?;
    let body = body::receive(body, &state).await?;

    let (pool, bytes) = (Arc::clone(&state.pool), body::likely_size(body.as_ref(), encoding));
    Ok(pool.run(timeout, bytes, move |job, budget| answer::<E>(body, encoding, &state, job, budget)).await?)
}

fn answer<E: Endpoint>(
    body: Buffer,
    encoding: Encoding,
    state: &State,
    job: &Job,
    budget: &Budget,
) -> Response {
    let input = read::<E>(body, encoding, state, budget);
    let (parsed_at, waited) = job.times();
    let parsing = parsed_at.saturating_sub(waited);

    let mut warnings = Vec::new();
    let result = input.and_then(|input| Ok(E::solve(input, &mut warnings, budget)?));
    let (total, waited) = job.times();
    let solving = total.saturating_sub(waited + parsing);
    let [queue_us, parse_us, solve_us, total_us] = [waited, parsing, solving, total].map(microseconds);
    let timing = Timing { queue_us, parse_us, solve_us, total_us };

    job.lift_deadline();
    let (buffer, limit) = (Buffer::new(state.buffers.lease()), MAX_RESPONSE.min(state.buffers.capacity()));
    let mut response = result
        .and_then(|result| Envelope { result, warnings, timing }.into_response(buffer, limit, budget))
        .into_response();
    response.extensions_mut().insert(timing);
    response
}

/// Frees the body as soon as it can.
fn read<E: Endpoint>(
    body: Buffer,
    encoding: Encoding,
    state: &State,
    budget: &Budget,
) -> Result<E::Input, Problem> {
    if encoding == Encoding::Identity {
        return parse::<E>(body.as_ref(), &state.catalog, budget);
    }
    let unzipped = body::unzip(body.as_ref(), state.max_body, budget)?;
    drop(body);
    let input = parse::<E>(&unzipped, &state.catalog, budget);
    budget.refund(unzipped.capacity());
    input
}

pub(super) fn parse<E: Endpoint>(
    body: &[u8],
    catalog: &Catalog,
    budget: &Budget,
) -> Result<E::Input, Problem> {
    budget.check()?;
    // Lists are flat: their text, and four bytes for each of at most a few million entries.
    budget.reserve::<u8>(body.len() + (4 * body.len()).min(16 << 20))?;
    let text = json::decode(body)?;
    let request: E = json::parse(text, E::SPELLINGS, budget)?;
    budget.spend(body.len())?;
    request.validate(catalog, budget).map_err(|error| json::point_as_sent(error.into(), text, E::SPELLINGS))
}

fn timeout(query: &str, state: &State) -> Result<Duration, Problem> {
    let invalid = |detail| Err(Problem::new(Code::InvalidInput, detail));
    let mut timeout = None;
    for (name, value) in form_urlencoded::parse(query.as_bytes()) {
        if name != "timeout_ms" {
            return invalid(format!("The query has {}; the only parameter is `timeout_ms`.", Quoted(&name)));
        }
        let milliseconds = value.strip_suffix(".0").unwrap_or(&value).parse().map(Duration::from_millis);
        match milliseconds.ok().filter(|given| !given.is_zero() && *given <= state.max_timeout) {
            Some(_) if timeout.is_some() => {
                return invalid("The query has `timeout_ms` twice; keep one.".into());
            }
            Some(given) => timeout = Some(given),
            None => {
                let most = state.max_timeout.as_millis();
                return invalid(format!(
                    "`timeout_ms` must be a whole number from 1 to {most}, not {}.",
                    Quoted(&value)
                ));
            }
        }
    }
    Ok(timeout.unwrap_or(state.default_timeout))
}
