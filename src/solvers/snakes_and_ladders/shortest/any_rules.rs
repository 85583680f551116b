//! The fewest moves under any rules, by trying each roll with [`Game::play`].
//!
//! A move is the roll that gives another, any number of times, and then a roll that ends it. So the
//! search follows that one roll from where a move begins, and tries all the others along the way. Where a
//! roll ends a move depends only on the square that it lands on, so each square is landed on once.

use fixedbitset::FixedBitSet;

use super::Reach;
use super::one_roll::mask;
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::memory::List;
use crate::solvers::ragged::narrow;
use crate::solvers::snakes_and_ladders::game::{Game, Move, Player};

/// The end of a move.
#[derive(Clone, Copy)]
struct Arrival {
    square: u32,
    /// The place in the queue of the square that the move was made from.
    from: u32,
    last_roll: u32,
}

pub(super) fn search(game: &Game, first: Player, budget: &Budget) -> Result<Reach, Stop> {
    let squares = game.last() as usize + 1;
    let mut ended_on = FixedBitSet::with_capacity(squares);
    // A roll that ends a move does the same from a square, however the player got there.
    let mut rolled_from = FixedBitSet::with_capacity(squares);
    let mut untried = budget.filled(u64::MAX, game.furthest_reach() as usize / 64 + 1)?;
    let mut queue = budget.room_for(squares + 1)?;
    queue.push(Arrival { square: first.square, from: 0, last_roll: 0 });
    ended_on.set(first.square as usize, !first.is_mid_move());

    let mut head = 0;
    while let Some(arrival) = queue.get(head) {
        let mut player = if head == 0 { first } else { Player::on(arrival.square) };
        for repeats in 0.. {
            let is_new = mark(&mut rolled_from, player.square);
            // Without a limit on repeats, all that lies beyond this square has been tried too.
            if !is_new && game.rules.forfeit_after.is_none() {
                break;
            }
            let mut arrive = |next: Player, last_roll| {
                if mark(&mut ended_on, next.square) {
                    queue.push(Arrival { square: next.square, from: narrow(head), last_roll });
                }
                next.square == game.last()
            };
            let mut finishes = is_new
                && untried_rolls(
                    game,
                    player.square,
                    &mut untried,
                    #[inline(always)]
                    |roll| arrive(game.play(player, roll).player, roll),
                );
            // A cancelled move leads back to where it began, which is new only for a move that was under way.
            let leads_nowhere = head > 0 && game.rules.forfeit_after == Some(repeats + 1);
            let mut goes_on = false;
            if let Some(roll) = game.rules.roll_again_on.filter(|_| !finishes && !leads_nowhere) {
                player = game.play(player, roll).player;
                goes_on = player.is_mid_move();
                finishes = !goes_on && arrive(player, roll);
            }
            budget.spend(16)?;
            if finishes {
                return retrace(game, first, &queue, budget).map(Reach::Finishes);
            }
            if !goes_on {
                break;
            }
        }
        head += 1;
    }
    Ok(Reach::StopsAt(rolled_from.maximum().map_or(0, narrow)))
}

/// Returns whether `square` was new. Most aren't, and writing their bits again would hold up the next read.
#[inline]
fn mark(squares: &mut FixedBitSet, square: u32) -> bool {
    !squares.contains(square as usize) && !squares.put(square as usize)
}

/// Gives `finishes` each roll from `square` that ends a move and may lead somewhere new, until it says true.
/// `untried` has a bit for each sum of a square and a roll.
#[inline]
fn untried_rolls(
    game: &Game,
    square: u32,
    untried: &mut [u64],
    mut finishes: impl FnMut(u32) -> bool,
) -> bool {
    let (lowest, highest) = (square + game.rules.rolls().start(), square + game.rules.rolls().end());
    // Off the board and past the end, the sum doesn't say where a roll leads.
    if square == 0 || highest > game.last() {
        return game.rules.ending_rolls().any(finishes);
    }
    let rolls_again_at = game.rules.roll_again_on.map_or(u32::MAX, |roll| square + roll);
    for block in lowest / 64..=highest / 64 {
        let rolls_again = u64::from(rolls_again_at / 64 == block) << (rolls_again_at % 64);
        let mut sums = untried[block as usize] & mask(block, lowest, highest) & !rolls_again;
        untried[block as usize] ^= sums;
        while sums != 0 {
            if finishes(64 * block + sums.trailing_zeros() - square) {
                return true;
            }
            sums &= sums - 1;
        }
    }
    false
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
    for Arrival { square, last_roll, .. } in arrivals.into_iter().rev() {
        let arrives = |next: Player| next.square == square && !next.is_mid_move();
        while let Some(roll) = game.rules.roll_again_on
            && !arrives(game.play(player, last_roll).player)
        {
            game.record(&mut player, roll, &mut path, budget)?;
        }
        game.record(&mut player, last_roll, &mut path, budget)?;
    }
    Ok(path)
}
