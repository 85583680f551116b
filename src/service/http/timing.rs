//! Where a request's time went.

use std::fmt::Write as _;
use std::time::{Duration, Instant};

use axum::http::{HeaderName, HeaderValue};
use serde::Serialize;
use utoipa::ToSchema;

pub(super) const SERVER_TIMING: HeaderName = HeaderName::from_static("server-timing");

/// Where the time went, in microseconds.
#[derive(Clone, Copy, Serialize, ToSchema)]
#[expect(clippy::struct_field_names, reason = "these are the names on the wire")]
pub(super) struct Timing {
    /// Waiting for a solver thread or an index, with any run that had to start again.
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
    pub(super) fn between([received, started, validated, solved]: [Instant; 4]) -> Self {
        Self {
            queue_us: microseconds(started - received),
            parse_us: microseconds(validated - started),
            solve_us: microseconds(solved - validated),
            total_us: microseconds(solved - received),
        }
    }

    /// The same figures in milliseconds, as a `Server-Timing` header.
    pub(super) fn header(self) -> Option<(HeaderName, HeaderValue)> {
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
        Some((SERVER_TIMING, HeaderValue::try_from(text).ok()?))
    }
}
