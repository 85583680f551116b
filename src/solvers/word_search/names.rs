//! Which listed words a text names. This is the one definition, for `exclude`, typed words and included ones.
//!
//! A text names the word that is spelled so, if there is one. Otherwise it names each word that takes the same
//! cells. So where `its` and `it's` are both listed, each names only itself, and `i-ts` names both.

use fixedbitset::FixedBitSet;

use super::punctuation::{Punctuation, Source};
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::memory::{List, list};
use crate::solvers::text::{Letter, Lexicon, WordList};

#[derive(Clone, Copy)]
pub(super) struct Names<'a> {
    pub lexicon: &'a Lexicon,
    /// From [`punctuated_words`].
    pub punctuated: &'a [u32],
    /// For the lexicon's words, on the board.
    pub punctuation: Punctuation<'a>,
}

/// The words that have a character which may take no cell, in order of their other letters.
pub(super) fn punctuated_words(
    lexicon: &Lexicon,
    source: Source,
    budget: &Budget,
) -> Result<List<u32>, Stop> {
    let bare = |word: u32| Punctuation::on_a_plain_board(source).sought(&lexicon.words[word]);
    let mut words = List::new();
    for (number, word) in lexicon.words.iter() {
        words.extend((bare(number).count() < word.len()).then_some(number));
        budget.spend(word.len())?;
    }
    budget.sort_by(&mut words, &|&a, &b| bare(a).cmp(bare(b)).then(a.cmp(&b)))?;
    Ok(words)
}

impl Names<'_> {
    /// The letters of a listed word that take a cell.
    pub(super) fn letters(self, word: u32) -> impl Iterator<Item = Letter> {
        self.punctuation.sought(&self.lexicon.words[word])
    }

    /// The characters of a listed word that take none.
    pub(super) fn skipped(self, word: u32) -> usize {
        self.lexicon.words[word].len() - self.letters(word).count()
    }

    pub(super) fn encode(self, text: &str, budget: &Budget) -> Result<List<Letter>, Stop> {
        self.lexicon.alphabet.clone().encode(text, budget)
    }

    /// The words that `text` names, those with the least punctuation first.
    pub(super) fn of(self, text: &[Letter], budget: &Budget) -> Result<List<u32>, Stop> {
        let Self { lexicon, punctuated, punctuation } = self;
        if let Some(word) = lexicon.find(text) {
            return Ok(list![word]);
        }
        let cells: List<Letter> =
            Punctuation { source: Source::Request, ..punctuation }.sought(text).collect();
        let bare = Punctuation::on_a_plain_board(punctuation.source);
        let order = |word: u32| bare.sought(&lexicon.words[word]).cmp(bare.sought(&cells));
        let alike = &punctuated[punctuated.partition_point(|&word| order(word).is_lt())..];
        let alike = alike.iter().copied().take_while(|&word| order(word).is_eq());
        let mut words: List<u32> = alike.chain(lexicon.find(&cells)).collect();
        budget.spend(text.len() * (8 + words.len()))?;
        words.retain(|&word| self.letters(word).eq(cells.iter().copied()));
        words.sort_unstable_by_key(|&word| (self.skipped(word), word));
        words.dedup();
        Ok(words)
    }

    /// All that the entries of `list` name.
    pub(super) fn set_of(self, list: &WordList, budget: &Budget) -> Result<FixedBitSet, Stop> {
        let mut alphabet = self.lexicon.alphabet.clone();
        let mut set = FixedBitSet::new();
        for text in list {
            set.extend(
                self.of(&alphabet.encode(text, budget)?, budget)?.into_iter().map(|word| word as usize),
            );
        }
        Ok(set)
    }
}
