//! Labelled instances of a textbook problem. What is the same for all three problems is here.
//!
//! A set is planned as slots, each solvable or not and with a par. Edge cases fill some: dense random
//! drafts are tried on the textbook solver with one mistake in it, and kept where it goes wrong. Drafts
//! that are made to measure fill the rest. Every label comes from the real solver.

mod plan;

use std::hash::{BuildHasher, Hash};
use std::ops::RangeInclusive;

use foldhash::quality::FixedState;
use plan::{Plan, Slot};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use strum::VariantArray;

use crate::solvers::budget::Budget;
use crate::solvers::error::Error;
use crate::solvers::memory::{List, Map};
use crate::solvers::setters::setters;

/// The work for one slot, and for one search for edge cases.
const MOST_DRAFTS: u32 = 30_000;
const MOST_STEPS: u64 = 40_000_000;

/// The drafts for a slot after which it need not look natural.
const NATURAL_DRAFTS: u32 = 40;

/// What a test set should be like. Start from [`TestSet::default`], and change what differs.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TestSet {
    /// 1 to 10,000 instances, no two alike. Default: 100.
    pub count: u32,
    /// The share with no solution. Default: 0.25.
    pub unsolvable: f64,
    /// The fewest words in a list, or cells on a side of a board. Default: LeetCode's.
    pub min_size: Option<u32>,
    /// The most. Default: LeetCode's.
    pub max_size: Option<u32>,
    /// The least par of a solvable instance.
    pub min_par: Option<u32>,
    /// The greatest. Given both, each par between them comes equally often.
    pub max_par: Option<u32>,
    /// Whether some instances are built to catch common mistakes. Default: true.
    pub edge_cases: bool,
}

setters!(TestSet {
    with_count(count: u32) count = count;
    with_unsolvable(share: f64) unsolvable = share;
    with_min_size(size: u32) min_size = Some(size);
    with_max_size(size: u32) max_size = Some(size);
    with_min_par(par: u32) min_par = Some(par);
    with_max_par(par: u32) max_par = Some(par);
    without_edge_cases() edge_cases = false;
});

impl Default for TestSet {
    fn default() -> Self {
        Self {
            count: 100,
            unsolvable: 0.25,
            min_size: None,
            max_size: None,
            min_par: None,
            max_par: None,
            edge_cases: true,
        }
    }
}

/// A puzzle, with its labels.
#[derive(Clone, Debug, Eq, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Instance<P> {
    /// The problem's inputs.
    pub puzzle: P,
    /// The steps, moves or letters of the best answer, if there is one.
    pub par: Option<u32>,
    /// The name of the mistake that it was built to catch.
    pub catches: Option<&'static str>,
}

/// What a draft should be like. An unsolvable one looks like a solvable one with the same `par`.
pub(crate) struct Aim {
    pub sizes: RangeInclusive<u32>,
    pub par: u32,
    pub is_solvable: bool,
    /// Whether the set has unsolvable instances, which the solvable ones must resemble.
    pub is_mixed: bool,
    pub look: Look,
}

/// How far a draft may stray, once the natural ones have failed.
#[derive(Clone, Copy, Eq, PartialEq)]
pub(crate) enum Look {
    Natural,
    /// Any that isn't unsolvable at a glance.
    Loose,
    AnyLegal,
}

/// One of the three problems, as a puzzle of it in the making.
pub(crate) trait Draft: Hash + Sized {
    type Puzzle;
    type Mistake: Copy + PartialEq + VariantArray + Into<&'static str>;

    /// LeetCode's, and the largest that may be asked for.
    const SIZES: RangeInclusive<u32>;
    const LARGEST_SIZE: u32;

    /// The words or cells of an instance of this size.
    fn entries(size: u32) -> u32;
    /// No instance of this size has a greater one.
    fn highest_par(size: u32) -> u32;
    /// The pars that are small enough to follow by hand, and usual at sizes up to this.
    fn usual_pars(size: u32) -> RangeInclusive<u32>;

    /// One that is likely to be as `aim` says.
    fn graded(aim: &Aim, random: &mut ChaCha8Rng, budget: &Budget) -> Result<Option<Self>, Error>;
    /// A small one with many ways to go wrong.
    fn dense(
        sizes: &RangeInclusive<u32>,
        random: &mut ChaCha8Rng,
        budget: &Budget,
    ) -> Result<Option<Self>, Error>;
    /// Those that catch slow solutions, each with its mistake's name. `size` is at least LeetCode's largest.
    fn large(
        size: u32,
        random: &mut ChaCha8Rng,
        budget: &Budget,
    ) -> Result<List<(Self, &'static str)>, Error>;

    /// The versions of a mistake that go wrong on different instances, all of which must be caught.
    fn versions(_: Self::Mistake) -> usize {
        1
    }
    /// What the textbook solver returns, with one version of a mistake or with none.
    fn textbook_answer(&self, mistake: Option<(Self::Mistake, usize)>, budget: &Budget)
    -> Result<i64, Error>;

    /// By the real solver.
    fn par(&self, budget: &Budget) -> Result<Option<u32>, Error>;
    /// The par that it would have, where that shows without solving it.
    fn apparent_par(&self) -> Option<u32> {
        None
    }
    /// Its words or cells.
    fn size(&self) -> usize;
    fn publish(self, random: &mut ChaCha8Rng) -> Self::Puzzle;
}

impl TestSet {
    /// The instances, smallest first.
    pub(crate) fn generate<D: Draft>(
        &self,
        seed: u64,
        budget: &Budget,
    ) -> Result<Vec<Instance<D::Puzzle>>, Error> {
        budget.call(|| {
            let plan = Plan::new::<D>(self)?;
            let random = ChaCha8Rng::seed_from_u64(seed);
            let mut maker = Maker::<D> { plan, made: List::new(), seen: Map::default(), random, budget };
            if self.edge_cases {
                maker.add_edge_cases(self.count as usize / 2)?;
            }
            while let Some(slot) = maker.plan.slots.pop() {
                maker.fill(slot, maker.plan.sizes.clone())?;
            }
            maker.publish()
        })
    }
}

struct Maker<'a, D> {
    plan: Plan,
    made: List<Instance<D>>,
    seen: Map<u64>,
    random: ChaCha8Rng,
    budget: &'a Budget,
}

