//! How likely each placement is, by belief propagation.
//!
//! Forget for a moment that a node can be used only once. Then the walks that spell the word, and
//! never step straight back, can be counted exactly by one pass along the word in each direction.
//! The forgotten rule comes back as a price: a node that many positions claim gets dearer for each
//! of them. Counting and pricing in turn settles on an estimate of how many true paths go each way.
//!
//! Estimates only ever guide a search. Nothing is ruled out by them.

use super::domains::Domains;
use super::graph::Graph;
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::memory::List;
use crate::solvers::ragged::{Ragged, narrow};

/// Keeps weights above zero, and clear of the subnormal numbers that are slow to compute with.
const FLOOR: f32 = 1e-15;

/// The weight of leaving unused a node that every path needs. It would be 0, but is divided by.
const NEEDED: f32 = 1e-3;

/// A node at a position.
#[derive(Clone, Copy, Default)]
pub(super) struct Slot {
    pub node: u32,
    /// Where the slot's counts start, one for each link of the node.
    first_count: u32,
    /// The odds that the position would take the node, if no other wanted it.
    pub claim: f32,
}

pub(super) struct Beliefs<'a> {
    graph: &'a Graph,
    /// For each position.
    pub slots: Ragged<Slot>,
    /// For each link of each slot, the weight of the ways on through it: to the word's start, and to its end.
    counts: [List<f32>; 2],
    /// For each node, the weight of staying unused.
    pub idle: List<f32>,
    /// For each link, the number of its mirror image.
    mirrors: List<u32>,
}

impl<'a> Beliefs<'a> {
    pub(super) fn bytes_for(graph: &Graph, domains: &Domains<'_>) -> usize {
        let slots =
            |node: usize| domains.row(node).iter().map(|bits| bits.count_ones() as usize).sum::<usize>();
        (0..graph.len()).map(|node| slots(node) * (size_of::<Slot>() + 8 * graph.links(node).len())).sum()
    }

    pub(super) fn new(graph: &'a Graph, domains: &Domains<'_>, budget: &Budget) -> Result<Self, Stop> {
        let mut slots =
            domains.by_position(graph, |node| Slot { node: narrow(node), ..Slot::default() }, budget)?;
        let mut total = 0;
        for slot in slots.values_mut() {
            slot.first_count = narrow(total);
            total += graph.links(slot.node as usize).len();
        }
        let mirror = |node: usize, other: usize| {
            let back =
                graph.link_numbers(other).zip(graph.links(other)).find(|(_, link)| link.node() == node);
            back.map_or(0, |(number, _)| narrow(number))
        };
        let mirrors = (0..graph.len())
            .flat_map(|node| graph.links(node).iter().map(move |link| mirror(node, link.node())));
        let needed = domains.needed_nodes();
        Ok(Self {
            graph,
            slots,
            counts: [budget.filled(1.0, total)?, budget.filled(1.0, total)?],
            idle: (0..graph.len()).map(|node| if needed[node] { NEEDED } else { 1.0 }).collect(),
            mirrors: mirrors.collect(),
        })
    }

    /// For each link of a slot, the weight of the ways on through it.
    #[inline]
    pub(super) fn ways_on(&self, slot: Slot, forwards: bool) -> &[f32] {
        &self.counts[usize::from(forwards)][slot.first_count as usize..]
            [..self.graph.links(slot.node as usize).len()]
    }

    /// For each node, all claims on it and its weight of staying unused. They are summed in double
    /// precision because single claims are taken out again.
    pub(super) fn demand(&self) -> List<f64> {
        let mut demand: List<f64> = self.idle.iter().map(|&idle| f64::from(idle)).collect();
        self.slots.values().iter().for_each(|slot| demand[slot.node as usize] += f64::from(slot.claim));
        demand
    }

    /// Starts again from no opinion.
    pub(super) fn forget(&mut self) {
        for counts in &mut self.counts {
            counts.fill(1.0);
        }
        for slot in self.slots.values_mut() {
            slot.claim = 0.0;
        }
    }

    /// One pass along the word. It brings the claims up to date, and the counts of the ways back.
    pub(super) fn sweep(&mut self, forwards: bool, budget: &Budget) -> Result<(), Stop> {
        let mut demand = self.demand();
        let Self { graph, slots, counts: [to_start, to_end], mirrors, .. } = self;
        let (behind, ahead) = if forwards { (to_start, &*to_end) } else { (to_end, &*to_start) };
        let mut arriving = budget.filled(0.0_f32, graph.link_count())?;
        let mut weights = List::new();
        let length = narrow(graph.word.len());
        for step in 0..length {
            let span = slots.span(if forwards { step } else { length - 1 - step });
            let here = &mut slots.values_mut()[span];
            let mut all_walks = 0.0_f64;
            let mut all_so_far = FLOOR;
            for slot in &*here {
                let node = slot.node as usize;
                let first = slot.first_count as usize;
                let arrived = &arriving[graph.link_numbers(node)];
                behind[first..][..arrived.len()].copy_from_slice(arrived);
                let onward = &ahead[first..][..arrived.len()];
                let so_far: f32 = if step == 0 { 1.0 } else { arrived.iter().sum() };
                let to_go: f32 = if step + 1 == length { 1.0 } else { onward.iter().sum() };
                let through = if step == 0 || step + 1 == length {
                    so_far * to_go
                } else {
                    arrived.iter().zip(onward).map(|(came, back_again)| came * (to_go - back_again)).sum()
                };
                let through = through + FLOOR * FLOOR;
                let availability = single(demand[node] - f64::from(slot.claim)).max(1e-6).recip();
                weights.push((so_far, through, availability));
                all_walks += f64::from(through * availability);
                all_so_far += so_far * availability;
            }

            arriving.fill(0.0);
            for (slot, (so_far, through, availability)) in here.iter_mut().zip(weights.drain(..)) {
                let node = slot.node as usize;
                let elsewhere = (all_walks - f64::from(through * availability)).max(1e-6 * all_walks);
                let fresh = single(f64::from(through) / elsewhere).clamp(FLOOR, 1e9);
                // Moving half way keeps the claims from swinging.
                let claim = if slot.claim == 0.0 { fresh } else { slot.claim.midpoint(fresh) };
                demand[node] += f64::from(claim) - f64::from(std::mem::replace(&mut slot.claim, claim));

                let links = graph.links(node);
                let scale = availability / all_so_far;
                let arrived = &behind[slot.first_count as usize..];
                for ((link, &mirror), came) in
                    links.iter().zip(&mirrors[graph.link_numbers(node)]).zip(arrived)
                {
                    arriving[mirror as usize] =
                        if link.runs(forwards) { (so_far - came) * scale + FLOOR } else { 0.0 };
                }
            }
            budget.spend(12 * here.len() + graph.link_count() / 16)?;
        }
        Ok(())
    }
}

#[expect(clippy::cast_possible_truncation, reason = "an estimate needs no more")]
pub(super) fn single(value: f64) -> f32 {
    value as f32
}
