//! What a connection is doing, and so when it must be closed.
//!
//! hyper has one timer for both an idle connection and a request's headers, which a request's first
//! byte doesn't restart. So the time limits are kept here.

use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio::time::sleep_until;

#[derive(Clone, Copy)]
enum Phase {
    /// Nothing has been sent yet.
    New(Instant),
    /// Between requests.
    Kept(Instant),
    Headers(Instant),
    Answering,
    Replying,
}

#[derive(Clone, Copy)]
pub(super) struct Patience {
    pub for_headers: Duration,
    pub while_idle: Duration,
}

pub(super) struct Activity {
    phase: Mutex<Phase>,
    /// Told when the connection must give its place to a new one.
    pub eviction: Notify,
}

impl Activity {
    pub(super) fn new() -> Self {
        Self { phase: Mutex::new(Phase::New(Instant::now())), eviction: Notify::new() }
    }

    pub(super) fn bytes_came(&self) {
        let mut phase = self.phase.lock();
        if matches!(*phase, Phase::New(_) | Phase::Kept(_)) {
            *phase = Phase::Headers(Instant::now());
        }
    }

    pub(super) fn headers_came(&self) {
        *self.phase.lock() = Phase::Answering;
    }

    pub(super) fn reply_is_ready(&self) {
        *self.phase.lock() = Phase::Replying;
    }

    pub(super) fn all_is_written(&self, since: Instant) {
        let mut phase = self.phase.lock();
        if matches!(*phase, Phase::Replying) {
            *phase = Phase::Kept(since);
        }
    }

    pub(super) fn idle_since(&self) -> Option<Instant> {
        match *self.phase.lock() {
            Phase::New(since) | Phase::Kept(since) => Some(since),
            Phase::Headers(_) | Phase::Answering | Phase::Replying => None,
        }
    }

    /// Ends when the client has kept the connection waiting for too long.
    pub(super) async fn outlasts(&self, patience: Patience) {
        // No phase that begins later can run out sooner than this, so a request needs no timer of its own.
        let shortest = patience.for_headers.min(patience.while_idle);
        loop {
            let now = Instant::now();
            let limit = match *self.phase.lock() {
                Phase::New(since) => since + shortest,
                Phase::Kept(since) => since + patience.while_idle,
                Phase::Headers(since) => since + patience.for_headers,
                Phase::Answering | Phase::Replying => now + shortest,
            };
            if limit <= now {
                return;
            }
            sleep_until(limit.min(now + shortest).into()).await;
        }
    }
}
