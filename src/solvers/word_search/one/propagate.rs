//! Narrowing where each letter can be, by rules that never remove a true placement.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;

use super::blocks::Blocks;
use super::cases::Case;
use super::domains::{Domains, between, positions};
use super::graph::Graph;
use super::matching::Matching;
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::memory::{Charge, List, list};

/// Why propagation didn't reach a fixed point.
pub(super) enum Halt {
    /// No path is left. The position is one that took part in showing it.
    Conflict(usize),
    Stopped(Stop),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

pub(super) struct Propagator<'a> {
    pub graph: &'a Graph,
    pub case: &'a Case,
    pub domains: Domains,
    /// Whether changes go on the trail. Those made before any guess never need taking back.
    pub is_guessing: bool,
    /// For each position that has only one node left, that node.
    pub settled: List<Option<usize>>,
    /// The nodes with a neighbour that has changed.
    /// Each is here at most once, so it never outgrows its charge.
    stale: VecDeque<usize>,
    _stale_charge: Charge,
    is_stale: FixedBitSet,
    matching: Matching,
    blocks: Blocks<'a>,
    scratch: List<u64>,
    budget: &'a Budget,
}

impl<'a> Propagator<'a> {
    pub(super) fn new(
        graph: &'a Graph,
        case: &'a Case,
        colours: Option<&'a FixedBitSet>,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let domains = Domains::new(graph, case, budget)?;
        Ok(Self {
            graph,
            case,
            scratch: list![0; domains.width],
            domains,
            is_guessing: false,
            settled: budget.filled(None, graph.word.len())?,
            stale: case.usable.ones().collect(),
            _stale_charge: Charge::new(2 * size_of::<usize>() * graph.len()),
            is_stale: case.usable.clone(),
            matching: Matching::new(graph.len(), graph.word.len(), budget)?,
            blocks: Blocks::new(graph, colours, budget)?,
            budget,
        })
    }

    /// Takes `position` from `node`.
    pub(super) fn forbid(&mut self, node: usize, position: usize) {
        self.narrow(node, |block| !between(position, position, block));
    }

    /// Takes `position` from all nodes but `node`.
    pub(super) fn assign(&mut self, node: usize, position: usize) {
        for other in (0..self.graph.len()).filter(|&other| other != node) {
            if self.domains.holds(other, position) {
                self.forbid(other, position);
            }
        }
    }

    /// Goes back to a fixed point that was marked.
    pub(super) fn undo_to(&mut self, mark: usize, is_guessing: bool) {
        self.domains.undo_to(mark);
        self.is_guessing = is_guessing;
        self.stale.clear();
        self.is_stale.clear();
    }

    fn narrow(&mut self, node: usize, kept: impl Fn(usize) -> u64) {
        if self.domains.narrow(node, kept, self.is_guessing) {
            let neighbours = self.graph.links(node).iter().map(|link| link.node());
            self.stale.extend(neighbours.filter(|&next| !self.is_stale.put(next)));
        }
    }

    /// Applies the rules until nothing changes, and then the two tests that narrow nothing.
    pub(super) fn run(&mut self) -> Result<(), Halt> {
        loop {
            while let Some(node) = self.stale.pop_front() {
                self.is_stale.remove(node);
                self.require_neighbours(node)?;
            }
            self.settle_positions()?;
            if self.stale.is_empty() {
                self.settle_needed_nodes()?;
            }
            if self.stale.is_empty() {
                break;
            }
        }
        // Sound: a path gives every position a node of its own, which is a matching.
        if let Some(position) = self.matching.unmatched(&self.domains, self.budget)? {
            return Err(Halt::Conflict(position));
        }
        self.fit_open_stretches()
    }

    /// Sound: a node holds a position only if one neighbour holds the one before, and *another*
    /// the one after. All positions are tested at once, by shifting the neighbours' rows.
    fn require_neighbours(&mut self, node: usize) -> Result<(), Stop> {
        let links = self.graph.links(node);
        let last = self.graph.word.len() - 1;
        let width = self.domains.width;
        let mut kept = std::mem::take(&mut self.scratch);
        for (block, (kept, &own)) in kept.iter_mut().zip(self.domains.row(node)).enumerate() {
            *kept = own;
            if own == 0 {
                continue;
            }
            // The ends of the word need nothing beyond them.
            let mut before = Tally::twice(between(0, 0, block));
            let mut after = Tally::twice(between(last, last, block));
            let mut both = 0;
            for link in links {
                let row = self.domains.row(link.node());
                let (below, above) =
                    (if block > 0 { row[block - 1] } else { 0 }, row.get(block + 1).map_or(0, |&bits| bits));
                let precedes = if link.runs(false) { row[block] << 1 | below >> 63 } else { 0 };
                let succeeds = if link.runs(true) { row[block] >> 1 | above << 63 } else { 0 };
                before.add(precedes);
                after.add(succeeds);
                both |= precedes & succeeds;
            }
            *kept = before.once & after.once & (before.twice | after.twice | !both);
        }
        self.narrow(node, |block| kept[block]);
        self.scratch = kept;
        self.budget.spend(4 + width * links.len())
    }

