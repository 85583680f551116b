//! The engine for a word that backtracking couldn't decide.
//!
//! Bounds that take linear time come first, since they scale to any board. Then, where the domains
//! fit in memory, a beam (which finds) and a splitting search (which also refutes) take turns with
//! growing allowances. Every allowance is counted in steps, and chance comes from a fixed seed.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::beam::Beam;
use super::beliefs::Beliefs;
use super::cases::{Case, Survey};
use super::domains::Domains;
use super::graph::Graph;
use super::propagate::{Halt, Propagator};
use super::split::Splitter;
use super::{Verdict, backtrack, bounds};
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::memory::List;

/// The largest domains of one case. Beyond this, a single propagation would take seconds.
const MOST_DOMAIN_BYTES: usize = 32 << 20;

/// The largest beliefs of all cases together. Beyond this, the beam goes by shape alone.
const MOST_BELIEF_BYTES: usize = 64 << 20;

/// Beliefs that are refined for long harden around one guess, which the beam has then already tried.
/// Odd, so that fresh ones serve each direction in turn.
const ROUNDS_PER_BELIEF: u32 = 3;

/// The nodes that spell the word, if any do.
pub(super) fn decide(graph: &Graph, budget: &Budget) -> Result<Option<List<u32>>, Stop> {
    let survey = Survey::of(graph, budget)?;
    let cases = survey.cases(graph, budget)?;
    if cases.is_empty() || !bounds::allow(graph, &survey, budget)? {
        return Ok(None);
    }
    let mut random = ChaCha8Rng::seed_from_u64(0);
    if Domains::bytes_for(graph) > MOST_DOMAIN_BYTES {
        return backtrack_with_restarts(graph, &mut random, budget);
    }

    let mut open = List::new();
    let mut room_for_beliefs = MOST_BELIEF_BYTES;
    for case in &cases {
        open.extend(Attempt::new(graph, case, &survey, &mut room_for_beliefs, budget)?);
    }
    for round in 0.. {
        let mut undecided = List::new();
        for mut attempt in open {
            match attempt.round(round, &mut random, budget)? {
                Verdict::Found(path) => return Ok(Some(path)),
                Verdict::Impossible => {}
                Verdict::Undecided => undecided.push(attempt),
            }
        }
        open = undecided;
        if open.is_empty() {
            break;
        }
    }
    Ok(None)
}

/// The allowance grows without end, so some run is complete.
fn backtrack_with_restarts(
    graph: &Graph,
    random: &mut ChaCha8Rng,
    budget: &Budget,
) -> Result<Option<List<u32>>, Stop> {
    let mut steps = 32 * graph.word.len() as u64;
    loop {
        match backtrack::search(graph, Some(random), budget.allow(steps), budget)? {
            Verdict::Found(path) => return Ok(Some(path)),
            Verdict::Impossible => return Ok(None),
            Verdict::Undecided => steps = steps.saturating_add(steps / 8),
        }
    }
}

/// The engines at work on one case.
struct Attempt<'a> {
    splitter: Splitter<'a>,
    beliefs: Option<Beliefs<'a>>,
}

impl<'a> Attempt<'a> {
    /// `None` if propagation alone refutes the case.
    fn new(
        graph: &'a Graph,
        case: &'a Case,
        survey: &'a Survey,
        room_for_beliefs: &mut usize,
        budget: &'a Budget,
    ) -> Result<Option<Self>, Stop> {
        let mut propagator = Propagator::new(graph, case, survey.colours.as_ref(), budget)?;
        match propagator.run() {
            Ok(()) => {}
            Err(Halt::Conflict(_)) => return Ok(None),
            Err(Halt::Stopped(stop)) => return Err(stop),
        }
        let room_left = room_for_beliefs.checked_sub(Beliefs::bytes_for(graph, &propagator.domains));
        *room_for_beliefs = room_left.unwrap_or(*room_for_beliefs);
        let beliefs = room_left.map(|_| Beliefs::new(&propagator, budget)).transpose()?;
        Ok(Some(Self { splitter: Splitter::new(propagator, budget)?, beliefs }))
    }

    /// Each round runs the other way along the word, with twice the effort.
    fn round(&mut self, round: u32, random: &mut ChaCha8Rng, budget: &Budget) -> Result<Verdict, Stop> {
        let Propagator { graph, domains, .. } = &self.splitter.propagator;
        let length = graph.word.len();
        let forwards = round.is_multiple_of(2);
        let effort = 2_usize.saturating_pow(4 + round);
        if let Some(beliefs) = &mut self.beliefs {
            if round % ROUNDS_PER_BELIEF == ROUNDS_PER_BELIEF - 1 {
                beliefs.forget();
            }
            // The last sweep runs against the beam, and so leaves it fresh counts of the ways ahead.
            for way in [forwards, !forwards, forwards, !forwards] {
                beliefs.sweep(way, budget)?;
            }
        }
        let beam = Beam::new(graph, domains, self.beliefs.as_ref(), forwards, random);
        if let Some(path) = beam.search(effort.min(Beam::widest(graph)), budget)? {
            return Ok(Verdict::Found(path));
        }
        // A fraction of what a beam of this width costs, but growing on after the beam is at its widest.
        let allowance = budget.allow(effort.saturating_mul(12 * length) as u64);
        self.splitter.search(random, allowance, budget)
    }
}
