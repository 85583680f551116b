//! The usual breadth-first search for LeetCode 909, with the mistakes that students make in it.

use super::Grid;
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::memory::{List, list};
use crate::solvers::snakes_and_ladders::board::turned;

/// `docs/test-sets.md` says what each means.
#[derive(Clone, Copy, PartialEq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Mistake {
    NeverTurnsARow,
    TurnsRowsFromTheTop,
    StartsAtTheTop,
    CountsTargetsFromZero,
    NeverRollsOne,
    RollsFiveAtMost,
    RollsSeven,
    RollsPastTheEnd,
    FinishesOnlyByARoll,
    IgnoresSnakes,
    AvoidsSnakes,
    TakesOneSnakeAtMost,
    ChainsJumps,
    MayDeclineAJump,
    SkipsAJumpItStoodOn,
    MarksBothEnds,
    TakesTheFurthestRoll,
    GoesDepthFirst,
    CountsSquares,
    SaysZero,
}

struct Arrival {
    square: usize,
    moves: i64,
    snakes: u32,
}

pub(super) fn answer(grid: &Grid, mistake: Option<Mistake>, budget: &Budget) -> Result<i64, Stop> {
    let makes = |this| mistake == Some(this);
    let last = grid.last() as usize;
    let leads_to: List<usize> = (0..=last).map(|square| read(grid, square, mistake).min(last)).collect();
    let lowest = 1 + usize::from(makes(Mistake::NeverRollsOne));
    let highest = 6 + usize::from(makes(Mistake::RollsSeven)) - usize::from(makes(Mistake::RollsFiveAtMost));
    let mut seen = budget.filled(false, last + 1)?;
    seen[1] = true;
    budget.spend(32 * last)?;

    let mut queue = list![Arrival { square: 1, moves: i64::from(makes(Mistake::CountsSquares)), snakes: 0 }];
    while !queue.is_empty() {
        let Arrival { square, moves, snakes } =
            queue.remove(if makes(Mistake::GoesDepthFirst) { queue.len() - 1 } else { 0 });
        if square == last {
            return Ok(moves);
        }
        if makes(Mistake::RollsPastTheEnd) && square + highest > last {
            return Ok(i64::MIN);
        }
        for landed in square + lowest..=last.min(square + highest) {
            let is_a_snake = leads_to[landed] < landed;
            let to = match mistake {
                Some(Mistake::IgnoresSnakes) if is_a_snake => landed,
                Some(Mistake::AvoidsSnakes) if is_a_snake => continue,
                Some(Mistake::TakesOneSnakeAtMost) if is_a_snake && snakes > 0 => continue,
                Some(Mistake::FinishesOnlyByARoll) if leads_to[landed] == last && landed != last => continue,
                Some(Mistake::SkipsAJumpItStoodOn) if seen[landed] => continue,
                Some(Mistake::ChainsJumps) => leads_to[leads_to[landed]],
                _ => leads_to[landed],
            };
            for square in [to].into_iter().chain(makes(Mistake::MayDeclineAJump).then_some(landed)) {
                if !std::mem::replace(&mut seen[square], true) {
                    queue.push(Arrival { square, moves: moves + 1, snakes: snakes + u32::from(is_a_snake) });
                }
            }
            seen[landed] |= makes(Mistake::MarksBothEnds);
        }
        if makes(Mistake::TakesTheFurthestRoll) {
            queue = queue.into_iter().max_by_key(|arrival| arrival.square).into_iter().collect();
        }
    }
    Ok(if makes(Mistake::SaysZero) { 0 } else { -1 })
}

/// Where the solver takes `square` to lead.
fn read(grid: &Grid, square: usize, mistake: Option<Mistake>) -> usize {
    let side = grid.side as usize;
    let Some(index) = square.checked_sub(1) else { return 0 };
    let (height, along) = (index / side, index % side);
    let (height, column) = match mistake {
        Some(Mistake::NeverTurnsARow) => (height, along),
        Some(Mistake::TurnsRowsFromTheTop) => (height, turned(along, side - 1 - height, side)),
        Some(Mistake::StartsAtTheTop) => (side - 1 - height, turned(along, height, side)),
        _ => (height, turned(along, height, side)),
    };
    let shift = usize::from(mistake == Some(Mistake::CountsTargetsFromZero));
    grid.jumps[1 + height * side + turned(column, height, side)].map_or(square, |to| to as usize + shift)
}
