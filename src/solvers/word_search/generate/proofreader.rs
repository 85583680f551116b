//! Filling a layout's gaps so that nothing can be read that shouldn't be.

use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::filler;
use super::layout::{Layout, Style};
use crate::solvers::budget::{Allowance, Budget, Stop};
use crate::solvers::dictionary::blocklist;
use crate::solvers::ragged::Ragged;
use crate::solvers::text::{Alphabet, Letter};
use crate::solvers::word_search::lines::{Automaton, Next};
use crate::solvers::word_search::trie::Trie;

const REPAIRS_PER_ATTEMPT: usize = 100;

/// Watches for the listed words, which come first in its trie, and for the blocklist.
pub(super) struct Proofreader {
    trie: Trie,
    automaton: Automaton,
    filler: Vec<Letter>,
}

impl Proofreader {
    pub(super) fn new(
        strands: &Ragged<Letter>,
        alphabet: &mut Alphabet,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mut watched = strands.clone();
        for word in blocklist() {
            watched.push(&alphabet.encode(&word.to_ascii_uppercase(), budget)?, budget)?;
        }
        let trie = Trie::new(&watched, budget)?;
        Ok(Self {
            automaton: Automaton::new(&trie, budget)?,
            trie,
            filler: filler::letters_for(strands, alphabet, budget)?,
        })
    }

    /// Fills the gaps of `layout`, moving words if it must, and returns the letter of every cell.
    pub(super) fn fill(
        &self,
        layout: &mut Layout<'_>,
        random: &mut ChaCha8Rng,
        allowance: Allowance<'_>,
        budget: &Budget,
    ) -> Result<Option<Vec<Letter>>, Stop> {
        let mut gaps: Vec<Option<Letter>> = vec![None; layout.shape.cells()];
        for _ in 0..REPAIRS_PER_ATTEMPT {
            let letter_at = |(cell, gap): (usize, &mut Option<Letter>)| {
                *gap = gap.or_else(|| self.filler.choose(random).copied());
                layout.letter_at(cell).or(*gap)
            };
            let Some(cells) = gaps.iter_mut().enumerate().map(letter_at).collect::<Option<Vec<_>>>() else {
                break;
            };
            let strays = budget.scoped(|| self.strays(layout, &cells, budget))?;
            if strays.is_empty() {
                return Ok(Some(cells));
            }
            for stray in strays {
                if allowance.is_spent() {
                    return Ok(None);
                }
                let filled: Vec<usize> =
                    stray.iter().copied().filter(|&cell| layout.letter_at(cell).is_none()).collect();
                match filled.choose(random) {
                    Some(&cell) => gaps[cell] = None,
                    None if layout.move_a_word_from(&stray, random, budget)? => {}
                    None => return Ok(None),
                }
            }
        }
        Ok(None)
    }

    /// The cells of readings that shouldn't be there.
    fn strays(
        &self,
        layout: &Layout<'_>,
        cells: &[Letter],
        budget: &Budget,
    ) -> Result<Vec<Vec<usize>>, Stop> {
        let (mut tiles, mut strays) = (Ragged::new(), Vec::new());
        cells.iter().try_for_each(|&letter| tiles.push(&[self.trie.code(letter)], budget))?;
        self.automaton.read(&self.trie, layout.shape, &tiles, budget, |reading| {
            let path: Vec<usize> = reading.path(layout.shape).map(|cell| cell as usize).collect();
            let is_listed = (self.trie.node(reading.node).word as usize) < layout.strand_count();
            // A blocked word that listed words spell between them is avoided, while looks still count.
            let is_tolerated = !is_listed
                && layout.style == Style::Packed
                && path.iter().all(|&cell| layout.letter_at(cell).is_some());
            budget.spend(8 * path.len())?;
            if !is_tolerated && !layout.is_within_a_word(&path) {
                strays.push(path);
            }
            Ok(if strays.len() < cells.len() { Next::Shorter } else { Next::Finish })
        })?;
        Ok(strays)
    }
}
