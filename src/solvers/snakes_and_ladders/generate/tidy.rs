//! Placing jumps by the rules of drawing: spread over the board, some of them long, and few crossing.

use super::drawing::{Clutter, Drawing};
use super::{Design, Placer, Scored, square_in_stretch};
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::memory::{List, list};
use crate::solvers::random::Random;

/// The proposals made for a jump of the first draft, of which the tidiest is kept.
const PROPOSALS: usize = 24;

/// The proposals made before a jump is given up as having no place.
const MOST_PROPOSALS: usize = 400;

/// Redraws without progress, after which a jump may leave its own stretch of the board.
const FAILURES_BEFORE_ANY_PLACE: u32 = 60;

/// The classic board has nine crossings among its nineteen jumps. This allows three.
const JUMPS_PER_CROSSING: usize = 5;

/// How far apart jumps are kept, beyond the rules of drawing.
#[derive(Clone, Copy)]
pub(super) enum Spacing {
    /// No wall, and no two jumps side by side.
    Roomy,
    /// No wall: three snakes' heads in a row.
    NoWalls,
    Any,
}

pub(super) struct TidyPlacer<'a> {
    pub design: &'a Design,
    pub spacing: Spacing,
    pub random: Random,
}

impl Placer for TidyPlacer<'_> {
    fn first_draft(&mut self, budget: &Budget) -> Result<Option<List<[u32; 2]>>, Stop> {
        let count = self.design.snakes + self.design.ladders;
        let mut drawing = Drawing::new(self.design.squares, self.design.columns, budget)?;
        let mut jumps = budget.filled([0; 2], count as usize)?;
        // The long ones go first, while there is room for them.
        let (long, others): (List<u32>, List<u32>) = (0..count).partition(|&index| self.is_long(index));
        for index in long.into_iter().chain(others) {
            let mut tidiest: Option<(Clutter, [u32; 2])> = None;
            for proposals in 0..MOST_PROPOSALS {
                if let Some(jump) = self.propose(index, proposals >= PROPOSALS, None, &drawing, budget)? {
                    let proposal = (clutter(&drawing, jump, budget)?, jump);
                    tidiest = tidiest.filter(|best| best.0 <= proposal.0).or(Some(proposal));
                }
                if tidiest
                    .is_some_and(|(clutter, _)| clutter == Clutter::default() || proposals >= 2 * PROPOSALS)
                {
                    break;
                }
            }
            let Some((_, jump)) = tidiest else { return Ok(None) };
            drawing.add(jump);
            jumps[index as usize] = jump;
        }
        Ok(Some(jumps))
    }

    fn redraw(
        &mut self,
        best: &Scored,
        batch: usize,
        failures: u32,
        budget: &Budget,
    ) -> Result<List<[u32; 2]>, Stop> {
        let mut jumps = best.jumps.clone();
        let mut drawing = Drawing::new(self.design.squares, self.design.columns, budget)?;
        let mut crossings = 0;
        for &jump in &jumps {
            crossings += clutter(&drawing, jump, budget)?.crossings;
            drawing.add(jump);
        }
        let most_crossings = crossings.max(jumps.len() / JUMPS_PER_CROSSING);
        for turn in 0..batch {
            let index = self.random.within(0..self.design.ladders + self.design.snakes);
            let old = jumps[index as usize];
            drawing.remove(old);
            let before = clutter(&drawing, old, budget)?;
            crossings -= before.crossings;
            let trap =
                best.trap(&mut self.random).filter(|&trap| trap > 0 && turn == 0 && self.random.one_in(2));
            let most_grazes = before.grazes.max(usize::from(failures >= 4 * FAILURES_BEFORE_ANY_PLACE));

            let mut fits = if batch > 1 { list![(old, before)] } else { List::new() };
            for _ in 0..PROPOSALS {
                if let Some(jump) =
                    self.propose(index, failures >= FAILURES_BEFORE_ANY_PLACE, trap, &drawing, budget)?
                {
                    let added = clutter(&drawing, jump, budget)?;
                    if crossings + added.crossings <= most_crossings && added.grazes <= most_grazes {
                        fits.push((jump, added));
                    }
                }
                if fits.len() == 2 {
                    break;
                }
            }
            // Of two proposals, the one that gains more ground shortens the game.
            fits.sort_by_key(|&([from, to], _)| i64::from(to) - i64::from(from));
            let leans = batch > 1 || self.random.one_in(2);
            let chosen = if best.is_too_long == leans { fits.last() } else { fits.first() };
            let (jump, added) = chosen.copied().unwrap_or((old, before));
            crossings += added.crossings;
            drawing.add(jump);
            jumps[index as usize] = jump;
        }
        Ok(jumps)
    }
}

