//! Bodies in and out, within the limits on their size, their time and their memory together.

use std::io::{self, Read};

use axum::body::{Body, HttpBody};
use axum::http::HeaderMap;
use axum::http::header::{CONTENT_ENCODING, CONTENT_TYPE};
use flate2::bufread::MultiGzDecoder;
use http_body_util::BodyExt;

use super::State;
use super::problem::{Code, Problem};
use crate::service::pool::Lease;
use crate::solvers::budget::Budget;

/// Low, since a buffer leaves behind as much again in the smaller ones that it grew out of.
pub(super) const WARM_BUFFER: usize = 4 << 20;

/// Bytes whose memory is leased.
pub(super) struct Buffer {
    bytes: Vec<u8>,
    lease: Lease,
}

impl Buffer {
    pub(super) fn new(lease: Lease) -> Self {
        Self { bytes: Vec::new(), lease }
    }

    /// Grows as bytes come, never ahead of them, so that announcing a large body holds nothing.
    /// `most` is what the whole can come to.
    pub(super) fn append(&mut self, more: &[u8], most: usize) -> Result<(), Problem> {
        let needed = self.bytes.len() + more.len();
        if needed > self.bytes.capacity() {
            let capacity = needed.next_power_of_two().max(512).min(most).max(needed);
            if !self.lease.grow_to(capacity) {
                return Err(Problem::overloaded("Other requests hold all the memory for bodies"));
            }
            self.bytes.reserve_exact(capacity - self.bytes.len());
        }
        self.bytes.extend_from_slice(more);
        Ok(())
    }
}

impl AsRef<[u8]> for Buffer {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

#[derive(Clone, Copy, Eq, PartialEq)]
pub(super) enum Encoding {
    Identity,
    Gzip,
}

/// Checks that the body is declared as JSON, and says how it is encoded.
pub(super) fn declared_encoding(headers: &HeaderMap) -> Result<Encoding, Problem> {
    let unsupported = |detail| Err(Problem::new(Code::UnsupportedMediaType, detail));
    let content_type = headers.get(CONTENT_TYPE).and_then(|value| value.to_str().ok()).unwrap_or_default();
    if content_type != "application/json" && !is_json(content_type) {
        return unsupported("The body must be JSON; send the header `Content-Type: application/json`.");
    }
    let mut encodings =
        headers.get_all(CONTENT_ENCODING).iter().map(|value| value.as_bytes().to_ascii_lowercase());
    match (encodings.next().as_deref(), encodings.next()) {
        (None | Some(b"" | b"identity"), None) => Ok(Encoding::Identity),
        (Some(b"gzip" | b"x-gzip"), None) => Ok(Encoding::Gzip),
        _ => {
            unsupported("The body may be plain or gzipped; send `Content-Encoding: gzip`, or no such header.")
        }
    }
}

fn is_json(content_type: &str) -> bool {
    let essence = content_type.split(';').next().unwrap_or_default().trim().to_ascii_lowercase();
    essence.strip_prefix("application/").is_some_and(|kind| kind.rsplit('+').next() == Some("json"))
}

fn too_large(limit: usize) -> Problem {
    Problem::new(Code::BodyTooLarge, format!("The body may be at most {} MiB, after unzipping.", limit >> 20))
}

pub(super) async fn receive(mut body: Body, state: &State) -> Result<Buffer, Problem> {
    let announced = body.size_hint().exact().map(|length| usize::try_from(length).unwrap_or(usize::MAX));
    if announced.is_some_and(|length| length > state.max_body) {
        return Err(too_large(state.max_body));
    }
    let mut buffer = Buffer::new(state.buffers.lease());
    let receiving = async {
        while let Some(frame) = body.frame().await {
            let broken =
                |_| Problem::new(Code::MalformedJson, "The body broke off before its end; send it whole.");
            if let Ok(bytes) = frame.map_err(broken)?.into_data() {
                if buffer.bytes.len() + bytes.len() > state.max_body {
                    return Err(too_large(state.max_body));
                }
                buffer.append(&bytes, announced.unwrap_or(state.max_body))?;
            }
        }
        Ok(())
    };
    tokio::time::timeout(state.body_timeout, receiving).await.unwrap_or_else(|_| {
        let detail = format!(
            "The body must arrive within {} ms; send it faster, or gzip it.",
            state.body_timeout.as_millis()
        );
        Err(Problem::new(Code::RequestTimeout, detail))
    })?;
    Ok(buffer)
}

/// What the body will come to, for ranking it. A gzip trailer says so, but the client may be lying.
pub(super) fn likely_size(body: &[u8], encoding: Encoding) -> usize {
    let trailer = body.last_chunk().filter(|_| encoding == Encoding::Gzip);
    body.len().max(trailer.map_or(0, |&size| u32::from_le_bytes(size) as usize))
}

/// The unzipped bytes are working memory, of which the earliest request has first pick.
pub(super) fn unzip(zipped: &[u8], limit: usize, budget: &Budget) -> Result<Vec<u8>, Problem> {
    let mut decoder = MultiGzDecoder::new(io::BufReader::new(Polled { bytes: zipped, budget }));
    let (mut unzipped, mut chunk) = (Vec::new(), vec![0; 32 << 10]);
    loop {
        let read = decoder.read(&mut chunk);
        budget.check()?;
        match read {
            Ok(0) => return Ok(unzipped),
            Ok(length) if unzipped.len() + length > limit => return Err(too_large(limit)),
            Ok(length) => {
                budget.make_room(&mut unzipped, length)?;
                unzipped.extend_from_slice(&chunk[..length]);
            }
            Err(error) => {
                let detail = format!(
                    "The body is not whole gzip ({error}); zip it again, or send no `Content-Encoding`."
                );
                return Err(Problem::new(Code::MalformedJson, detail));
            }
        }
    }
}

/// Polls the budget as it is read, since gzip can go on for megabytes without giving a byte.
struct Polled<'a> {
    bytes: &'a [u8],
    budget: &'a Budget,
}

impl Read for Polled<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        self.budget.check().map_err(io::Error::other)?;
        self.bytes.read(into)
    }
}
