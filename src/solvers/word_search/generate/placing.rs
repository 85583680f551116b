//! Choosing a word's place. Only a sample of places is compared, so a word costs about the same on
//! a board of any size.

use fixedbitset::FixedBitSet;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::layout::{Layout, Placement, Style};
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::memory::List;
use crate::solvers::ragged::narrow;
use crate::solvers::word_search::direction::Axis;

/// The starting cells that are compared: all those of a 10×10 board.
const STARTS_SAMPLED: usize = 100;

/// Where crossings are needed to save room, the samples are this many times larger.
const THOROUGHNESS: usize = 8;

/// The cells, of those that would break up the message, on which a word's ends are tried.
const BREAKS_SAMPLED: usize = 4;
/// The steps charged for testing one place.
const STEPS_PER_PLACE: usize = 6;

impl Layout<'_> {
    /// The place for `strand` that suits the style best or, if not `is_choosy`, any at random.
    pub(super) fn place_for(
        &self,
        strand: u32,
        is_choosy: bool,
        random: &mut ChaCha8Rng,
        budget: &Budget,
    ) -> Result<Option<Placement>, Stop> {
        // Drawn for each direction, not each place, or those with the most places would win most ties.
        let luck: [u8; 8] = random.random();
        if is_choosy && self.style == Style::Packed {
            return self.first_place(strand, luck, budget);
        }
        let sample = STARTS_SAMPLED * if self.style == Style::Crossing { THOROUGHNESS } else { 1 };
        let needs_leads = is_choosy && self.starts.len() > sample;
        let mut leads = self.leads(strand, if needs_leads { sample / 2 } else { 0 }, random);
        let breaks = self.message_breaks();
        if !self.message.is_empty() {
            budget.spend(self.message.len() + self.entries.letters())?;
            let ends = [0, self.entries.strands[strand].len() - 1];
            leads.extend(breaks.ones().take(BREAKS_SAMPLED).flat_map(|cell| ends.map(|index| (cell, index))));
        }
        let (later, earlier) =
            self.starts.split_at(random.random_range(0..narrow(self.starts.len())) as usize);
        let starts = earlier.iter().chain(later).map(|&cell| (cell, 0));

        let mut best = None;
        for (seen, (cell, index)) in leads.iter().copied().chain(starts).enumerate() {
            if seen >= leads.len() + sample && best.is_some() {
                break;
            }
            for &direction in &self.entries.directions[strand as usize] {
                if let Some((at, crossings)) = self.fit(strand, index, cell, direction) {
                    let merit = if is_choosy { self.merit(strand, at, crossings, &breaks) } else { 0 };
                    let rank = (merit, luck[direction as usize]);
                    best = best.filter(|&(most, _)| most >= rank).or(Some((rank, at)));
                }
                budget.spend(STEPS_PER_PLACE)?;
            }
        }
        Ok(best.map(|(_, at)| at))
    }

    /// Up to `count` cells that have had a letter of `strand`, each with that letter's index. On a
    /// large board, a random start would hardly ever cross anything.
    fn leads(&self, strand: u32, count: usize, random: &mut ChaCha8Rng) -> List<(usize, usize)> {
        let word = &self.entries.strands[strand];
        let lead = |index: usize| Some((*self.written.get(&word[index])?.choose(random)?, index));
        (0..count).map(|turn| turn * word.len() / count).filter_map(lead).collect()
    }

    fn merit(&self, strand: u32, at: Placement, crossings: i64, breaks: &FixedBitSet) -> i64 {
        let diagonal = i64::from(matches!(at.direction.axis(), Axis::Falling | Axis::Rising));
        if self.style == Style::Crossing {
            return 2 * crossings - diagonal;
        }
        let (mut length, mut fresh, mut breaks_the_message) = (0, 0, 0);
        for cell in self.shape.ray(at.start, at.direction).take(self.entries.strands[strand].len()) {
            length += 1;
            fresh += i64::from(!self.near_a_word.contains(cell));
            breaks_the_message |= i64::from(breaks.contains(cell));
        }
        let uses = self.uses[at.direction as usize];
        if self.style == Style::Exact {
            let wanted = self.crossings_wanted().max(0) as i64;
            return breaks_the_message - uses - 6 * (crossings - wanted).abs();
        }
        // A crossing is worth a direction that has been used once more, but not twice more. A short word
        // gives up more fresh ground to cross than a long one. Diagonals get a head start, since room for
        // them runs out first.
        let for_crossings = 4 * crossings.min(1) + crossings.min(2);
        // A word that goes straight down from the message is in the way of no other that must break it.
        let for_the_message = breaks_the_message * if at.direction.step()[1] == 0 { 20 } else { 12 };
        for_the_message + 6 * fresh / length + for_crossings + 3 * diagonal - 4 * uses
    }

    /// The first place that fits: by axis, then by the column and the row of its upper or left end.
    fn first_place(&self, strand: u32, luck: [u8; 8], budget: &Budget) -> Result<Option<Placement>, Stop> {
        let mut directions = self.entries.directions[strand as usize].clone();
        directions.sort_by_key(|&direction| (direction.axis(), luck[direction as usize]));
        let last = self.entries.strands[strand].len() - 1;
        let columns = self.shape.columns;
        for along in directions.chunk_by(|&a, &b| a.axis() == b.axis()) {
            for cell in (0..columns).flat_map(|column| (column..self.shape.cells()).step_by(columns)) {
                for &direction in along {
                    let index = if direction.step() > [0, 0] { 0 } else { last };
                    if let Some((at, _)) = self.fit(strand, index, cell, direction) {
                        return Ok(Some(at));
                    }
                    budget.spend(STEPS_PER_PLACE)?;
                }
            }
        }
        Ok(None)
    }
}
