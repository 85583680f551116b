//! A semaphore that serves its waiters by rank.

use std::collections::BTreeMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::oneshot;

/// Lower goes first: the tier, then the order of arrival.
pub(super) type Rank = (u8, u64);

pub(super) struct Turns {
    at_once: usize,
    most_waiting: usize,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    running: usize,
    waiting: BTreeMap<Rank, oneshot::Sender<Turn>>,
}

/// The right to run, which passes to the first waiter on drop.
pub(super) struct Turn(Option<Arc<Turns>>);

impl Turns {
    pub(super) fn new(at_once: usize, most_waiting: usize) -> Arc<Self> {
        Arc::new(Self { at_once, most_waiting, state: Mutex::default() })
    }

    /// Waits for a turn, giving up `held` once in the queue. `None` if a newcomer finds the queue
    /// full, or the waiters are dismissed.
    pub(super) async fn take(self: &Arc<Self>, rank: Rank, held: Option<Turn>) -> Option<Turn> {
        let receiver = {
            let mut state = self.state.lock();
            if state.running < self.at_once {
                state.running += 1;
                return Some(Turn(Some(Arc::clone(self))));
            }
            if held.is_none() && state.waiting.len() >= self.most_waiting {
                return None;
            }
            let (sender, receiver) = oneshot::channel();
            state.waiting.insert(rank, sender);
            receiver
        };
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

impl Drop for Turn {
    fn drop(&mut self) {
        let mut passing = self.0.take();
        while let Some(turns) = passing {
            let mut state = turns.state.lock();
            let Some((_, waiter)) = state.waiting.pop_first() else {
                state.running -= 1;
                return;
            };
            drop(state);
            passing = waiter.send(Self(Some(turns))).err().and_then(|mut refused| refused.0.take());
        }
    }
}

/// Leaves the queue on drop.
struct Place<'a> {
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
    use std::pin::pin;
    use std::task::{Context, Poll, Waker};

    use super::*;

    fn poll<F: Future>(future: std::pin::Pin<&mut F>) -> Poll<F::Output> {
        future.poll(&mut Context::from_waker(Waker::noop()))
    }

    #[test]
    fn turns_pass_by_rank_and_the_queue_is_bounded() {
        let turns = Turns::new(1, 2);
        let Poll::Ready(Some(first)) = poll(pin!(turns.take((0, 0), None))) else { panic!("a free turn") };
        let (mut heavy, mut light) = (pin!(turns.take((2, 1), None)), pin!(turns.take((0, 2), None)));
        assert!(poll(heavy.as_mut()).is_pending() && poll(light.as_mut()).is_pending());
        assert!(matches!(poll(pin!(turns.take((0, 3), None))), Poll::Ready(None)));

        drop(first);
        assert!(poll(heavy.as_mut()).is_pending());
        assert!(matches!(poll(light), Poll::Ready(Some(_))));
        assert!(matches!(poll(heavy), Poll::Ready(Some(_))));
        assert_eq!(turns.load(), (0, 0));
    }

    #[test]
    fn a_waiter_that_leaves_leaks_nothing() {
        let turns = Turns::new(1, 2);
        let first = poll(pin!(turns.take((0, 0), None)));
        let mut second = Box::pin(turns.take((0, 1), None));
        assert!(poll(second.as_mut()).is_pending());
        drop(first);
        drop(second);
        assert_eq!(turns.load(), (0, 0));
    }
}
