//! The one error body: an RFC 9457 problem document.

use serde::Serialize;
use utoipa::ToSchema;

use crate::service::catalog::NoIndex;
use crate::solvers::budget::Stop;
use crate::solvers::error::{Error, Place, Quoted};

/// What kind of error this is.
#[derive(Clone, Copy, Debug, Eq, PartialEq, Serialize, ToSchema, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = ProblemCode)]
pub(crate) enum Code {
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
    fn status_and_title(self) -> (u16, &'static str) {
        match self {
            Self::MalformedJson => (400, "Bad Request"),
            Self::Unauthorized => (401, "Unauthorized"),
            Self::NotFound => (404, "Not Found"),
            Self::MethodNotAllowed => (405, "Method Not Allowed"),
            Self::RequestTimeout => (408, "Request Timeout"),
            Self::BodyTooLarge => (413, "Payload Too Large"),
            Self::UnsupportedMediaType => (415, "Unsupported Media Type"),
            // A missed deadline is no 5xx, or proxies would retry it on every replica.
            Self::InvalidInput | Self::LimitExceeded | Self::DeadlineExceeded | Self::Unsatisfiable => {
                (422, "Unprocessable Entity")
            }
            Self::Internal => (500, "Internal Server Error"),
            Self::Overloaded => (503, "Service Unavailable"),
        }
    }

    pub(crate) fn status(self) -> u16 {
        self.status_and_title().0
    }
}

/// Why a request has no result.
#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub code: Code,
    pub detail: String,
    pub pointer: Option<String>,
    /// Whether the same request will do once an index is built.
    pub awaits_index: bool,
}

/// An error of one request in a batch.
#[derive(Serialize, ToSchema)]
#[schema(as = BatchProblem)]
pub(crate) struct Document<'a> {
    /// The status phrase.
    title: &'a str,
    /// The HTTP status.
    status: u16,
    /// What is wrong, and what would be right.
    detail: &'a str,
    code: Code,
    /// A JSON Pointer to the value at fault in the body as sent; for a missing field, to its parent.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pointer: Option<&'a str>,
}

impl Problem {
    pub(crate) fn new(code: Code, detail: impl Into<String>) -> Self {
        Self { code, detail: detail.into(), pointer: None, awaits_index: false }
    }

    /// A fault of the body.
    pub(crate) fn invalid(detail: impl Into<String>) -> Self {
        Self::new(Code::InvalidInput, detail).at("")
    }

    pub(crate) fn at(self, pointer: impl Into<String>) -> Self {
        Self { pointer: Some(pointer.into()), ..self }
    }

    pub(crate) fn overloaded(cause: &str) -> Self {
        Self::new(Code::Overloaded, format!("{cause}; try again in a moment."))
    }

    pub(crate) fn no_room_for_bodies() -> Self {
        Self::overloaded("Other requests hold all the memory for bodies")
    }

    pub(crate) fn too_large(limit: usize) -> Self {
        Self::new(
            Code::BodyTooLarge,
            format!("The body may be at most {} MiB, after any unzipping.", limit >> 20),
        )
    }

    pub(crate) fn bug() -> Self {
        Self::new(Code::Internal, "This is a bug in the service; its log has the details.")
    }

    pub(crate) fn not_found<'a>(opening: &str, path: &str, known: impl Iterator<Item = &'a str>) -> Self {
        let cure = match nearest(path, known) {
            Some(near) if near == path.trim_end_matches('/') => "remove the slash at the end.".into(),
            Some(near) => format!("did you mean `{near}`?"),
            None => "/docs lists the routes.".into(),
        };
        Self::new(Code::NotFound, format!("{opening} {}; {cure}", Quoted(path)))
    }

    pub(crate) fn document(&self) -> Document<'_> {
        let (status, title) = self.code.status_and_title();
        Document { title, status, detail: &self.detail, code: self.code, pointer: self.pointer.as_deref() }
    }
}

/// The name that `sent` is most likely a misspelling of, if it is near any.
pub(super) fn nearest<'a>(sent: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_COMPARED: usize = 64;
    const NEAR_ENOUGH: f64 = 0.84;
    let sent = sent[..sent.floor_char_boundary(LONGEST_COMPARED)].to_lowercase();
    let likenesses = names.map(|name| (strsim::jaro_winkler(&sent, name), name));
    likenesses
        .filter(|&(likeness, _)| likeness >= NEAR_ENOUGH)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}

impl From<NoIndex> for Problem {
    fn from(cause: NoIndex) -> Self {
        match cause {
            NoIndex::Building => {
                Self { awaits_index: true, ..Self::overloaded("The dictionary's index is still being built") }
            }
            NoIndex::Panicked => Self::bug(),
        }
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
        Self::new(code, detail).at(pointer)
    }
}

impl From<Stop> for Problem {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Deadline => Self::new(
                Code::DeadlineExceeded,
                "The solver ran out of time; allow more with `?timeout_ms=N` (for the command, `--timeout-ms`), or send a smaller puzzle.",
            ),
            Stop::Memory { limit } => Self::new(
                Code::LimitExceeded,
                format!(
                    "One solve may use at most {} MiB of working memory; send a smaller puzzle.",
                    limit >> 20
                ),
            ),
            Stop::OutOfSteps => Self::bug(),
            Stop::Cancelled | Stop::Crowded => Self::overloaded("The service has no room for this solve now"),
        }
    }
}
