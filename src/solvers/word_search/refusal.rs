//! The reasons that the judge gives, and that a list of matches reports.

/// Why a player's word doesn't count: the first of these that holds.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "service", derive(strum::IntoStaticStr, strum::VariantArray))]
#[cfg_attr(feature = "service", strum(serialize_all = "snake_case"))]
#[non_exhaustive]
pub enum Refusal {
    /// It has too few letters, however its tiles are read.
    TooShort,
    /// It is excluded, or only common words count and it isn't one.
    Excluded,
    /// The dictionary lacks it.
    NotAWord,
}
