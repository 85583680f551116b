//! For each node, the set of positions in the word that it might still hold. A node with one of its
//! positions is a placement.

use fixedbitset::FixedBitSet;

use super::cases::Case;
use super::graph::Graph;
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::memory::List;
use crate::solvers::ragged::{Ragged, narrow};

/// One row of bits a node.
pub(super) struct Domains<'a> {
    case: &'a Case,
    bits: List<u64>,
    /// The machine words in a row.
    pub width: usize,
}

impl<'a> Domains<'a> {
    pub(super) fn bytes_for(graph: &Graph) -> usize {
        graph.len().saturating_mul(8 * graph.word.len().div_ceil(64))
    }

    pub(super) fn new(graph: &Graph, case: &'a Case, budget: &Budget) -> Result<Self, Stop> {
        let length = graph.word.len();
        let width = length.div_ceil(64);
        let mut domains = Self { case, bits: budget.filled(0, graph.len() * width)?, width };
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

    pub(super) fn placements(&self) -> usize {
        self.bits.iter().map(|block| block.count_ones() as usize).sum()
    }

    /// For each position, something for each node that might hold it, in order of the nodes.
    pub(super) fn by_position<T: Copy + Default>(
        &self,
        graph: &Graph,
        of_node: impl Fn(usize) -> T,
        budget: &Budget,
    ) -> Result<Ragged<T>, Stop> {
        Ragged::grouped(graph.word.len(), budget, |emit| {
            (0..graph.len()).try_for_each(|node| {
                let held = positions(self.row(node).iter().copied());
                budget.spend(1 + 4 * held.map(|position| emit(narrow(position), of_node(node))).count())
            })
        })
    }

    /// The nodes of each class that has just as many left as positions. A path uses them all.
    pub(super) fn needed_nodes(&self) -> FixedBitSet {
        let Case { node_classes, demand, .. } = self.case;
        let mut supply = List::parallel_to(demand, 0);
        let mut needed = FixedBitSet::with_capacity(node_classes.len());
        let class = |node: usize| node_classes[node] as usize;
        let alive = || (0..node_classes.len()).filter(|&node| self.is_alive(node));
        alive().for_each(|node| supply[class(node)] += 1);
        needed.extend(alive().filter(|&node| supply[class(node)] == demand[class(node)]));
        needed
    }

    /// Keeps only the positions of `node` that are in `kept`. Returns whether any went.
    #[inline]
    pub(super) fn narrow(&mut self, node: usize, kept: impl Fn(usize) -> u64) -> bool {
        let mut has_changed = false;
        for (block, bits) in self.bits[node * self.width..][..self.width].iter_mut().enumerate() {
            has_changed |= *bits & !kept(block) != 0;
            *bits &= kept(block);
        }
        has_changed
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
