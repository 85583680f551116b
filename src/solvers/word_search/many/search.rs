//! Looking for the words of a lexicon, a trie at a time.

use std::ops::RangeInclusive;

use fixedbitset::FixedBitSet;

use super::matches::Finds;
use super::{Filter, index, small, walk};
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::dictionary::Standing;
use crate::solvers::memory::List;
use crate::solvers::ragged::{Ragged, narrow};
use crate::solvers::text::{Letter, LetterMap, Lexicon};
use crate::solvers::word_search::board::Board;
use crate::solvers::word_search::lines::{Automaton, Next};
use crate::solvers::word_search::marks::Marks;
use crate::solvers::word_search::trie::Trie;

/// A list is searched a trie at a time. The most letters keep one under 100 MB; the fewest keep it
/// in the cache, which pays where the board is small enough to be walked again and again.
const LETTERS_PER_TRIE: RangeInclusive<usize> = 100_000..=2_000_000;

/// Which words of a lexicon are sought.
pub(super) struct Wanted<'a> {
    lexicon: &'a Lexicon,
    marks: Marks,
    pub excluded: FixedBitSet,
    /// Empty where rare words are sought too.
    pub only_common_by: &'a [Standing],
    min_length: usize,
}

impl Wanted<'_> {
    fn letters(&self, word: u32) -> impl Iterator<Item = Letter> {
        self.marks.sought(&self.lexicon.words[word])
    }

    fn includes(&self, word: u32) -> bool {
        self.allows(word) && self.letters(word).nth(self.min_length - 1).is_some()
    }

    /// Whether `word` is sought, if it is long enough.
    #[inline]
    fn allows(&self, word: u32) -> bool {
        !self.excluded.contains(word as usize)
            && self.only_common_by.get(word as usize).is_none_or(|standing| standing.is_common())
    }
}

/// A search of one board for the words of one lexicon.
pub(super) struct TrieSearch<'a> {
    board: &'a Board,
    lexicon: &'a Lexicon,
    /// The board's tiles, in the lexicon's alphabet.
    tiles: Ragged<Letter>,
    pub wanted: Wanted<'a>,
    pub finds: Finds,
    budget: &'a Budget,
}

impl<'a> TrieSearch<'a> {
    pub(super) fn new(
        board: &'a Board,
        lexicon: &'a Lexicon,
        filter: &Filter,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let translate =
            |&letter: &Letter| lexicon.alphabet.translate(letter, &board.alphabet).unwrap_or(Letter::MAX);
        Ok(Self {
            board,
            lexicon,
            tiles: board.tiles.map(translate, budget)?,
            wanted: Wanted {
                lexicon,
                marks: board.marks,
                excluded: lexicon.set_of(&filter.exclude, budget)?,
                only_common_by: &[],
                min_length: filter.min_length.max(1),
            },
            finds: Finds::new(),
            budget,
        })
    }

    /// Looks for `words`, but for those that the board's letters rule out.
    pub(super) fn among(&mut self, words: impl Iterator<Item = u32>) -> Result<(), Stop> {
        let budget = self.budget;
        let mut supply = LetterMap::census(self.tiles.values(), budget)?;
        let mut batch = List::new();
        let mut letters = 0;
        let most_letters =
            (100 * self.board.shape.cells()).clamp(*LETTERS_PER_TRIE.start(), *LETTERS_PER_TRIE.end());
        let mut words = words.peekable();
        while let Some(word) = words.next() {
            let spelled = &self.lexicon.words[word];
            if self.wanted.includes(word) && can_supply(&mut supply, spelled, self.board.marks, budget)? {
                batch.push(word);
                letters += spelled.len();
            }
            budget.spend(4)?;
            if letters >= most_letters || letters > 0 && words.peek().is_none() {
                let spellings = batch.iter().map(|&word| &self.lexicon.words[word]);
                let trie = index::trie_of(spellings, self.board.marks, budget)?;
                self.through(&trie, None, |number| batch[number as usize])?;
                (batch, letters) = (List::new(), 0);
            }
        }
        Ok(())
    }

    /// Looks for the words of `trie`, whose numbers `word_of` turns into the lexicon's.
    pub(super) fn through(
        &mut self,
        trie: &Trie,
        automaton: Option<&Automaton>,
        word_of: impl Fn(u32) -> u32,
    ) -> Result<(), Stop> {
        let board = self.board;
        let budget = self.budget;
        let tiles = self.tiles.map(|&letter| trie.code(letter), budget)?;
        let words_at = |node| trie.words(node).map(&word_of);
        let has_long_tiles = board.has_long_tiles();
        if !board.movement.may_turn() {
            let automaton = match automaton {
                Some(prebuilt) => prebuilt,
                None => &Automaton::new(trie, budget)?,
            };
            read_lines(board, &tiles, trie, automaton, &mut self.finds, budget)?;
        } else if has_long_tiles || !small::walk(board, &tiles, trie, &mut self.finds, budget)? {
            let alone = |node| match words_at(node).find(|&word| self.wanted.includes(word)) {
                Some(word) => {
                    board.trace(&self.tiles, &self.wanted.letters(word).collect::<List<_>>(), budget)
                }
                None => Ok(None),
            };
            walk::walk(board, &tiles, trie, &alone, &mut self.finds, budget)?;
        }
        for [node, row] in std::mem::take(&mut self.finds.nodes) {
            let path = &self.finds.paths[row];
            let letters = if has_long_tiles {
                path.iter().map(|&at| tiles[board.cell(at)].len()).sum()
            } else {
                path.len()
            };
            for word in words_at(node) {
                if letters >= self.wanted.min_length && self.wanted.allows(word) {
                    self.finds.push_word(word, letters, row);
                }
            }
            budget.spend(letters)?;
        }
        Ok(())
    }

    pub(super) fn missing(&self) -> Result<List<u32>, Stop> {
        let mut found = FixedBitSet::with_capacity(self.lexicon.len());
        found.extend(self.finds.words().map(|word| word as usize));
        self.budget.spend(4 * self.lexicon.len())?;
        Ok(found.zeroes().map(narrow).filter(|&word| self.wanted.includes(word)).collect())
    }
}

/// Whether there are enough of each letter of `word`. Leaves `supply` as it was.
fn can_supply(supply: &mut LetterMap, word: &[Letter], marks: Marks, budget: &Budget) -> Result<bool, Stop> {
    let mut taken = 0;
    for letter in marks.sought(word) {
        if supply.get(letter) == 0 {
            break;
        }
        *supply.entry(letter, budget)? -= 1;
        taken += 1;
    }
    let mut letters = marks.sought(word);
    letters
        .by_ref()
        .take(taken)
        .try_for_each(|letter| supply.entry(letter, budget).map(|count| *count += 1))?;
    Ok(letters.next().is_none())
}

fn read_lines(
    board: &Board,
    tiles: &Ragged<u32>,
    trie: &Trie,
    automaton: &Automaton,
    finds: &mut Finds,
    budget: &Budget,
) -> Result<(), Stop> {
    let mut found = FixedBitSet::with_capacity(trie.len());
    // A word that was read before brought all its suffixes with it, unless they began inside a tile.
    let after_repeat = if board.has_long_tiles() { Next::Shorter } else { Next::Onward };
    automaton.read(trie, board.shape, tiles, budget, |reading| {
        if found.put(reading.node as usize) {
            return Ok(after_repeat);
        }
        finds.push_node(reading.node, reading.path(board.shape).map(|cell| board.position(cell)));
        Ok(Next::Shorter)
    })
}
