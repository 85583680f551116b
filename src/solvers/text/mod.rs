//! Letters, folding and languages: what the solvers need of Unicode.
//!
//! A letter is an extended grapheme cluster, compared after NFC. Text becomes [`Letter`] numbers
//! here, once, and the searches only ever compare numbers.

mod alphabet;
mod folding;
mod language;
mod letter_map;
mod letters;
mod lexicon;
mod punctuated;
mod script;
mod word_list;

pub(crate) use alphabet::{Alphabet, Letter};
pub(crate) use folding::Folding;
pub use language::Language;
pub(crate) use letter_map::LetterMap;
pub(crate) use letters::{
    MAX_WORD_LETTERS, check_letter, check_word, is_punctuation, letters, lines, run_length, visible,
};
pub(crate) use lexicon::Lexicon;
pub(crate) use punctuated::PunctuatedWords;
pub(crate) use script::{is_full_width, is_latin, kindred_letters};
pub use word_list::{WordList, WordListIter};
