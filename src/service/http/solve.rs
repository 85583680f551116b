//! A solver route over HTTP: receive the body, answer it on the pool, and put the result in its envelope.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::Request;
use axum::http::HeaderValue;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use parking_lot::Mutex;

use super::State;
use super::body::{self, Received};
use super::timing::Timing;
use crate::service::api::{Call, Code, MOST_OUTPUT, Output, Problem, Route, json};
use crate::service::bulk::Batch;
use crate::service::pool::{Ending, Turn};
use crate::solvers::budget::Budget;
use crate::solvers::error::Quoted;

/// The time that a batch has after its deadline, to say which requests it didn't reach.
const BATCH_CLOSING: Duration = Duration::from_secs(2);

/// A request whose body has come.
struct Pending {
    state: Arc<State>,
    route: &'static Route,
    body: Received,
    timeout: Duration,
    received: Instant,
    draft: Mutex<Draft>,
}

/// The reply so far. Only a batch keeps it from one run on the pool to the next.
struct Draft {
    output: Output,
    batch: Option<Batch>,
    /// When the work on it started, and when the solving did.
    started: Instant,
    began_solving: Option<Instant>,
}

impl Draft {
    fn is_worth_keeping(&self) -> bool {
        self.batch.as_ref().is_some_and(Batch::has_begun)
    }
}

pub(super) async fn handle(
    state: Arc<State>,
    route: &'static Route,
    request: Request,
) -> Result<Response, Problem> {
    let (head, body) = request.into_parts();
    state.keys.authorize(&head.headers)?;
    let encoding = body::declared_encoding(&head.headers)?;
    let timeout = timeout(head.uri.query().unwrap_or_default(), &state)?;
    let body = body::receive(body, encoding, &state).await?;

    let received = Instant::now();
    let end = received + if route.is_bulk { state.max_timeout } else { timeout };
    let batch = route.is_bulk.then(|| Batch::new(Some(end)));
    let draft = Draft { output: Output::default(), batch, started: received, began_solving: None }.into();
    let deadline = if route.is_bulk { end + BATCH_CLOSING } else { end };
    let size = body.likely_size();
    let pending = Pending { state: Arc::clone(&state), route, body, timeout, received, draft };
    Ok(state.pool.run(deadline, size, route.is_bulk, move |turn| pending.answer(turn)).await?)
}

impl Pending {
    fn answer(&self, turn: &Turn<'_>) -> Ending<Response> {
        let State { pool, catalog, buffers, .. } = &*self.state;
        let draft = &mut *self.draft.lock();
        if !draft.is_worth_keeping() {
            draft.output =
                Output::new(MOST_OUTPUT.min(buffers.capacity()), Some(pool.lease_for_a_reply(buffers)));
            draft.started = Instant::now();
        }
        let mut call = Call::new(catalog, turn.budget, self.timeout);
        call.began_solving = draft.began_solving.take();
        let solved = turn.budget.call(|| self.write_result(draft, &mut call, turn));

        let ended = call.ended_solving.unwrap_or_else(Instant::now);
        let timing =
            Timing::between([self.received, draft.started, call.began_solving.unwrap_or(ended), ended]);
        let timed = |mut response: Response| {
            response.extensions_mut().insert(timing);
            response
        };
        let Err(problem) = solved.and_then(|()| write_timing(timing, &mut draft.output)) else {
            return Ending::Answered(timed(success(std::mem::take(&mut draft.output), timing)));
        };
        if draft.is_worth_keeping() {
            draft.began_solving = call.began_solving;
        } else {
            draft.output = Output::default();
        }
        let ending = match problem.code {
            Code::Overloaded if problem.awaits_index || draft.is_worth_keeping() => Ending::Postponed,
            Code::Overloaded => Ending::Refused,
            _ => Ending::Answered,
        };
        ending(timed(problem.into_response()))
    }

    fn write_result(&self, draft: &mut Draft, call: &mut Call<'_>, turn: &Turn<'_>) -> Result<(), Problem> {
        let body = self.body.unzipped(self.state.max_body, call.budget)?;
        let text = json::decode(&body)?;
        if !draft.is_worth_keeping() {
            draft.output.write_text("{")?;
        }
        match &mut draft.batch {
            Some(batch) => batch.resume(text, call, &mut draft.output, turn.should_yield),
            None => (self.route.answer)(text, call, &mut draft.output),
        }
    }
}

fn write_timing(timing: Timing, output: &mut Output) -> Result<(), Problem> {
    output.write_text(r#","timing":"#)?;
    output.write_json(&timing, &Budget::without_limits())?;
    output.write_text("}")
}

fn success(output: Output, timing: Timing) -> Response {
    let mut response = Response::new(Bytes::from_owner(output).into());
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
    response.headers_mut().extend(timing.header());
    response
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
