//! The distinct words of a list, folded.

use std::hash::BuildHasher;

use fixedbitset::FixedBitSet;
use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::{Alphabet, Letter, WordList};
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::ragged::{Ragged, narrow};

/// Words are folded this many at a time, and then looked up, so that the table's cache misses overlap.
const BATCH: usize = 256;

/// Words that differ after folding, numbered in the order of their first spellings.
#[derive(Debug)]
pub(crate) struct Lexicon {
    pub alphabet: Alphabet,
    pub words: Ragged<Letter>,
    /// For each word, the entry of the list that spells it first.
    pub entries: Vec<u32>,
    numbers: HashTable<u32>,
    hasher: RandomState,
}

impl Lexicon {
    /// Folds `list`, leaving out blanks, repeats, and words that aren't `wanted`.
    pub(crate) fn new(
        list: &WordList,
        alphabet: Alphabet,
        wanted: impl Fn(&[Letter]) -> bool,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        // Each word's entry in the list, and its slot in a table that may be half empty.
        budget.reserve::<[u32; 4]>(list.len())?;
        let mut lexicon = Self {
            alphabet,
            words: Ragged::with_capacity(list.len(), list.as_parts().0.chars().count(), budget)?,
            entries: Vec::with_capacity(list.len()),
            numbers: HashTable::with_capacity(list.len()),
            hasher: RandomState::default(),
        };
        let mut batch = Ragged::new();
        let mut entries = Vec::new();
        let mut word = Vec::new();
        for (entry, spelling) in list.iter().enumerate() {
            lexicon.alphabet.encode_into(spelling, &mut word, budget)?;
            if !word.is_empty() && wanted(&word) {
                batch.push(&word, budget)?;
                entries.push(narrow(entry));
            }
            if entries.len() == BATCH || entry + 1 == list.len() {
                lexicon.add(&batch, &entries, budget)?;
                batch.clear();
                entries.clear();
            }
        }
        Ok(lexicon)
    }

    fn add(&mut self, batch: &Ragged<Letter>, entries: &[u32], budget: &Budget) -> Result<(), Stop> {
        let Self { words, hasher, numbers, .. } = self;
        let hashes: Vec<u64> = batch.iter().map(|(_, word)| hasher.hash_one(word)).collect();
        for (((_, word), hash), &entry) in batch.iter().zip(hashes).zip(entries) {
            let slot =
                numbers.entry(hash, |&known| &words[known] == word, |&known| hasher.hash_one(&words[known]));
            if let hashbrown::hash_table::Entry::Vacant(vacant) = slot {
                vacant.insert(narrow(words.len()));
                words.push(word, budget)?;
                self.entries.push(entry);
            }
        }
        budget.spend(8 * entries.len())
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn find(&self, word: &[Letter]) -> Option<u32> {
        self.numbers.find(self.hasher.hash_one(word), |&known| &self.words[known] == word).copied()
    }

    /// The words of `list` that are here.
    pub(crate) fn set_of(&self, list: &WordList, budget: &Budget) -> Result<FixedBitSet, Stop> {
        let mut alphabet = self.alphabet.clone();
        let mut word = Vec::new();
        let mut set = FixedBitSet::new();
        for spelling in list {
            alphabet.encode_into(spelling, &mut word, budget)?;
            set.extend(self.find(&word).map(|number| number as usize));
            budget.spend(8)?;
        }
        Ok(set)
    }
}
