//! A problem as an HTTP response. It rides in the response's extensions until the request's id is at hand.

use axum::body::Body;
use axum::http::header::{ACCEPT_ENCODING, CONTENT_LENGTH, CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use crate::service::api::{Code, Document, Problem};
use crate::service::pool::Failure;

pub(super) const MEDIA_TYPE: &str = "application/problem+json";

// The details of the problems that get a header of their own.
pub(super) const WRONG_KEY: &str = "The key is wrong; send the right one as `Authorization: Bearer KEY`.";
pub(super) const WRONG_ENCODING: &str =
    "The body may be plain or gzipped; send `Content-Encoding: gzip`, or no such header.";

#[derive(Serialize)]
struct WithId<'a> {
    #[serde(flatten)]
    document: Document<'a>,
    request_id: &'a str,
}

pub(super) fn write(problem: &Problem, request_id: &str, response: &mut Response) {
    let body = serde_json::to_vec(&WithId { document: problem.document(), request_id }).unwrap_or_default();
    let headers = response.headers_mut();
    headers.insert(CONTENT_TYPE, HeaderValue::from_static(MEDIA_TYPE));
    headers.insert(CONTENT_LENGTH, body.len().into());
    let cure = match problem.code {
        Code::Unauthorized if problem.detail == WRONG_KEY => {
            Some((WWW_AUTHENTICATE, r#"Bearer realm="puzzled", error="invalid_token""#))
        }
        Code::Unauthorized => Some((WWW_AUTHENTICATE, r#"Bearer realm="puzzled""#)),
        Code::Overloaded => Some((RETRY_AFTER, "1")),
        // RFC 9110 forbids this header where it is the media type that is wrong.
        Code::UnsupportedMediaType if problem.detail == WRONG_ENCODING => Some((ACCEPT_ENCODING, "gzip")),
        _ => None,
    };
    headers.extend(cure.map(|(name, value)| (name, HeaderValue::from_static(value))));
    *response.body_mut() = Body::from(body);
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.code.status()).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let mut response = status.into_response();
        response.extensions_mut().insert(self);
        response
    }
}

impl From<Failure> for Problem {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::NoTurn => Self::overloaded("All solver threads are busy"),
            Failure::ShuttingDown => Self::overloaded("The service shut down before this request ended"),
            Failure::Panicked => Self::bug(),
        }
    }
}
