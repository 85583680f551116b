//! What has been found so far: first by node of a trie, and then by word.

use crate::solvers::budget::{Budget, Stop};
use crate::solvers::memory::List;
use crate::solvers::ragged::{Ragged, narrow};
use crate::solvers::word_search::board::Position;
use crate::solvers::word_search::ids::NodeId;

/// A word that was found.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    /// Its number in a lexicon.
    pub word: u32,
    /// Its row of [`Finds::paths`].
    pub row: u32,
    pub points: u32,
    pub letters: u16,
    pub is_common: bool,
}

pub(super) struct Finds {
    /// The nodes at which words were found since they were last taken, each with its row of `paths`.
    pub nodes: List<(NodeId, u32)>,
    pub paths: Ragged<Position>,
    pub entries: List<Entry>,
}

impl Finds {
    /// With room for a Boggle board's worth.
    pub(super) fn new(budget: &Budget) -> Result<Self, Stop> {
        let paths = Ragged::with_capacity(256, 1024, budget)?;
        Ok(Self { nodes: List::with_room::<256>(), paths, entries: List::new() })
    }

    #[inline]
    pub(super) fn push_node(&mut self, node: NodeId, path: impl Iterator<Item = Position>) {
        self.nodes.push((node, narrow(self.paths.len())));
        self.paths.push_each(path);
    }
}
