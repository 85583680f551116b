//! Bytes shared between requests.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// A lease this small is never counted, nor refused. The limit on connections bounds their sum.
const UNCOUNTED: usize = 16 << 10;

/// A lease this small may use the reserve, so that large requests can't crowd out usual ones.
const SMALL: usize = 1 << 20;

/// A number of bytes to lease out, with an eighth more in reserve for small leases.
#[derive(Debug)]
pub(crate) struct Quota {
    capacity: usize,
    used: AtomicUsize,
}

impl Quota {
    pub(crate) fn new(capacity: usize) -> Arc<Self> {
        Arc::new(Self { capacity, used: AtomicUsize::new(0) })
    }

    pub(crate) fn capacity(&self) -> usize {
        self.capacity
    }

    pub(crate) fn used(&self) -> usize {
        self.used.load(Relaxed)
    }

    /// A lease of no bytes yet.
    pub(crate) fn lease(self: &Arc<Self>) -> Lease {
        Lease { quota: Arc::clone(self), counted: 0 }
    }
}

/// Bytes that go back to their quota on drop.
#[derive(Debug)]
pub(crate) struct Lease {
    quota: Arc<Quota>,
    counted: usize,
}

impl Lease {
    pub(crate) fn bytes(&self) -> usize {
        self.counted
    }

    /// Makes the lease at least `total` bytes, if there is room.
    #[must_use]
    pub(crate) fn grow_to(&mut self, total: usize) -> bool {
        if total <= self.counted.max(UNCOUNTED) {
            return true;
        }
        let Quota { capacity, used } = &*self.quota;
        let (more, ceiling) =
            (total - self.counted, if total <= SMALL { capacity + capacity / 8 } else { *capacity });
        let is_granted = used
            .fetch_update(Relaxed, Relaxed, |used| used.checked_add(more).filter(|&sum| sum <= ceiling))
            .is_ok();
        if is_granted {
            self.counted = total;
        }
        is_granted
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        if self.counted > 0 {
            self.quota.used.fetch_sub(self.counted, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_quota_still_serves_small_leases_and_recovers_on_drop() {
        let quota = Quota::new(8 * SMALL);
        let (mut large, mut second, mut small) = (quota.lease(), quota.lease(), quota.lease());
        assert!(large.grow_to(8 * SMALL));
        assert!(!second.grow_to(SMALL + 1));
        assert!(small.grow_to(SMALL));
        assert!(!second.grow_to(UNCOUNTED + 1));
        assert!(second.grow_to(UNCOUNTED));
        drop((large, small));
        assert_eq!(quota.used(), 0);
    }
}
