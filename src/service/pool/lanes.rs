//! The three lanes: who has a seat in each, and who waits for one.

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

/// What came of asking for a seat.
pub(super) enum Entry<T> {
    Seated(T),
    Queued,
    /// The queue is full, and this lost its place: the newcomer, or a heavier waiter.
    TurnedAway(T),
}

pub(super) struct Lanes<T> {
    seats: usize,
    most_waiting: usize,
    seated: [usize; 3],
    /// By order of arrival at the pool.
    queues: [BTreeMap<u64, T>; 3],
}

impl<T> Lanes<T> {
    pub(super) fn new(seats: usize, most_waiting: usize) -> Self {
        Self { seats, most_waiting, seated: [0; 3], queues: Default::default() }
    }

    /// Takes a seat, if one is free. Nobody waits for a lane that has one.
    pub(super) fn take_seat(&mut self, lane: Lane) -> bool {
        let is_free = self.seated[lane as usize] < self.seats;
        self.seated[lane as usize] += usize::from(is_free);
        is_free
    }

    pub(super) fn enter(&mut self, lane: Lane, arrival: u64, task: T) -> Entry<T> {
        if self.take_seat(lane) {
            return Entry::Seated(task);
        }
        self.queues[lane as usize].insert(arrival, task);
        if self.waiting() <= self.most_waiting {
            return Entry::Queued;
        }
        let latest_of_the_heaviest = self.queues.iter_mut().rev().find_map(BTreeMap::pop_last);
        latest_of_the_heaviest.map_or(Entry::Queued, |(_, task)| Entry::TurnedAway(task))
    }

    /// Gives up a seat, and returns the waiter that now has it.
    pub(super) fn leave_seat(&mut self, lane: Lane) -> Option<T> {
        let next = self.queues[lane as usize].pop_first();
        self.seated[lane as usize] -= usize::from(next.is_none());
        next.map(|(_, task)| task)
    }

    pub(super) fn leave_queue(&mut self, arrival: u64) -> Option<T> {
        self.queues.iter_mut().find_map(|queue| queue.remove(&arrival))
    }

    pub(super) fn running(&self) -> usize {
        self.seated.iter().sum()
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
            assert!(lanes.take_seat(lane) && !lanes.take_seat(lane));
        }
        let arrivals =
            [Lane::Long, Lane::Long, Lane::Medium, Lane::Quick, Lane::Long, Lane::Quick, Lane::Quick];
        let turned_away =
            (0..).zip(arrivals).filter_map(|(arrival, lane)| match lanes.enter(lane, arrival, arrival) {
                Entry::TurnedAway(loser) => Some(loser),
                Entry::Seated(_) | Entry::Queued => None,
            });
        assert_eq!(turned_away.collect::<Vec<_>>(), [1, 4, 0, 2]);
        assert_eq!(lanes.leave_queue(5), Some(5));
        assert_eq!([(); 3].map(|()| lanes.leave_seat(Lane::Quick)), [Some(3), Some(6), None]);
        assert_eq!((lanes.running(), lanes.waiting()), (2, 0));
    }
}
