//! Drawing jumps that look like those of a board that people play.

use fixedbitset::FixedBitSet;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::{Design, Judged};
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::snakes_and_ladders::odds::Length;

#[derive(Clone)]
pub(super) struct Draft {
    /// The ladders, then the snakes.
    pub jumps: Vec<[u32; 2]>,
    free: FixedBitSet,
}

pub(super) struct Artist<'a> {
    pub design: &'a Design,
    pub random: ChaCha8Rng,
    /// Whether looks have been given up for the sake of the target.
    pub is_desperate: bool,
}

impl Artist<'_> {
    /// Ladders come first, since only they may use the last square.
    pub(super) fn first_draft(&mut self, budget: &Budget) -> Result<Draft, Stop> {
        let Design { squares, snakes, ladders, rules, .. } = *self.design;
        let mut draft = Draft { jumps: Vec::new(), free: FixedBitSet::with_capacity(squares as usize + 1) };
        draft.free.insert_range(1..);
        draft.free.remove(rules.start as usize);
        let needs_every_square = 2 * (snakes + ladders) as usize == draft.free.count_ones(..);
        for index in 0..ladders + snakes {
            let mut sketch = self.sketch(index);
            if index + 1 == ladders && needs_every_square {
                sketch[1] = squares;
            }
            let jump = self.settle(&mut draft, index, sketch, budget)?;
            draft.jumps.push(jump);
        }
        Ok(draft)
    }

    pub(super) fn redraw(&mut self, best: &Judged, batch: usize, budget: &Budget) -> Result<Draft, Stop> {
        let mut draft = best.draft.clone();
        for turn in 0..batch {
            let index = self.random.random_range(0..self.design.ladders + self.design.snakes);
            let old = draft.jumps[index as usize];
            for &square in &old {
                draft.free.insert(square as usize);
            }
            // Of two sketches, the one that gains more ground shortens the game.
            let mut sketches = [self.sketch(index), if batch > 1 { old } else { self.sketch(index) }];
            sketches.sort_by_key(|&[from, to]| i64::from(to) - i64::from(from));
            let leans = batch > 1 || self.random.random();
            let mut sketch = sketches[usize::from(best.is_too_long == leans)];
            // Nobody stands on a square that a jump leaves, so it can't be a trap.
            if let Length::Endless(traps) = &best.length
                && let Some(&trap) = traps.choose(&mut self.random)
                && turn == 0
                && draft.free[trap as usize]
                && self.random.random()
            {
                sketch = [trap, (sketch[1] + trap).saturating_sub(sketch[0])];
            }
            draft.jumps[index as usize] = self.settle(&mut draft, index, sketch, budget)?;
        }
        Ok(draft)
    }

    /// Where jump `index` might go. Each of a kind has its own stretch of the board to lie about,
    /// and short jumps are commoner than long ones.
    fn sketch(&mut self, index: u32) -> [u32; 2] {
        let Design { squares, snakes, ladders, .. } = *self.design;
        let is_ladder = index < ladders;
        let (rank, count) = if is_ladder { (index, ladders) } else { (index - ladders, snakes) };
        let spacing = squares / (snakes + ladders);
        let longest =
            if self.is_desperate { squares - 1 } else { (2 * squares / 3).min(13 * spacing).max(1) };
        let shortest = if self.is_desperate { 1 } else { longest.div_ceil(16) };
        let ceiling = self.random.random_range(longest.div_ceil(4)..=longest);
        let length = self.random.random_range(shortest..=if self.is_desperate { longest } else { ceiling });

        let room = squares - length;
        let low = if self.is_desperate {
            self.random.random_range(1..=room)
        } else {
            let along = u64::from(rank) * u64::from(room) + u64::from(self.random.random_range(0..room));
            u32::try_from(along / u64::from(count)).map_or(room, |along| along + 1)
        };
        if is_ladder { [low, low + length] } else { [low + length, low] }
    }

    /// Takes the free squares nearest to `sketch`. [`Design::new`] made sure that there are two.
    fn settle(
        &self,
        draft: &mut Draft,
        index: u32,
        sketch: [u32; 2],
        budget: &Budget,
    ) -> Result<[u32; 2], Stop> {
        let is_ladder = index < self.design.ladders;
        let highest = self.design.squares - u32::from(!is_ladder);
        let [a, b] = sketch.map(|wanted| {
            let wanted = wanted.clamp(1, highest);
            let mut nearby =
                (0..highest).flat_map(|distance| [wanted + distance, wanted.saturating_sub(distance)]);
            let square =
                nearby.find(|&square| square <= highest && draft.free[square as usize]).unwrap_or(wanted);
            draft.free.remove(square as usize);
            square
        });
        budget.spend(64 + (a.abs_diff(sketch[0]) + b.abs_diff(sketch[1])) as usize)?;
        Ok(if is_ladder == (a < b) { [a, b] } else { [b, a] })
    }
}
