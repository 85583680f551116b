//! The complete search: guess a node for a position, propagate, and on a conflict rule the guess out.
//!
//! It guesses where the fewest nodes are left, weighted by past conflicts, so that after a restart
//! it goes straight to the part of the word that can't be laid.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::Verdict;
use super::domains::positions;
use super::propagate::{Halt, Propagator};
use crate::solvers::budget::{Allowance, Budget, Stop};
use crate::solvers::memory::{List, list};
use crate::solvers::ragged::narrow;

/// A run whose trail grows past this starts again, which bounds its memory.
const LONGEST_TRAIL: usize = 1 << 19;

struct Guess {
    node: usize,
    position: usize,
    mark: usize,
}

/// A search that is run again and again with growing allowances.
pub(super) struct Splitter<'a> {
    pub propagator: Propagator<'a>,
    conflicts: List<u32>,
}

impl<'a> Splitter<'a> {
    pub(super) fn new(propagator: Propagator<'a>, budget: &Budget) -> Result<Self, Stop> {
        Ok(Self { conflicts: budget.filled(0, propagator.graph.word.len())?, propagator })
    }

    /// Ends with all guesses taken back, but keeps what was ruled out without any.
    pub(super) fn search(
        &mut self,
        random: &mut ChaCha8Rng,
        allowance: Allowance<'_>,
        budget: &Budget,
    ) -> Result<Verdict, Stop> {
        let mut guesses: List<Guess> = List::new();
        loop {
            match self.propagator.run() {
                Err(Halt::Stopped(stop)) => return Err(stop),
                Err(Halt::Conflict(culprit)) => {
                    let Some(Guess { node, position, mark }) = guesses.pop() else {
                        return Ok(Verdict::Impossible);
                    };
                    self.conflicts[culprit] += 1;
                    self.conflicts[position] += 1;
                    self.propagator.undo_to(mark, !guesses.is_empty());
                    self.propagator.forbid(node, position);
                }
                Ok(()) => {
                    if let Some(path) = self.propagator.settled.iter().map(|node| node.map(narrow)).collect()
                    {
                        return Ok(Verdict::Found(path));
                    }
                    if allowance.is_spent() || self.propagator.domains.mark() > LONGEST_TRAIL {
                        // Back to the last fixed point without a guess, which passed every test.
                        self.propagator.undo_to(0, false);
                        return Ok(Verdict::Undecided);
                    }
                    let (node, position) = self.choose(random, budget)?;
                    guesses.push(Guess { node, position, mark: self.propagator.domains.mark() });
                    self.propagator.is_guessing = true;
                    self.propagator.assign(node, position);
                }
            }
        }
    }

    fn choose(&self, random: &mut ChaCha8Rng, budget: &Budget) -> Result<(usize, usize), Stop> {
        let Propagator { graph, domains, settled, .. } = &self.propagator;
        let mut holders = list![0_u64; settled.len()];
        for node in 0..graph.len() {
            let count = positions(domains.row(node).iter().copied())
                .inspect(|&position| holders[position] += 1)
                .count();
            budget.spend(1 + count / 2)?;
        }
        let open = (0..settled.len()).filter(|&position| settled[position].is_none());
        let difficulty =
            |&position: &usize| (holders[position] << 20) / (1 + u64::from(self.conflicts[position]));
        let position = open.min_by_key(difficulty).unwrap_or(0);

        let is_open =
            |node: usize| positions(domains.row(node).iter().copied()).any(|held| settled[held].is_none());
        let exits = |node: usize| graph.links(node).iter().filter(|link| is_open(link.node())).count();
        let candidates = (0..graph.len()).filter(|&node| domains.holds(node, position));
        Ok((candidates.min_by_key(|&node| (exits(node), random.random::<u32>())).unwrap_or(0), position))
    }
}
