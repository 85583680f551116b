//! The three lanes: who has a slot in each, and who waits for one.

use std::collections::BTreeMap;
use std::time::Duration;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Lane {
    Quick,
    Medium,
    Long,
}

impl Lane {
    /// How much CPU time a job may use before it must leave this lane, and the lane that it goes to.
    pub(super) fn limit(self) -> Option<(Duration, Self)> {
        match self {
            Self::Quick => Some((Duration::from_micros(200), Self::Medium)),
            Self::Medium => Some((Duration::from_millis(250), Self::Long)),
            Self::Long => None,
        }
    }
}

/// What came of asking for a slot.
pub(super) enum Entry<T> {
    Started(T),
    Queued,
    /// The queue is full, and this lost its place: the newcomer, or a heavier waiter.
    TurnedAway(T),
}

pub(super) struct Lanes<T> {
    slots: usize,
    most_waiting: usize,
    running: [usize; 3],
    /// By order of arrival at the pool.
    queues: [BTreeMap<u64, T>; 3],
}

impl<T> Lanes<T> {
    pub(super) fn new(slots: usize, most_waiting: usize) -> Self {
        Self { slots, most_waiting, running: [0; 3], queues: Default::default() }
    }

    /// Takes a slot, if one is free. Nobody waits for a lane that has one.
    pub(super) fn take_slot(&mut self, lane: Lane) -> bool {
        let is_free = self.running[lane as usize] < self.slots;
        self.running[lane as usize] += usize::from(is_free);
        is_free
    }

    pub(super) fn enter(&mut self, lane: Lane, arrival: u64, task: T) -> Entry<T> {
        if self.take_slot(lane) {
            return Entry::Started(task);
        }
        self.queues[lane as usize].insert(arrival, task);
        if self.waiting() <= self.most_waiting {
            return Entry::Queued;
        }
        let latest_of_the_heaviest = self.queues.iter_mut().rev().find_map(BTreeMap::pop_last);
        latest_of_the_heaviest.map_or(Entry::Queued, |(_, task)| Entry::TurnedAway(task))
    }

    /// Gives up a slot, and returns the waiter that now has it.
    pub(super) fn leave_slot(&mut self, lane: Lane) -> Option<T> {
        let next = self.queues[lane as usize].pop_first();
        self.running[lane as usize] -= usize::from(next.is_none());
        next.map(|(_, task)| task)
    }

    pub(super) fn leave_queue(&mut self, arrival: u64) -> Option<T> {
        self.queues.iter_mut().find_map(|queue| queue.remove(&arrival))
    }

    pub(super) fn running(&self) -> usize {
        self.running.iter().sum()
    }

    pub(super) fn waiting(&self) -> usize {
        self.queues.iter().map(BTreeMap::len).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_queue_turns_away_the_latest_of_the_heaviest() {
        let mut lanes = Lanes::new(1, 3);
        for lane in [Lane::Quick, Lane::Medium, Lane::Long] {
            assert!(lanes.take_slot(lane) && !lanes.take_slot(lane));
        }
        let arrivals =
            [Lane::Long, Lane::Long, Lane::Medium, Lane::Quick, Lane::Long, Lane::Quick, Lane::Quick];
        let turned_away =
            (0..).zip(arrivals).filter_map(|(arrival, lane)| match lanes.enter(lane, arrival, arrival) {
                Entry::TurnedAway(loser) => Some(loser),
                Entry::Started(_) | Entry::Queued => None,
            });
        assert_eq!(turned_away.collect::<Vec<_>>(), [1, 4, 0, 2]);
        assert_eq!(lanes.leave_queue(5), Some(5));
        assert_eq!([(); 3].map(|()| lanes.leave_slot(Lane::Quick)), [Some(3), Some(6), None]);
        assert_eq!((lanes.running(), lanes.waiting()), (2, 0));
    }
}
