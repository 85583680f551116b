//! A list of words as people spelled them.

use std::fmt;

use super::Letter;
use super::letters::check_word;
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::error::{Error, Place};
use crate::solvers::ragged::narrow;

/// Trimmed words, each of at most 256 letters, kept in one string.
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
    ends: Vec<u32>,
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

    pub(crate) fn with_capacity(words: usize, bytes: usize) -> Self {
        Self { text: String::with_capacity(bytes), ends: Vec::with_capacity(words) }
    }

    #[inline]
    pub(crate) fn push(&mut self, word: &str) -> Result<(), Error> {
        if let [b'!'..=b'~', between @ .., b'!'..=b'~'] = word.as_bytes()
            && between.len() < 64
            && self.text.len() < 1 << 31
        {
            self.push_checked(word);
            return Ok(());
        }
        self.push_unusual(word.trim())
    }

    #[inline(never)]
    fn push_unusual(&mut self, word: &str) -> Result<(), Error> {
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
        self.ends.push(narrow(self.text.len()));
    }

    /// Adds a word of ASCII letters.
    #[inline]
    pub(crate) fn push_plain<'a>(&mut self, letters: impl Iterator<Item = &'a Letter>) {
        letters.for_each(|letter| self.text.push(char::from(letter.to_le_bytes()[0] & 0x7f)));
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
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..narrow(self.len())).map(|index| self.get(index))
    }

    #[inline]
    pub(crate) fn get(&self, index: u32) -> &str {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.text[start as usize..self.ends[index as usize] as usize]
    }

    /// The list of just these `entries`.
    pub(crate) fn picked(&self, entries: &[u32], budget: &Budget) -> Result<Self, Stop> {
        budget.reserve::<u8>(self.footprint())?;
        let mut picked = Self::with_capacity(entries.len(), self.text.len());
        for &entry in entries {
            picked.push_checked(self.get(entry));
            budget.spend(2)?;
        }
        Ok(picked)
    }

    /// All entries end to end, and where each ends.
    pub(crate) fn as_parts(&self) -> (&str, &[u32]) {
        (&self.text, &self.ends)
    }

    /// The bytes that the entries take.
    pub(crate) fn footprint(&self) -> usize {
        self.text.len() + size_of_val(&self.ends[..])
    }
}

impl fmt::Debug for WordList {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.iter()).finish()
    }
}
