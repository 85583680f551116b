//! What was found: first by node of a trie, then by word, then in order for the caller.

use crate::budget::{Budget, Stop};
use crate::ragged::{Ragged, narrow};
use crate::text::WordList;
use crate::word_search::board::{Board, Position};

/// The nodes of a trie at which words were found, each with its cells.
pub(super) struct Hits {
    pub nodes: Vec<u32>,
    pub paths: Ragged<u32>,
}

impl Hits {
    pub(super) fn new() -> Self {
        Self { nodes: Vec::new(), paths: Ragged::new() }
    }

    pub(super) fn push(&mut self, node: u32, path: &[u32], budget: &Budget) -> Result<(), Stop> {
        budget.make_room(&mut self.nodes, 1)?;
        self.nodes.push(node);
        self.paths.push(path, budget)
    }
}

/// The words that were found, by their numbers in a lexicon.
pub(super) struct Finds {
    /// Each word in the upper half, with its row of `paths` in the lower, so as to sort as integers.
    words: Vec<u64>,
    paths: Ragged<u32>,
    boggle_score: usize,
}

impl Finds {
    pub(super) fn new() -> Self {
        Self { words: Vec::new(), paths: Ragged::new(), boggle_score: 0 }
    }

    pub(super) fn push(
        &mut self,
        word: u32,
        letters: usize,
        path: &[u32],
        budget: &Budget,
    ) -> Result<(), Stop> {
        self.boggle_score += [0, 0, 0, 1, 1, 2, 3, 5, 11][letters.min(8)];
        budget.make_room(&mut self.words, 1)?;
        self.words.push(u64::from(word) << 32 | self.paths.len() as u64);
        budget.spend(path.len())?;
        self.paths.push(path, budget)
    }

    fn entries(&self) -> impl Iterator<Item = [u32; 2]> {
        self.words
            .iter()
            .map(|entry| [entry >> 32, entry & 0xffff_ffff].map(|half| u32::try_from(half).unwrap_or(0)))
    }

    pub(super) fn words(&self) -> impl Iterator<Item = u32> {
        self.entries().map(|[word, _]| word)
    }

    pub(super) fn footprint(&self) -> usize {
        size_of::<u32>() * (3 * self.words.len() + self.paths.values().len())
    }

    pub(super) fn into_matches<'a>(
        mut self,
        board: &Board,
        spelling: impl Fn(u32) -> &'a str,
        budget: &Budget,
    ) -> Result<Matches, Stop> {
        self.words.sort_unstable();
        let (count, cells) = (self.words.len(), self.paths.values().len());
        budget.reserve::<u8>(self.footprint())?;
        let (mut words, mut paths) =
            (WordList::with_capacity(count, cells), Ragged::with_capacity(count, cells, budget)?);
        for [word, path] in self.entries() {
            words.push_checked(spelling(word));
            paths.push_each(self.paths[path].iter().map(|&cell| board.position(cell)), budget)?;
            budget.spend(32)?;
        }
        Ok(Matches {
            words,
            paths,
            boggle_score: self.boggle_score,
            missing: WordList::default(),
            case_differs: false,
        })
    }
}

/// The words on a board: in the order of a list, or in code point order for a dictionary.
#[derive(Clone, Debug)]
pub struct Matches {
    words: WordList,
    paths: Ragged<Position>,
    /// 1 for a word of 3 or 4 letters, 2 for 5, 3 for 6, 5 for 7, and 11 for 8 and up.
    pub boggle_score: usize,
    /// The words of a list that were sought and not found. Empty for a dictionary.
    pub missing: WordList,
    /// Whether the board has the letters of a missing word only in another case.
    pub case_differs: bool,
}

impl Matches {
    /// Each word that was found, with its cells.
    #[must_use]
    pub fn found(&self) -> impl ExactSizeIterator<Item = (&str, &[Position])> {
        self.words.iter().enumerate().map(|(index, word)| (word, &self.paths[narrow(index)]))
    }
}
