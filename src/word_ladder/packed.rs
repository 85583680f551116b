//! The quick way through a list that is searched once, when its words fit in a machine word.
//!
//! A word of up to eight ASCII letters is one `u64`. A neighbour differs in one letter, so it
//! agrees on all the odd letters or on all the even ones. Two chained hash tables, one for each
//! half, are filled in a single pass, and XOR tells the neighbours in a chain from the rest.

use std::cell::Cell;
use std::hint::select_unpredictable;

use fixedbitset::FixedBitSet;

use super::puzzle::{Notice, Puzzle};
use super::search::{Gap, Steps};
use super::shortest::Ladder;
use crate::budget::{Budget, Stop};
use crate::ragged::narrow;
use crate::text::WordList;

const HALVES: [u64; 2] = [0x00ff_00ff_00ff_00ff, 0xff00_ff00_ff00_ff00];

/// About what the general index costs, in comparisons for each word. A list that crowds its
/// chains, and so needs more, is left to that index.
const COMPARISONS_PER_WORD: usize = 48;

/// A larger list gains nothing here: its tables fall out of the cache, and its chains grow long.
const MOST_WORDS: usize = 1 << 18;

/// A shortest ladder, or `None` if this puzzle needs the general index.
pub(super) fn shortest(puzzle: &Puzzle, list: &WordList, budget: &Budget) -> Result<Option<Ladder>, Stop> {
    let length = puzzle.begin.len();
    let texts = [&puzzle.begin, &puzzle.end, list.as_parts().0, puzzle.exclude.as_parts().0];
    if puzzle.insert_delete
        || length > 8
        || puzzle.end.len() != length
        || list.len() > MOST_WORDS
        || !texts.into_iter().all(str::is_ascii)
    {
        return Ok(None);
    }
    let table = Table::new(list, length, budget)?;
    let (begin, end) = (pack(&puzzle.begin), pack(&puzzle.end));
    let listed_end = table.copies_of(end).next();
    let between = if puzzle.require_end_in_list && listed_end.is_none() {
        None
    } else if begin == end || is_one_letter(begin ^ end) {
        Some(Vec::new())
    } else {
        let mut barred = FixedBitSet::new();
        for word in puzzle.exclude.iter().filter(|word| word.len() == length) {
            table.copies_of(pack(word)).for_each(|copy| barred.grow_and_insert(copy as usize));
            budget.spend(8)?;
        }
        Gap { first: table.next_to(begin), last: table.next_to(end), barred }.cross(&table, budget)?
    };

    let mut path = WordList::default();
    if let Some(between) = &between {
        path.push_checked(table.copies_of(begin).next().map_or(&puzzle.begin, |entry| list.get(entry)));
        for &entry in between {
            path.push_checked(list.get(entry));
        }
        if begin != end {
            path.push_checked(listed_end.map_or(&puzzle.end, |entry| list.get(entry)));
        }
    }
    let notice = (between.is_some() && listed_end.is_none()).then_some(Notice::UnlistedEnd);
    Ok((table.comparisons_left.get() > 0).then_some(Ladder { path, notice }))
}

fn pack(word: &str) -> u64 {
    word.bytes().rev().fold(0, |packed, byte| packed << 8 | u64::from(byte.to_ascii_lowercase()))
}

fn is_one_letter(difference: u64) -> bool {
    (1..=0xff).contains(&difference.unbounded_shr(difference.trailing_zeros() & !7))
}

#[derive(Clone, Copy, Default)]
struct Link {
    word: u64,
    /// For each half, the next entry of the chain, plus one.
    next: [u32; 2],
}

/// The entries of a list. Repeats stay in: chains are in list order, so a search always reaches
/// a word's first spelling first.
struct Table {
    links: Vec<Link>,
    /// For each hash and half, the first entry of the chain, plus one.
    heads: Vec<[u32; 2]>,
    shift: u32,
    comparisons_left: Cell<usize>,
}

impl Table {
    fn new(list: &WordList, length: usize, budget: &Budget) -> Result<Self, Stop> {
        let (text, ends) = list.as_parts();
        budget.reserve::<u8>(text.len())?;
        // Padded, so that every word can be read with one eight-byte load.
        let mut bytes = [text.as_bytes(), &[0; 8]].concat();
        bytes.make_ascii_lowercase();
        let slots = (list.len() / 2).next_power_of_two().max(2);
        let mut table = Self {
            links: budget.filled(Link::default(), list.len())?,
            heads: budget.filled([0; 2], slots)?,
            shift: u64::BITS - slots.ilog2(),
            comparisons_left: Cell::new(COMPARISONS_PER_WORD * (list.len() + 64)),
        };
        let mask = u64::MAX >> (64 - 8 * length);
        for entry in (0..ends.len()).rev() {
            let start = if entry == 0 { 0 } else { ends[entry - 1] as usize };
            if let Some(&chunk) = bytes[start..].first_chunk()
                && ends[entry] as usize - start == length
            {
                let word = u64::from_le_bytes(chunk) & mask;
                let next = [0, 1].map(|half| {
                    let slot = table.slot(word, half);
                    std::mem::replace(&mut table.heads[slot][half], narrow(entry + 1))
                });
                table.links[entry] = Link { word, next };
            }
        }
        budget.spend(2 * list.len())?;
        Ok(table)
    }

    /// The hash is fixed, since which ladder is found depends on whether the chains get crowded.
    #[inline]
    fn slot(&self, word: u64, half: usize) -> usize {
        usize::try_from((word & HALVES[half]).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> self.shift).unwrap_or(0)
    }

    /// The entries that may share a half with `word`, each with how it differs.
    #[inline]
    fn chain(&self, word: u64, half: usize) -> impl Iterator<Item = (u32, u64)> {
        let mut next = self.heads[self.slot(word, half)][half];
        std::iter::from_fn(move || {
            let entry = next.checked_sub(1)?;
            self.comparisons_left.set(self.comparisons_left.get().checked_sub(1)?);
            let link = self.links[entry as usize];
            next = link.next[half];
            Some((entry, link.word ^ word))
        })
    }

    fn copies_of(&self, word: u64) -> impl Iterator<Item = u32> {
        self.chain(word, 0).filter(|&(_, difference)| difference == 0).map(|(entry, _)| entry)
    }

    fn next_to(&self, word: u64) -> Vec<u32> {
        let near = self.chain(word, 0).chain(self.chain(word, 1));
        near.filter(|&(_, difference)| is_one_letter(difference)).map(|(entry, _)| entry).collect()
    }
}

impl Steps for Table {
    fn word_count(&self) -> usize {
        self.links.len()
    }

    #[inline]
    fn neighbours(&self, entry: u32, _: &mut FixedBitSet, mut visit: impl FnMut(u32)) -> usize {
        let before = self.comparisons_left.get();
        for half in [0, 1] {
            for (other, difference) in self.chain(self.links[entry as usize].word, half) {
                // Visiting the word itself does nothing, and is quicker than a branch.
                visit(select_unpredictable(is_one_letter(difference), other, entry));
            }
        }
        before - self.comparisons_left.get()
    }
}
