//! The routes that tell of the service itself.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use axum::http::HeaderMap;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::routing::{MethodRouter, get};
use axum::{Json, extract};
use serde::Serialize;
use serde_json::json;
use utoipa::ToSchema;

use super::openapi::Description;
use super::{State, metrics};
use crate::Language;
use crate::service::api::{Code, Problem};
use crate::service::catalog::Summary;

type Shared = extract::State<Arc<State>>;

/// The dictionaries that requests may name.
#[derive(Serialize, ToSchema)]
pub(super) struct Dictionaries {
    /// In order of name.
    dictionaries: Vec<DictionaryInfo>,
}

/// One dictionary.
#[derive(Serialize, ToSchema)]
struct DictionaryInfo {
    /// What to send as `dictionary`.
    name: String,
    /// The number of its distinct words.
    words: usize,
    /// How many of them are common.
    common_words: usize,
    /// Its BCP 47 tag, or null where the list names none.
    #[schema(required)]
    language: Option<&'static str>,
    /// Changes when the words do, or which of them are common.
    checksum: String,
}

/// All is well.
#[derive(Serialize, ToSchema)]
pub(super) struct Health {
    /// Always `ok`.
    status: &'static str,
    /// The version of `puzzled`.
    version: &'static str,
}

const HEALTHY: Health = Health { status: "ok", version: env!("CARGO_PKG_VERSION") };

async fn dictionaries(state: Shared, headers: HeaderMap) -> Result<Json<Dictionaries>, Problem> {
    state.keys.authorize(&headers)?;
    while !state.catalog.has_summaries() {
        tokio::time::sleep(std::time::Duration::from_millis(1)).await;
    }
    let dictionaries = state.catalog.entries().map(|(name, entry)| {
        let Summary { words, common_words, checksum } = entry.summary();
        let language = entry.language().map(Language::tag);
        DictionaryInfo {
            name: name.into(),
            words,
            common_words,
            language,
            checksum: format!("{checksum:08x}"),
        }
    });
    Ok(Json(Dictionaries { dictionaries: dictionaries.collect() }))
}

async fn health() -> Json<Health> {
    Json(HEALTHY)
}

async fn readiness(state: Shared) -> Result<Json<Health>, Problem> {
    if state.is_draining.load(Relaxed) {
        Err(Problem::new(Code::Overloaded, "This replica is shutting down; use another."))
    } else if state.catalog.is_warm() {
        Ok(Json(HEALTHY))
    } else {
        Err(Problem::overloaded("The indexes of the mounted dictionaries are still being built"))
    }
}

async fn metrics(state: Shared, headers: HeaderMap) -> impl IntoResponse {
    let (media_type, text) =
        metrics::negotiate(state.metrics.render(&state.pool.load(), state.buffers.used()), &headers);
    ([(CONTENT_TYPE, media_type)], text)
}

/// Describes the routes, and returns each with its path.
pub(super) fn all(description: &mut Description) -> Vec<(&'static str, MethodRouter<Arc<State>>)> {
    let listed = json!({"application/json": {"schema": description.schemas.of::<Dictionaries>()}});
    let healthy =
        json!({"application/json": {"schema": description.schemas.of::<Health>(), "example": HEALTHY}});
    let text = json!({"text/plain": {"schema": {"type": "string"}, "example": "puzzled_hang_ups_total 0"}});
    let mut add = |path, operation, summary, content, errors: &[u16], handler| {
        description.add_get(path, operation, summary, content, errors);
        (path, handler)
    };
    vec![
        add(
            "/dictionaries",
            "list_dictionaries",
            "The dictionaries",
            &listed,
            &[401, 503],
            get(dictionaries),
        ),
        add("/healthz", "check_health", "Whether the service is alive", &healthy, &[], get(health)),
        add(
            "/health",
            "get_health",
            "The same, for hosts that keep paths ending in z",
            &healthy,
            &[],
            get(health),
        ),
        add(
            "/readyz",
            "check_readiness",
            "Whether it takes work: 503 while indexing or draining",
            &healthy,
            &[503],
            get(readiness),
        ),
        add("/metrics", "get_metrics", "Prometheus metrics", &text, &[], get(metrics)),
    ]
}
