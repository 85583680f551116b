//! The characters of a word that take no cell.

use crate::solvers::text::Letter;

const HYPHENS_AND_APOSTROPHES: [char; 5] = ['-', '\u{2010}', '\u{2011}', '\'', '’'];

/// A set of hyphens and apostrophes. Those that are in a cell count as letters; the rest are skipped.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Marks(u8);

impl Marks {
    pub(super) fn among(letters: &[Letter]) -> Self {
        Self(letters.iter().fold(0, |marks, &letter| marks | Self::bit(letter)))
    }

    #[inline]
    fn bit(letter: Letter) -> u8 {
        HYPHENS_AND_APOSTROPHES
            .iter()
            .position(|&mark| Letter::from(mark) == letter)
            .map_or(0, |index| 1 << index)
    }

    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(super) fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether `letter` must be found on a board that has these marks.
    #[inline]
    pub(super) fn keeps(self, letter: Letter) -> bool {
        !is_space(letter) && Self::bit(letter) & !self.0 == 0
    }

    /// The letters of `word` that must be found.
    pub(super) fn sought(self, word: &[Letter]) -> impl Iterator<Item = Letter> {
        word.iter().copied().filter(move |&letter| self.keeps(letter))
    }
}

#[inline]
pub(super) fn is_space(letter: Letter) -> bool {
    char::from_u32(letter).is_some_and(char::is_whitespace)
}
