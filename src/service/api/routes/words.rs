//! What the word puzzles' routes share: where the words come from, and how lists are written out.

use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::service::catalog::{Catalog, Shelf};
use crate::solvers::error::{Error, Place};
use crate::solvers::text::WordList;

pub(super) enum Source<'a> {
    List(WordList),
    Dictionary(&'a Arc<Shelf>),
}

impl<'a> Source<'a> {
    /// Exactly one of a `list`, sent as `field`, and a `dictionary`.
    pub(super) fn choose(
        field: &str,
        list: Option<WordList>,
        dictionary: Option<&str>,
        catalog: &'a Catalog,
    ) -> Result<Self, Error> {
        match (list, dictionary) {
            (Some(list), None) => Ok(Self::List(list)),
            (None, Some(name)) => catalog.get(name).map(Self::Dictionary),
            (None, None) => Err(Error::Invalid(
                Place::Puzzle,
                format!("Give either `{field}` or `dictionary`, such as \"english\"."),
            )),
            (Some(_), Some(_)) => {
                Err(Error::Invalid(Place::Puzzle, format!("Give `{field}` or `dictionary`, not both.")))
            }
        }
    }
}

/// A list of words, written as an array.
pub(super) struct Words(pub WordList);

impl Serialize for Words {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter())
    }
}
