//! Beliefs as integer scores, for one run of the beam along the word.

use super::beliefs::{Beliefs, Slot, single};
use crate::solvers::memory::List;
use crate::solvers::ragged::narrow;

/// Trust in the beliefs is counted in sixteenths.
pub(super) const FULL_TRUST: i32 = 16;
pub(super) const LEAST_TRUST: i32 = 3;

/// A score is a logarithm to base 2, in units of 1/1024.
pub(super) const ONE_BIT: i32 = 1 << 10;

/// A float's bits are its logarithm to within a tenth, and are the same on every machine.
#[inline]
pub(super) fn log(value: f32) -> i32 {
    (value.to_bits() >> 13).cast_signed() - 127 * ONE_BIT
}

pub(super) struct Guide<'a> {
    beliefs: &'a Beliefs<'a>,
    forwards: bool,
    /// How far to believe, in sixteenths.
    trust: i32,
    /// For each node, the claims of the positions that are still to come.
    demand: List<f64>,
    /// For each node, its slot at the current position, if it has one.
    slots: List<Slot>,
    /// For each run of four nodes, the score of having used each subset of them.
    prices: List<[i32; 16]>,
}

impl<'a> Guide<'a> {
    pub(super) fn new(beliefs: &'a Beliefs<'a>, forwards: bool, trust: i32) -> Self {
        let demand = beliefs.demand();
        let slots = List::parallel_to(&demand, Slot::default());
        let prices = demand.chunks(4).map(|_| [0; 16]).collect();
        Self { beliefs, forwards, trust, demand, slots, prices }
    }

    pub(super) fn move_to(&mut self, position: usize) {
        for slot in &self.beliefs.slots[narrow(position)] {
            self.slots[slot.node as usize] = *slot;
            self.demand[slot.node as usize] -= f64::from(slot.claim);
        }
    }

    /// Using a node that later positions claim costs; using one that none will take later earns.
    pub(super) fn update_prices(&mut self) {
        for (node, (&demand, &idle)) in self.demand.iter().zip(&self.beliefs.idle).enumerate() {
            let price = -log(single(demand).max(idle)) * self.trust / FULL_TRUST;
            let bit = 1 << (node % 4);
            let subsets = &mut self.prices[node / 4];
            (0..bit).for_each(|others| subsets[bit | others] = subsets[others] + price);
        }
    }

    #[inline]
    pub(super) fn price(&self, node: usize) -> i32 {
        self.prices[node / 4][1 << (node % 4)]
    }

    pub(super) fn price_of_all(&self, nodes: &[u64]) -> i32 {
        let nibbles =
            nodes.iter().flat_map(|block| block.to_le_bytes()).flat_map(|byte| [byte & 15, byte >> 4]);
        nibbles
            .zip(&self.prices)
            .map(|(nibble, subsets)| subsets[usize::from(nibble)])
            .fold(0, i32::wrapping_add)
    }

    /// The score of the ways on from `node`, through those of its links that have a bit in `open`.
    #[inline]
    pub(super) fn outlook(&self, node: usize, open: u16) -> i32 {
        let ways = self.beliefs.ways_on(self.slots[node], self.forwards).iter().enumerate();
        log(ways.map(|(link, ways)| ways * f32::from(open >> link & 1)).sum()) * self.trust / FULL_TRUST
    }
}
