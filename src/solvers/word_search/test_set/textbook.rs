//! The usual backtracking for LeetCode 79, with the mistakes that students make in it.

use super::Search;
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::memory::List;
use crate::solvers::word_search::direction::Direction;

/// `docs/test-sets.md` says what each means.
#[derive(Clone, Copy, PartialEq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Mistake {
    ReusesCells,
    AvoidsOnlyTheLastCell,
    LeavesTheStartUnmarked,
    NeverUnmarks,
    NeverUnmarksTheStart,
    RemembersFailures,
    TriesOneStart,
    TriesOneNeighbour,
    GoesDiagonally,
    NeverTurns,
    MissesADirection,
    WrapsAtMinusOne,
    WrapsIntoTheNextRow,
    AssumesASquareBoard,
    NeedsANeighbour,
    NeedsASpareCell,
    SkipsTheLastLetter,
    OnlyCountsLetters,
    IgnoresCase,
}

impl Mistake {
    /// Some depend on the order in which the four directions are tried.
    pub(super) fn versions(self) -> usize {
        match self {
            Self::NeverUnmarks | Self::RemembersFailures | Self::TriesOneNeighbour => 24,
            Self::MissesADirection => 4,
            _ => 1,
        }
    }
}

pub(super) fn answer(
    search: &Search,
    mistake: Option<(Mistake, usize)>,
    budget: &Budget,
) -> Result<bool, Stop> {
    let Search { cells, word, .. } = search;
    let (mistake, version) = mistake.unzip();
    let count =
        |letters: &[u8], letter: u8| letters.iter().map(|&other| usize::from(other == letter)).sum::<usize>();
    let mut ways = directions_in_order(version.unwrap_or(0));
    let mut word = &word[..];
    match mistake {
        Some(Mistake::OnlyCountsLetters) => {
            return Ok(word.iter().all(|&letter| count(word, letter) <= count(cells, letter)));
        }
        Some(Mistake::NeedsANeighbour) if cells.len() == 1 => return Ok(false),
        Some(Mistake::NeedsASpareCell) if cells.len() <= word.len() => return Ok(false),
        Some(Mistake::SkipsTheLastLetter) if word.len() > 1 => word = &word[..word.len() - 1],
        Some(Mistake::GoesDiagonally) => ways = Direction::ALL[..].into(),
        Some(Mistake::MissesADirection) => drop(ways.remove(0)),
        _ => {}
    }
    let mut solver = Solver {
        search,
        word,
        mistake,
        ways,
        used: budget.filled(false, cells.len())?,
        failures: budget.filled(0, cells.len())?,
        budget,
    };
    for start in 0..cells.len() {
        if solver.spells(start, 0, None)? {
            return Ok(true);
        }
        match mistake {
            Some(Mistake::TriesOneStart) if cells[start] == word[0] => break,
            Some(Mistake::NeverUnmarks) => solver.used.fill(false),
            _ => {}
        }
    }
    Ok(false)
}

/// One of the 24 orders. The first four each begin with another direction.
fn directions_in_order(mut number: usize) -> List<Direction> {
    let mut left = List::from(&Direction::ALL[..4]);
    let pick = |count: usize| {
        let place = number % count;
        number /= count;
        left.remove(place)
    };
    (1..=4).rev().map(pick).collect()
}

struct Solver<'a> {
    search: &'a Search,
    word: &'a [u8],
    mistake: Option<Mistake>,
    ways: List<Direction>,
    used: List<bool>,
    /// For each cell, a bit for each place in the word from which the search has failed there.
    failures: List<u32>,
    budget: &'a Budget,
}

impl Solver<'_> {
    fn makes(&self, mistake: Mistake) -> bool {
        self.mistake == Some(mistake)
    }

    fn fits(&self, cell: usize, place: usize) -> bool {
        let (letter, wanted) = (self.search.cells[cell], self.word[place]);
        let is_equal =
            letter == wanted || self.makes(Mistake::IgnoresCase) && letter.eq_ignore_ascii_case(&wanted);
        is_equal && !self.used[cell] && self.failures[cell] >> place & 1 == 0
    }

    /// The recursion is no deeper than the word is long.
    fn spells(&mut self, cell: usize, place: usize, came: Option<Direction>) -> Result<bool, Stop> {
        self.budget.spend(8)?;
        if !self.fits(cell, place) || place + 1 == self.word.len() {
            return Ok(self.fits(cell, place));
        }
        self.used[cell] = match self.mistake {
            Some(Mistake::ReusesCells | Mistake::AvoidsOnlyTheLastCell) => false,
            Some(Mistake::LeavesTheStartUnmarked) => place > 0,
            _ => true,
        };
        for index in 0..self.ways.len() {
            let way = self.ways[index];
            let is_skipped = self.makes(Mistake::AvoidsOnlyTheLastCell) && came == Some(way.opposite())
                || self.makes(Mistake::NeverTurns) && came.is_some_and(|came| came != way);
            let Some(next) = self.step(cell, way).filter(|_| !is_skipped) else { continue };
            let is_the_only_try = self.makes(Mistake::TriesOneNeighbour) && self.fits(next, place + 1);
            if self.spells(next, place + 1, Some(way))? {
                return Ok(true);
            }
            if is_the_only_try {
                break;
            }
        }
        self.used[cell] =
            self.makes(Mistake::NeverUnmarks) || self.makes(Mistake::NeverUnmarksTheStart) && place == 0;
        self.failures[cell] |= u32::from(self.makes(Mistake::RemembersFailures)) << place;
        Ok(false)
    }

    fn step(&self, cell: usize, way: Direction) -> Option<usize> {
        let shape = self.search.shape;
        let [row, column] = shape.position(cell);
        let next = shape.cell_from([row, column], way, 1);
        match (self.mistake, way) {
            (Some(Mistake::WrapsAtMinusOne), Direction::North) => {
                next.or(Some(cell + shape.cells() - shape.columns))
            }
            (Some(Mistake::WrapsAtMinusOne), Direction::West) => next.or(Some(cell + shape.columns - 1)),
            (Some(Mistake::WrapsIntoTheNextRow), Direction::East) => {
                Some(cell + 1).filter(|&next| next < shape.cells())
            }
            (Some(Mistake::WrapsIntoTheNextRow), Direction::West) => cell.checked_sub(1),
            (Some(Mistake::AssumesASquareBoard), _) => next.filter(|&next| next % shape.columns < shape.rows),
            _ => next,
        }
    }
}
