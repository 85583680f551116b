//! Laying words on a board.

use std::cmp::Reverse;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::entries::Entries;
use crate::budget::{Budget, Stop};
use crate::ragged::narrow;
use crate::text::Letter;
use crate::word_search::direction::{Direction, Shape};

/// The starting cells that are compared, for all words together. Only a large board with hundreds
/// of words has more, and there the best of a sample crosses something anyway.
const STARTS_CONSIDERED: usize = 400_000;

/// What a layout cares for.
#[derive(Clone, Copy, Eq, PartialEq)]
pub(super) enum Style {
    /// Crossings, and an even use of the directions.
    Even,
    /// As many crossings as there can be, which saves room.
    Crossing,
    /// Row after row from the left, then column after column: it fits what nothing else does.
    Packed,
}

#[derive(Clone, Copy)]
struct Placement {
    start: usize,
    direction: Direction,
}

pub(super) struct Layout<'a> {
    pub shape: Shape,
    pub style: Style,
    entries: &'a Entries,
    /// For each strand.
    placements: Vec<Option<Placement>>,
    /// For each cell, its letter if it has an owner, and the strand through it along each axis.
    /// Words cross, but never overlap along a line.
    letters: Vec<Letter>,
    owners: Vec<[Option<u32>; 4]>,
    uses: [i64; 8],
    starts: Vec<usize>,
}

fn axis(direction: Direction) -> usize {
    direction as usize / 4 * 2 + direction as usize % 2
}

impl<'a> Layout<'a> {
    pub(super) fn new(shape: Shape, entries: &'a Entries, style: Style) -> Self {
        Self {
            shape,
            style,
            entries,
            placements: vec![None; entries.strands.len()],
            letters: vec![0; shape.cells()],
            owners: vec![[None; 4]; shape.cells()],
            uses: [0; 8],
            starts: (0..shape.cells()).collect(),
        }
    }

    pub(super) fn strand_count(&self) -> usize {
        self.placements.len()
    }

    pub(super) fn letter_at(&self, cell: usize) -> Option<Letter> {
        (self.owners[cell] != [None; 4]).then_some(self.letters[cell])
    }

    pub(super) fn cells_of(&self, strand: u32) -> impl Iterator<Item = usize> + use<> {
        let (shape, length) = (self.shape, self.entries.strands[strand].len());
        self.placements[strand as usize]
            .into_iter()
            .flat_map(move |at| shape.ray(at.start, at.direction).take(length))
    }

    /// Whether one strand has all of `cells`: they are then its own place, or inside a longer word.
    pub(super) fn is_within_a_word(&self, cells: &[usize]) -> bool {
        let owns_all =
            |axis: usize| cells.iter().all(|&cell| self.owners[cell][axis] == self.owners[cells[0]][axis]);
        (0..4).any(|axis| self.owners[cells[0]][axis].is_some() && owns_all(axis))
    }

    /// Whether there was room for every word.
    pub(super) fn lay_all(&mut self, random: &mut ChaCha8Rng, budget: &Budget) -> Result<bool, Stop> {
        self.starts.shuffle(random);
        let mut strands: Vec<u32> = (0..narrow(self.strand_count())).collect();
        strands.shuffle(random);
        strands.sort_by_key(|&strand| Reverse(self.entries.strands[strand].len()));
        for strand in strands {
            if !self.lay(strand, true, random, budget)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Lays one of the words on `cells` anywhere else that it fits.
    pub(super) fn move_a_word_from(
        &mut self,
        cells: &[usize],
        random: &mut ChaCha8Rng,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let owners: Vec<u32> = cells.iter().flat_map(|&cell| self.owners[cell]).flatten().collect();
        let Some(&strand) = owners.choose(random) else { return Ok(true) };
        self.mark(strand, None);
        self.lay(strand, false, random, budget)
    }

    fn lay(
        &mut self,
        strand: u32,
        is_choosy: bool,
        random: &mut ChaCha8Rng,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let directions = &self.entries.directions[strand as usize];
        let (later, earlier) =
            self.starts.split_at(random.random_range(0..narrow(self.starts.len())) as usize);
        // Drawn for each direction, not each place, or those with the most places would win most ties.
        let luck: [u8; 8] = random.random();
        let mut best = None;
        for (seen, &start) in earlier.iter().chain(later).enumerate() {
            if seen * self.strand_count() >= STARTS_CONSIDERED
                && best.is_some()
                && self.style != Style::Packed
            {
                break;
            }
            for at in directions.iter().map(|&direction| Placement { start, direction }) {
                if let Some(crossings) = self.crossings(strand, at) {
                    let merit = (
                        if is_choosy { self.merit(strand, at, crossings) } else { 0 },
                        luck[at.direction as usize],
                    );
                    best = best.filter(|&(most, _)| most >= merit).or(Some((merit, at)));
                }
            }
            budget.spend(6 * directions.len())?;
        }
        self.placements[strand as usize] = best.map(|(_, at)| at);
        self.mark(strand, Some(strand));
        Ok(best.is_some())
    }

    /// How many words `strand` would cross there, if it fits. A word of one letter keeps its cell to
    /// itself, since inside another word it wouldn't count.
    fn crossings(&self, strand: u32, at: Placement) -> Option<i64> {
        let word = &self.entries.strands[strand];
        self.shape.cell_from(self.shape.position(at.start), at.direction, word.len() - 1)?;
        self.shape.ray(at.start, at.direction).zip(word).try_fold(0, |crossings, (cell, &letter)| match self
            .letter_at(cell)
        {
            None => Some(crossings),
            Some(there) => {
                (there == letter && word.len() > 1 && self.owners[cell][axis(at.direction)].is_none())
                    .then_some(crossings + 1)
            }
        })
    }

    fn merit(&self, strand: u32, at: Placement, crossings: i64) -> i64 {
        let diagonal = i64::from(axis(at.direction) >= 2);
        match self.style {
            // A crossing is worth a direction that has been used once more, but not twice more.
            // Diagonals get a head start, since room for them runs out first.
            Style::Even => {
                4 * crossings.min(1) + crossings.min(2) + 3 * diagonal - 4 * self.uses[at.direction as usize]
            }
            Style::Crossing => 2 * crossings - diagonal,
            Style::Packed => {
                let cells = self.shape.ray(at.start, at.direction).take(self.entries.strands[strand].len());
                let [row, column] = self.shape.position(cells.min().unwrap_or(at.start));
                let rank = (axis(at.direction) * self.shape.columns + column) * self.shape.rows + row;
                -i64::from(narrow(rank))
            }
        }
    }

    /// Writes a placed strand onto the board or, with no `owner`, takes it off.
    fn mark(&mut self, strand: u32, owner: Option<u32>) {
        let Some(at) = self.placements[strand as usize] else { return };
        let word = &self.entries.strands[strand];
        self.uses[at.direction as usize] += if owner.is_some() { 1 } else { -1 };
        for (cell, &letter) in self.cells_of(strand).zip(word) {
            self.letters[cell] = letter;
            self.owners[cell][axis(at.direction)] = owner;
            if word.len() == 1 {
                self.owners[cell] = [owner; 4];
            }
        }
    }
}
