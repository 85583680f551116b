//! Test sets for LeetCode 909.

mod textbook;

use std::ops::RangeInclusive;

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use textbook::Mistake;

use super::board::{Board, turned};
use super::game::Game;
use super::rules::Rules;
use crate::solvers::budget::Budget;
use crate::solvers::error::Error;
use crate::solvers::memory::{List, list};
use crate::solvers::ragged::narrow;
use crate::solvers::test_set::{Aim, Draft, Instance, Look, TestSet};

/// So many snakes in a row can be passed only by a ladder.
const WALL: u32 = 6;

/// The input of LeetCode 909.
#[derive(Clone, Debug, Eq, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct TestCase {
    /// A square board, as [`Board::from_rows`] takes it.
    pub board: Vec<Vec<i32>>,
}

/// Makes labelled instances, smallest first. Their size is the side of the board, up to 100.
///
/// ```
/// use puzzled::{Budget, TestSet, snakes_and_ladders};
///
/// let settings = TestSet::default().with_unsolvable(0.0).with_min_par(3).with_max_par(3);
/// let set = snakes_and_ladders::test_set(&settings, 1, &Budget::without_limits())?;
/// assert!(set.iter().all(|instance| instance.par == Some(3)));
/// # Ok::<(), puzzled::Error>(())
/// ```
///
/// # Errors
/// If a setting is out of range, the settings can't be met, or the budget runs out.
pub fn test_set(set: &TestSet, seed: u64, budget: &Budget) -> Result<Vec<Instance<TestCase>>, Error> {
    set.generate::<Grid>(seed, budget)
}

#[derive(Hash)]
struct Grid {
    side: u32,
    /// For each square from 0, where its jump leads.
    jumps: List<Option<u32>>,
}

/// The par of a board with no jumps.
fn plain_par(side: u32) -> u32 {
    (side * side - 1).div_ceil(6)
}

impl Grid {
    fn empty(side: u32) -> Self {
        Self { side, jumps: (0..=side * side).map(|_| None).collect() }
    }

    fn last(&self) -> u32 {
        self.side * self.side
    }

    fn add_wall(&mut self, first: u32, random: &mut ChaCha8Rng) {
        for square in first..first + WALL {
            self.jumps[square as usize] = Some(random.random_range(1..first));
        }
    }

    fn random_snake(&self, random: &mut ChaCha8Rng) -> [u32; 2] {
        let from = random.random_range(2..self.last());
        let reach = random.random_range(self.side..=self.last());
        [from, random.random_range(from.saturating_sub(reach).max(1)..from)]
    }

    fn random_ladder(&self, highest_foot: u32, lowest_top: u32, random: &mut ChaCha8Rng) -> [u32; 2] {
        let from = random.random_range(2..=highest_foot.min(self.last() - 1));
        let lowest = lowest_top.max(from + 1);
        let reach = random.random_range(self.side..=self.last());
        [from, random.random_range(lowest..=self.last().min(lowest + reach))]
    }

    /// Adds `count` jumps, and moves them until the board has the `wanted` par, or has none if that is `None`.
    /// A change is kept unless it takes the par below that, or further below.
    fn add_jumps(
        &mut self,
        count: usize,
        wanted: Option<u32>,
        snake_share: f64,
        random: &mut ChaCha8Rng,
        budget: &Budget,
    ) -> Result<(), Error> {
        let last = self.last();
        let or_endless = |par: Option<u32>| par.unwrap_or(u32::MAX);
        let mut par = self.par(budget)?;
        let is_a_snake: List<bool> = (0..count).map(|_| random.random_bool(snake_share)).collect();
        let mut starts = budget.filled(None, count)?;
        for turn in 0..40 * count {
            if par == wanted && !starts.contains(&None) {
                break;
            }
            let index =
                starts.iter().position(Option::is_none).filter(|_| turn % 2 == 0).unwrap_or(turn / 2 % count);
            let [from, to] = match wanted {
                _ if is_a_snake[index] => self.random_snake(random),
                // On a large board, ladders at random would hardly ever give a small par.
                Some(par) if turn > 8 * count && random.random() => {
                    self.random_ladder(1 + 6 * par, last.saturating_sub(6 * (par - 1)), random)
                }
                _ => self.random_ladder(last, 0, random),
            };
            if self.jumps[from as usize].is_some() {
                continue;
            }
            let old = starts[index].map(|start: u32| (start as usize, self.jumps[start as usize].take()));
            self.jumps[from as usize] = Some(to);
            let new_par = self.par(budget)?;
            let is_too_short = or_endless(new_par) < or_endless(wanted).min(or_endless(par));
            if is_too_short || new_par.is_none() && par.is_some() {
                self.jumps[from as usize] = None;
                if let Some((start, jump)) = old {
                    self.jumps[start] = jump;
                }
            } else {
                (starts[index], par) = (Some(from), new_par);
            }
        }
        Ok(())
    }

