//! The batch as a route, and its schemas.

use serde_json::json;

use super::batch::Batch;
use super::entries::MOST_REQUESTS;
use crate::service::api::{Document, ROUTES, Route, Schemas, Signature};

pub(crate) static BATCH: Route = Route {
    path: "/batch",
    operation: "solve_batch",
    summary: "Many requests in one",
    example: r#"{"requests": [
        {"id": 1, "route": "/snakes-and-ladders", "body": {"squares": 12}},
        {"id": 2, "route": "/word-search", "body": {"board": ["CAT"], "word": "AT"}}
    ]}"#,
    is_bulk: true,
    describe,
    answer: |body, call, output| Batch::new(None).resume(body, call, output, &|| false),
};

fn describe(schemas: &mut Schemas) -> Signature {
    let any_object = |about| json!({"type": "object", "additionalProperties": true, "description": about});
    let id = json!({"type": ["string", "integer"], "description": "The caller's own. It comes back as it was sent."});
    let paths: Vec<&str> = ROUTES.iter().map(|route| route.path).collect();
    let request = json!({
        "type": "object",
        "description": "A request to any solver route.",
        "required": ["route", "body"],
        "properties": {
            "id": id,
            "route": {"type": "string", "examples": paths},
            "body": any_object("What the route takes."),
        },
    });
    let reply = json!({
        "type": "object",
        "description": "What came of one request: a `result` or a `problem`.",
        "required": ["status"],
        "properties": {
            "id": id,
            "status": {"type": "integer", "description": "The HTTP status that the route would give alone."},
            "result": any_object("What the route gives alone."),
            "warnings": {"type": "array", "items": {"type": "string"}},
            "problem": schemas.of::<Document<'_>>(),
        },
    });
    let requests = json!({
        "type": "object",
        "description": "Answers requests to any solver routes, in order. A faulty request fails alone. \
                        `timeout_ms` is each request's deadline, and the whole has the longest that the service allows.",
        "required": ["requests"],
        "properties": {"requests": {"type": "array", "items": schemas.add("BatchEntry", request), "maxItems": MOST_REQUESTS}},
        "additionalProperties": false,
    });
    let replies = json!({
        "type": "object",
        "description": "A reply for each request, in their order.",
        "required": ["replies"],
        "properties": {"replies": {"type": "array", "items": schemas.add("BatchReply", reply)}},
    });
    Signature { request: schemas.add("BatchRequest", requests), result: schemas.add("Replies", replies) }
}
