//! Prometheus metrics. Every label is one of a fixed set, never a client's text.

use std::sync::atomic::Ordering::Relaxed;

use axum::http::HeaderMap;
use axum::http::header::ACCEPT;
use prometheus_client::encoding::EncodeLabelSet;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry};
use tracing_appender::non_blocking::ErrorCounter;

use super::timing::Timing;
use crate::service::api::Code;
use crate::service::pool::Load;

/// Returns the media type and the text for a client with these headers. The library writes only
/// OpenMetrics. The older format differs in having no `# EOF`, and in naming a counter with its `_total`.
pub(super) fn negotiate(open_metrics: String, headers: &HeaderMap) -> (&'static str, String) {
    let accepted = headers.get(ACCEPT).and_then(|value| value.to_str().ok()).unwrap_or_default();
    if accepted.contains("application/openmetrics-text") {
        return ("application/openmetrics-text; version=1.0.0; charset=utf-8", open_metrics);
    }
    let counters =
        open_metrics.lines().filter_map(|line| line.strip_prefix("# TYPE")?.strip_suffix(" counter"));
    let text = counters.fold(open_metrics.replace("# EOF\n", ""), |text, name| {
        text.replace(&format!("{name} "), &format!("{name}_total "))
    });
    ("text/plain; version=0.0.4; charset=utf-8", text)
}

#[derive(Clone, Debug, EncodeLabelSet, Eq, Hash, PartialEq)]
struct Outcome {
    route: &'static str,
    code: u16,
    problem: &'static str,
}

#[derive(Clone, Debug, EncodeLabelSet, Eq, Hash, PartialEq)]
struct RouteLabel {
    route: &'static str,
}

type Durations = Family<RouteLabel, Histogram>;

pub(super) struct Metrics {
    requests: Family<Outcome, Counter>,
    queue: Durations,
    solve: Durations,
    hang_ups: Counter,
    running: Gauge,
    waiting: Gauge,
    solver_memory: Gauge,
    buffer_memory: Gauge,
    log_lines_dropped: Counter,
    log: ErrorCounter,
    registry: Registry,
}

impl Metrics {
    pub(super) fn new(log: ErrorCounter) -> Self {
        fn add<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
            registry.register(name, help, metric.clone());
            metric
        }
        // From a microsecond to half a minute.
        let durations =
            || Durations::new_with_constructor(|| Histogram::new(exponential_buckets(1e-6, 2.0, 26)));
        let mut registry = Registry::with_prefix("puzzled");
        let all = &mut registry;
        let build_info =
            add(all, "build_info", "Always 1, with the version as a label", Family::<_, Gauge>::default());
        build_info.get_or_create(&[("version", env!("CARGO_PKG_VERSION"))]).set(1);
        Self {
            requests: add(
                all,
                "requests",
                "Requests answered, by route, HTTP status and problem code",
                Family::default(),
            ),
            queue: add(all, "queue_seconds", "Time spent waiting for a solver thread", durations()),
            solve: add(
                all,
                "solve_seconds",
                "Time spent solving, whether or not an answer came of it",
                durations(),
            ),
            hang_ups: add(
                all,
                "hang_ups",
                "Requests whose client left before the answer",
                Counter::default(),
            ),
            running: add(all, "solves_in_flight", "Solves that are running", Gauge::default()),
            waiting: add(all, "solves_waiting", "Solves that wait for a solver thread", Gauge::default()),
            solver_memory: add(
                all,
                "solver_memory_bytes",
                "Working memory leased to solves",
                Gauge::default(),
            ),
            buffer_memory: add(
                all,
                "buffer_memory_bytes",
                "Memory leased to request and response bodies",
                Gauge::default(),
            ),
            log_lines_dropped: add(
                all,
                "log_lines_dropped",
                "Log lines lost because the log was read too slowly",
                Counter::default(),
            ),
            log,
            registry,
        }
    }

    pub(super) fn count(
        &self,
        route: &'static str,
        status: u16,
        code: Option<Code>,
        timing: Option<&Timing>,
    ) {
        self.requests
            .get_or_create(&Outcome { route, code: status, problem: code.map_or("", <&str>::from) })
            .inc();
        if let Some(timing) = timing {
            self.queue.get_or_create(&RouteLabel { route }).observe(timing.queue_us / 1e6);
            self.solve.get_or_create(&RouteLabel { route }).observe(timing.solve_us / 1e6);
        }
    }

    pub(super) fn count_hang_up(&self) {
        self.hang_ups.inc();
    }

    pub(super) fn render(&self, load: &Load, buffer_memory: usize) -> String {
        let readings = [
            (&self.running, load.running),
            (&self.waiting, load.waiting),
            (&self.solver_memory, load.memory),
            (&self.buffer_memory, buffer_memory),
        ];
        for (gauge, value) in readings {
            gauge.set(value.try_into().unwrap_or(i64::MAX));
        }
        self.log_lines_dropped.inner().fetch_max(self.log.dropped_lines() as u64, Relaxed);
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry).ok();
        text
    }
}
