//! The fewest moves under any rules, by trying each roll with [`Game::play`].
//!
//! A move is the roll that gives another, any number of times, and then a roll that ends it. So the
//! search follows that one roll from where a move begins, and tries all the others along the way.

use fixedbitset::FixedBitSet;

use super::Reach;
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::memory::{List, list};
use crate::solvers::ragged::narrow;
use crate::solvers::snakes_and_ladders::game::{Game, Move, Player};

/// The end of a move.
#[derive(Clone, Copy)]
struct Arrival {
    square: u32,
    /// The place in the queue of the square that the move was made from.
    from: u32,
    /// The rolls that gave another, before `last_roll`.
    repeats: u32,
    last_roll: u32,
}

pub(super) fn search(game: &Game, first: Player, budget: &Budget) -> Result<Reach, Stop> {
    let squares = game.last() as usize + 1;
    let mut ended_on = FixedBitSet::with_capacity(squares);
    // A roll that ends a move does the same from a square, however the player got there.
    let mut rolled_from = FixedBitSet::with_capacity(squares);
    let mut queue = list![Arrival { square: first.square, from: 0, repeats: 0, last_roll: 0 }];
    ended_on.set(first.square as usize, !first.is_mid_move());

    let mut head = 0;
    while let Some(arrival) = queue.get(head) {
        let mut player = if head == 0 { first } else { Player::on(arrival.square) };
        for repeats in 0.. {
            let is_new = !rolled_from.put(player.square as usize);
            // Without a limit on repeats, all that lies beyond this square has been tried too.
            if !is_new && game.rules.forfeit_after.is_none() {
                break;
            }
            let ending_rolls = game.rules.ending_rolls().take_while(|_| is_new);
            let mut goes_on = None;
            for last_roll in ending_rolls.chain(game.rules.roll_again_on) {
                let next = game.play(player, last_roll).player;
                budget.spend(4)?;
                if next.is_mid_move() {
                    goes_on = Some(next);
                } else if !ended_on.put(next.square as usize) {
                    queue.push(Arrival { square: next.square, from: narrow(head), repeats, last_roll });
                    if next.square == game.last() {
                        return retrace(game, first, &queue, budget).map(Reach::Finishes);
                    }
                }
            }
            let Some(next) = goes_on else { break };
            player = next;
        }
        head += 1;
    }
    Ok(Reach::StopsAt(rolled_from.maximum().map_or(0, narrow)))
}

/// The rolls that led to the last arrival.
fn retrace(game: &Game, mut player: Player, queue: &[Arrival], budget: &Budget) -> Result<List<Move>, Stop> {
    let mut arrivals = List::new();
    let mut at = queue.len() - 1;
    while at != 0 {
        arrivals.push(queue[at]);
        at = queue[at].from as usize;
        budget.spend(4)?;
    }
    let mut path = List::new();
    for Arrival { repeats, last_roll, .. } in arrivals.into_iter().rev() {
        let repeated = std::iter::repeat_n(game.rules.roll_again_on, repeats as usize).flatten();
        for roll in repeated.chain([last_roll]) {
            game.record(&mut player, roll, &mut path, budget)?;
        }
    }
    Ok(path)
}