impl<D: Draft> Maker<'_, D> {
    fn add_edge_cases(&mut self, most: usize) -> Result<(), Error> {
        let largest = *self.plan.sizes.end();
        // The easiest slots, which suit any size.
        for is_solvable in [true, false].into_iter().take(most / 2) {
            if let Some(place) = self.plan.slots.iter().position(|slot| slot.is_solvable == is_solvable) {
                let slot = self.plan.slots.remove(place);
                match self.fill(slot, largest..=largest) {
                    Err(Error::Unsatisfiable(_)) => self.plan.slots.push(slot),
                    outcome => outcome?,
                }
            }
        }
        self.catch_each_mistake(most)?;
        if largest >= *D::SIZES.end() {
            for (draft, mistake) in D::large(largest, &mut self.random, self.budget)? {
                if self.made.len() < most {
                    self.offer(draft, mistake)?;
                }
            }
        }
        // A student's version of a mistake may differ from ours, and a second instance helps with that.
        self.catch_each_mistake(most)
    }

    fn catch_each_mistake(&mut self, most: usize) -> Result<(), Error> {
        let versions = |&mistake| (0..D::versions(mistake)).map(move |version| (mistake, version));
        let mut uncaught: List<(D::Mistake, usize)> =
            D::Mistake::VARIANTS.iter().flat_map(versions).collect();
        let budget = self.budget;
        let allowance = budget.allow(MOST_STEPS);
        for _ in 0..MOST_DRAFTS {
            if uncaught.is_empty() || self.made.len() >= most || allowance.is_spent() {
                break;
            }
            let Some(draft) = D::dense(&self.plan.sizes, &mut self.random, budget)? else { continue };
            let right = draft.textbook_answer(None, budget)?;
            let mut caught = List::new();
            for &version in &uncaught {
                let is_another_mistake = caught.first().is_some_and(|&(first, _)| first != version.0);
                if !is_another_mistake && draft.textbook_answer(Some(version), budget)? != right {
                    caught.push(version);
                }
            }
            let Some(&(mistake, _)) = caught.first() else { continue };
            if self.offer(draft, mistake.into())? {
                uncaught.retain(|version| !caught.contains(version));
            } else {
                // The plan may have no slot for this mistake, which mustn't stand in the way of the others.
                uncaught.sort_by_key(|&(other, _)| other == mistake);
            }
        }
        Ok(())
    }

    /// Adds an edge case, if it is new and the plan has a slot for it.
    fn offer(&mut self, draft: D, mistake: &'static str) -> Result<bool, Error> {
        let par = draft.par(self.budget)?;
        self.budget.spend(self.plan.slots.len())?;
        let Some(place) = self.plan.place_for(par, draft.apparent_par()) else { return Ok(false) };
        let is_added = self.add_if_new(Instance { puzzle: draft, par, catches: Some(mistake) });
        if is_added {
            self.plan.slots.remove(place);
        }
        Ok(is_added)
    }

    fn fill(&mut self, slot: Slot, sizes: RangeInclusive<u32>) -> Result<(), Error> {
        let Slot { par, is_solvable } = slot;
        let mut aim = Aim { sizes, par, is_solvable, is_mixed: self.plan.is_mixed, look: Look::Natural };
        let allowance = self.budget.allow(MOST_STEPS + 100 * u64::from(D::entries(*aim.sizes.end())));
        let mut has_met_a_repeat = false;
        for drafts in (0..MOST_DRAFTS).take_while(|_| !allowance.is_spent()) {
            if drafts == NATURAL_DRAFTS {
                aim.look = self.plan.loosest_look;
            }
            if drafts >= NATURAL_DRAFTS && !self.plan.binds_par_of(slot) {
                aim.par = self.random.random_range(self.plan.loose_pars.clone());
            }
            self.budget.spend(64)?;
            let Some(draft) = D::graded(&aim, &mut self.random, self.budget)? else { continue };
            let par = draft.par(self.budget)?;
            if self.plan.suits(slot, par, draft.apparent_par()) {
                if self.add_if_new(Instance { puzzle: draft, par, catches: None }) {
                    return Ok(());
                }
                has_met_a_repeat = true;
            }
        }
        Err(self.plan.refusal(slot, has_met_a_repeat))
    }

    fn add_if_new(&mut self, instance: Instance<D>) -> bool {
        let is_new = self.seen.insert(FixedState::default().hash_one(&instance.puzzle), ());
        self.made.extend(is_new.then_some(instance));
        is_new
    }

    fn publish(mut self) -> Result<Vec<Instance<D::Puzzle>>, Error> {
        // Ties go by chance, or the order would tell which instances are unsolvable.
        self.made.sort_by_cached_key(|instance| (instance.puzzle.size(), self.random.random::<u32>()));
        let mut instances = self.budget.room_for(self.made.len())?;
        for Instance { puzzle, par, catches } in self.made {
            self.budget.spend(16 * puzzle.size())?;
            instances.push(Instance { puzzle: puzzle.publish(&mut self.random), par, catches });
        }
        Ok(instances.into_vec())
    }
}
