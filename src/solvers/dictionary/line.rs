//! A line of a word list's file, and what can be wrong with one.

use crate::solvers::error::Quoted;

/// Why a text is no word list.
#[derive(Debug)]
pub(super) struct Flaw {
    pub line: Option<usize>,
    pub cause: String,
}

/// A line that isn't blank, without its comment and its padding.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    pub(super) fn flaw(self, cause: &str) -> Flaw {
        Flaw { line: Some(self.number), cause: format!("{} {cause}", Quoted(self.text)) }
    }
}
