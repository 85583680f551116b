//! The distinct words of a list with their spellings, which all indexes of a dictionary share.

use std::sync::Arc;

use super::Dictionary;
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::text::{Alphabet, Folding, Lexicon, WordList};

#[derive(Clone, Debug)]
pub(crate) struct Folded {
    pub lexicon: Arc<Lexicon>,
    pub spellings: Arc<WordList>,
    /// Empty where the dictionary doesn't say.
    pub rarities: Arc<[u8]>,
}

impl Folded {
    /// The words of a `lexicon` that was made from `list`.
    pub(crate) fn of(list: &WordList, lexicon: Lexicon, budget: &Budget) -> Result<Self, Stop> {
        let spellings = list.picked(&lexicon.entries, budget)?.into();
        Ok(Self { lexicon: lexicon.into(), spellings, rarities: Arc::default() })
    }

    /// All words of `dictionary`, ignoring case, in code point order of their first spellings.
    pub(super) fn sorted(
        dictionary: &Dictionary,
        ignore_accents: bool,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let distinct =
            |list| Lexicon::new(list, Alphabet::new(Folding::caseless(ignore_accents)), |_| true, budget);
        let (list, mut lexicon) = (&dictionary.words, distinct(&dictionary.words)?);
        let mut entries = lexicon.entries.clone();
        entries.sort_unstable_by_key(|&entry| list.get(entry));
        let spellings = list.picked(&entries, budget)?;
        if entries != lexicon.entries {
            lexicon = distinct(&spellings)?;
        }
        let rarities = entries.iter().filter_map(|&entry| dictionary.rarities.get(entry as usize).copied());
        Ok(Self { lexicon: lexicon.into(), rarities: rarities.collect(), spellings: spellings.into() })
    }
}
