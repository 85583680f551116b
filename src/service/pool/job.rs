//! One run of a task: its slot, its CPU time and its memory.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::lanes::Lane;
use super::quota::{Lease, SMALL};
use super::{Pool, Ticket};
use crate::service::host;
use crate::solvers::budget::{Stop, Supervisor};

/// Reading a thread's CPU time is a system call, which jobs shorter than this are spared.
const UNTIMED: Duration = Duration::from_micros(50);

/// How often a job looks whether those that it evicted have freed their memory.
const EVICTION_POLL: Duration = Duration::from_micros(500);

pub(super) struct Job<T> {
    pool: Arc<Pool<T>>,
    ticket: Ticket,
    started: Instant,
    state: Mutex<Progress>,
}

struct Progress {
    lane: Lane,
    /// The thread's CPU time when it was first read.
    first_reading: Option<Duration>,
    /// The lane that the job must start again in, since it had no slot free.
    restart_in: Option<Lane>,
    memory: Lease,
}

impl<T: Send + 'static> Job<T> {
    pub(super) fn new(pool: &Arc<Pool<T>>, ticket: Ticket, lane: Lane) -> Self {
        let state = Progress { lane, first_reading: None, restart_in: None, memory: pool.memory.lease() };
        Self { pool: Arc::clone(pool), ticket, started: Instant::now(), state: Mutex::new(state) }
    }

    /// Frees the job's memory. Returns the lane whose slot it has, and any that it must start again in.
    pub(super) fn end(&self) -> (Lane, Option<Lane>) {
        let mut state = self.state.lock();
        let is_a_holder = state.memory.bytes() > SMALL;
        state.memory.release();
        if is_a_holder {
            self.pool.holders.forget(self.ticket.arrival);
        }
        (state.lane, state.restart_in)
    }

    fn check_wanted(&self) -> Result<(), Stop> {
        let is_cancelled = self.ticket.is_cancelled.load(Relaxed) || self.pool.is_closed.load(Relaxed);
        if is_cancelled { Err(Stop::Cancelled) } else { Ok(()) }
    }

    /// By CPU time, so that a light job isn't taken for a heavy one when the system pauses its thread.
    fn has_run_for(&self, slice: Duration, state: &mut Progress) -> bool {
        let elapsed = self.started.elapsed();
        if elapsed < UNTIMED {
            return false;
        }
        let first_reading = *state.first_reading.get_or_insert_with(host::thread_time);
        elapsed > slice && host::thread_time().saturating_sub(first_reading) > slice
    }
}

impl<T: Send + 'static> Supervisor for Job<T> {
    fn check(&self, _: u64) -> Result<(), Stop> {
        self.check_wanted()?;
        let mut state = self.state.lock();
        if state.restart_in.is_none()
            && let Some((slice, next)) = state.lane.limit()
            && self.has_run_for(slice, &mut state)
        {
            if self.pool.change_slots(state.lane, next) {
                state.lane = next;
            } else {
                state.restart_in = Some(next);
            }
        }
        if state.restart_in.is_some() { Err(Stop::Crowded) } else { Ok(()) }
    }

    fn grant(&self, total: usize) -> Result<(), Stop> {
        let limit = self.pool.memory.capacity();
        if total > limit {
            return Err(Stop::Memory { limit });
        }
        let memory = &mut self.state.lock().memory;
        let held = memory.bytes();
        while !memory.grow_to(total) {
            if !self.pool.holders.evict_after(self.ticket.arrival, || memory.shortfall(total)) {
                return Err(Stop::Crowded);
            }
            std::thread::sleep(EVICTION_POLL);
            self.check_wanted()?;
        }
        if total > held.max(SMALL) {
            self.pool.holders.note(self.ticket.arrival, total, &self.ticket.is_cancelled);
        }
        Ok(())
    }
}
