//! A list of words as people spelled them.

use std::fmt;
use std::ops::Range;

use super::Letter;
use super::letters::{check_word, visible};
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::error::{Error, Place};
use crate::solvers::memory::{Charge, List};
use crate::solvers::ragged::narrow;

/// Words of at most 256 letters each, trimmed and without invisible characters, kept in one string.
///
/// Blank entries and repeats keep their places, so that an index means what the caller meant.
/// Solvers skip them.
///
/// ```
/// let list = puzzled::WordList::new([" hot", "dot\r"])?;
/// assert!(list.iter().eq(["hot", "dot"]));
/// # Ok::<(), puzzled::Error>(())
/// ```
#[derive(Clone, Default, Eq, PartialEq)]
pub struct WordList {
    text: String,
    text_charge: Charge,
    ends: List<u32>,
}

impl WordList {
    /// Collects `words`.
    ///
    /// # Errors
    /// If a word is over the limits, or the list is over 4 GiB.
    pub fn new(words: impl IntoIterator<Item: AsRef<str>>) -> Result<Self, Error> {
        let mut list = Self::default();
        words.into_iter().try_for_each(|word| list.push(word.as_ref()))?;
        Ok(list)
    }

    #[inline]
    pub(crate) fn with_capacity(words: usize, bytes: usize, budget: &Budget) -> Result<Self, Stop> {
        let text_charge = budget.charge(bytes)?;
        Ok(Self { text: String::with_capacity(bytes), text_charge, ends: budget.room_for(words)? })
    }

    /// Collects words that came out of other lists.
    pub(crate) fn of_checked<'a>(words: impl IntoIterator<Item = &'a str>) -> Self {
        let mut list = Self { text: String::with_capacity(64), ..Self::default() };
        words.into_iter().for_each(|word| list.push_checked(word));
        list
    }

    #[inline]
    pub(crate) fn push(&mut self, word: &str) -> Result<(), Error> {
        if let [b'!'..=b'~', between @ .., b'!'..=b'~'] = word.as_bytes()
            && between.len() < 64
            && between.iter().all(u8::is_ascii)
            && self.text.len() < 1 << 31
        {
            self.push_checked(word);
            return Ok(());
        }
        self.push_unusual(word)
    }

    #[inline(never)]
    fn push_unusual(&mut self, word: &str) -> Result<(), Error> {
        let word = visible(word);
        let word = word.trim();
        check_word(word, Place::Entry("words", self.len()))?;
        if u32::try_from(self.text.len() + word.len()).is_err() {
            return Err(Error::TooLarge(Place::Field("words"), "A word list may be at most 4 GiB.".into()));
        }
        self.push_checked(word);
        Ok(())
    }

    /// Adds a word that came out of another list.
    #[inline]
    pub(crate) fn push_checked(&mut self, word: &str) {
        self.text.push_str(word);
        self.end_word();
    }

    /// Adds a word of ASCII letters.
    #[inline]
    pub(crate) fn push_plain<'a>(&mut self, letters: impl Iterator<Item = &'a Letter>) {
        letters.for_each(|letter| self.text.push(char::from(letter.to_le_bytes()[0] & 0x7f)));
        self.end_word();
    }

    #[inline]
    fn end_word(&mut self) {
        self.text_charge.set(self.text.capacity());
        self.ends.push(narrow(self.text.len()));
    }

    /// The number of entries.
    #[must_use]
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether there are no entries.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The entries, in order.
    #[must_use]
    pub fn iter(&self) -> WordListIter<'_> {
        WordListIter { list: self, indexes: 0..narrow(self.len()) }
    }

    /// The entry at `index`, counted from 0.
    #[must_use]
    pub fn get(&self, index: usize) -> Option<&str> {
        (index < self.len()).then(|| self.entry(narrow(index)))
    }

    #[inline]
    pub(crate) fn entry(&self, index: u32) -> &str {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.text[start as usize..self.ends[index as usize] as usize]
    }

    /// The list of just these `entries`.
    pub(crate) fn picked(&self, entries: &[u32], budget: &Budget) -> Result<Self, Stop> {
        let mut picked = Self::with_capacity(entries.len(), self.text.len(), budget)?;
        for &entry in entries {
            picked.push_checked(self.entry(entry));
            budget.spend(2)?;
        }
        Ok(picked)
    }

    /// All entries end to end, and where each ends.
    pub(crate) fn as_parts(&self) -> (&str, &[u32]) {
        (&self.text, &self.ends)
    }
}

impl fmt::Debug for WordList {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.iter()).finish()
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for WordList {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self)
    }
}

/// The entries of a [`WordList`], in order.
#[derive(Clone, Debug)]
pub struct WordListIter<'a> {
    list: &'a WordList,
    indexes: Range<u32>,
}

impl<'a> Iterator for WordListIter<'a> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        self.indexes.next().map(|index| self.list.entry(index))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indexes.size_hint()
    }
}

impl ExactSizeIterator for WordListIter<'_> {}

impl<'a> IntoIterator for &'a WordList {
    type Item = &'a str;
    type IntoIter = WordListIter<'a>;

    fn into_iter(self) -> WordListIter<'a> {
        self.iter()
    }
}

impl IntoIterator for WordList {
    type Item = String;
    type IntoIter = std::vec::IntoIter<String>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter().map(String::from).collect::<Vec<_>>().into_iter()
    }
}
