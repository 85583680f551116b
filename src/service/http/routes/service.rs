//! The routes that tell of the service itself.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use axum::http::HeaderMap;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::{Json, extract};
use serde::Serialize;
use serde_json::json;
use utoipa::ToSchema;

use crate::service::http::openapi::Description;
use crate::service::http::problem::{Code, Problem};
use crate::service::http::{State, metrics};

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
}

/// All is well.
#[derive(Serialize, ToSchema)]
pub(super) struct Health {
    /// Always `ok`.
    status: &'static str,
}

pub(super) async fn dictionaries(state: Shared, headers: HeaderMap) -> Result<Json<Dictionaries>, Problem> {
    state.authorize(&headers)?;
    let dictionaries =
        state.catalog.sizes().map(|(name, words)| DictionaryInfo { name: name.into(), words }).collect();
    Ok(Json(Dictionaries { dictionaries }))
}

pub(super) async fn health() -> Json<Health> {
    Json(Health { status: "ok" })
}

pub(super) async fn readiness(state: Shared) -> Result<Json<Health>, Problem> {
    if state.is_draining.load(Relaxed) {
        return Err(Problem::new(Code::Overloaded, "This replica is shutting down; use another."));
    }
    Ok(health().await)
}

pub(super) async fn metrics(state: Shared, headers: HeaderMap) -> impl IntoResponse {
    (
        [(CONTENT_TYPE, metrics::media_type(&headers))],
        state.metrics.render(&state.pool.load(), state.buffers.used()),
    )
}

pub(super) fn describe(description: &mut Description) {
    let ok = || json!({"status": "ok"});
    let listed = json!({"dictionaries": [{"name": "english", "words": 111_184}]});
    let (dictionaries, health) = (description.schema::<Dictionaries>(), description.schema::<Health>());
    let text = json!({"type": "string"});
    let replies = [
        (
            "/dictionaries",
            "list_dictionaries",
            "The dictionaries",
            "application/json",
            dictionaries,
            listed,
            &[401, 503][..],
        ),
        (
            "/healthz",
            "check_health",
            "Whether the service is alive",
            "application/json",
            health.clone(),
            ok(),
            &[],
        ),
        (
            "/readyz",
            "check_readiness",
            "Whether it takes work: 503 while draining",
            "application/json",
            health,
            ok(),
            &[503],
        ),
        (
            "/metrics",
            "get_metrics",
            "Prometheus metrics",
            "text/plain",
            text,
            json!("puzzled_hang_ups_total 0"),
            &[],
        ),
    ];
    for (path, operation, summary, media_type, schema, example, errors) in replies {
        description.add_get(
            path,
            operation,
            summary,
            &json!({media_type: {"schema": schema, "example": example}}),
            errors,
        );
    }
}
