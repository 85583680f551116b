//! Which letters belong together.

use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, Script};

pub(crate) fn is_latin(letter: char) -> bool {
    CodePointMapData::<Script>::new().get(letter) == Script::Latin
}

/// A Latin letter or a digit, in the wide form that East Asian keyboards type.
pub(crate) fn is_full_width(character: char) -> bool {
    matches!(character, '０'..='９' | 'Ａ'..='Ｚ' | 'ａ'..='ｚ')
}

/// The characters near `letter` in Unicode that are of its script and kind: capitals for a
/// capital, digits for a digit. Nearness keeps to one language's letters, by and large.
pub(crate) fn kindred_letters(letter: char) -> impl Iterator<Item = char> {
    const REACH: u32 = 12;
    let kind = |character: char| {
        (
            CodePointMapData::<Script>::new().get(character),
            CodePointMapData::<GeneralCategory>::new().get(character),
        )
    };
    let code = u32::from(letter);
    let wanted = kind(letter);
    (code.saturating_sub(REACH)..=code + REACH)
        .filter_map(char::from_u32)
        .filter(move |&near| kind(near) == wanted)
}
