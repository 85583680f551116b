//! Word lists that outlive a request: the built-in English one, and those read from files.

mod english;
mod file;
mod folded;

use std::sync::OnceLock;

pub(crate) use english::blocklist;
pub(crate) use file::read_folder;
pub(crate) use folded::Folded;

use crate::solvers::budget::{Budget, Stop};
use crate::solvers::text::WordList;

/// Words to build indexes from, with their commonness where that is known.
#[derive(Clone, Debug)]
pub struct Dictionary {
    words: WordList,
    /// For each word, how rare it is, from 0 to 7. Empty where that isn't known.
    rarities: Vec<u8>,
    /// Heeding accents, and ignoring them.
    folded: [OnceLock<Folded>; 2],
}

impl Dictionary {
    /// The highest rarity of a word that most players know.
    pub(crate) const COMMON: u8 = 2;

    /// About 111,000 words of American English, with their commonness, without slurs or obscenities.
    #[must_use]
    pub fn english() -> Self {
        english::load()
    }

    /// The words, as the source spells them.
    #[must_use]
    pub fn words(&self) -> &WordList {
        &self.words
    }

    pub(crate) fn folded(&self, ignore_accents: bool, budget: &Budget) -> Result<Folded, Stop> {
        let kept = &self.folded[usize::from(ignore_accents)];
        let folded = kept.get().cloned().map_or_else(|| Folded::sorted(self, ignore_accents, budget), Ok)?;
        Ok(kept.get_or_init(|| folded).clone())
    }
}

impl From<WordList> for Dictionary {
    fn from(words: WordList) -> Self {
        Self { words, rarities: Vec::new(), folded: Default::default() }
    }
}
