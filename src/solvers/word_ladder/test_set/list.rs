//! Growing a word list round a ladder, without ever making a shorter one.
//!
//! Each word has a level, and neighbours are at most one level apart. The ladder's words are on levels
//! 0, 1, 2 and so on, so no way between its ends has fewer steps. Where the levels leap, there is no way.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::Ladder;
use super::vocabulary::{Vocabulary, Word};
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::memory::{List, Map, list};
use crate::solvers::ragged::narrow;

/// More levels than any list has.
const LEAP: u32 = 1 << 20;

pub(super) struct ListMaker<'a> {
    vocabulary: Vocabulary,
    levels: Map<Word, u32>,
    neighbours: List<Word>,
    random: &'a mut ChaCha8Rng,
    budget: &'a Budget,
}

impl<'a> ListMaker<'a> {
    pub(super) fn new(vocabulary: Vocabulary, random: &'a mut ChaCha8Rng, budget: &'a Budget) -> Self {
        Self { vocabulary, levels: Map::default(), neighbours: List::new(), random, budget }
    }

    /// A list of `size` words round a ladder of `par` steps, which lacks one word unless it `is_solvable`.
    pub(super) fn make(mut self, size: u32, par: u32, is_solvable: bool) -> Result<Option<Ladder>, Stop> {
        let Some(mut words) = self.walk(par as usize)? else { return Ok(None) };
        let [begin, end] = [words[0], words[words.len() - 1]];
        if !is_solvable {
            // Away from the ends, so that both still have a neighbour.
            let margin = if par >= 4 { 2 } else { 1 };
            let gap = self.random.random_range(margin..=par - margin);
            words.remove(gap as usize);
            self.levels.clear();
            for (place, &word) in (0..).zip(&words) {
                self.levels.insert(word, if place < gap { place } else { place + LEAP });
            }
        }
        let lists_the_first = narrow(words.len()) <= size && self.random.random_ratio(1, 4);
        let wanted = size as usize + usize::from(!lists_the_first);
        for turn in 0..50 * wanted {
            if words.len() >= wanted {
                break;
            }
            let near = [begin, end].get(turn).or_else(|| words.choose(self.random)).copied().unwrap_or(begin);
            words.extend(self.add_decoy(near, turn >= 2)?);
        }
        let is_whole = words.len() == wanted;
        Ok(is_whole.then(|| Ladder::new(begin, end, words[usize::from(!lists_the_first)..].into())))
    }

    /// A ladder on which no word is next to any but the two beside it.
    fn walk(&mut self, steps: usize) -> Result<Option<List<Word>>, Stop> {
        let mut ladder = list![self.vocabulary.draw(true, self.random)];
        self.levels.insert(ladder[0], 0);
        let mut options = List::new();
        for _ in 0..8 * steps {
            let level = narrow(ladder.len() - 1);
            self.vocabulary.find_neighbours(ladder[ladder.len() - 1], &mut options, self.budget)?;
            options.shuffle(self.random);
            let mut next = None;
            while let Some(option) = options.pop().filter(|_| next.is_none()) {
                let is_free =
                    !self.levels.contains_key(&option) && self.levels_around(option)? == Some([level; 2]);
                next = is_free.then_some(option);
            }
            if let Some(next) = next {
                self.levels.insert(next, level + 1);
                ladder.push(next);
            } else {
                let kept = ladder.len().saturating_sub(self.random.random_range(1..=4)).max(1);
                ladder.drain(kept..).for_each(|word| self.levels.remove(&word));
            }
            if ladder.len() > steps {
                return Ok(Some(ladder));
            }
        }
        Ok(None)
    }

    /// Tries a neighbour of `near` or, if it `may_stray`, now and then any word.
    fn add_decoy(&mut self, near: Word, may_stray: bool) -> Result<Option<Word>, Stop> {
        self.vocabulary.find_neighbours(near, &mut self.neighbours, self.budget)?;
        let decoy = match self.neighbours.choose(self.random) {
            Some(&neighbour) if !(may_stray && self.random.random_ratio(1, 12)) => neighbour,
            _ => self.vocabulary.draw(false, self.random),
        };
        let level = match self.levels_around(decoy)? {
            Some([lowest, highest]) if highest - lowest > 2 => return Ok(None),
            Some([lowest, highest]) => self.random.random_range(highest.saturating_sub(1)..=lowest + 1),
            None => self.levels[&near],
        };
        let is_new = !self.levels.contains_key(&decoy);
        self.levels.entry(decoy).or_insert(level);
        Ok(is_new.then_some(decoy))
    }

    /// The lowest and the highest level of the listed neighbours of `word`.
    fn levels_around(&mut self, word: Word) -> Result<Option<[u32; 2]>, Stop> {
        self.vocabulary.find_neighbours(word, &mut self.neighbours, self.budget)?;
        let levels = self.neighbours.iter().filter_map(|neighbour| self.levels.get(neighbour));
        Ok(levels
            .map(|&level| [level; 2])
            .reduce(|[low, high], [level, _]| [low.min(level), high.max(level)]))
    }
}