impl TidyPlacer<'_> {
    /// One ladder and one snake are always long, or two of a kind where there is no other.
    fn is_long(&self, index: u32) -> bool {
        let (rank, count) = self.design.rank_among_its_kind(index);
        let is_only_kind = count == self.design.snakes + self.design.ladders;
        rank == count / 2 || is_only_kind && rank == count / 4
    }

    /// A place for jump `index`, if the rules allow the one that is drawn. It lies in the jump's own
    /// stretch of the board unless it may go `anywhere`, or must start on the square `from`.
    fn propose(
        &mut self,
        index: u32,
        anywhere: bool,
        from: Option<u32>,
        drawing: &Drawing,
        budget: &Budget,
    ) -> Result<Option<[u32; 2]>, Stop> {
        let Design { squares, columns, snakes, ladders, rules, .. } = *self.design;
        let rows = squares.div_ceil(columns);
        let rise = if self.is_long(index) {
            self.random.within((2 * rows).div_ceil(5)..=(3 * rows).div_ceil(5))
        } else {
            // Twice the distance between neighbouring jumps, with the shorter rises commoner.
            let longest = (4 * squares / (snakes + ladders)).isqrt().clamp(1, rows.div_ceil(2));
            let ceiling = self.random.within(longest.div_ceil(2)..=longest);
            self.random.within(1..=ceiling)
        };
        let rise = rise.min(rows - 1);
        budget.spend(32 + 4 * rise as usize)?;
        let sideways = i64::from(rise.min(columns - 1).min(3 + rise / 3)) + i64::from(rise == 1);
        let run = self.random.within(-sideways..=sideways);

        let is_ladder = index < ladders;
        let step = |square: u32, up: i64| {
            let [row, column] = drawing.point(square);
            drawing.square([row + up * i64::from(rise), column + run])
        };
        let ends = match from {
            Some(from) if is_ladder => step(from, 1).map(|high| [from, high]),
            Some(from) => step(from, -1).map(|low| [low, from]),
            None => {
                let room = (rows - rise) * columns;
                let (rank, count) = if anywhere { (0, 1) } else { self.design.rank_among_its_kind(index) };
                let low = square_in_stretch(rank, count, room, &mut self.random);
                step(low, 1).map(|high| [low, high])
            }
        };
        let highest = squares - u32::from(!is_ladder);
        // A jump of a square or two, round the end of a row, is hardly worth drawing.
        let is_fit = |&[low, high]: &[u32; 2]| {
            high <= highest && high - low > columns.min(8) / 2 && ![low, high].contains(&rules.start)
        };
        let jump = ends
            .filter(|[low, high]| low < high)
            .filter(is_fit)
            .map(|[low, high]| if is_ladder { [low, high] } else { [high, low] });
        let Some(jump) = jump.filter(|&jump| drawing.allows(jump)) else { return Ok(None) };
        let is_crowded = match self.spacing {
            Spacing::Roomy => drawing.makes_a_wall(jump) || clutter(drawing, jump, budget)?.overlaps > 0,
            Spacing::NoWalls => drawing.makes_a_wall(jump),
            Spacing::Any => false,
        };
        Ok((!is_crowded).then_some(jump))
    }
}

fn clutter(drawing: &Drawing, jump: [u32; 2], budget: &Budget) -> Result<Clutter, Stop> {
    let (clutter, work) = drawing.clutter(jump);
    budget.spend(32 + 4 * work).map(|()| clutter)
}
