//! One piece of work on the pool: its turn, its memory and its clock.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::runtime::Handle;
use tokio_util::sync::CancellationToken;

use super::quota::{Lease, SMALL};
use super::turns::{Rank, Turn};
use super::{MOST_LONG_JOBS, Pool};
use crate::solvers::budget::{Stop, Supervisor};

/// The running time after which a job drops to the next tier.
const SLICES: [Duration; 2] = [Duration::from_millis(2), Duration::from_millis(50)];

/// How often a job looks whether those that it evicted have freed their memory.
const EVICTION_POLL: Duration = Duration::from_micros(500);

pub(crate) struct Job {
    pool: Arc<Pool>,
    submitted: Instant,
    deadline: Instant,
    cancelled: CancellationToken,
    state: Mutex<State>,
}

struct State {
    rank: Rank,
    turn: Option<Turn>,
    memory: Lease,
    waited: Duration,
    /// Whether it waited for other jobs, and not just for a thread to wake.
    has_queued: bool,
    is_long: bool,
    is_timed: bool,
}

impl Job {
    /// Starts the clock of a job that has its turn and its thread.
    pub(super) fn start(pool: Arc<Pool>, ticket: Ticket, turn: Turn, has_queued: bool) -> Self {
        let Ticket { rank, submitted, deadline, cancelled } = ticket;
        let (memory, waited) = (pool.memory.lease(), submitted.elapsed());
        let state =
            State { rank, turn: Some(turn), memory, waited, has_queued, is_long: false, is_timed: true };
        Self { pool, submitted, deadline, cancelled, state: Mutex::new(state) }
    }

    /// The time since the job was submitted, and how much of it went on waiting.
    pub(crate) fn times(&self) -> (Duration, Duration) {
        (self.submitted.elapsed(), self.state.lock().waited)
    }

    /// Notes that the answer is ready. Writing it out still gives way to others, but has no deadline.
    pub(crate) fn lift_deadline(&self) {
        self.state.lock().is_timed = false;
    }

    pub(super) fn take_turn(&self) -> Option<Turn> {
        self.state.lock().turn.take()
    }

    /// A missed deadline is the pool's fault if over half of it went on waiting.
    fn missed_deadline(&self, state: &State) -> Stop {
        if state.has_queued && 2 * state.waited > self.deadline - self.submitted {
            Stop::Crowded
        } else {
            Stop::Deadline
        }
    }

    fn give_way(&self, state: &mut State) -> Result<(), Stop> {
        let (since, is_timed) = (Instant::now(), state.is_timed);
        let held = state.turn.take().ok_or(Stop::Crowded)?;
        let next_turn = Handle::current().block_on(async {
            tokio::select! {
                turn = self.pool.turns.pause(state.rank, held) => turn,
                () = tokio::time::sleep_until(self.deadline.into()), if is_timed => None,
                () = self.cancelled.cancelled() => None,
            }
        });
        state.waited += since.elapsed();
        (state.turn, state.has_queued) = (next_turn, true);
        self.may_go_on(state, Instant::now())
    }

    fn may_go_on(&self, state: &State, now: Instant) -> Result<(), Stop> {
        if self.cancelled.is_cancelled() {
            Err(Stop::Cancelled)
        } else if state.is_timed && now >= self.deadline {
            Err(self.missed_deadline(state))
        } else if state.turn.is_none() || self.pool.is_closed.load(Relaxed) {
            Err(Stop::Crowded)
        } else {
            Ok(())
        }
    }
}

impl Supervisor for Job {
    fn check(&self) -> Result<(), Stop> {
        let (mut state, now) = (self.state.lock(), Instant::now());
        self.may_go_on(&state, now)?;
        let ran = (now - self.submitted).saturating_sub(state.waited);
        let tier = SLICES.iter().map(|&slice| u8::from(ran >= slice)).sum();
        if tier == 0 {
            return Ok(());
        }
        state.rank.0 = state.rank.0.max(tier);
        if !std::mem::replace(&mut state.is_long, true)
            && self.pool.long_jobs.fetch_add(1, Relaxed) >= MOST_LONG_JOBS
        {
            return Err(Stop::Crowded);
        }
        // A lone long job keeps its thread, so long as short ones have another.
        let is_lone = self.pool.long_jobs.load(Relaxed) == 1 && self.pool.threads > 1;
        if !is_lone && self.pool.turns.has_waiter_before(state.rank) {
            self.give_way(&mut state)
        } else {
            Ok(())
        }
    }

    fn grant(&self, total: usize) -> Result<(), Stop> {
        let limit = self.pool.memory.capacity();
        if total > limit {
            return Err(Stop::Memory { limit });
        }
        let mut state = self.state.lock();
        let (arrival, held) = (state.rank.1, state.memory.bytes());
        while !state.memory.grow_to(total) {
            if !self.pool.holders.evict_after(arrival, || state.memory.shortfall(total)) {
                return Err(Stop::Crowded);
            }
            let since = Instant::now();
            std::thread::sleep(EVICTION_POLL);
            (state.waited, state.has_queued) = (state.waited + since.elapsed(), true);
            self.may_go_on(&state, Instant::now())?;
        }
        if total > held.max(SMALL) {
            self.pool.holders.note(arrival, total, &self.cancelled);
        }
        Ok(())
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        let state = self.state.get_mut();
        if state.is_long {
            self.pool.long_jobs.fetch_sub(1, Relaxed);
        }
        if state.memory.bytes() > SMALL {
            state.memory.release();
            self.pool.holders.forget(state.rank.1);
        }
    }
}

/// A job that hasn't started.
pub(super) struct Ticket {
    pub rank: Rank,
    pub submitted: Instant,
    pub deadline: Instant,
    pub cancelled: CancellationToken,
}
