//! The OpenAPI description. Schemas come from the request and result types; the rest is the same
//! for every solver route, and is written here once.

use serde_json::{Map, Value, json};
use utoipa::openapi::schema::{ArrayBuilder, ObjectBuilder, OneOfBuilder, SchemaType, Type};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::endpoint::Endpoint;
use super::envelope::Timing;
use super::problem::{self, Document};

const OVERVIEW: &str = "\
Exact answers, with their paths, to word ladders, snakes and ladders, and word searches.

\"There is no solution\" is a 200. An answer is exact or it is an error, and the same request gives the same \
`result` on every run of one release. Unknown fields and repeated keys are refused, `null` for an optional field \
means absent, and bodies may be gzipped. A letter is an extended grapheme cluster, compared after NFC.";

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
    schemas: Map<String, Value>,
}

impl Description {
    pub(super) fn new() -> Self {
        let mut description = Self { paths: Map::new(), schemas: Map::new() };
        description.schema::<Document<'_>>();
        description
    }

    /// Adds a type and those that it uses, and returns a reference to it.
    pub(super) fn schema<T: ToSchema>(&mut self) -> Value {
        let mut schemas = vec![(T::name().into_owned(), T::schema())];
        T::schemas(&mut schemas);
        self.schemas.extend(schemas.into_iter().map(|(name, schema)| (name, json!(schema))));
        reference("schemas", &T::name())
    }

    pub(super) fn add_endpoint<E: Endpoint>(&mut self) {
        let (request, result, timing) =
            (self.schema::<E>(), self.schema::<E::Output>(), self.schema::<Timing>());
        let envelope = format!("{}Response", E::Output::name());
        let warnings = "Present only when the input is legal but may not be what was meant.";
        let properties = json!({
            "result": result,
            "warnings": {"type": "array", "items": {"type": "string"}, "description": warnings},
            "timing": timing,
        });
        self.schemas.insert(
            envelope.clone(),
            json!({"type": "object", "required": ["result", "timing"], "properties": properties}),
        );

        let mut responses = responses(
            "The answer, which may be that there is no solution.",
            &json!({"application/json": {"schema": reference("schemas", &envelope)}}),
            &ERRORS.map(|(status, ..)| status),
        );
        responses["200"]["headers"]["Server-Timing"] = reference("headers", "ServerTiming");
        let example: Value = serde_json::from_str(E::EXAMPLE).unwrap_or_default();
        let operation = json!({
            "tags": [E::PATH.split('/').nth(1)],
            "operationId": E::OPERATION,
            "summary": E::SUMMARY,
            "description": self.schemas[&*E::name()]["description"],
            "parameters": [reference("parameters", "TimeoutMs")],
            "requestBody": {"required": true, "content": {"application/json": {"schema": request, "example": example}}},
            "responses": responses,
        });
        self.paths.insert(E::PATH.into(), json!({"post": operation}));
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
                "license": {"name": env!("CARGO_PKG_LICENSE"), "identifier": env!("CARGO_PKG_LICENSE")},
            },
            "security": [{}, {"ApiKey": []}],
            "paths": self.paths,
            "components": {
                "schemas": self.schemas,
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
                    "WwwAuthenticate": header("`Bearer`."),
                },
                "securitySchemes": {"ApiKey": {
                    "type": "http",
                    "scheme": "bearer",
                    "description": "Needed only where the service runs with `--api-key`.",
                }},
            },
        })
    }
}

fn reference(kind: &str, name: &str) -> Value {
    json!({"$ref": format!("#/components/{kind}/{name}")})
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
        response(description, &json!({problem::MEDIA_TYPE: {"schema": reference("schemas", "Problem")}}));
    match status {
        401 => response["headers"]["WWW-Authenticate"] = reference("headers", "WwwAuthenticate"),
        503 => response["headers"]["Retry-After"] = reference("headers", "RetryAfter"),
        _ => {}
    }
    (name.into(), response)
}

/// The schema of two numbers, as `items` with a length, which code generators take better than a tuple.
pub(super) struct Pair;

impl PartialSchema for Pair {
    fn schema() -> RefOr<Schema> {
        ArrayBuilder::new().items(u32::schema()).min_items(Some(2)).max_items(Some(2)).into()
    }
}

impl ToSchema for Pair {}

/// The schema of a row of a word search.
pub(super) struct BoardRow;

impl PartialSchema for BoardRow {
    fn schema() -> RefOr<Schema> {
        let cell = ObjectBuilder::new().schema_type(SchemaType::from_iter([Type::String, Type::Null]));
        let description = "A string of one cell a letter, in which whitespace or commas may set single letters apart; \
                           or an array of cells, in which a cell may hold several letters, and a null or blank one is a hole.";
        let either = OneOfBuilder::new()
            .item(String::schema())
            .item(ArrayBuilder::new().items(cell).min_items(Some(1)));
        either.description(Some(description)).into()
    }
}

impl ToSchema for BoardRow {}
