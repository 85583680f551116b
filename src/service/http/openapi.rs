//! The OpenAPI description. Schemas come from the request and result types; the rest is the same
//! for every solver route, and is written here once.

use serde_json::{Map, Value, json};

use super::problems;
use super::timing::Timing;
use crate::service::api::{Document, Route, Schemas, Signature, reference};

const LICENCE: &str = "MIT or Apache-2.0 for the code. The built-in word lists are under the terms of SCOWL, WordNet \
                       and CC BY 4.0, and those of SUBTLEX-US are unsettled";

const OVERVIEW: &str = "\
Exact answers, with their paths, to word ladders, snakes and ladders, and word searches.

\"There is no solution\" is a 200. An answer is exact or it is an error, and the same request gives the same \
`result` on every run of one release. Unknown fields and repeated keys are refused, `null` for an optional field \
means absent, and bodies may be gzipped. A letter is an extended grapheme cluster, compared after NFC.

Every field may also be written in camelCase, and every choice in any letter case.";

/// The status, the name of the response, and its problem codes.
const ERRORS: [(u16, &str, &str); 8] = [
    (400, "MalformedJson", "`malformed_json`: the body is not JSON, not UTF-8, or broken gzip."),
    (401, "Unauthorized", "`unauthorized`: a key is configured, and missing or wrong."),
    (408, "RequestTimeout", "`request_timeout`: the body arrived too slowly."),
    (413, "BodyTooLarge", "`body_too_large`: the body is over the limit, 16 MiB unless set otherwise."),
    (415, "UnsupportedMediaType", "`unsupported_media_type`: the content type or encoding is wrong."),
    (
        422,
        "Unprocessable",
        "`invalid_input`, `limit_exceeded`, `deadline_exceeded` or, from a generator, `unsatisfiable`.",
    ),
    (500, "Internal", "`internal`: a bug. The service keeps running."),
    (503, "Overloaded", "`overloaded`: there is no room for the request now."),
];

pub(super) struct Description {
    paths: Map<String, Value>,
    pub schemas: Schemas,
}

impl Description {
    pub(super) fn new() -> Self {
        let mut schemas = Schemas::default();
        schemas.of::<Document<'_>>();
        let mut problem = schemas.0["BatchProblem"].clone();
        problem["description"] = "An error, as in RFC 9457.".into();
        problem["required"] = json!(["title", "status", "detail", "code", "request_id"]);
        problem["properties"]["request_id"] =
            json!({"type": "string", "description": "As in the `X-Request-Id` header."});
        schemas.add("Problem", problem);
        Self { paths: Map::new(), schemas }
    }

    pub(super) fn add_route(&mut self, route: &Route) {
        let Signature { request, result } = (route.describe)(&mut self.schemas);
        let timing = self.schemas.of::<Timing>();
        let envelope = format!("{}Response", name_in(&result));
        let warnings = "Present only when the input is legal but may not be what was meant.";
        let properties = json!({
            "result": result,
            "warnings": {"type": "array", "items": {"type": "string"}, "description": warnings},
            "timing": timing,
        });
        let envelope = self.schemas.add(
            &envelope,
            json!({"type": "object", "required": ["result", "timing"], "properties": properties}),
        );

        let mut responses = responses(
            "The answer, which may be that there is no solution.",
            &json!({"application/json": {"schema": envelope}}),
            &ERRORS.map(|(status, ..)| status),
        );
        responses["200"]["headers"]["Server-Timing"] = reference("headers", "ServerTiming");
        let example: Value = serde_json::from_str(route.example).unwrap_or_default();
        let operation = json!({
            "tags": [route.path.split('/').nth(1)],
            "operationId": route.operation,
            "summary": route.summary,
            "description": self.schemas.0[name_in(&request)]["description"],
            "parameters": [reference("parameters", "TimeoutMs")],
            "requestBody": {"required": true, "content": {"application/json": {"schema": request, "example": example}}},
            "responses": responses,
        });
        self.paths.insert(route.path.into(), json!({"post": operation}));
    }

    pub(super) fn add_get(&mut self, path: &str, name: &str, summary: &str, content: &Value, errors: &[u16]) {
        let responses = responses(summary, content, errors);
        let mut operation =
            json!({"tags": ["service"], "operationId": name, "summary": summary, "responses": responses});
        if !errors.contains(&401) {
            operation["security"] = json!([]);
        }
        self.paths.insert(path.into(), json!({"get": operation}));
    }

    pub(super) fn document(&self) -> Value {
        let header = |description: &str| json!({"description": description, "schema": {"type": "string"}});
        json!({
            "openapi": "3.1.0",
            "info": {
                "title": "puzzled",
                "version": env!("CARGO_PKG_VERSION"),
                "description": OVERVIEW,
                "license": {"name": LICENCE, "identifier": env!("CARGO_PKG_LICENSE")},
            },
            // Relative, so that it holds behind a proxy's path prefix.
            "servers": [{"url": "/"}],
            "security": [{}, {"ApiKey": []}],
            "paths": self.paths,
            "components": {
                "schemas": self.schemas.0,
                "responses": ERRORS.iter().map(error_response).collect::<Map<_, _>>(),
                "parameters": {"TimeoutMs": {
                    "name": "timeout_ms",
                    "in": "query",
                    "description": "The deadline, counted from the last byte of the body. \
                                    Unless the service is set otherwise, at most 30000, and 2000 if absent.",
                    "schema": {"type": "integer", "minimum": 1},
                }},
                "headers": {
                    "RequestId": header("The caller's own, if it sent one of up to 128 visible ASCII characters; else a new one."),
                    "ServerTiming": header("`timing` again, as `queue`, `parse`, `solve` and `total`, in milliseconds."),
                    "RetryAfter": header("The seconds to wait before trying again."),
                    "WwwAuthenticate": header("`Bearer realm=\"puzzled\"`, and `error=\"invalid_token\"` for a wrong key."),
                },
                "securitySchemes": {"ApiKey": {
                    "type": "http",
                    "scheme": "bearer",
                    "description": "Needed only where the service runs with `--api-key` or `--api-key-file`.",
                }},
            },
        })
    }
}

/// The name of the schema that `reference` refers to.
fn name_in(reference: &Value) -> &str {
    reference["$ref"].as_str().and_then(|path| path.rsplit('/').next()).unwrap_or_default()
}

fn response(description: &str, content: &Value) -> Value {
    json!({"description": description, "headers": {"X-Request-Id": reference("headers", "RequestId")}, "content": content})
}

fn responses(description: &str, content: &Value, errors: &[u16]) -> Value {
    let errors = ERRORS.iter().filter(|(status, ..)| errors.contains(status));
    let errors = errors.map(|(status, name, _)| (status.to_string(), reference("responses", name)));
    [("200".into(), response(description, content))].into_iter().chain(errors).collect()
}

fn error_response(&(status, name, description): &(u16, &str, &str)) -> (String, Value) {
    let mut response =
        response(description, &json!({problems::MEDIA_TYPE: {"schema": reference("schemas", "Problem")}}));
    match status {
        401 => response["headers"]["WWW-Authenticate"] = reference("headers", "WwwAuthenticate"),
        503 => response["headers"]["Retry-After"] = reference("headers", "RetryAfter"),
        _ => {}
    }
    (name.into(), response)
}