    /// Sound: a node that alone can hold some position holds it, and so holds no other.
    fn settle_positions(&mut self) -> Result<(), Halt> {
        let last = self.graph.word.len() - 1;
        let width = self.domains.width;
        let mut holders = list![Tally::default(); width];
        for node in 0..self.graph.len() {
            holders.iter_mut().zip(self.domains.row(node)).for_each(|(tally, &bits)| tally.add(bits));
            self.budget.spend(2 + width)?;
        }
        let vacant = holders.iter().enumerate().map(|(block, tally)| between(0, last, block) & !tally.once);
        if let Some(position) = positions(vacant).next() {
            return Err(Halt::Conflict(position));
        }
        self.settled.fill(None);
        for node in 0..self.graph.len() {
            let alone = self.domains.row(node).iter().zip(&holders).map(|(bits, tally)| bits & !tally.twice);
            let [only, second] = first_two(positions(alone));
            if let Some(position) = second {
                return Err(Halt::Conflict(position));
            }
            if let Some(position) = only {
                self.settled[position] = Some(node);
                self.narrow(node, |block| between(position, position, block));
            }
            self.budget.spend(2 + width)?;
        }
        Ok(())
    }

    /// The nodes of each class that has just as many left as positions. A path uses them all.
    pub(super) fn needed_nodes(&self) -> FixedBitSet {
        let mut supply = list![0; self.case.demand.len()];
        let mut needed = FixedBitSet::with_capacity(self.graph.len());
        let class = |node: usize| self.case.node_classes[node] as usize;
        let alive = || (0..self.graph.len()).filter(|&node| self.domains.is_alive(node));
        alive().for_each(|node| supply[class(node)] += 1);
        needed.extend(alive().filter(|&node| supply[class(node)] == self.case.demand[class(node)]));
        needed
    }

    /// Sound: a needed node holds some position, so if it has a single one left, it holds that.
    fn settle_needed_nodes(&mut self) -> Result<(), Stop> {
        self.budget.spend(2 * self.graph.len())?;
        for node in self.needed_nodes().into_ones() {
            if let [Some(position), None] = first_two(positions(self.domains.row(node).iter().copied()))
                && self.settled[position].is_none()
            {
                self.assign(node, position);
                self.budget.spend(self.graph.len())?;
            }
            self.budget.spend(2 + self.domains.width)?;
        }
        Ok(())
    }

    fn fit_open_stretches(&mut self) -> Result<(), Halt> {
        let mut first = 0;
        let length = self.graph.word.len();
        while let Some(open) = (first..length).find(|&position| self.settled[position].is_none()) {
            first = (open..length).find(|&position| self.settled[position].is_some()).unwrap_or(length);
            self.fit_stretch(open, first - 1)?;
        }
        Ok(())
    }

    /// Sound: the positions from `first` to `last`, with any settled one on either side, are a path
    /// over the tiles that can hold them. It can't be longer than the longest such path.
    fn fit_stretch(&mut self, first: usize, last: usize) -> Result<(), Halt> {
        let mut allowed = FixedBitSet::with_capacity(self.graph.tile_count());
        for node in 0..self.graph.len() {
            let row = self.domains.row(node);
            if (first / 64..=last / 64).any(|block| row[block] & between(first, last, block) != 0) {
                allowed.insert(self.graph.tile_of(node));
            }
            self.budget.spend(2 + (last - first) / 64)?;
        }
        let beside = [first.wrapping_sub(1), last + 1]
            .into_iter()
            .filter_map(|position| *self.settled.get(position)?);
        let ends: List<usize> = beside.map(|node| self.graph.tile_of(node)).collect();
        let fits = self.blocks.longest_path(&allowed, &ends, self.budget)? >= last + 1 - first + ends.len();
        if fits { Ok(()) } else { Err(Halt::Conflict(first)) }
    }
}

/// For each bit, whether it has been added at least once, and at least twice.
#[derive(Clone, Copy, Default)]
struct Tally {
    once: u64,
    twice: u64,
}

impl Tally {
    fn twice(bits: u64) -> Self {
        Self { once: bits, twice: bits }
    }

    #[inline]
    fn add(&mut self, bits: u64) {
        self.twice |= self.once & bits;
        self.once |= bits;
    }
}

fn first_two(mut positions: impl Iterator<Item = usize>) -> [Option<usize>; 2] {
    [positions.next(), positions.next()]
}
