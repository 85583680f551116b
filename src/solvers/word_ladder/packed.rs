//! The quick way through a list that is searched once, when its words fit in a machine word.
//!
//! A word of up to eight ASCII letters is one `u64`. Sort its letters into three groups: a neighbour
//! differs in one letter, so it agrees on two whole groups. Three chained hash tables, each blind to
//! one group, are filled in a single pass, and XOR tells the neighbours in a chain from the rest.
//!
//! ```text
//! letter     s t o n e        table 0 sees   . t o . e
//! group      0 1 2 0 1        table 1 sees   s . o n .     "shone" is in the same chain of table 1
//!                             table 2 sees   s t . n e     "stane" is in the same chain of table 2
//! ```

use std::cell::Cell;
use std::hint::select_unpredictable;

use fixedbitset::FixedBitSet;

use super::puzzle::{Ladder, Notice, Obstacle, Puzzle};
use super::search::{Gap, Steps};
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::dictionary::is_unfit;
use crate::solvers::memory::List;
use crate::solvers::ragged::narrow;
use crate::solvers::text::{Language, WordList};

const GROUPS: [u64; 3] = [0x00ff_0000_ff00_00ff, 0xff00_00ff_0000_ff00, 0x0000_ff00_00ff_0000];

/// No ASCII word packs to this.
const OTHER_LENGTH: u64 = u64::MAX;

/// About what the general index costs, in comparisons for each word. A list that crowds its
/// chains, and so needs more, is left to that index.
const COMPARISONS_PER_WORD: usize = 16;

/// A shortest ladder, or `None` if this puzzle needs the general index.
pub(super) fn shortest(puzzle: &Puzzle, list: &WordList, budget: &Budget) -> Result<Option<Ladder>, Stop> {
    // Every rule is named, so that a new one can't be ignored here in silence.
    let Puzzle {
        begin: begin_text,
        end: end_text,
        require_end_in_list,
        insert_delete,
        exclude,
        common_only: _,
        common_hints: _,
        language,
    } = puzzle;
    let length = begin_text.len();
    let is_ascii =
        [begin_text, end_text, list.as_parts().0, exclude.as_parts().0].into_iter().all(str::is_ascii);
    let fits =
        length <= 8 && end_text.len() == length && is_ascii && language.is_none_or(Language::has_ascii_case);
    if *insert_delete || !fits {
        return Ok(None);
    }
    let table = PackedList::new(list, length, budget)?;
    let (begin, end) = (pack(begin_text), pack(end_text));
    let listed_end = table.copies_of(end).next();
    let lacks_its_end = *require_end_in_list && listed_end.is_none();
    let between = if lacks_its_end {
        None
    } else if begin == end || is_one_letter(begin ^ end) {
        Some(List::new())
    } else {
        let mut barred = FixedBitSet::new();
        for word in exclude.iter().filter(|word| word.len() == length) {
            table.copies_of(pack(word)).for_each(|copy| barred.grow_and_insert(copy as usize));
            budget.spend(64)?;
        }
        let gap = Gap { first: table.next_to(begin), last: table.next_to(end), barred };
        gap.cross_by_fit_words(
            |entry| is_unfit(list.entry(entry), *language),
            |gap| gap.cross(&table, budget),
        )?
    };

    let mut path = WordList::with_capacity(8, 64, budget)?;
    if let Some(between) = &between {
        path.push_checked(table.copies_of(begin).next().map_or(begin_text, |entry| list.entry(entry)));
        for &entry in between {
            path.push_checked(list.entry(entry));
        }
        if begin != end {
            path.push_checked(listed_end.map_or(end_text, |entry| list.entry(entry)));
        }
    }
    let notice = (between.is_some() && listed_end.is_none()).then_some(Notice::UnlistedEnd);
    let obstacle = between.is_none().then_some(if lacks_its_end {
        Obstacle::EndNotListed
    } else {
        Obstacle::NotConnected
    });
    Ok((table.comparisons_left.get() > 0).then_some(Ladder { path, notice, obstacle }))
}

fn pack(word: &str) -> u64 {
    word.bytes().rev().fold(0, |packed, byte| packed << 8 | u64::from(byte.to_ascii_lowercase()))
}

fn is_one_letter(difference: u64) -> bool {
    (1..=0xff).contains(&difference.unbounded_shr(difference.trailing_zeros() & !7))
}

/// The entries of a list. Repeats stay in: chains are in list order, so a search always reaches
/// a word's first spelling first.
struct PackedList {
    words: List<u64>,
    /// For each hash and group, the first entry of the chain, plus one; for each entry, the next.
    heads: List<[u32; 3]>,
    links: List<[u32; 3]>,
    shift: u32,
    comparisons_left: Cell<usize>,
}

