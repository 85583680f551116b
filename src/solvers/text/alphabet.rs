//! Folding letters, and numbering them.

use std::sync::Arc;

use foldhash::fast::RandomState;
use icu_casemap::CaseMapper;
use icu_properties::CodePointMapData;
use icu_properties::props::Script;
use indexmap::IndexSet;
use unicode_normalization::char::decompose_canonical;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use super::letters::{FIRST_MARK, letters};
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::ragged::narrow;

/// A folded letter: its code point, or for a cluster of several, a number above all code points.
pub(crate) type Letter = u32;

const FIRST_CLUSTER: Letter = char::MAX as Letter + 1;

const LIGATURES: [(char, &str); 4] = [('œ', "oe"), ('æ', "ae"), ('Œ', "OE"), ('Æ', "AE")];

/// Which differences between letters don't count.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub(crate) struct Folding {
    pub ignore_case: bool,
    pub ignore_accents: bool,
}

impl Folding {
    pub(crate) fn caseless(ignore_accents: bool) -> Self {
        Self { ignore_case: true, ignore_accents }
    }

    fn fold_case(self, character: char) -> char {
        if self.ignore_case { CaseMapper::new().simple_fold(character) } else { character }
    }

    fn drops_accents_from(self, base: char) -> bool {
        self.ignore_accents
            && matches!(CodePointMapData::<Script>::new().get(base), Script::Latin | Script::Greek)
    }

    /// Folds the usual letter, a single code point in normal form, without running the normaliser.
    fn fold_quickly(self, letter: &str) -> Option<char> {
        let is_normal = |character: char| {
            character < FIRST_MARK || is_nfc_quick([character].into_iter()) == IsNormalized::Yes
        };
        let mut character = only_character(letter).filter(|&only| is_normal(only))?;
        let strip = self.drops_accents_from(character);
        if strip {
            let mut base = None;
            decompose_canonical(character, |part| base = base.or(Some(part)));
            character = base.filter(|&base| self.drops_accents_from(base))?;
        }
        let folded = self.fold_case(character);
        let is_spelled_out = strip && LIGATURES.iter().any(|&(ligature, _)| ligature == folded);
        (!is_spelled_out && is_normal(folded)).then_some(folded)
    }

    fn fold(self, letter: &str) -> String {
        let strip = letter.nfd().next().is_some_and(|base| self.drops_accents_from(base));
        let kept = letter.nfd().filter(|mark| !(strip && (FIRST_MARK..='\u{36f}').contains(mark)));
        let folded: String = kept.nfc().map(|character| self.fold_case(character)).nfc().collect();
        match LIGATURES.iter().find(|(ligature, _)| strip && folded.starts_with(*ligature)) {
            Some((ligature, pair)) => folded.replacen(*ligature, pair, 1),
            None => folded,
        }
    }
}

fn only_character(text: &str) -> Option<char> {
    let mut characters = text.chars();
    characters.next().filter(|_| characters.next().is_none())
}

/// Turns text into letters. Cloning is cheap, and a clone agrees on every letter seen so far.
#[derive(Clone, Debug)]
pub(crate) struct Alphabet {
    folding: Folding,
    clusters: Option<Arc<IndexSet<Box<str>, RandomState>>>,
}

impl Alphabet {
    pub(crate) fn new(folding: Folding) -> Self {
        Self { folding, clusters: None }
    }

    pub(crate) fn folding(&self) -> Folding {
        self.folding
    }

    /// Replaces `encoded` with the letters of `text`, which has been held to the limits.
    #[inline]
    pub(crate) fn encode_into(
        &mut self,
        text: &str,
        encoded: &mut Vec<Letter>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        encoded.clear();
        if text.is_ascii() {
            let ignore_case = self.folding.ignore_case;
            let folded = text.bytes().map(|byte| if ignore_case { byte.to_ascii_lowercase() } else { byte });
            encoded.extend(folded.map(Letter::from));
            return budget.spend(1 + text.len());
        }
        letters(text).try_for_each(|letter| self.append(letter, encoded, budget))
    }

    pub(crate) fn encode(&mut self, text: &str, budget: &Budget) -> Result<Vec<Letter>, Stop> {
        let mut encoded = Vec::new();
        self.encode_into(text, &mut encoded, budget)?;
        Ok(encoded)
    }