    /// Any square may lead to any other, or to itself.
    fn at_random(side: u32, random: &mut ChaCha8Rng, budget: &Budget) -> Result<Self, Error> {
        let mut grid = Self::empty(side);
        let last = grid.last();
        let share = random.random_range(0.05..0.9);
        let reach = random.random_range(side..=last);
        let downward = random.random_range(0.3..1.0);
        for from in 2..last {
            let highest = if random.random_bool(downward) { from } else { last.min(from + reach) };
            let to = random.random_range(from.saturating_sub(reach).max(1)..=highest);
            grid.jumps[from as usize] = random.random_bool(share).then_some(to);
        }
        budget.spend(16 * last as usize)?;
        Ok(grid)
    }
}

impl Draft for Grid {
    type Puzzle = TestCase;
    type Mistake = Mistake;

    const SIZES: RangeInclusive<u32> = 2..=20;
    const LARGEST_SIZE: u32 = 100;

    fn entries(side: u32) -> u32 {
        side * side
    }

    /// Each move of a shortest game begins on a square of its own, and the last six all reach the end.
    fn highest_par(side: u32) -> u32 {
        (side * side).saturating_sub(6).max(1)
    }

    fn usual_pars(side: u32) -> RangeInclusive<u32> {
        2.min(plain_par(side))..=8.min(plain_par(side))
    }

    fn graded(aim: &Aim, random: &mut ChaCha8Rng, budget: &Budget) -> Result<Option<Self>, Error> {
        // Large enough that the par takes some ladders.
        let roomy = (8 * aim.par).isqrt().max(3) + 1;
        let side = (roomy + random.random_range(0..=2)).clamp(*aim.sizes.start(), *aim.sizes.end());
        let is_natural = aim.look == Look::Natural;
        if !is_natural && random.random() {
            return Self::at_random(side, random, budget).map(Some);
        }
        let mut grid = Self::empty(side);
        let last = grid.last();
        // Only a wall makes a board unsolvable. So in a mixed set all boards have one, and it tells nothing.
        if aim.is_mixed && last >= WALL + 2 && (is_natural || !aim.is_solvable) {
            grid.add_wall(random.random_range(2..=last - WALL), random);
        }
        let (count, snake_share) = if aim.par > plain_par(side) {
            (random.random_range(last / 2..last), 0.9)
        } else {
            (random.random_range(side / 2..=side), if aim.is_mixed { 0.25 } else { 0.5 })
        };
        grid.add_jumps(count as usize, aim.is_solvable.then_some(aim.par), snake_share, random, budget)?;
        Ok(Some(grid))
    }

    fn dense(
        sizes: &RangeInclusive<u32>,
        random: &mut ChaCha8Rng,
        budget: &Budget,
    ) -> Result<Option<Self>, Error> {
        let side = random.random_range(2..=8).clamp(*sizes.start(), *sizes.end());
        Self::at_random(side, random, budget).map(Some)
    }

    fn large(side: u32, random: &mut ChaCha8Rng, _: &Budget) -> Result<List<(Self, &'static str)>, Error> {
        let mut walled = Self::empty(side);
        walled.add_wall(walled.last() - WALL, random);
        Ok(list![(Self::empty(side), "never_marks_squares"), (walled, "never_marks_squares")])
    }

    fn textbook_answer(&self, mistake: Option<(Mistake, usize)>, budget: &Budget) -> Result<i64, Error> {
        Ok(textbook::answer(self, mistake.map(|(mistake, _)| mistake), budget)?)
    }

    fn par(&self, budget: &Budget) -> Result<Option<u32>, Error> {
        let jumps: List<[u32; 2]> =
            (0..).zip(&self.jumps).filter_map(|(from, &to)| Some([from, to?])).collect();
        budget.spend(100 + 2 * self.jumps.len())?;
        let game = Game::new(Board::with_jumps(self.last(), &jumps)?, Rules::default())?;
        Ok(game.reach(budget)?.path().map(|moves| narrow(moves.len())))
    }

    fn size(&self) -> usize {
        self.last() as usize
    }

    fn publish(self, _: &mut ChaCha8Rng) -> TestCase {
        let side = self.side as usize;
        let row = |height: usize| {
            let cell = |column| {
                self.jumps[1 + height * side + turned(column, height, side)].map_or(-1, u32::cast_signed)
            };
            (0..side).map(cell).collect::<List<_>>().into_vec()
        };
        TestCase { board: (0..side).rev().map(row).collect::<List<_>>().into_vec() }
    }
}
