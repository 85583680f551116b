//! `POST /batch`

use std::fmt;
use std::time::Instant;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::json;

use super::request::Request;
use crate::service::api::json::{self, Key};
use crate::service::api::{Call, Code, Document, Output, Problem, ROUTES, Route, Schemas, Signature};
use crate::solvers::budget::Budget;

const MOST_REQUESTS: usize = 100_000;

/// Kept free for each request still to come, so that a result too large for the reply fails alone.
const ROOM_FOR_A_PROBLEM: usize = 320;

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
    answer: |body, call, output| call.budget.call(|| answer(body, call, output)),
};

fn answer(body: &str, call: &mut Call<'_>, output: &mut Output) -> Result<(), Problem> {
    let budget = call.budget;
    let requests = read(body, budget)?;
    call.begin_solving();
    let end_of_all = budget.replace_deadline(None);
    let limit = output.limit;
    output.write_text(r#"{"replies":["#)?;
    for (index, request) in requests.iter().enumerate() {
        output.write_text(if index == 0 { "" } else { "," })?;
        output.limit = limit.saturating_sub(ROOM_FOR_A_PROBLEM * (requests.len() - index)).max(limit / 2);
        let answered = budget.scoped(|| answer_one(request, end_of_all, call, output));
        output.limit = limit;
        if let Err(problem) = answered {
            if problem.awaits_index {
                return Err(problem);
            }
            // A hang-up, or the pool, stops the whole batch.
            budget.replace_deadline(None);
            budget.check()?;
            request.refuse(&problem, output)?;
        }
    }
    call.ended_solving = Some(Instant::now());
    output.write_text("]}")
}

fn answer_one(
    request: &Request<'_>,
    end_of_all: Option<Instant>,
    batch: &Call<'_>,
    output: &mut Output,
) -> Result<(), Problem> {
    let now = Instant::now();
    let own_end = now + batch.timeout;
    let end = end_of_all.map_or(own_end, |end_of_all| end_of_all.min(own_end));
    let out_of_time = |when| {
        let detail =
            format!("The batch ran out of time {when} this request; send it again in a smaller batch.");
        Problem::new(Code::DeadlineExceeded, detail)
    };
    if end <= now {
        return Err(out_of_time("before it reached"));
    }
    batch.budget.replace_deadline(Some(end));
    request.answer(&mut Call::new(batch.catalog, batch.budget, batch.timeout), output).map_err(|problem| {
        if problem.code == Code::DeadlineExceeded && end < own_end { out_of_time("during") } else { problem }
    })
}

fn read<'a>(body: &'a str, budget: &Budget) -> Result<Vec<Request<'a>>, Problem> {
    let mut list = List { requests: Vec::new(), budget, pointer: "", refusal: None };
    let mut parser = serde_json::Deserializer::from_str(body);
    let read = parser.deserialize_map(&mut list).and_then(|()| parser.end());
    match (read, list.refusal) {
        (Ok(()), _) => Ok(list.requests),
        (Err(_), Some(refusal)) => Err(refusal),
        (Err(error), None) if error.is_data() => {
            let shape = r#"The body must be {"requests": […]}, with no other field. A deadline goes in `?timeout_ms=N`."#;
            Err(Problem::invalid(shape).at(list.pointer))
        }
        (Err(error), None) => Err(json::malformed(&error)),
    }
}

/// Reads both the body and the list in it.
struct List<'a, 'b> {
    requests: Vec<Request<'a>>,
    budget: &'b Budget,
    /// To what is being read.
    pointer: &'static str,
    refusal: Option<Problem>,
}

impl<'de> List<'de, '_> {
    fn push(&mut self, request: Request<'de>) -> Result<(), Problem> {
        if self.requests.len() == MOST_REQUESTS {
            let limit = format!("A batch may have at most {MOST_REQUESTS} requests.");
            return Err(Problem::new(Code::LimitExceeded, limit).at("/requests"));
        }
        // With room for the list to double, while its old copy is still there.
        if self.requests.len() == self.requests.capacity() {
            self.budget.reserve::<[Request<'_>; 2]>(self.requests.len())?;
        }
        self.budget.spend(64 + request.body_length())?;
        self.requests.push(request);
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for &mut List<'de, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for &mut List<'de, '_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("requests")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        if !self.pointer.is_empty() {
            return Err(de::Error::custom("an object for the list"));
        }
        let mut has_requests = false;
        while let Some(Key(key)) = map.next_key()? {
            if key != "requests" || has_requests {
                return Err(de::Error::custom("a stray key"));
            }
            has_requests = true;
            self.pointer = "/requests";
            map.next_value_seed(&mut *self)?;
            self.pointer = "";
        }
        if has_requests { Ok(()) } else { Err(de::Error::missing_field("requests")) }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        while let Some(request) = entries.next_element()? {
            if let Err(refusal) = self.push(request) {
                self.refusal = Some(refusal);
                return Err(de::Error::custom("refused"));
            }
        }
        Ok(())
    }
}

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
