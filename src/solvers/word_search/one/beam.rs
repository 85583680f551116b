//! Beam search: grow many walks a letter at a time, and keep the most promising.
//!
//! Backtracking spends all its time under one early mistake; a beam drops the mistake as soon as
//! it starts to look worse than the rest. A walk is judged by the [`Guide`], and by the shape of
//! what it leaves free: open ground is worth more than corridors, and dead ends are waste.
//!
//! This only ever finds. A beam that dies out proves nothing.

use super::beliefs::Beliefs;
use super::domains::Domains;
use super::graph::Graph;
use super::guide::{FULL_TRUST, Guide, LEAST_TRUST, ONE_BIT};
use super::selection::{Selection, Walk};
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::memory::{List, list};
use crate::solvers::ragged::{Ragged, narrow};
use crate::solvers::random::Random;

/// Prices move slowly, and summing them for a walk is the dearest part of a step.
const STEPS_PER_REPRICING: usize = 4;

/// What one run may hold.
const MOST_BYTES: usize = 48 << 20;

pub(super) struct Beam<'a> {
    graph: &'a Graph,
    domains: &'a Domains<'a>,
    guide: Option<Guide<'a>>,
    forwards: bool,
    /// The nodes that a path may leave unused.
    slack: u32,
    can_end: List<bool>,
    keys: List<u64>,
}

impl<'a> Beam<'a> {
    pub(super) fn widest(graph: &Graph) -> usize {
        MOST_BYTES / Self::bytes_per_walk(graph)
    }

    fn bytes_per_walk(graph: &Graph) -> usize {
        8 * graph.word.len() + graph.len() / 4 + 16 * size_of::<Walk>()
    }

    pub(super) fn new(
        graph: &'a Graph,
        domains: &'a Domains<'a>,
        beliefs: Option<&'a Beliefs<'a>>,
        forwards: bool,
        random: &mut Random,
    ) -> Self {
        let length = graph.word.len();
        let alive = (0..graph.len()).filter(|&node| domains.is_alive(node)).count();
        // With room to spare, the counted walks circle in the best spots, and the beliefs mislead.
        // So trust is the cube of the share of the nodes that the word covers.
        let cover = i32::try_from(length * FULL_TRUST as usize / alive).unwrap_or(FULL_TRUST);
        let trust = (cover.pow(3) / FULL_TRUST.pow(2)).max(LEAST_TRUST);
        let end = if forwards { length - 1 } else { 0 };
        Self {
            graph,
            domains,
            guide: beliefs.map(|beliefs| Guide::new(beliefs, forwards, trust)),
            forwards,
            slack: narrow(alive - length),
            can_end: (0..graph.len()).map(|node| domains.holds(node, end)).collect(),
            keys: (0..graph.len()).map(|_| random.bits()).collect(),
        }
    }

    /// A path, if one of `width` walks gets to the end of the word.
    pub(super) fn search(mut self, width: usize, budget: &Budget) -> Result<Option<List<u32>>, Stop> {
        let length = self.graph.word.len();
        let blocks = self.graph.len().div_ceil(64);
        let (empty_walk, mut sets) = self.empty_walk(budget)?;
        let mut walks = list![empty_walk];
        let mut longer = List::new();
        let mut longer_sets = List::new();
        let mut history = Ragged::with_capacity(length, length * width, budget)?;
        let mut selection = Selection::new(width, self.graph.len(), budget)?;
        for step in 0..length {
            let position = if self.forwards { step } else { length - 1 - step };
            if let Some(guide) = &mut self.guide {
                guide.move_to(position);
                if step % STEPS_PER_REPRICING == 0 {
                    guide.update_prices();
                    for (walk, used) in walks.iter_mut().zip(sets.chunks_exact(blocks)) {
                        walk.price = guide.price_of_all(used);
                        budget.spend(4 * blocks)?;
                    }
                }
                budget.spend(self.graph.len())?;
            }
            for (index, (walk, used)) in walks.iter().zip(sets.chunks_exact(blocks)).enumerate() {
                self.extend(Walk { parent: narrow(index), ..*walk }, used, step, position, &mut longer);
                budget.spend(48)?;
            }

            selection.choose(&longer, &mut walks, budget)?;
            longer.clear();
            if walks.is_empty() {
                return Ok(None);
            }
            longer_sets.clear();
            for walk in &walks {
                let start = longer_sets.len();
                longer_sets.extend_from_slice(&sets[walk.parent as usize * blocks..][..blocks]);
                longer_sets[start + walk.head as usize / 64] |= 1 << (walk.head % 64);
            }
            std::mem::swap(&mut sets, &mut longer_sets);
            history.push_each(walks.iter().map(|walk| (walk.head, walk.parent)));
        }
        Ok(Some(self.retrace(&history)))
    }

