//! Lets the readers of long lists poll the request's budget. Derived deserialisers can't be handed
//! anything, so it is lent to them through the thread.

use std::cell::RefCell;

use crate::solvers::budget::Budget;

thread_local! {
    static LENT: RefCell<Budget> = RefCell::new(Budget::without_limits());
}

/// While this lives, [`with_budget`] on this thread stops when the lender does.
pub(super) struct Loan(());

impl Loan {
    pub(super) fn of(budget: &Budget) -> Self {
        LENT.set(budget.with_same_end());
        Self(())
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        LENT.set(Budget::without_limits());
    }
}

#[inline]
pub(super) fn with_budget<T>(read: impl FnOnce(&Budget) -> T) -> T {
    LENT.with_borrow(read)
}
