//! For each node, the set of positions in the word that it might still hold.

use super::cases::Case;
use super::graph::Graph;
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::memory::List;
use crate::solvers::ragged::narrow;

/// One row of bits a node, with a trail by which changes are taken back.
pub(super) struct Domains {
    bits: List<u64>,
    /// The machine words in a row.
    pub width: usize,
    trail: List<(u32, u64)>,
}

impl Domains {
    pub(super) fn bytes_for(graph: &Graph) -> usize {
        graph.len().saturating_mul(8 * graph.word.len().div_ceil(64))
    }

    pub(super) fn new(graph: &Graph, case: &Case, budget: &Budget) -> Result<Self, Stop> {
        let length = graph.word.len();
        let width = graph.word.len().div_ceil(64);
        let mut domains = Self { bits: budget.filled(0, graph.len() * width)?, width, trail: List::new() };
        let mut of_class = budget.filled(0_u64, case.demand.len() * width)?;
        for (position, &class) in case.word_classes.iter().enumerate() {
            of_class[class as usize * width + position / 64] |= 1 << (position % 64);
        }
        for node in case.usable.ones() {
            let row = &mut domains.bits[node * width..][..width];
            row.copy_from_slice(&of_class[case.node_classes[node] as usize * width..][..width]);
            for end in [0, length - 1].into_iter().filter(|&end| !graph.fits(node, end)) {
                row[end / 64] &= !(1 << (end % 64));
            }
            budget.spend(width)?;
        }
        Ok(domains)
    }

    #[inline]
    pub(super) fn row(&self, node: usize) -> &[u64] {
        &self.bits[node * self.width..][..self.width]
    }

    #[inline]
    pub(super) fn holds(&self, node: usize, position: usize) -> bool {
        self.bits[node * self.width + position / 64] >> (position % 64) & 1 == 1
    }

    pub(super) fn is_alive(&self, node: usize) -> bool {
        self.row(node).iter().any(|&block| block != 0)
    }

    /// Keeps only the positions of `node` that are in `kept`. Returns whether any went.
    #[inline]
    pub(super) fn narrow(&mut self, node: usize, kept: impl Fn(usize) -> u64, is_undoable: bool) -> bool {
        let mut has_changed = false;
        for (block, bits) in self.bits[node * self.width..][..self.width].iter_mut().enumerate() {
            if *bits & !kept(block) != 0 {
                self.trail.extend(is_undoable.then_some((narrow(node * self.width + block), *bits)));
                *bits &= kept(block);
                has_changed = true;
            }
        }
        has_changed
    }

    /// A state to come back to.
    pub(super) fn mark(&self) -> usize {
        self.trail.len()
    }

    pub(super) fn undo_to(&mut self, mark: usize) {
        self.trail.drain(mark..).rev().for_each(|(index, bits)| self.bits[index as usize] = bits);
    }
}

/// The positions in a row of bits.
pub(super) fn positions(row: impl IntoIterator<Item = u64>) -> impl Iterator<Item = usize> {
    row.into_iter().enumerate().flat_map(|(block, bits)| {
        let remaining = std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
        remaining.take_while(|&bits| bits != 0).map(move |bits| 64 * block + bits.trailing_zeros() as usize)
    })
}

/// One block of a row that has only the positions from `first` to `last`.
#[inline]
pub(super) fn between(first: usize, last: usize, block: usize) -> u64 {
    let below =
        |position: usize| 1_u64.unbounded_shl(narrow(position.saturating_sub(64 * block))).wrapping_sub(1);
    below(last + 1) & !below(first)
}