    /// Before the first step. Nodes that can hold no position count as used.
    fn empty_walk(&self, budget: &Budget) -> Result<(Walk, List<u64>), Stop> {
        let mut walk = Walk::default();
        let mut used = budget.filled(0, self.graph.len().div_ceil(64))?;
        for node in (0..self.graph.len()).filter(|&node| !self.domains.is_alive(node)) {
            used[node / 64] |= 1 << (node % 64);
        }
        for node in (0..self.graph.len()).filter(|&node| is_free(&used, node)) {
            walk.dead_ends[usize::from(self.can_end[node])] += u32::from(self.open_links(&used, node).1 <= 1);
        }
        Ok((walk, used))
    }

    /// A bit for each link of `node` that leads to a free node, and their number.
    #[inline]
    fn open_links(&self, used: &[u64], node: usize) -> (u16, usize) {
        self.graph.links(node).iter().rev().fold((0, 0), |(open, count), link| {
            let is_open = is_free(used, link.node());
            (open << 1 | u16::from(is_open), count + usize::from(is_open))
        })
    }

    /// Adds to `longer` each way for `walk` to take `position` next.
    #[inline]
    fn extend(&self, mut walk: Walk, used: &[u64], step: usize, position: usize, longer: &mut List<Walk>) {
        let is_last = step + 1 == self.graph.word.len();
        if step == 0 {
            let starts = (0..self.graph.len()).filter(|&node| self.domains.holds(node, position));
            return longer.extend(
                starts.filter_map(|node| self.step_onto(walk, node, self.open_links(used, node), is_last)),
            );
        }
        let mut options = [(0_u32, 0_u16, 0_u8); 16];
        let mut count = 0;
        for link in self.graph.links(walk.head as usize).iter().filter(|link| is_free(used, link.node())) {
            // The head moves on, so each of its free neighbours loses a way in.
            let (node, (open, degree)) = (link.node(), self.open_links(used, link.node()));
            walk.shape += worth(degree) - worth(degree + 1);
            walk.dead_ends[usize::from(self.can_end[node])] += u32::from(degree == 1);
            options[count] = (narrow(node), open, u8::try_from(degree).unwrap_or(u8::MAX));
            count += usize::from(link.runs(self.forwards) & self.domains.holds(node, position));
        }
        for &(node, open, degree) in &options[..count] {
            longer.extend(self.step_onto(walk, node as usize, (open, degree.into()), is_last));
        }
    }

    #[inline]
    fn step_onto(
        &self,
        mut walk: Walk,
        node: usize,
        (open, degree): (u16, usize),
        is_last: bool,
    ) -> Option<Walk> {
        (walk.head, walk.hash) = (narrow(node), walk.hash ^ self.keys[node]);
        walk.shape -= worth(degree);
        walk.dead_ends[usize::from(self.can_end[node])] -= u32::from(degree <= 1);
        let wasted = walk.dead_ends[0] + walk.dead_ends[1].saturating_sub(1);
        if !is_last && (degree == 0 || wasted > self.slack) {
            return None;
        }
        // A little chance, so that each run differs and equal walks aren't all kept or all dropped.
        walk.score = walk.shape + i32::from(walk.hash.to_le_bytes()[0]);
        if let Some(guide) = &self.guide {
            walk.price = walk.price.wrapping_add(guide.price(node));
            walk.score = walk.score.wrapping_add(walk.price).wrapping_add(guide.outlook(node, open));
        }
        Some(walk)
    }

    fn retrace(&self, history: &Ragged<(u32, u32)>) -> List<u32> {
        let mut place = 0;
        let heads = (0..narrow(history.len())).rev().map(|step| {
            let head;
            (head, place) = history[step][place as usize];
            head
        });
        let mut path: List<u32> = heads.collect();
        if self.forwards {
            path.reverse();
        }
        path
    }
}

/// The worth of a free node with `degree` free neighbours: roughly the logarithm of the ways that
/// a path has through it, scaled up by half, which found the most planted words.
#[inline]
fn worth(degree: usize) -> i32 {
    const EIGHTHS: [i32; 9] = [-18, -18, 0, 2, 9, 12, 15, 18, 21];
    EIGHTHS[degree.min(8)] * (ONE_BIT / 8)
}

#[inline]
fn is_free(used: &[u64], node: usize) -> bool {
    used[node / 64] >> (node % 64) & 1 == 0
}
