//! The characters of a word that take no cell.

use crate::solvers::text::Letter;

/// Folding makes every hyphen and every apostrophe one of these.
const HYPHEN_AND_APOSTROPHE: [char; 2] = ['-', '\''];

/// Whether there is a hyphen, and an apostrophe. One that is in a cell counts as a letter; else it is skipped.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub(super) struct Marks(u8);

impl Marks {
    pub(super) fn among(letters: &[Letter]) -> Self {
        Self(letters.iter().fold(0, |marks, &letter| marks | Self::bit(letter)))
    }

    #[inline]
    fn bit(letter: Letter) -> u8 {
        HYPHEN_AND_APOSTROPHE
            .iter()
            .position(|&mark| Letter::from(mark) == letter)
            .map_or(0, |index| 1 << index)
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
