//! Letters and folding: the one place that knows Unicode.
//!
//! A letter is an extended grapheme cluster, compared after NFC. Text becomes [`Letter`] numbers
//! here, once, and solvers only ever compare numbers.

mod alphabet;
mod letter_map;
mod letters;
mod lexicon;
mod script;
mod word_list;

pub(crate) use alphabet::{Alphabet, Folding, Letter};
pub(crate) use letter_map::LetterMap;
pub(crate) use letters::{MAX_WORD_LETTERS, check_letter, check_word, letters};
pub(crate) use lexicon::Lexicon;
pub(crate) use script::kindred_letters;
pub use word_list::WordList;
