//! The built-in lists. `english/NOTICE` credits their sources.

use super::Dictionary;
use crate::solvers::text::WordList;

/// A word and its SCOWL level on each line, as `scripts/make_english.py` writes them.
const WORDS: &str = include_str!("english/words.tsv");
const BLOCKLIST: &str = include_str!("english/blocklist.txt");

/// SCOWL's levels, commonest first. A word's rarity is its level's place here.
const LEVELS: [&str; 8] = ["10", "20", "35", "40", "50", "55", "60", "70"];

pub(super) fn load() -> Dictionary {
    let mut dictionary = Dictionary::from(WordList::default());
    for (word, level) in WORDS.lines().filter_map(|line| line.split_once('\t')) {
        dictionary.words.push_checked(word);
        dictionary
            .rarities
            .extend((0..).zip(LEVELS).find_map(|(rarity, known)| (known == level).then_some(rarity)));
    }
    dictionary
}

/// Slurs and obscenities, in lower case.
pub(crate) fn blocklist() -> impl Iterator<Item = &'static str> {
    BLOCKLIST.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_word_is_plain_and_has_a_rarity() {
        let english = load();
        assert!((110_000..112_000).contains(&english.words.len()));
        assert_eq!(english.words.len(), english.rarities.len());
        assert!(
            english
                .words
                .iter()
                .all(|word| word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_lowercase()))
        );
        assert_eq!(LEVELS[usize::from(Dictionary::COMMON)], "35");
    }

    #[test]
    fn blocked_words_are_out_and_their_innocent_lookalikes_are_in() {
        let english = load();
        let words: HashSet<_> = english.words.iter().collect();
        assert_eq!(blocklist().find(|word| words.contains(word)), None);
        for innocent in
            ["class", "cocktail", "escort", "grape", "raccoon", "snatch", "spice", "spicy", "title"]
        {
            assert!(words.contains(innocent), "{innocent}");
        }
    }
}
