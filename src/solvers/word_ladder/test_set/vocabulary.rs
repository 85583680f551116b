//! The words that instances are made of: common English ones, or made-up ones where those won't do.

use std::sync::OnceLock;

use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::solvers::budget::{Budget, Stop};
use crate::solvers::dictionary::presentable_words;
use crate::solvers::memory::{List, Map};
use crate::solvers::ragged::{Ragged, narrow};

/// LeetCode's longest word.
pub(super) const LONGEST: usize = 10;

/// Letters, and then zeros.
pub(super) type Word = [u8; LONGEST];

pub(super) const A_TO_Z: &[u8] = b"abcdefghijklmnopqrstuvwxyz";

/// These can't spell anything unfit.
pub(super) const CONSONANTS: &[u8] = b"bdhlmrvz";

pub(super) fn letters(word: &Word) -> &[u8] {
    &word[..word.partition_point(|&letter| letter != 0)]
}

pub(super) fn word_of(letters: impl IntoIterator<Item = u8>) -> Word {
    let mut word = [0; LONGEST];
    word.iter_mut().zip(letters).for_each(|(place, letter)| *place = letter);
    word
}

#[derive(Clone, Copy)]
pub(super) enum Vocabulary {
    English(&'static English),
    MadeUp { alphabet: &'static [u8], length: usize },
}

impl Vocabulary {
    /// Made-up words, with room for a list of `size` that has a ladder of `par` steps.
    pub(super) fn made_up_for(size: u32, par: u32) -> Self {
        let room = 8 * size + 200 * par;
        Self::MadeUp { alphabet: &CONSONANTS[..4], length: (room.ilog(4) as usize + 1).min(LONGEST) }
    }

    /// English words of a length that has enough of them for a list of `size`.
    pub(super) fn english_for(
        size: u32,
        random: &mut ChaCha8Rng,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        /// Longer words have too few neighbours to make ladders of.
        const LENGTHS: [usize; 4] = [3, 4, 5, 6];
        static BY_LENGTH: OnceLock<List<English>> = OnceLock::new();
        let by_length = if let Some(built) = BY_LENGTH.get() {
            built
        } else {
            let built =
                LENGTHS.iter().map(|&length| English::new(length, budget)).collect::<Result<_, _>>()?;
            BY_LENGTH.get_or_init(|| built)
        };
        let has_enough = |english: &&English| 3 * english.words.len() >= 4 * size as usize;
        let enough: List<&English> = by_length.iter().filter(has_enough).take(3).collect();
        Ok(enough.choose(random).map(|&english| Self::English(english)))
    }

    /// With `is_an_end`, an everyday word in its base form.
    pub(super) fn draw(self, is_an_end: bool, random: &mut ChaCha8Rng) -> Word {
        match self {
            Self::English(English { words, ends, .. }) => {
                if is_an_end { ends } else { words }.choose(random).copied().unwrap_or_default()
            }
            Self::MadeUp { alphabet, length } => {
                word_of((0..length).filter_map(|_| alphabet.choose(random).copied()))
            }
        }
    }

    /// Replaces `neighbours` with the words one step from `word`.
    pub(super) fn find_neighbours(
        self,
        word: Word,
        neighbours: &mut List<Word>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        neighbours.clear();
        match self {
            Self::English(english) => {
                neighbours.extend_from_slice(&english.neighbours[english.numbers[&word]]);
            }
            Self::MadeUp { alphabet, .. } => neighbours.extend(changes(word, alphabet)),
        }
        budget.spend(16 + 4 * neighbours.len())
    }
}

/// `word`, with each of its letters changed to each other of `alphabet`.
fn changes(word: Word, alphabet: &[u8]) -> impl Iterator<Item = Word> {
    (0..letters(&word).len()).flat_map(move |place| {
        alphabet.iter().filter(move |&&letter| letter != word[place]).map(move |&letter| {
            let mut changed = word;
            changed[place] = letter;
            changed
        })
    })
}

/// The common words of one length.
pub(super) struct English {
    words: List<Word>,
    ends: List<Word>,
    numbers: Map<Word, u32>,
    neighbours: Ragged<Word>,
}

impl English {
    fn new(length: usize, budget: &Budget) -> Result<Self, Stop> {
        let mut english = Self {
            words: List::new(),
            ends: List::new(),
            numbers: Map::default(),
            neighbours: Ragged::new(),
        };
        for (text, commonness) in
            presentable_words(budget)?.into_iter().filter(|(text, _)| text.len() == length)
        {
            let word = word_of(text.bytes());
            english.numbers.insert(word, narrow(english.words.len()));
            english.words.push(word);
            english.ends.extend(commonness.may_end_a_ladder.then_some(word));
        }
        for &word in &english.words {
            english
                .neighbours
                .push_each(changes(word, A_TO_Z).filter(|other| english.numbers.contains_key(other)));
            budget.spend(4 * length * A_TO_Z.len())?;
        }
        Ok(english)
    }
}
