//! Real words to seek, and the unfit ones that a board's lines mustn't show.

use std::sync::OnceLock;

use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::LONGEST;
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::dictionary::{Commonness, presentable_words, unfit};
use crate::solvers::memory::{List, Map};
use crate::solvers::word_search::direction::{Direction, Shape};

pub(super) struct English {
    by_length: List<List<&'static str>>,
    /// Each start of an unfit word, in capitals, and whether it is a whole one.
    unfit_starts: Map<Box<[u8]>, bool>,
}

impl English {
    pub(super) fn get(budget: &Budget) -> Result<&'static Self, Stop> {
        static BUILT: OnceLock<English> = OnceLock::new();
        if let Some(built) = BUILT.get() {
            return Ok(built);
        }
        let mut english = Self {
            by_length: budget.filled(List::new(), LONGEST as usize + 1)?,
            unfit_starts: Map::default(),
        };
        // Too few of the longest words are everyday ones.
        let is_chosen =
            |&(word, commonness): &(&str, Commonness)| commonness.may_end_a_ladder || word.len() > 12;
        for (word, _) in presentable_words(budget)?.into_iter().filter(is_chosen) {
            english.by_length.get_mut(word.len()).into_iter().for_each(|words| words.push(word));
        }
        for word in unfit(None).iter().map(str::to_ascii_uppercase) {
            for length in 1..=word.len() {
                *english.unfit_starts.entry(word.as_bytes()[..length].into()).or_default() |=
                    length == word.len();
            }
        }
        Ok(BUILT.get_or_init(|| english))
    }

    /// In capitals.
    pub(super) fn word(&self, length: usize, random: &mut ChaCha8Rng) -> Option<List<u8>> {
        Some(
            self.by_length[length]
                .choose(random)?
                .bytes()
                .map(|letter| letter.to_ascii_uppercase())
                .collect(),
        )
    }

    /// A capital, about as often as words have it.
    pub(super) fn letter(&self, random: &mut ChaCha8Rng) -> u8 {
        let letter = self.by_length[7].choose(random).and_then(|word| word.as_bytes().choose(random));
        letter.map_or(b'E', u8::to_ascii_uppercase)
    }

    /// The cells of the first unfit word that reads along a row or down a column from `start`.
    pub(super) fn unfit_from(&self, start: usize, shape: Shape, cells: &[u8]) -> Option<List<usize>> {
        [Direction::East, Direction::South].into_iter().find_map(|direction| {
            let mut text = [0; 32];
            for (place, cell) in shape.ray(start, direction).take(text.len()).enumerate() {
                text[place] = cells[cell].to_ascii_uppercase();
                if *self.unfit_starts.get(&text[..=place])? {
                    return Some(shape.ray(start, direction).take(place + 1).collect());
                }
            }
            None
        })
    }
}
