//! Finding the steps in a list without comparing its words in pairs.
//!
//! Strike one position out of every word of a length. Words that are then equal are all one step
//! from each other, a clique, and a listed word that equals them is one deletion away. A hash that
//! is a weighted sum of letters moves the gap along in constant time, so the whole takes time
//! linear in the letters, whatever the alphabet and however long the words.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use crate::budget::{Budget, Stop};
use crate::ragged::{Ragged, narrow};
use crate::text::Letter;

const NONE: u32 = u32::MAX;

/// Every step between two words, each in exactly one place.
pub(super) struct Cliques {
    /// Sets of two or more words that differ in one position only.
    pub changes: Ragged<u32>,
    /// Pairs of a word and one of its deletions.
    pub deletions: Vec<[u32; 2]>,
}

impl Cliques {
    pub(super) fn find(
        words: &Ragged<Letter>,
        by_length: &Ragged<u32>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let hasher = GapHasher::new(by_length.len());
        let largest_class = by_length.iter().map(|(_, class)| class.len()).max().unwrap_or(0);
        budget.reserve::<[u64; 5]>(largest_class)?;
        let mut cliques = Self { changes: Ragged::new(), deletions: Vec::new() };
        for (length, members) in by_length.iter().filter(|(_, members)| !members.is_empty()) {
            let shorter = hasher.table(words, &by_length[length - 1], budget)?;
            let mut class = Class { words, members, hasher: &hasher, gap: 0, sums: Vec::new() };
            for &word in members {
                class.sums.push(hasher.sum(&words[word][1..]));
                budget.spend(length as usize)?;
            }
            for gap in 0..length as usize {
                class.move_gap_to(gap, budget)?;
                class.add_changes(&mut cliques.changes, budget)?;
                if !shorter.is_empty() {
                    class.add_deletions(&shorter, &mut cliques.deletions, budget)?;
                }
            }
        }
        Ok(cliques)
    }
}

/// Seeded, so that no list can be made to collide. Equality is always checked letter by letter.
struct GapHasher {
    weights: Vec<u64>,
    mixer: RandomState,
}

impl GapHasher {
    fn new(positions: usize) -> Self {
        let mixer = RandomState::default();
        Self { weights: (0..positions).map(|position| mixer.hash_one(position)).collect(), mixer }
    }

    fn sum(&self, word: &[Letter]) -> u64 {
        let terms =
            word.iter().zip(&self.weights).map(|(&letter, weight)| weight.wrapping_mul(letter.into()));
        terms.fold(0, u64::wrapping_add)
    }

    fn table(
        &self,
        words: &Ragged<Letter>,
        members: &[u32],
        budget: &Budget,
    ) -> Result<HashTable<u32>, Stop> {
        let hash = |&word: &u32| self.mixer.hash_one(self.sum(&words[word]));
        let mut table = HashTable::with_capacity(members.len());
        for word in members {
            table.insert_unique(hash(word), *word, hash);
            budget.spend(8 + words[*word].len())?;
        }
        Ok(table)
    }
}

/// The words of one length, each with the letter at `gap` struck out.
struct Class<'a> {
    words: &'a Ragged<Letter>,
    members: &'a [u32],
    hasher: &'a GapHasher,
    gap: usize,
    sums: Vec<u64>,
}

impl Class<'_> {
    fn move_gap_to(&mut self, gap: usize, budget: &Budget) -> Result<(), Stop> {
        let old = std::mem::replace(&mut self.gap, gap);
        for (sum, &word) in self.sums.iter_mut().zip(self.members) {
            let change = u64::from(self.words[word][old]).wrapping_sub(self.words[word][gap].into());
            *sum = sum.wrapping_add(change.wrapping_mul(self.hasher.weights[old]));
            budget.spend(1)?;
        }
        Ok(())
    }

    fn hash(&self, member: u32) -> u64 {
        self.hasher.mixer.hash_one(self.sums[member as usize])
    }

    /// The letters before and after the gap.
    fn halves(&self, member: u32) -> (&[Letter], &[Letter]) {
        let word = &self.words[self.members[member as usize]];
        (&word[..self.gap], &word[self.gap + 1..])
    }

    fn add_changes(&self, changes: &mut Ragged<u32>, budget: &Budget) -> Result<(), Stop> {
        let count = self.members.len();
        let mut first_alike = HashTable::with_capacity(count);
        let mut next_alike = vec![NONE; count];
        let mut is_first = vec![true; count];
        for member in (0..narrow(count)).rev() {
            let is_alike = |&other: &u32| {
                self.sums[other as usize] == self.sums[member as usize]
                    && self.halves(other) == self.halves(member)
            };
            match first_alike.entry(self.hash(member), is_alike, |&other| self.hash(other)) {
                Entry::Vacant(slot) => drop(slot.insert(member)),
                Entry::Occupied(mut slot) => {
                    let next = std::mem::replace(slot.get_mut(), member);
                    (next_alike[member as usize], is_first[next as usize]) = (next, false);
                }
            }
            budget.spend(8)?;
        }
        let mut clique = Vec::new();
        for first in (0..count).filter(|&member| is_first[member] && next_alike[member] != NONE) {
            let after = |&member: &usize| {
                Some(next_alike[member]).filter(|&next| next != NONE).map(|next| next as usize)
            };
            clique.clear();
            clique.extend(std::iter::successors(Some(first), after).map(|member| self.members[member]));
            changes.push(&clique, budget)?;
            budget.spend(4 * clique.len())?;
        }
        Ok(())
    }

    fn add_deletions(
        &self,
        shorter: &HashTable<u32>,
        deletions: &mut Vec<[u32; 2]>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        for (member, &word) in (0..).zip(self.members) {
            budget.spend(8)?;
            let halves = self.halves(member);
            // Dropping either of a doubled letter is the same step, and must be counted once.
            if halves.0.last() == Some(&self.words[word][self.gap]) {
                continue;
            }
            if let Some(&short) =
                shorter.find(self.hash(member), |&short| self.words[short].split_at(self.gap) == halves)
            {
                budget.make_room(deletions, 1)?;
                deletions.push([word, short]);
            }
        }
        Ok(())
    }
}