impl PackedList {
    fn new(list: &WordList, length: usize, budget: &Budget) -> Result<Self, Stop> {
        let (text, ends) = list.as_parts();
        // Padded, so that every word can be read with one eight-byte load.
        let mut bytes = List::from([text.as_bytes(), &[0; 8]].concat());
        bytes.make_ascii_lowercase();
        let mut start = 0;
        let mask = u64::MAX >> (64 - 8 * length);
        let words = ends.iter().map(|&end| {
            let span = std::mem::replace(&mut start, end as usize)..start;
            let word = bytes[span.start..].first_chunk().map_or(0, |&chunk| u64::from_le_bytes(chunk));
            if span.len() == length { word & mask } else { OTHER_LENGTH }
        });
        let words = words.collect::<List<_>>();
        let slots = (list.len() / 2).next_power_of_two().max(2);

        let mut heads = budget.filled([0; 3], slots)?;
        let mut links = budget.filled([0; 3], list.len())?;
        let shift = u64::BITS - slots.ilog2();
        for (entry, (&word, next)) in words.iter().zip(&mut links).enumerate().rev() {
            if word != OTHER_LENGTH {
                *next = [0, 1, 2].map(|group| {
                    std::mem::replace(&mut heads[slot(word, group, shift)][group], narrow(entry + 1))
                });
            }
            if entry % 1024 == 0 {
                budget.spend(4 * entry.min(1024))?;
            }
        }
        Ok(Self {
            words,
            heads,
            links,
            shift,
            comparisons_left: Cell::new(COMPARISONS_PER_WORD * (list.len() + 256)),
        })
    }

    /// Visits the entries that may agree with `word` but for `group`, each with how it differs.
    #[inline]
    fn walk_chain(&self, word: u64, group: usize, mut visit: impl FnMut(u32, u64)) {
        let mut next = self.heads[slot(word, group, self.shift)][group];
        let mut left = self.comparisons_left.get();
        while next != 0 && left != 0 {
            let entry = next - 1;
            visit(entry, self.words[entry as usize] ^ word);
            (next, left) = (self.links[entry as usize][group], left - 1);
        }
        self.comparisons_left.set(left);
    }

    fn entries(&self, word: u64, groups: usize, is_wanted: fn(u64) -> bool) -> List<u32> {
        let mut entries = List::new();
        for group in 0..groups {
            self.walk_chain(word, group, |entry, difference| {
                entries.extend(is_wanted(difference).then_some(entry));
            });
        }
        entries
    }

    fn copies_of(&self, word: u64) -> impl Iterator<Item = u32> + use<> {
        self.entries(word, 1, |difference| difference == 0).into_iter()
    }

    fn next_to(&self, word: u64) -> List<u32> {
        self.entries(word, GROUPS.len(), is_one_letter)
    }
}

/// The hash is fixed, since which ladder is found depends on whether the chains get crowded.
#[inline]
fn slot(word: u64, group: usize, shift: u32) -> usize {
    usize::try_from((word & !GROUPS[group]).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> shift).unwrap_or(0)
}

impl Steps for PackedList {
    fn word_count(&self) -> usize {
        self.words.len()
    }

    #[inline]
    fn neighbours(&self, entry: u32, _: &mut FixedBitSet, mut visit: impl FnMut(u32)) -> usize {
        let before = self.comparisons_left.get();
        for group in 0..GROUPS.len() {
            self.walk_chain(self.words[entry as usize], group, |other, difference| {
                // Visiting the word itself does nothing, and is quicker than a branch.
                visit(select_unpredictable(is_one_letter(difference), other, entry));
            });
        }
        before - self.comparisons_left.get()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solvers::word_ladder::Words;

    #[test]
    fn a_list_that_crowds_one_chain_is_left_to_the_general_index() {
        let word =
            |pair, number: u32| format!("{}{pair}{}{pair}{}", number / 100, number / 10 % 10, number % 10);
        let crowds = (0..1000).flat_map(|number| [word("aa", number), word("bb", number)]);
        let bridge = ["5ba5aa5", "5bb5aa5", "5bb5ba5"].map(String::from);
        let list = WordList::new(crowds.chain(bridge)).unwrap();
        let budget = Budget::without_limits();
        let puzzle = Puzzle::new("0aa0aa0", "9bb9bb9").unwrap();
        assert_eq!(shortest(&puzzle, &list, &budget), Ok(None));
        let ladder = puzzle.shortest(Words::List { list: &list, ignore_accents: false }, &budget);
        assert_eq!(ladder.unwrap().path.len(), 11);
    }
}
