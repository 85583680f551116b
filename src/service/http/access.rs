//! Who may call: the API key, and the origins of web pages.

use std::time::Duration;

use axum::http::header::{AUTHORIZATION, CONTENT_ENCODING, CONTENT_TYPE, RETRY_AFTER};
use axum::http::{HeaderMap, Method};
use subtle::{Choice, ConstantTimeEq};
use tower_http::cors::{AllowOrigin, CorsLayer};

use super::State;
use super::envelope::SERVER_TIMING;
use super::problem::{Code, Problem};
use super::record::REQUEST_ID;

/// Has no `Debug`, so that it can't reach a log.
pub(super) struct ApiKey(Box<[u8]>);

impl ApiKey {
    pub(super) fn new(key: &str) -> Self {
        Self(key.as_bytes().into())
    }

    /// Takes a time that depends on the length of `offered` alone.
    fn matches(&self, offered: &[u8]) -> bool {
        let pairs = offered.iter().zip(self.0.iter().cycle());
        pairs.fold(offered.len().ct_eq(&self.0.len()), |same: Choice, (a, b)| same & a.ct_eq(b)).into()
    }
}

impl State {
    pub(super) fn authorize(&self, headers: &HeaderMap) -> Result<(), Problem> {
        let Some(key) = &self.api_key else { return Ok(()) };
        let credentials = headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
        let detail = match credentials.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")) {
            Some((_, offered)) if key.matches(offered.trim().as_bytes()) => return Ok(()),
            Some(_) => "The key is wrong; send the right one as `Authorization: Bearer KEY`.",
            None => "This service needs a key; send it as `Authorization: Bearer KEY`.",
        };
        Err(Problem::new(Code::Unauthorized, detail))
    }
}

pub(super) fn cors(origins: &[String]) -> CorsLayer {
    let allowed = if origins.iter().any(|origin| origin == "*") {
        AllowOrigin::any()
    } else {
        AllowOrigin::list(origins.iter().filter_map(|origin| origin.parse().ok()))
    };
    CorsLayer::new()
        .allow_origin(allowed)
        .allow_methods([Method::GET, Method::POST])
        .allow_headers([AUTHORIZATION, CONTENT_ENCODING, CONTENT_TYPE, REQUEST_ID])
        .expose_headers([SERVER_TIMING, REQUEST_ID, RETRY_AFTER])
        .max_age(Duration::from_hours(1))
}
