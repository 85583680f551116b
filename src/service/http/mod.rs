//! The HTTP interface. It knows the shape of each puzzle's request and reply, and nothing of how
//! anything is solved.

mod access;
mod body;
mod endpoint;
mod envelope;
#[cfg(fuzzing)]
pub mod fuzzing;
mod json;
mod metrics;
mod openapi;
mod pages;
mod problem;
mod record;
mod routes;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use access::ApiKey;
use axum::Router;
use axum::extract::Request;
use axum::http::header::CONNECTION;
use axum::http::{HeaderValue, Method, Uri};
use axum::response::{IntoResponse, Response};
use envelope::Timing;
use hyper::body::{Body, Incoming};
use metrics::Metrics;
use problem::{Code, Problem};
use record::Record;
use routes::Routes;
use tower::ServiceExt;

use crate::service::catalog::Catalog;
use crate::service::config::Config;
use crate::service::pool::{Pool, Quota};
use crate::solvers::error::Quoted;

/// Whether a connection is within the limit on their number.
#[derive(Clone, Copy, Eq, PartialEq)]
pub(crate) enum Admission {
    Welcome,
    Full,
}

/// What handlers share.
struct State {
    catalog: Catalog,
    pool: Arc<Pool>,
    buffers: Arc<Quota>,
    metrics: Metrics,
    api_key: Option<ApiKey>,
    is_draining: AtomicBool,
    default_timeout: Duration,
    max_timeout: Duration,
    body_timeout: Duration,
    max_body: usize,
}

/// The whole service, short of its sockets.
pub(crate) struct App {
    router: Router,
    /// The paths that logs and metrics may name. Any other is a client's text.
    paths: Vec<&'static str>,
    state: Arc<State>,
}

impl App {
    pub(crate) fn new(config: &Config, catalog: Catalog) -> Arc<Self> {
        Self::with_routes(config, catalog, Routes::all())
    }

    fn with_routes(config: &Config, catalog: Catalog, table: Routes) -> Arc<Self> {
        let state = Arc::new(State {
            catalog,
            pool: Pool::new(config.solver_threads(), config.max_waiting, config.solver_memory),
            buffers: Quota::new(config.buffer_memory, body::WARM_BUFFER),
            metrics: Metrics::new(),
            api_key: config.api_key.as_deref().map(ApiKey::new),
            is_draining: AtomicBool::new(false),
            default_timeout: config.default_timeout,
            max_timeout: config.max_timeout,
            body_timeout: config.body_timeout,
            max_body: config.max_body,
        });
        let (router, paths) = table.finish();
        let mut router = router
            .fallback(async |uri: Uri| not_found(uri.path()))
            .method_not_allowed_fallback(async |method: Method| {
                let detail = format!(
                    "This route doesn't take {}; the Allow header lists what it does.",
                    Quoted(method.as_str())
                );
                Problem::new(Code::MethodNotAllowed, detail)
            })
            .with_state(Arc::clone(&state));
        if !config.cors_origin.is_empty() {
            router = Router::new().fallback_service(router).layer(access::cors(&config.cors_origin));
        }
        Arc::new(Self { router, paths, state })
    }

    /// Answers one request, and records it even if the client hangs up and this is dropped.
    pub(crate) async fn handle(&self, request: Request<Incoming>, admission: Admission) -> Response {
        let route = self.paths.iter().copied().find(|&path| path == request.uri().path()).unwrap_or("other");
        let record = Record::open(request.headers(), route, &self.state.metrics);
        // A service that is full is still alive, and that is when its metrics matter most.
        if admission == Admission::Full && !["/healthz", "/readyz", "/metrics"].contains(&route) {
            return record.close(Problem::overloaded("The service has too many connections").into_response());
        }
        let has_body = !request.body().is_end_stream();
        let Ok(mut response) = self.router.clone().oneshot(request).await;
        // Short of the pool, the body may be unread. hyper then closes the connection, but doesn't say so.
        if has_body && response.extensions().get::<Timing>().is_none() {
            response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
        }
        record.close(response)
    }

    /// Turns `/readyz` to 503.
    pub(crate) fn begin_draining(&self) {
        self.state.is_draining.store(true, Relaxed);
    }

    /// Ends every solve with a 503.
    pub(crate) fn abandon_work(&self) {
        self.state.pool.close();
    }
}

fn not_found(path: &str) -> Problem {
    Problem::new(Code::NotFound, format!("There is nothing at {}; /docs lists the routes.", Quoted(path)))
}
