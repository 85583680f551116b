//! `POST /batch`. A batch can be interrupted, and then goes on from the request that it had reached.

use std::time::Instant;

use super::entries::Entries;
use super::request::Request;
use crate::service::api::{Call, Code, Output, Problem};
use crate::solvers::budget::{Budget, Stop};

const NO_ROOM: &str = "The response is full; send this in another batch.";

/// At least the bytes of a reply that says [`NO_ROOM`], less its id.
const REFUSAL_BYTES: usize = 128 + NO_ROOM.len();

/// At least the bytes that follow the last reply, the timing included.
const CLOSING_BYTES: usize = 256;

/// How far a batch has come.
#[derive(Clone, Copy, Default)]
struct Checkpoint {
    entries: Entries,
    /// The length of the output.
    written: usize,
}

pub(crate) struct Batch {
    /// The deadline of the whole.
    end: Option<Instant>,
    /// `None` until the body has been checked.
    reached: Option<Checkpoint>,
    /// The latest point from which there is room to refuse all the rest.
    fallback: Checkpoint,
    /// Whether the output overflowed, so that all requests after `fallback` are refused.
    is_full: bool,
}

impl Batch {
    pub(crate) fn new(end: Option<Instant>) -> Self {
        Self { end, reached: None, fallback: Checkpoint::default(), is_full: false }
    }

    /// Whether the output holds work that [`Self::resume`] will go on from.
    pub(crate) fn has_begun(&self) -> bool {
        self.reached.is_some()
    }

