//! The chance of finishing on each move, by moving a player's whole distribution along the board.

use super::chain::Chain;
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::snakes_and_ladders::Game;

/// Smaller chances are dropped, before they turn subnormal and slow the arithmetic down.
const NEGLIGIBLE: f64 = 1e-280;

pub(super) struct Distribution {
    /// For each number of moves up to the horizon, the chance of finishing on exactly that move.
    pub finishing: Vec<f64>,
    /// For each square, the chance of standing on it, still playing, at the horizon.
    pub standing: Vec<f64>,
}

impl Distribution {
    pub(super) fn new(game: &Game, chain: &Chain, horizon: u32, budget: &Budget) -> Result<Self, Stop> {
        let (last, length) = (game.last() as usize, game.furthest_reach() as usize + 1);
        let mut finishing = budget.filled(0.0, horizon as usize + 1)?;
        budget.reserve::<[f64; 7]>(length)?;
        let jumps: Vec<_> =
            game.board.jumps().map(|[from, _]| (from as usize, game.after_jumps(from) as usize)).collect();
        let stays: Vec<_> = (0..chain.finish)
            .map(|node| (chain.square(node), chain.stay_chance(node)))
            .filter(|&(_, chance)| chance > 0.0)
            .collect();

        let mut dice =
            Dice { sides: game.rules.die_sides, sums: vec![0.0; length], spare: vec![0.0; length] };
        let (mut standing, mut arrivals) = (vec![0.0; length], Vec::new());
        standing[game.rules.start as usize] = 1.0;
        finishing[0] = std::mem::take(&mut standing[last]);
        for chance_of_finishing in &mut finishing[1..] {
            if standing.iter().all(|&chance| chance == 0.0) {
                break;
            }
            let staying = stays.iter().map(|&(square, chance)| (square, chance * standing[square]));
            arrivals.extend(staying.filter(|&(_, chance)| chance >= NEGLIGIBLE));
            for _ in 0..game.rules.dice_count {
                dice.roll(&mut standing);
                budget.spend(2 * length)?;
            }
            for reached in game.last() + 1..=game.furthest_reach() {
                let chance = std::mem::take(&mut standing[reached as usize]);
                game.landing(reached).inspect(|&landed| standing[landed as usize] += chance);
            }
            // All jumps are left before any is arrived at, since a move takes only one.
            arrivals.extend(jumps.iter().map(|&(from, to)| (to, std::mem::take(&mut standing[from]))));
            arrivals.drain(..).for_each(|(square, chance)| standing[square] += chance);
            *chance_of_finishing = std::mem::take(&mut standing[last]);
        }
        Ok(Self { finishing, standing })
    }
}

struct Dice {
    sides: u32,
    sums: Vec<f64>,
    spare: Vec<f64>,
}

impl Dice {
    /// Spreads `chances` by one die. Sums over a window of `sides` are built by doubling the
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
