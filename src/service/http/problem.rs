//! The one error body: an RFC 9457 problem document.

use axum::body::Body;
use axum::http::header::{CONTENT_LENGTH, CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

use crate::service::pool::Failure;
use crate::solvers::budget::Stop;
use crate::solvers::error::{Error, Place};

pub(super) const MEDIA_TYPE: &str = "application/problem+json";

/// What kind of error this is.
#[derive(Clone, Copy, Debug, Eq, PartialEq, Serialize, ToSchema, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = ProblemCode)]
pub(super) enum Code {
    MalformedJson,
    Unauthorized,
    NotFound,
    MethodNotAllowed,
    RequestTimeout,
    BodyTooLarge,
    UnsupportedMediaType,
    InvalidInput,
    LimitExceeded,
    DeadlineExceeded,
    Unsatisfiable,
    Internal,
    Overloaded,
}

impl Code {
    fn status(self) -> StatusCode {
        match self {
            Self::MalformedJson => StatusCode::BAD_REQUEST,
            Self::Unauthorized => StatusCode::UNAUTHORIZED,
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
            Self::RequestTimeout => StatusCode::REQUEST_TIMEOUT,
            Self::BodyTooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::UnsupportedMediaType => StatusCode::UNSUPPORTED_MEDIA_TYPE,
            // A missed deadline is no 5xx, or proxies would retry it on every replica.
            Self::InvalidInput | Self::LimitExceeded | Self::DeadlineExceeded | Self::Unsatisfiable => {
                StatusCode::UNPROCESSABLE_ENTITY
            }
            Self::Internal => StatusCode::INTERNAL_SERVER_ERROR,
            Self::Overloaded => StatusCode::SERVICE_UNAVAILABLE,
        }
    }
}

/// An error on its way out. It rides in the response's extensions until the request id is at hand.
#[derive(Clone, Debug)]
pub(super) struct Problem {
    pub code: Code,
    pub detail: String,
    pub pointer: Option<String>,
}

/// An error, as in RFC 9457.
#[derive(Serialize, ToSchema)]
#[schema(as = Problem)]
pub(super) struct Document<'a> {
    /// The status phrase.
    title: &'a str,
    /// The HTTP status.
    status: u16,
    /// What is wrong, and what would be right.
    detail: &'a str,
    code: Code,
    /// As in the `X-Request-Id` header.
    request_id: &'a str,
    /// A JSON Pointer to the value at fault in the body as sent; for a missing field, to its parent.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pointer: Option<&'a str>,
}

impl Problem {
    pub(super) fn new(code: Code, detail: impl Into<String>) -> Self {
        Self { code, detail: detail.into(), pointer: None }
    }

    pub(super) fn overloaded(cause: &str) -> Self {
        Self::new(Code::Overloaded, format!("{cause}; try again in a moment."))
    }

    pub(super) fn write_into(&self, response: &mut Response, request_id: &str) {
        let (status, Self { code, detail, pointer }) = (self.code.status(), self);
        let title = status.canonical_reason().unwrap_or_default();
        let document = Document {
            title,
            status: status.as_u16(),
            detail,
            code: *code,
            request_id,
            pointer: pointer.as_deref(),
        };
        let body = serde_json::to_vec(&document).unwrap_or_default();
        let headers = response.headers_mut();
        headers.insert(CONTENT_TYPE, HeaderValue::from_static(MEDIA_TYPE));
        headers.insert(CONTENT_LENGTH, body.len().into());
        headers.extend(match code {
            Code::Unauthorized => Some((WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"))),
            Code::Overloaded => Some((RETRY_AFTER, HeaderValue::from_static("1"))),
            _ => None,
        });
        *response.body_mut() = Body::from(body);
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let mut response = self.code.status().into_response();
        response.extensions_mut().insert(self);
        response
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let (code, place, detail) = match error {
            Error::Invalid(place, detail) => (Code::InvalidInput, place, detail),
            Error::TooLarge(place, detail) => (Code::LimitExceeded, place, detail),
            Error::Unsatisfiable(detail) => return Self::new(Code::Unsatisfiable, detail),
            Error::Stopped(stop) => return stop.into(),
        };
        let pointer = match place {
            Place::Puzzle => String::new(),
            Place::Field(field) => format!("/{field}"),
            Place::Entry(field, index) => format!("/{field}/{index}"),
            Place::Cell(field, row, column) => format!("/{field}/{row}/{column}"),
        };
        Self { code, detail, pointer: Some(pointer) }
    }
}

impl From<Stop> for Problem {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Deadline => Self::new(
                Code::DeadlineExceeded,
                "The solver ran out of time; allow more with `?timeout_ms=N`, or send a smaller puzzle.",
            ),
            Stop::Memory { limit } => Self::new(
                Code::LimitExceeded,
                format!(
                    "One solve may use at most {} MiB of working memory; send a smaller puzzle.",
                    limit >> 20
                ),
            ),
            Stop::Cancelled | Stop::Crowded => Self::overloaded("The service has no room for this solve now"),
        }
    }
}

impl From<Failure> for Problem {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::NoTurn => Self::overloaded("All solver threads are busy"),
            Failure::Panicked => {
                Self::new(Code::Internal, "This is a bug in the service; its log has the details.")
            }
        }
    }
}
