//! The chance of finishing on each move, where a move is one plain roll: a player's whole distribution is
//! moved along the board, at a cost that hardly grows with the sides of fair dice.

use super::fates::Fate;
use super::race::{NEGLIGIBLE, Prospect};
use super::solution::Solution;
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::memory::{List, list};
use crate::solvers::ragged::narrow;
use crate::solvers::snakes_and_ladders::{DieWeights, Game};

/// The prospect of a player who begins on the node `start`.
pub(super) fn prospect(
    game: &Game,
    solution: &Solution<'_>,
    start: usize,
    horizon: u32,
    budget: &Budget,
) -> Result<Prospect, Stop> {
    let Solution { chain, fates, expectations, .. } = solution;
    let (finishing, standing) = play(game, solution, chain.square(start), horizon, budget)?;
    let left_on = || chain.standing_nodes().zip(&standing);
    Ok(Prospect {
        finishing,
        hopeful: left_on()
            .filter(|&(node, _)| fates.of[node] == Fate::Hopeful)
            .map(|(_, chance)| chance)
            .sum(),
        moves_beyond: expectations
            .as_ref()
            .map(|known| left_on().map(|(node, chance)| chance * known.moves_left[node]).sum()),
    })
}

/// The chance of finishing on each move, and that of standing on each square after the last.
fn play(
    game: &Game,
    Solution { chain, fates, .. }: &Solution<'_>,
    start: usize,
    horizon: u32,
    budget: &Budget,
) -> Result<(List<f64>, List<f64>), Stop> {
    let last = game.last() as usize;
    let length = game.furthest_reach() as usize + 1;
    let jumps: List<_> =
        game.board.jumps().map(|[from, _]| (from as usize, game.after_jumps(from) as usize)).collect();
    let near_the_end = last.saturating_sub(*game.rules.rolls().end() as usize)..last;
    let stays: List<_> = near_the_end
        .map(|square| (square, chain.stay_chance(chain.standing_on(narrow(square)))))
        .filter(|&(_, chance)| chance > 0.0)
        .collect();

    let mut dice = DiceSums {
        sides: game.rules.die_sides,
        sums: budget.filled(0.0, length)?,
        spare: budget.filled(0.0, length)?,
    };
    let loaded = game.rules.die_weights.as_ref().map(DieWeights::chances);
    let mut standing = budget.filled(0.0, length)?;
    let mut arrivals = List::new();
    standing[start] = 1.0;
    let mut finishing = list![std::mem::take(&mut standing[last])];
    for _ in 0..horizon {
        let may_finish = |(node, &chance): (usize, &f64)| chance != 0.0 && fates.of[node] == Fate::Hopeful;
        if !chain.standing_nodes().zip(&standing).any(may_finish) {
            break;
        }
        let staying = stays.iter().map(|&(square, chance)| (square, chance * standing[square]));
        arrivals.extend(staying.filter(|&(_, chance)| chance >= NEGLIGIBLE));
        for _ in 0..game.rules.dice_count {
            match &loaded {
                Some(faces) => dice.roll_loaded(faces, &mut standing, budget)?,
                None => dice.roll(&mut standing),
            }
            budget.spend(2 * length)?;
        }
        for reached in game.last() + 1..=game.furthest_reach() {
            let chance = std::mem::take(&mut standing[reached as usize]);
            game.landing(reached).inspect(|&landed| standing[landed as usize] += chance);
        }
        // All jumps are left before any is arrived at, since a move takes only one.
        arrivals.extend(jumps.iter().map(|&(from, to)| (to, std::mem::take(&mut standing[from]))));
        arrivals.drain(..).for_each(|(square, chance)| standing[square] += chance);
        finishing.push(std::mem::take(&mut standing[last]));
    }
    Ok((finishing, standing))
}

struct DiceSums {
    sides: u32,
    sums: List<f64>,
    spare: List<f64>,
}

impl DiceSums {
    /// Spreads `chances` by one die whose `faces` have these chances.
    fn roll_loaded(&mut self, faces: &[f64], chances: &mut [f64], budget: &Budget) -> Result<(), Stop> {
        self.sums.fill(0.0);
        for (pips, face) in (1..).zip(faces) {
            self.sums[pips..].iter_mut().zip(&*chances).for_each(|(sum, chance)| *sum += face * chance);
            budget.spend(chances.len() / 2)?;
        }
        for (chance, &sum) in chances.iter_mut().zip(&self.sums) {
            *chance = if sum < NEGLIGIBLE { 0.0 } else { sum };
        }
        Ok(())
    }
    /// Spreads `chances` by one fair die. Sums over a window of `sides` are built by doubling the
    /// window, not as differences of running sums, which would drown the small chances.
    fn roll(&mut self, chances: &mut [f64]) {
        self.sums.copy_from_slice(chances);
        let mut window = 1;
        for bit in (0..self.sides.ilog2()).rev() {
            add_shifted(&self.sums, &self.sums, window, &mut self.spare);
            std::mem::swap(&mut self.sums, &mut self.spare);
            window *= 2;
            if self.sides >> bit & 1 == 1 {
                add_shifted(&self.sums, chances, window, &mut self.spare);
                std::mem::swap(&mut self.sums, &mut self.spare);
                window += 1;
            }
        }
        let each = f64::from(self.sides).recip();
        chances[0] = 0.0;
        for (chance, &sum) in chances[1..].iter_mut().zip(&self.sums) {
            *chance = if sum < NEGLIGIBLE { 0.0 } else { sum * each };
        }
    }
}

/// `sum[i] = base[i] + moved[i − shift]`
fn add_shifted(base: &[f64], moved: &[f64], shift: usize, sum: &mut [f64]) {
    sum[..shift].copy_from_slice(&base[..shift]);
    for ((sum, base), moved) in sum[shift..].iter_mut().zip(&base[shift..]).zip(moved) {
        *sum = base + moved;
    }
}
