//! Running synchronous work on tokio's blocking pool: admission, fairness, cancellation and timing.
//!
//! No more than a set number of jobs run at once. A job drops a tier as its running time grows, and
//! hands its turn to any waiter of a better tier the next time that it polls its budget. So light
//! work never waits for more than a short slice of heavy work, and heavy work is paused, not refused.

mod holders;
mod job;
mod quota;
mod turns;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::time::{Duration, Instant};

use holders::Holders;
pub(crate) use job::Job;
use job::Ticket;
pub(crate) use quota::{Lease, Quota};
use tokio::sync::oneshot;
use tokio::time::timeout_at;
use tokio_util::sync::CancellationToken;
use turns::Turns;

use crate::solvers::budget::Budget;

/// The most jobs that may be past their first slice. Each holds a thread, running or paused.
const MOST_LONG_JOBS: usize = 128;

/// The sizes of input that start a tier lower, since just reading them would use up a slice.
const BULKY_INPUTS: [usize; 2] = [256 << 10, 8 << 20];

/// The most memory that a job leaves in the process for the next one.
const WARM_JOB: usize = 48 << 20;

pub(crate) struct Pool {
    threads: usize,
    turns: Arc<Turns>,
    memory: Arc<Quota>,
    holders: Holders,
    arrivals: AtomicU64,
    long_jobs: AtomicUsize,
    is_closed: AtomicBool,
}

/// Why work has no outcome.
#[derive(Debug, Eq, PartialEq)]
pub(crate) enum Failure {
    /// The queue was full, or the deadline passed in it.
    NoTurn,
    Panicked,
}

/// What the pool is doing now.
pub(crate) struct Load {
    pub running: usize,
    pub waiting: usize,
    pub memory: usize,
}

impl Pool {
    pub(crate) fn new(threads: usize, most_waiting: usize, memory: usize) -> Arc<Self> {
        Arc::new(Self {
            threads,
            turns: Turns::new(threads, most_waiting),
            memory: Quota::new(memory, WARM_JOB),
            holders: Holders::default(),
            arrivals: AtomicU64::new(0),
            long_jobs: AtomicUsize::new(0),
            is_closed: AtomicBool::new(false),
        })
    }

    /// How many blocking threads a runtime needs for a pool that runs `threads` jobs at once.
    pub(crate) fn blocking_threads(threads: usize) -> usize {
        threads + MOST_LONG_JOBS
    }

    /// Runs `work` on `input_bytes` in its turn, and cancels its budget if this future is dropped.
    pub(crate) async fn run<T: Send + 'static>(
        self: &Arc<Self>,
        timeout: Duration,
        input_bytes: usize,
        work: impl FnOnce(&Job, &Budget) -> T + Send + 'static,
    ) -> Result<T, Failure> {
        let (submitted, cancelled) = (Instant::now(), CancellationToken::new());
        let tier = BULKY_INPUTS.iter().map(|&size| u8::from(input_bytes > size)).sum();
        let (rank, deadline) = ((tier, self.arrivals.fetch_add(1, Relaxed)), submitted + timeout);
        let _on_hang_up = cancelled.clone().drop_guard();
        let (pool, ticket) = (Arc::clone(self), Ticket { rank, submitted, deadline, cancelled });
        let (sender, mut receiver) = oneshot::channel();
        // The turn travels with the work, so that it is held for just as long.
        let with_turn = move |turn, has_queued| {
            let job = Arc::new(Job::start(pool, ticket, turn, has_queued));
            let outcome = catch_unwind(AssertUnwindSafe(|| work(&job, &Budget::supervised(job.clone()))));
            let turn = job.take_turn();
            // Its memory is free before its client can ask for more.
            drop(job);
            sender.send(outcome.map_err(|_| Failure::Panicked)).ok();
            turn
        };
        // Work that leaves the queue unstarted is dropped, and its sender with it.
        if let Some(_place) = self.turns.submit(rank, Box::new(with_turn))
            && let Ok(outcome) = timeout_at(deadline.into(), &mut receiver).await
        {
            return outcome.unwrap_or(Err(Failure::NoTurn));
        }
        receiver.await.unwrap_or(Err(Failure::NoTurn))
    }

    /// Stops all work, for good.
    pub(crate) fn close(&self) {
        self.is_closed.store(true, Relaxed);
        self.turns.dismiss_waiters();
    }

    pub(crate) fn load(&self) -> Load {
        let (running, waiting) = self.turns.load();
        Load { running, waiting, memory: self.memory.used() }
    }
}