    fn append(&mut self, letter: &str, encoded: &mut Vec<Letter>, budget: &Budget) -> Result<(), Stop> {
        if let Some(folded) = self.folding.fold_quickly(letter) {
            encoded.push(folded.into());
            return budget.spend(16);
        }
        // A ligature folds to two letters.
        for folded in letters(&self.folding.fold(letter)) {
            encoded.push(match only_character(folded) {
                Some(character) => character.into(),
                None => self.intern(folded, budget)?,
            });
        }
        budget.spend(32 * letter.len())
    }

    fn intern(&mut self, cluster: &str, budget: &Budget) -> Result<Letter, Stop> {
        /// The table's share of an entry, while it doubles.
        const OVERHEAD: usize = 96;
        if let Some(letter) = self.find_cluster(cluster) {
            return Ok(letter);
        }
        budget.reserve::<u8>(OVERHEAD + cluster.len())?;
        let (index, _) = Arc::make_mut(self.clusters.get_or_insert_default()).insert_full(cluster.into());
        Ok(FIRST_CLUSTER + narrow(index))
    }

    fn find_cluster(&self, cluster: &str) -> Option<Letter> {
        Some(FIRST_CLUSTER + narrow(self.clusters.as_ref()?.get_index_of(cluster)?))
    }

    fn cluster(&self, letter: Letter) -> Option<&str> {
        self.clusters.as_ref()?.get_index(letter.checked_sub(FIRST_CLUSTER)? as usize).map(AsRef::as_ref)
    }

    /// This alphabet's number for a letter of `other`, if it has one.
    pub(crate) fn translate(&self, letter: Letter, other: &Self) -> Option<Letter> {
        other.cluster(letter).map_or(Some(letter), |cluster| self.find_cluster(cluster))
    }

    /// A letter of `other`, folded again as this alphabet folds.
    pub(crate) fn adopt(&mut self, letter: Letter, other: &Self, budget: &Budget) -> Result<Letter, Stop> {
        Ok(self.encode(&other.spell(&[letter]), budget)?.first().copied().unwrap_or(letter))
    }

    /// The folded text of `word`.
    pub(crate) fn spell(&self, word: &[Letter]) -> String {
        let mut text = String::with_capacity(word.len());
        for &letter in word {
            text.extend(char::from_u32(letter));
            text.extend(self.cluster(letter));
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folded(text: &str, ignore_case: bool, ignore_accents: bool) -> (String, usize) {
        let mut alphabet = Alphabet::new(Folding { ignore_case, ignore_accents });
        let word = alphabet.encode(text, &Budget::without_limits()).unwrap();
        (alphabet.spell(&word), word.len())
    }

    #[test]
    fn a_letter_is_the_same_however_it_was_typed() {
        assert_eq!(folded("e\u{301}", false, false), ("é".into(), 1));
        assert_eq!(folded("\u{212b}", false, false), ("Å".into(), 1));
        assert_eq!(folded("\u{1112}\u{1161}\u{11ab}", false, false), ("한".into(), 1));
        assert_eq!(folded("किताब", false, false), ("किताब".into(), 3));
    }

    #[test]
    fn case_folding_is_simple_folding() {
        assert_eq!(folded("ΟΔΟΣ", true, false), folded("οδος", true, false));
        assert_eq!(folded("Straße ẞ", true, false), ("straße ß".into(), 8));
        assert_eq!(folded("J\u{30c}", true, false), ("ǰ".into(), 1));
        assert_eq!(folded("İ", true, false), ("İ".into(), 1));
    }

    #[test]
    fn accents_are_dropped_from_latin_and_greek_only() {
        assert_eq!(folded("Mère ά", false, true), ("Mere α".into(), 6));
        assert_eq!(folded("йё", false, true), ("йё".into(), 2));
        assert_eq!(folded("Cœur Æ ǽ", false, true), ("Coeur AE ae".into(), 11));
        assert_eq!(folded("cœur", false, false), ("cœur".into(), 4));
        assert_eq!(folded("İ", true, true), ("i".into(), 1));
    }

    #[test]
    fn the_quick_way_folds_as_the_slow_way_does() {
        for (ignore_case, ignore_accents) in [(false, false), (false, true), (true, false), (true, true)] {
            let folding = Folding { ignore_case, ignore_accents };
            for letter in ('\0'..'\u{20000}').map(String::from) {
                if let Some(quick) = folding.fold_quickly(&letter) {
                    assert_eq!(quick.to_string(), folding.fold(&letter));
                }
            }
        }
    }
}
