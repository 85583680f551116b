//! JSON text on its way out, within the limits on its size and its memory.

use std::io;

use serde::Serialize;

use super::problem::{Code, Problem};
use crate::service::pool::ReplyLease;
use crate::solvers::budget::Budget;

/// The largest reply.
pub(crate) const MOST_OUTPUT: usize = 64 << 20;

/// serde writes a few bytes at a time. The limits and the budget are looked at after this many.
const CHECKED_EVERY: usize = 16 << 10;

#[derive(Default)]
pub(crate) struct Output {
    bytes: Vec<u8>,
    /// Where the latest reply starts.
    start: usize,
    /// The most bytes of one reply.
    limit: usize,
    /// The length up to which writing needs no check.
    room: usize,
    /// Held until the bytes are dropped, which is when the client has taken the last of them.
    lease: Option<ReplyLease>,
}

impl Output {
    pub(crate) fn new(limit: usize, lease: Option<ReplyLease>) -> Self {
        Self { limit, lease, ..Self::default() }
    }

    /// Gives what is written next the whole limit, whatever came before it.
    pub(crate) fn begin_reply(&mut self) {
        self.start = self.bytes.len();
        self.room = self.room.min(self.start + self.limit);
    }

    /// The bytes by which the reply may still grow.
    pub(crate) fn spare(&self) -> usize {
        self.start + self.limit - self.bytes.len()
    }

    pub(crate) fn len(&self) -> usize {
        self.bytes.len()
    }

    pub(crate) fn truncate(&mut self, length: usize) {
        self.bytes.truncate(length);
    }

    #[inline]
    pub(crate) fn write_text(&mut self, text: &str) -> Result<(), Problem> {
        if self.bytes.len() + text.len() > self.room {
            self.make_room(text.len())?;
        }
        self.bytes.extend_from_slice(text.as_bytes());
        Ok(())
    }

    pub(crate) fn write_json(&mut self, value: &impl Serialize, budget: &Budget) -> Result<(), Problem> {
        let mut writer = Writer {
            next_check: self.room.min(self.len() + CHECKED_EVERY),
            output: self,
            budget,
            refusal: None,
        };
        serde_json::to_writer(&mut writer, value).map_err(|_| {
            writer.refusal.unwrap_or_else(|| Problem::new(Code::Internal, "The result could not be written."))
        })
    }

    fn make_room(&mut self, more: usize) -> Result<(), Problem> {
        if more > self.spare() {
            let detail = format!(
                "A response may be at most {} MiB; ask for less, with a lower `limit` or `horizon`, \
                 `include_paths: false`, a smaller puzzle or a smaller batch.",
                self.limit.div_ceil(1 << 20)
            );
            return Err(Problem::new(Code::LimitExceeded, detail));
        }
        let needed = self.bytes.len() + more;
        let most = self.start + self.limit;
        if needed > self.bytes.capacity() {
            let capacity = needed.next_power_of_two().max(512).min(most);
            self.bytes.reserve_exact(capacity - self.bytes.len());
        }
        // Only what is written is leased, since the rest of the capacity is never touched.
        let room = needed.next_multiple_of(CHECKED_EVERY).min(self.bytes.capacity()).min(most);
        if self.lease.as_mut().is_some_and(|lease| !lease.grow_to(room)) {
            return Err(Problem::no_room_for_bodies());
        }
        self.room = room;
        Ok(())
    }
}

impl AsRef<[u8]> for Output {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

struct Writer<'a> {
    output: &'a mut Output,
    budget: &'a Budget,
    next_check: usize,
    refusal: Option<Problem>,
}

impl Writer<'_> {
    #[cold]
    fn check(&mut self, more: usize) -> io::Result<()> {
        let polled = self.budget.spend(CHECKED_EVERY.min(self.output.len())).map_err(Problem::from);
        self.refusal = polled.and_then(|()| self.output.make_room(more)).err();
        self.next_check = self.output.room;
        if self.refusal.is_some() { Err(io::ErrorKind::Other.into()) } else { Ok(()) }
    }
}

impl io::Write for Writer<'_> {
    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.output.bytes.len() + bytes.len() > self.next_check {
            self.check(bytes.len())?;
        }
        self.output.bytes.extend_from_slice(bytes);
        Ok(())
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
