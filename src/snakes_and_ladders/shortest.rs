//! The fewest moves, by breadth-first search.
//!
//! A square is worth landing on only once, and the squares in reach of a roll lie side by side. So
//! one bit a square says which are still fresh, and a mask takes 64 rolls at a time: the search is
//! linear in the squares whatever the dice.

use fixedbitset::FixedBitSet;

use super::game::Game;
use crate::budget::{Budget, Stop};
use crate::ragged::narrow;

/// One roll, and what came of it.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct Move {
    /// The square before the roll.
    pub from: u32,
    /// The sum of the dice.
    pub roll: u32,
    /// The square that the roll lands on.
    pub landed: u32,
    /// The square after any jump.
    pub to: u32,
}

#[derive(Clone, Copy, Default)]
struct Arrival {
    square: u32,
    /// The place in the queue of the square that the move was made from.
    from: u32,
}

impl Game {
    /// The fewest moves to the last square, choosing each roll. `None` if it can't be reached.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn shortest(&self, budget: &Budget) -> Result<Option<Vec<Move>>, Stop> {
        let (last, rolls) = (self.last(), self.rules.rolls());
        if self.rules.start == last {
            return Ok(Some(Vec::new()));
        }
        let reach = self.furthest_reach() as usize;
        let mut fresh = budget.filled(u64::MAX, reach / 64 + 1)?;
        let mut stood_on = FixedBitSet::with_capacity(last as usize + 1);
        budget.reserve::<Arrival>(last as usize + 1)?;
        let mut queue = Vec::with_capacity(last as usize + 1);
        queue.push(Arrival { square: self.rules.start, from: 0 });

        let mut head = 0;
        while let Some(&Arrival { square, .. }) = queue.get(head) {
            let (lowest, highest) = (square + rolls.start(), square + rolls.end());
            for block in lowest / 64..=highest / 64 {
                let mut in_reach = fresh[block as usize] & mask(block, lowest, highest);
                fresh[block as usize] &= !in_reach;
                while in_reach != 0 {
                    let reached = 64 * block + in_reach.trailing_zeros();
                    in_reach &= in_reach - 1;
                    let Some(to) = self.landing(reached).map(|landed| self.after_jumps(landed)) else {
                        continue;
                    };
                    if !stood_on.put(to as usize) {
                        queue.push(Arrival { square: to, from: narrow(head) });
                        if to == last {
                            return self.retrace(&queue, budget).map(Some);
                        }
                    }
                }
            }
            head += 1;
            budget.spend(4)?;
        }
        Ok(None)
    }

    /// The moves that led to the last arrival.
    fn retrace(&self, queue: &[Arrival], budget: &Budget) -> Result<Vec<Move>, Stop> {
        let (mut moves, mut at) = (Vec::new(), queue.len() - 1);
        while at != 0 {
            let to = queue[at].square;
            at = queue[at].from as usize;
            let from = queue[at].square;
            let mut options = self.rules.rolls().filter_map(|roll| Some((roll, self.landing(from + roll)?)));
            let chosen = options.find(|&(_, landed)| self.after_jumps(landed) == to);
            budget.make_room(&mut moves, 1)?;
            moves.extend(chosen.map(|(roll, landed)| Move { from, roll, landed, to }));
            budget.spend(*self.rules.rolls().end() as usize)?;
        }
        moves.reverse();
        Ok(moves)
    }
}

/// The bits of `block` that stand for the numbers from `lowest` to `highest`.
#[inline]
fn mask(block: u32, lowest: u32, highest: u32) -> u64 {
    let first = 64 * block;
    (u64::MAX << lowest.saturating_sub(first)) & (u64::MAX >> (first + 63).saturating_sub(highest))
}
