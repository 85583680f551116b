//! Whether every position can have a node of its own (Hall's condition), by augmenting paths.

use super::domains::{Domains, positions};
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::memory::{List, list};

/// Kept from one call to the next, so that each only repairs what has changed.
pub(super) struct Matching {
    node_at: List<Option<usize>>,
    position_of: List<Option<usize>>,
    /// For each position, the node from which the search reached it.
    reached_from: List<usize>,
}

impl Matching {
    pub(super) fn new(nodes: usize, length: usize, budget: &Budget) -> Result<Self, Stop> {
        Ok(Self {
            node_at: budget.filled(None, length)?,
            position_of: budget.filled(None, nodes)?,
            reached_from: budget.filled(0, length)?,
        })
    }

    /// A position that is left without a node, if any must be.
    pub(super) fn unmatched(&mut self, domains: &Domains, budget: &Budget) -> Result<Option<usize>, Stop> {
        let mut vacant = list![0_u64; domains.width];
        for (position, holder) in self.node_at.iter_mut().enumerate() {
            if let Some(node) = holder.take_if(|&mut node| !domains.holds(node, position)) {
                self.position_of[node] = None;
            }
            vacant[position / 64] |= u64::from(holder.is_none()) << (position % 64);
        }
        let mut seen = list![0_u64; domains.width];
        // A node with no augmenting path never gets one later, so each is tried once.
        for root in 0..self.position_of.len() {
            if vacant.iter().all(|&block| block == 0) {
                break;
            }
            if self.position_of[root].is_none()
                && self.augment(root, domains, &mut vacant, &mut seen, budget)?
            {
                seen.fill(0);
            }
        }
        Ok(positions(vacant).next())
    }

    fn augment(
        &mut self,
        root: usize,
        domains: &Domains,
        vacant: &mut [u64],
        seen: &mut [u64],
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let mut open = list![root];
        while let Some(mut node) = open.pop() {
            budget.spend(8 + 2 * domains.width)?;
            let row = domains.row(node);
            let free = positions(row.iter().zip(&*vacant).map(|(row, vacant)| row & vacant)).next();
            if let Some(mut position) = free {
                vacant[position / 64] &= !(1 << (position % 64));
                loop {
                    self.node_at[position] = Some(node);
                    let Some(given_up) = self.position_of[node].replace(position) else { return Ok(true) };
                    (position, node) = (given_up, self.reached_from[given_up]);
                }
            }
            let fresh =
                row.iter().zip(&mut *seen).map(|(row, seen)| row & !std::mem::replace(seen, *seen | row));
            for position in positions(fresh) {
                self.reached_from[position] = node;
                open.extend(self.node_at[position]);
            }
        }
        Ok(false)
    }
}