    /// As a route's `answer`. After [`Code::Overloaded`] it may be called again, with the same body and
    /// output. `should_yield` is asked after each request.
    pub(crate) fn resume(
        &mut self,
        body: &str,
        call: &mut Call<'_>,
        output: &mut Output,
        should_yield: &dyn Fn() -> bool,
    ) -> Result<(), Problem> {
        if self.reached.is_none() {
            let entries = Entries::of(body, call.budget)?;
            output.write_text(r#""result":{"replies":["#)?;
            self.fallback = Checkpoint { entries, written: output.len() };
            call.begin_solving();
        }
        let mut reached = *self.reached.get_or_insert(self.fallback);
        output.truncate(reached.written);
        while reached.entries.left > 0 {
            reached = self.advance(reached.entries, body, call, output)?;
            self.reached = Some(reached);
            if reached.entries.left > 0 && should_yield() {
                return Err(Stop::Crowded.into());
            }
        }
        call.ended_solving = Some(Instant::now());
        output.write_text("]}")
    }

    /// Adds the next reply or, where not even a refusal fits, goes back to the fallback.
    fn advance(
        &mut self,
        entries: Entries,
        body: &str,
        call: &Call<'_>,
        output: &mut Output,
    ) -> Result<Checkpoint, Problem> {
        let (request, rest) = entries.split_first(body)?;
        let separator = if rest.left > 0 { "," } else { "" };
        let replied = self.reply(&request, call, output).and_then(|()| output.write_text(separator));
        let has_overflowed = match &replied {
            Ok(()) => output.spare() < CLOSING_BYTES,
            Err(problem) => problem.code == Code::LimitExceeded,
        };
        if has_overflowed && !self.is_full {
            self.is_full = true;
            output.truncate(self.fallback.written);
            return Ok(self.fallback);
        }
        replied?;
        let reached = Checkpoint { entries: rest, written: output.len() };
        // The ids still to come are no longer than the rest of the body.
        let to_refuse_the_rest = rest.left * REFUSAL_BYTES + (body.len() - rest.offset) + CLOSING_BYTES;
        if output.spare() >= to_refuse_the_rest {
            self.fallback = reached;
        }
        Ok(reached)
    }

    /// Fails only for what concerns the whole batch.
    fn reply(&self, request: &Request<'_>, call: &Call<'_>, output: &mut Output) -> Result<(), Problem> {
        let answered = Budget::discarding_results(|| self.answer(request, call, output));
        call.budget.replace_deadline(None);
        match answered {
            Err(problem) if problem.code != Code::Overloaded => {
                call.budget.check()?;
                request.refuse(&problem, output)
            }
            answered_or_interrupted => answered_or_interrupted,
        }
    }

    fn answer(&self, request: &Request<'_>, batch: &Call<'_>, output: &mut Output) -> Result<(), Problem> {
        if self.is_full {
            return Err(Problem::new(Code::LimitExceeded, NO_ROOM));
        }
        let now = Instant::now();
        let own_end = now + batch.timeout;
        let end = self.end.map_or(own_end, |end_of_all| end_of_all.min(own_end));
        if end <= now {
            return Err(out_of_time("before it reached"));
        }
        batch.budget.replace_deadline(Some(end));
        match request.answer(&mut Call::new(batch.catalog, batch.budget, batch.timeout), output) {
            Err(problem) if problem.code == Code::DeadlineExceeded && end < own_end => {
                Err(out_of_time("during"))
            }
            answered => answered,
        }
    }
}

fn out_of_time(when: &str) -> Problem {
    let detail = format!("The batch ran out of time {when} this request; send it again in a smaller batch.");
    Problem::new(Code::DeadlineExceeded, detail)
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::sync::Arc;
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
    use std::time::Duration;

    use serde_json::{Value, json};

    use super::*;
    use crate::service::catalog::{Catalog, Indexing};
    use crate::solvers::budget::Supervisor;

    /// The replies to games of these `squares`, and how often the batch was resumed.
    fn replies(squares: &[u32], limit: usize, should_yield: &dyn Fn() -> bool) -> (Vec<Value>, usize) {
        replies_within(&Budget::without_limits(), squares, limit, should_yield)
    }

    fn replies_within(
        budget: &Budget,
        squares: &[u32],
        limit: usize,
        should_yield: &dyn Fn() -> bool,
    ) -> (Vec<Value>, usize) {
        let request =
            |squares| json!({"id": squares, "route": "/snakes-and-ladders", "body": {"squares": squares}});
        let body = json!({"requests": squares.iter().map(request).collect::<Vec<_>>()}).to_string();
        let catalog = Catalog::built_in(Indexing::InRequest);
        let mut call = Call::new(&catalog, budget, Duration::from_hours(1));
        let mut output = Output::new(limit, None);
        let mut batch = Batch::new(None);
        let mut resumptions = 0;
        output.write_text("{").unwrap();
        while let Err(problem) = batch.resume(&body, &mut call, &mut output, should_yield) {
            assert_eq!(problem.code, Code::Overloaded);
            resumptions += 1;
        }
        output.write_text("}").unwrap();
        let reply: Value = serde_json::from_slice(output.as_ref()).unwrap();
        (reply["result"]["replies"].as_array().unwrap().clone(), resumptions)
    }

    #[test]
    fn an_interrupted_batch_answers_no_request_twice() {
        let squares: Vec<u32> = (1..=50).collect();
        let asked = Cell::new(0);
        let always = || asked.replace(asked.get() + 1) < usize::MAX;
        assert_eq!(replies(&squares, 1 << 20, &always), (replies(&squares, 1 << 20, &|| false).0, 49));
        assert_eq!(asked.get(), 49);
    }

    /// Panics at the first poll of a solve that has spent more than this.
    struct PanicsOnce(AtomicU64);

    impl Supervisor for PanicsOnce {
        fn check(&self, steps: u64) -> Result<(), Stop> {
            if steps > self.0.load(Relaxed) {
                self.0.store(u64::MAX, Relaxed);
                panic!("a bug in a solver");
            }
            Ok(())
        }

        fn grant(&self, _: usize) -> Result<(), Stop> {
            Ok(())
        }
    }

    #[test]
    fn a_panic_costs_only_the_request_that_it_is_in() {
        let budget = Budget::supervised(Arc::new(PanicsOnce(20_000.into())));
        let (replies, _) = replies_within(&budget, &[10, 100_000, 100_000], 4 << 20, &|| false);
        assert!(replies.iter().map(|reply| &reply["status"]).eq(&[200, 500, 200]));
        assert_eq!(replies[1]["problem"]["code"], "internal");
    }

    #[test]
    fn replies_that_just_fit_are_all_given_and_beyond_that_the_rest_are_refused() {
        let squares = [&[3000][..], &[1; 100]].concat();
        let (all, _) = replies(&squares, 1 << 20, &|| false);
        let size = json!(all).to_string().len();
        assert_eq!(replies(&squares, size + 2 * CLOSING_BYTES, &|| false).0, all);

        let (some, _) = replies(&[100; 100], 50_000, &|| false);
        let results = some.iter().take_while(|reply| reply["status"] == 200).count();
        assert!(some.len() == 100 && results > 40, "{results}");
        assert!(
            some[results..]
                .iter()
                .all(|reply| reply["problem"]["code"] == "limit_exceeded" && reply["id"] == 100)
        );
    }
}
