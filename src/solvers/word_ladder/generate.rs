//! Making a ladder puzzle with a true par.
//!
//! Two waves spread from a random word: one over the whole list, one over common words alone. A
//! word that both first reach on the same level ends a common ladder that nothing can beat.

use fixedbitset::FixedBitSet;
use rand::SeedableRng;
use rand::seq::{IteratorRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::index::{Index, Words};
use super::search::{Steps, Wave};
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::dictionary::Dictionary;
use crate::solvers::error::{Error, Place, check_range};
use crate::solvers::ragged::narrow;
use crate::solvers::text::{MAX_WORD_LETTERS, WordList};

/// Enough to try every common five-letter word of `english` as a start.
const STEPS_ALLOWED: u64 = 150_000_000;

/// What a generated ladder should be like.
#[derive(Clone, Debug)]
pub struct Design {
    word_length: u32,
    steps: u32,
    /// Words to keep off the ladder, its ends included.
    pub exclude: WordList,
    /// The words to make the ladder from. Default: the dictionary's own common words, or else all.
    pub common_words: Option<WordList>,
}

impl Design {
    /// A ladder of `steps` steps between words of `word_length` letters.
    ///
    /// # Errors
    /// If either is 0, or the length is over 256.
    pub fn new(word_length: u32, steps: u32) -> Result<Self, Error> {
        check_range("word_length", word_length, 1, narrow(MAX_WORD_LETTERS))?;
        check_range("steps", steps, 1, u32::MAX)?;
        Ok(Self { word_length, steps, exclude: WordList::default(), common_words: None })
    }

    /// A ladder of common words, than which the whole list has none shorter between the same ends.
    ///
    /// # Errors
    /// If there are too few words, none is found in a fixed amount of work, or the budget runs out.
    pub fn generate(&self, words: Words<'_>, seed: u64, budget: &Budget) -> Result<WordList, Error> {
        budget.call(|| {
            let Self { word_length, steps, .. } = *self;
            let search = |index: &Index| {
                let mut starts = self.usable_words(index, budget)?;
                self.check_enough(starts.len())?;
                let mut unusable = FixedBitSet::with_capacity(index.lexicon.len());
                unusable.insert_range(..);
                for &word in &starts {
                    unusable.remove(word as usize);
                }

                let (mut random, allowance) = (ChaCha8Rng::seed_from_u64(seed), budget.allow(STEPS_ALLOWED));
                starts.shuffle(&mut random);
                let graph = index.graph.steps(false);
                Wave::reserve_pair(&graph, budget)?;
                for start in starts.into_iter().take_while(|_| !allowance.is_spent()) {
                    if let Some(way) = self.way_from(start, &graph, &unusable, &mut random, budget)? {
                        return WordList::new(way.into_iter().map(|word| index.spellings.get(word)));
                    }
                }
                Err(Error::Unsatisfiable(format!(
                    "Found no ladder of common {word_length}-letter words whose par is {steps} steps; \
                 ask for fewer `steps` or another `word_length`, or allow more words."
                )))
            };
            words.with_index(|_| Ok(Some(word_length as usize)), budget, search)
        })
    }

    fn usable_words(&self, index: &Index, budget: &Budget) -> Result<Vec<u32>, Stop> {
        let excluded = index.lexicon.set_of(&self.exclude, budget)?;
        let common = self.common_words.as_ref().map(|list| index.lexicon.set_of(list, budget)).transpose()?;
        let is_usable = |word: usize| match &common {
            _ if excluded.contains(word) => false,
            Some(common) => common.contains(word),
            None => index.rarities.get(word).is_none_or(|&rarity| rarity <= Dictionary::COMMON),
        };
        Ok(index
            .of_length(self.word_length as usize)
            .iter()
            .copied()
            .filter(|&word| is_usable(word as usize))
            .collect())
    }

    fn check_enough(&self, usable: usize) -> Result<(), Error> {
        let Self { word_length, steps, .. } = *self;
        if usable <= steps as usize {
            let reason = format!(
                "The ladder needs {} common words of {word_length} letters, and there are {usable}; \
                 ask for fewer `steps` or another `word_length`.",
                u64::from(steps) + 1
            );
            return Err(Error::Invalid(
                Place::Field(if usable < 2 { "word_length" } else { "steps" }),
                reason,
            ));
        }
        Ok(())
    }

    fn way_from(
        &self,
        start: u32,
        graph: &impl Steps,
        unusable: &FixedBitSet,
        random: &mut ChaCha8Rng,
        budget: &Budget,
    ) -> Result<Option<Vec<u32>>, Stop> {
        let spread = |barred: &FixedBitSet, steps: u32| {
            budget.spend(graph.word_count() / 256)?;
            let mut wave = Wave::new(graph, &[start], barred);
            while wave.depth() < steps as usize && wave.front().len() > 0 {
                wave.advance(graph, |_| false, budget)?;
            }
            Ok::<_, Stop>(wave)
        };
        let common = spread(unusable, self.steps)?;
        if common.front().len() == 0 {
            return Ok(None);
        }
        let nearer = spread(&FixedBitSet::new(), self.steps - 1)?;
        let end = common.front().filter(|&word| !nearer.has_seen(word)).choose(random);
        Ok(end.map(|end| common.way_back(end).collect()))
    }
}
