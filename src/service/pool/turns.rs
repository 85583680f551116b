//! A queue, by rank, for a fixed number of turns on tokio's blocking pool.
//!
//! What waits is the work itself, not a task that would spawn it. So a thread that finishes goes
//! straight on to the next piece, and a busy service spares two context switches a request.

use std::collections::BTreeMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::oneshot;

/// Lower goes first: the tier, then the order of arrival.
pub(super) type Rank = (u8, u64);

/// Runs with a turn, told whether it had to queue, and gives back the turn that it has at the end.
pub(super) type Work = Box<dyn FnOnce(Turn, bool) -> Option<Turn> + Send>;

enum Waiter {
    Fresh(Work),
    Paused(oneshot::Sender<Turn>),
}

pub(super) struct Turns {
    at_once: usize,
    most_waiting: usize,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    running: usize,
    waiting: BTreeMap<Rank, Waiter>,
}

impl Turns {
    pub(super) fn new(at_once: usize, most_waiting: usize) -> Arc<Self> {
        Arc::new(Self { at_once, most_waiting, state: Mutex::default() })
    }

    /// Starts `work`, or queues it and returns its place. If the queue is full, it is dropped.
    pub(super) fn submit(self: &Arc<Self>, rank: Rank, work: Work) -> Option<Place<'_>> {
        let mut state = self.state.lock();
        if state.running < self.at_once {
            state.running += 1;
            drop(state);
            Turn(Some(Arc::clone(self))).spawn(work, false);
            return None;
        }
        (state.waiting.len() < self.most_waiting).then(|| {
            state.waiting.insert(rank, Waiter::Fresh(work));
            Place { turns: self, rank }
        })
    }

    /// Gives up `held`, and waits for another turn. `None` if the waiters are dismissed.
    pub(super) async fn pause(&self, rank: Rank, held: Turn) -> Option<Turn> {
        let (sender, receiver) = oneshot::channel();
        self.state.lock().waiting.insert(rank, Waiter::Paused(sender));
        let _place = Place { turns: self, rank };
        drop(held);
        receiver.await.ok()
    }

    pub(super) fn has_waiter_before(&self, rank: Rank) -> bool {
        self.state.lock().waiting.first_key_value().is_some_and(|(&first, _)| first < rank)
    }

    pub(super) fn dismiss_waiters(&self) {
        self.state.lock().waiting.clear();
    }

    /// How many are running, and how many waiting.
    pub(super) fn load(&self) -> (usize, usize) {
        let state = self.state.lock();
        (state.running, state.waiting.len())
    }
}

/// The right to run, which passes to the first waiter on drop.
pub(super) struct Turn(Option<Arc<Turns>>);

impl Turn {
    fn spawn(self, work: Work, mut has_queued: bool) {
        tokio::task::spawn_blocking(move || {
            let mut next = Some((self, work));
            while let Some((turn, work)) = next {
                next = work(turn, has_queued).and_then(|mut turn| turn.pass());
                has_queued = true;
            }
        });
    }

    /// Passes this turn on. If that is to fresh work, it is for the caller to run it.
    fn pass(&mut self) -> Option<(Self, Work)> {
        let mut turns = self.0.take()?;
        loop {
            let mut state = turns.state.lock();
            let Some((_, waiter)) = state.waiting.pop_first() else {
                state.running -= 1;
                return None;
            };
            drop(state);
            match waiter {
                Waiter::Fresh(work) => return Some((Self(Some(turns)), work)),
                Waiter::Paused(waiter) => turns = waiter.send(Self(Some(turns))).err()?.0.take()?,
            }
        }
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        if let Some((turn, work)) = self.pass() {
            turn.spawn(work, true);
        }
    }
}

/// Leaves the queue on drop, if it is still there.
pub(super) struct Place<'a> {
    turns: &'a Turns,
    rank: Rank,
}

impl Drop for Place<'_> {
    fn drop(&mut self) {
        self.turns.state.lock().waiting.remove(&self.rank);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[tokio::test]
    async fn work_runs_by_rank_unless_it_leaves_or_finds_the_queue_full() {
        let (turns, (open_gate, gate), (report, reports)) =
            (Turns::new(1, 3), mpsc::channel(), mpsc::channel());
        assert!(turns.submit((0, 0), Box::new(move |turn, _| gate.recv().ok().map(|()| turn))).is_none());
        let submit = |rank: Rank| {
            let report = report.clone();
            turns.submit(rank, Box::new(move |turn, _| report.send(rank).ok().map(|()| turn)))
        };
        let [_heavy, leaver, _light, refused] = [(2, 1), (0, 2), (0, 3), (0, 4)].map(submit);
        assert!(refused.is_none());
        drop((leaver, report));
        assert_eq!(turns.load(), (1, 2));
        open_gate.send(()).unwrap();
        assert_eq!(reports.iter().collect::<Vec<_>>(), [(0, 3), (2, 1)]);
    }
}
