//! A solver route over HTTP: receive the body, answer it on the pool, and put the result in its envelope.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::Request;
use axum::http::HeaderValue;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use tokio::time::sleep;

use super::State;
use super::body::{self, Received};
use super::timing::Timing;
use crate::service::api::{Call, Code, MOST_OUTPUT, Output, Problem, Route, json};
use crate::solvers::budget::Budget;
use crate::solvers::error::Quoted;

/// How often a request that waits for an index looks whether it is built.
const BUILD_POLL: Duration = Duration::from_millis(1);

/// A request whose body has come.
struct Order {
    state: Arc<State>,
    route: &'static Route,
    body: Received,
    timeout: Duration,
    received: Instant,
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

    let order = Arc::new(Order { state, route, body, timeout, received: Instant::now() });
    let State { pool, catalog, max_timeout, .. } = &*order.state;
    let deadline = order.received + if route.is_bulk { *max_timeout } else { timeout };
    loop {
        let builds_ended = catalog.builds_ended();
        let on_the_pool = Arc::clone(&order);
        let response =
            pool.run(deadline, order.body.likely_size(), move |budget| on_the_pool.answer(budget)).await?;
        if !response.extensions().get::<Problem>().is_some_and(|problem| problem.awaits_index) {
            return Ok(response);
        }
        // Waiting here, and not on the pool, holds no slot.
        while catalog.builds_ended() == builds_ended {
            sleep(BUILD_POLL).await;
            if Instant::now() >= deadline {
                return Ok(response);
            }
        }
    }
}

impl Order {
    fn answer(&self, budget: &Budget) -> Response {
        let started = Instant::now();
        let buffers = &self.state.buffers;
        let mut output = Output::new(MOST_OUTPUT.min(buffers.capacity()), Some(buffers.lease()));
        let mut call = Call::new(&self.state.catalog, budget, self.timeout);
        let solved = self.write_result(&mut call, &mut output);

        let ended = call.ended_solving.unwrap_or_else(Instant::now);
        let timing = Timing::between([self.received, started, call.began_solving.unwrap_or(ended), ended]);
        let mut response = match solved.and_then(|()| close_envelope(&call, timing, &mut output)) {
            Ok(()) => {
                let mut response = Response::new(Bytes::from_owner(output).into());
                response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
                response.headers_mut().extend(timing.header());
                response
            }
            Err(problem) => problem.into_response(),
        };
        response.extensions_mut().insert(timing);
        response
    }

    fn write_result(&self, call: &mut Call<'_>, output: &mut Output) -> Result<(), Problem> {
        let body = self.body.unzipped(self.state.max_body, call.budget)?;
        output.write_text(r#"{"result":"#)?;
        (self.route.answer)(json::decode(&body)?, call, output)
    }
}

fn close_envelope(call: &Call<'_>, timing: Timing, output: &mut Output) -> Result<(), Problem> {
    call.budget.replace_deadline(None);
    if !call.warnings.is_empty() {
        output.write_text(r#","warnings":"#)?;
        output.write_json(&call.warnings, call.budget)?;
    }
    output.write_text(r#","timing":"#)?;
    output.write_json(&timing, call.budget)?;
    output.write_text("}")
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
