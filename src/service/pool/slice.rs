//! How long a job may stay in a lane.
//!
//! A job that is dropped has wasted its CPU time. Each lane has a token bucket of such time, and its time
//! slice is a share of what is in the bucket. So in a flood of heavy jobs the slice shrinks until the waste
//! equals the bucket's refill, and jobs lighter than that still finish.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

/// A lane may waste a tenth of the CPU time.
const CPU_TIME_PER_WASTE: u32 = 10;

/// A full bucket holds so many slices. With fewer, a few drops in a row would cut the next job short.
const SLICES_PER_BUCKET: u32 = 8;

pub(super) struct TimeSlice {
    range: RangeInclusive<Duration>,
    cpus: u32,
    bucket: Duration,
    filled_at: Instant,
}

impl TimeSlice {
    pub(super) fn new(range: RangeInclusive<Duration>, cpus: u32, now: Instant) -> Self {
        Self { bucket: *range.end() * SLICES_PER_BUCKET, range, cpus, filled_at: now }
    }

    pub(super) fn length(&mut self, now: Instant) -> Duration {
        let refill = now.saturating_duration_since(self.filled_at) / CPU_TIME_PER_WASTE * self.cpus;
        self.bucket = (self.bucket + refill).min(*self.range.end() * SLICES_PER_BUCKET);
        self.filled_at = self.filled_at.max(now);
        (self.bucket / SLICES_PER_BUCKET).max(*self.range.start())
    }

    pub(super) fn count_waste(&mut self, waste: Duration) {
        self.bucket = self.bucket.saturating_sub(waste);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_wastes_a_tenth_of_the_cpu_time_and_the_slice_recovers_after_it() {
        let millisecond = Duration::from_millis(1);
        let mut now = Instant::now();
        let mut slice = TimeSlice::new(Duration::ZERO..=250 * millisecond, 2, now);
        for _ in 0..100 {
            now += 200 * millisecond;
            let length = slice.length(now);
            slice.count_waste(length);
        }
        assert_eq!(slice.length(now + 200 * millisecond).as_millis(), 40);
        assert_eq!(slice.length(now + 20_000 * millisecond), 250 * millisecond);
    }
}
