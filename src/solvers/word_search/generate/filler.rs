//! Letters for the gaps, that don't give the words away.

use std::collections::BTreeSet;

use crate::solvers::budget::{Budget, Stop};
use crate::solvers::ragged::Ragged;
use crate::solvers::text::{Alphabet, Letter, kindred_letters};

/// Fewer distinct letters than this look odd, and spell the words again too often.
const ENOUGH_VARIETY: usize = 12;

/// The words' own letters, as often as they have them, and others of their script. A letter that is
/// a word by itself is left out.
pub(super) fn letters_for(
    words: &Ragged<Letter>,
    alphabet: &mut Alphabet,
    budget: &Budget,
) -> Result<Vec<Letter>, Stop> {
    let own: BTreeSet<Letter> = words.values().iter().copied().collect();
    let bases: Vec<char> =
        own.iter().filter_map(|&letter| alphabet.spell(&[letter]).chars().next()).collect();
    let others: BTreeSet<char> = if bases.iter().any(char::is_ascii_uppercase) {
        ('A'..='Z').collect()
    } else if own.len() < ENOUGH_VARIETY {
        bases
            .into_iter()
            .flat_map(kindred_letters)
            .filter(|&other| other.to_uppercase().eq([other]))
            .collect()
    } else {
        BTreeSet::new()
    };
    let mut filler = words.values().to_vec();
    for other in others {
        filler.extend(alphabet.encode(&other.to_string(), budget)?);
    }
    let words_of_one_letter: BTreeSet<Letter> =
        words.iter().filter(|(_, word)| word.len() == 1).map(|(_, word)| word[0]).collect();
    filler.retain(|letter| !words_of_one_letter.contains(letter));
    Ok(filler)
}
