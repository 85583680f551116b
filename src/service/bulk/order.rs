//! Writing replies in the order of their requests, whichever thread has them first.

use std::collections::BTreeMap;
use std::io::{self, Write};

use parking_lot::{Condvar, Mutex};

/// The most bytes of replies that wait for an earlier, slower one. Beyond it, their threads wait too.
const MOST_WAITING: usize = 8 << 20;

/// What it costs to keep a chunk's replies, besides their bytes.
const OVERHEAD: usize = 64;

#[derive(Default)]
pub(super) struct InOrder {
    state: Mutex<Backlog>,
    has_moved_on: Condvar,
}

#[derive(Default)]
struct Backlog {
    next_chunk: u64,
    waiting: BTreeMap<u64, Vec<u8>>,
    waiting_bytes: usize,
}

impl InOrder {
    /// Writes the first of a chunk's replies, waiting for its turn.
    pub(super) fn write_some(&self, chunk: u64, replies: &[u8]) -> io::Result<()> {
        let mut state = self.state.lock();
        self.has_moved_on.wait_while(&mut state, |state| state.next_chunk != chunk);
        io::stdout().write_all(replies)
    }

    /// Writes the last of a chunk's replies, or leaves them to be written in their turn.
    pub(super) fn write_last(&self, chunk: u64, replies: &[u8]) -> io::Result<()> {
        let mut state = self.state.lock();
        self.has_moved_on
            .wait_while(&mut state, |state| state.next_chunk != chunk && state.waiting_bytes > MOST_WAITING);
        if state.next_chunk != chunk {
            state.waiting_bytes += OVERHEAD + replies.len();
            state.waiting.insert(chunk, replies.into());
            return Ok(());
        }
        // Standard output writes whole lines at once, so none is held back.
        io::stdout().write_all(replies)?;
        let mut next_chunk = chunk + 1;
        while let Some(replies) = state.waiting.remove(&next_chunk) {
            io::stdout().write_all(&replies)?;
            state.waiting_bytes -= OVERHEAD + replies.len();
            next_chunk += 1;
        }
        state.next_chunk = next_chunk;
        self.has_moved_on.notify_all();
        Ok(())
    }
}
