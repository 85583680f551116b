//! Who may call: the API keys, and the origins of web pages.

use std::fs;
use std::time::Duration;

use axum::http::header::{
    ACCESS_CONTROL_ALLOW_ORIGIN, AUTHORIZATION, CONTENT_ENCODING, CONTENT_TYPE, RETRY_AFTER,
};
use axum::http::{HeaderMap, HeaderName, Method};
use subtle::{Choice, ConstantTimeEq};
use tower_http::cors::{AllowOrigin, CorsLayer};

use super::problems::WRONG_KEY;
use super::record::{REQUEST_ID, TRACEPARENT};
use super::timing::SERVER_TIMING;
use crate::service::api::{Code, Problem};
use crate::service::config::{Config, UnknownVariable};

/// The keys that open the service. With none, it is open. Has no `Debug`, so that it can't reach a log.
pub(crate) struct Keys(Vec<String>);

impl Keys {
    /// No message shows a key. That is why clap doesn't check them.
    pub(crate) fn read(config: &Config) -> Result<Self, String> {
        const RULE: &str = "must be visible ASCII characters, at least one, with no spaces";
        let is_key = |key: &str| !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_graphic());
        let mut keys = Vec::from_iter(config.api_key.clone());
        if !keys.iter().all(|key| is_key(key)) {
            return Err(format!("--api-key {RULE}"));
        }
        if let Some(path) = &config.api_key_file {
            let fail = |cause: &str| format!("--api-key-file {}: {cause}", path.display());
            let text = fs::read_to_string(path).map_err(|error| fail(&error.to_string()))?;
            let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
            let before = keys.len();
            for (number, key) in (1..).zip(lines).filter(|(_, key)| !key.is_empty()) {
                if !is_key(key) {
                    return Err(fail(&format!("the key on line {number} {RULE}")));
                }
                keys.push(key.into());
            }
            if keys.len() == before {
                return Err(fail("it has no keys; put one on each line"));
            }
        }
        if keys.is_empty()
            && let Some(mistyped) = UnknownVariable::all().iter().find(|unknown| unknown.may_be_a_key())
        {
            return Err(format!(
                "the variable {} is no setting, so the service would be open to all; \
                 rename it to PUZZLED_API_KEY (or PUZZLED_API_KEY_FILE for a file of keys), or unset it",
                mistyped.name.escape_debug()
            ));
        }
        Ok(Self(keys))
    }

    pub(crate) fn are_needed(&self) -> bool {
        !self.0.is_empty()
    }

    pub(super) fn authorize(&self, headers: &HeaderMap) -> Result<(), Problem> {
        if !self.are_needed() {
            return Ok(());
        }
        let credentials = headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
        let detail = match credentials.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")) {
            Some((_, offered)) if self.include(offered.trim().as_bytes()) => return Ok(()),
            Some(_) => WRONG_KEY,
            None => "This service needs a key; send it as `Authorization: Bearer KEY`.",
        };
        Err(Problem::new(Code::Unauthorized, detail))
    }

    /// Takes a time that depends only on the length of `offered` and the number of keys.
    fn include(&self, offered: &[u8]) -> bool {
        let matches = |key: &String| {
            let pairs = offered.iter().zip(key.as_bytes().iter().cycle());
            pairs.fold(offered.len().ct_eq(&key.len()), |same, (a, b)| same & a.ct_eq(b))
        };
        self.0.iter().map(matches).fold(Choice::from(0), |any, this| any | this).into()
    }
}

pub(super) fn cors(origins: &[String]) -> CorsLayer {
    let allowed = if origins.iter().any(|origin| origin == "*") {
        AllowOrigin::any()
    } else {
        AllowOrigin::list(origins.iter().filter_map(|origin| origin.parse().ok()))
    };
    let other_tracing = ["tracestate", "baggage"].map(HeaderName::from_static);
    let headers = [AUTHORIZATION, CONTENT_ENCODING, CONTENT_TYPE, REQUEST_ID, TRACEPARENT];
    CorsLayer::new()
        .allow_origin(allowed)
        .allow_methods([Method::GET, Method::POST])
        .allow_headers(headers.into_iter().chain(other_tracing).collect::<Vec<_>>())
        .expose_headers([SERVER_TIMING, REQUEST_ID, RETRY_AFTER])
        .max_age(Duration::from_hours(1))
}

/// A page that may read a reply may read its timing too.
pub(super) fn allow_timing(headers: &mut HeaderMap) {
    if let Some(origin) = headers.get(ACCESS_CONTROL_ALLOW_ORIGIN).cloned() {
        headers.insert("timing-allow-origin", origin);
    }
}
