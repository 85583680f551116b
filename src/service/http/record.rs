//! What every request gets: an id, one log line, and its place in the metrics.

use std::time::Instant;

use axum::http::{HeaderMap, HeaderName, HeaderValue};
use axum::response::Response;

use super::envelope::{Timing, microseconds};
use super::metrics::Metrics;
use super::problem::{Code, Problem};

pub(super) const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

/// One request. If it is dropped before it is closed, the client hung up.
pub(super) struct Record<'a> {
    id: HeaderValue,
    route: &'static str,
    opened: Instant,
    metrics: &'a Metrics,
    is_closed: bool,
}

impl<'a> Record<'a> {
    pub(super) fn open(headers: &HeaderMap, route: &'static str, metrics: &'a Metrics) -> Self {
        let is_usable = |id: &&HeaderValue| {
            (1..=128).contains(&id.len()) && id.as_bytes().iter().all(u8::is_ascii_graphic)
        };
        let id = headers.get(REQUEST_ID).filter(is_usable).cloned().unwrap_or_else(|| {
            HeaderValue::try_from(format!("{:032x}", rand::random::<u128>()))
                .unwrap_or(HeaderValue::from_static("-"))
        });
        Self { id, route, opened: Instant::now(), metrics, is_closed: false }
    }

    fn id(&self) -> &str {
        self.id.to_str().unwrap_or_default()
    }

    pub(super) fn close(mut self, mut response: Response) -> Response {
        self.is_closed = true;
        let problem = response.extensions_mut().remove::<Problem>();
        if let Some(problem) = &problem {
            problem.write_into(&mut response, self.id());
        }
        response.headers_mut().insert(REQUEST_ID, self.id.clone());

        let (status, timing) = (response.status().as_u16(), response.extensions().get::<Timing>());
        let code = problem.map(|problem| problem.code);
        self.metrics.count(self.route, status, code, timing);
        // The id is the only text here from the client, and is logged quoted and escaped.
        macro_rules! log {
            ($level:ident) => {
                tracing::$level!(
                    id = self.id(),
                    route = self.route,
                    status,
                    code = code.map(<&str>::from),
                    queue_us = timing.map(|timing| timing.queue_us),
                    parse_us = timing.map(|timing| timing.parse_us),
                    solve_us = timing.map(|timing| timing.solve_us),
                    elapsed_us = microseconds(self.opened.elapsed()),
                    "request"
                )
            };
        }
        if code == Some(Code::Internal) {
            log!(error);
        } else {
            log!(info);
        }
        response
    }
}

impl Drop for Record<'_> {
    fn drop(&mut self) {
        if !self.is_closed {
            self.metrics.count_hang_up();
            tracing::info!(
                id = self.id(),
                route = self.route,
                elapsed_us = microseconds(self.opened.elapsed()),
                "hung up"
            );
        }
    }
}
