//! What every successful solve is sent in.

use std::fmt::Write as _;
use std::io::{self, BufWriter, Write as _};
use std::time::Duration;

use axum::http::header::CONTENT_TYPE;
use axum::http::{HeaderName, HeaderValue};
use axum::response::Response;
use bytes::Bytes;
use serde::Serialize;
use utoipa::ToSchema;

use super::body::Buffer;
use super::problem::{Code, Problem};
use crate::solvers::budget::Budget;

pub(super) const SERVER_TIMING: HeaderName = HeaderName::from_static("server-timing");

/// The largest response body.
pub(super) const MAX_RESPONSE: usize = 64 << 20;

/// Where the time went, in microseconds.
#[derive(Clone, Copy, Serialize, ToSchema)]
#[expect(clippy::struct_field_names, reason = "these are the names on the wire")]
pub(super) struct Timing {
    /// Waiting for a solver thread, at the start or while paused for lighter work.
    pub queue_us: f64,
    /// From bytes to validated input.
    pub parse_us: f64,
    /// All that the answer needs after that, indexing an inline list included.
    pub solve_us: f64,
    /// From the last byte of the body to the result, before serialising.
    pub total_us: f64,
}

#[expect(clippy::cast_precision_loss, reason = "exact up to a hundred days")]
pub(super) fn microseconds(duration: Duration) -> f64 {
    duration.as_nanos() as f64 / 1e3
}

impl Timing {
    /// The same figures in milliseconds, as a `Server-Timing` header.
    fn header(self) -> Option<HeaderValue> {
        let phases = [
            ("queue", self.queue_us),
            (", parse", self.parse_us),
            (", solve", self.solve_us),
            (", total", self.total_us),
        ];
        let mut text = String::with_capacity(96);
        for (name, microseconds) in phases {
            // Whole nanoseconds print several times quicker than floats.
            let nanoseconds = Duration::from_secs_f64(microseconds / 1e6).as_nanos();
            let nanoseconds = u64::try_from(nanoseconds).ok()?;
            write!(text, "{name};dur={}.{:06}", nanoseconds / 1_000_000, nanoseconds % 1_000_000).ok()?;
        }
        HeaderValue::try_from(text).ok()
    }
}

#[derive(Serialize)]
pub(super) struct Envelope<T> {
    pub result: T,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    pub timing: Timing,
}

impl<T: Serialize> Envelope<T> {
    /// Serialises into `buffer`, which keeps its lease until the client has taken the last byte.
    pub(super) fn into_response(
        self,
        buffer: Buffer,
        limit: usize,
        budget: &Budget,
    ) -> Result<Response, Problem> {
        // serde writes a few bytes at a time, and the limits needn't be checked that often.
        let mut writer = BufWriter::new(Sink { buffer, limit, budget, refusal: None });
        let is_written = serde_json::to_writer(&mut writer, &self).is_ok() && writer.flush().is_ok();
        let (sink, _) = writer.into_parts();
        if !is_written {
            return Err(sink
                .refusal
                .unwrap_or_else(|| Problem::new(Code::Internal, "The result could not be written.")));
        }
        let mut response = Response::new(Bytes::from_owner(sink.buffer).into());
        response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
        response.headers_mut().extend(self.timing.header().map(|header| (SERVER_TIMING, header)));
        Ok(response)
    }
}

struct Sink<'a> {
    buffer: Buffer,
    limit: usize,
    budget: &'a Budget,
    refusal: Option<Problem>,
}

impl Sink<'_> {
    fn accept(&mut self, bytes: &[u8]) -> Result<(), Problem> {
        if self.buffer.as_ref().len() + bytes.len() > self.limit {
            let detail = format!(
                "A response may be at most {} MiB; ask for less, with a lower `limit` or `horizon`, \
                 `include_paths: false`, or a smaller puzzle.",
                self.limit >> 20
            );
            return Err(Problem::new(Code::LimitExceeded, detail));
        }
        self.budget.spend(bytes.len())?;
        self.buffer.append(bytes, self.limit)
    }
}

impl io::Write for Sink<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.accept(bytes).map(|()| bytes.len()).map_err(|problem| {
            self.refusal = Some(problem);
            io::ErrorKind::Other.into()
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
