//! What was found: first by node of a trie, then by word, and at last in order for the caller.

use crate::solvers::budget::{Budget, Stop};
use crate::solvers::memory::List;
use crate::solvers::ragged::{Ragged, narrow};
use crate::solvers::text::WordList;
use crate::solvers::word_search::board::Position;
use crate::solvers::word_search::keyed::Keyed;

pub(super) struct Finds {
    /// The nodes at which words were found since they were last taken, each with its row of `paths`.
    pub nodes: List<[u32; 2]>,
    pub paths: Ragged<Position>,
    /// Words by their numbers in a lexicon, each with its row of `paths`.
    words: List<Keyed>,
    boggle_score: usize,
}

impl Finds {
    /// With room for a Boggle board's worth.
    pub(super) fn new() -> Self {
        let paths = Ragged::with_capacity(256, 1024);
        Self { nodes: List::with_capacity(256), paths, words: List::with_capacity(256), boggle_score: 0 }
    }

    #[inline]
    pub(super) fn push_node(&mut self, node: u32, path: impl Iterator<Item = Position>) {
        self.nodes.push([node, narrow(self.paths.len())]);
        self.paths.push_each(path);
    }

    #[inline]
    pub(super) fn push_word(&mut self, word: u32, letters: usize, path: u32) {
        self.boggle_score += [0, 0, 0, 1, 1, 2, 3, 5, 11][letters.min(8)];
        self.words.push(Keyed::new(word, path));
    }

    pub(super) fn words(&self) -> impl Iterator<Item = u32> {
        self.words.iter().map(|found| found.key())
    }

    /// `spell` adds a word to the list, given its number and its path.
    pub(super) fn into_matches(
        mut self,
        mut spell: impl FnMut(u32, &[Position], &mut WordList),
        budget: &Budget,
    ) -> Result<Matches, Stop> {
        budget.sort(&mut self.words)?;
        let mut words = WordList::with_capacity(self.words.len(), self.paths.values().len());
        for batch in self.words.chunks(1024) {
            for found in batch {
                spell(found.key(), &self.paths[found.value()], &mut words);
            }
            budget.spend(16 * batch.len())?;
        }
        let rows = self.words.iter().map(|found| found.value()).collect();
        Ok(Matches {
            words,
            rows,
            paths: self.paths,
            boggle_score: self.boggle_score,
            missing: WordList::default(),
            case_differs: false,
            stray_punctuation: None,
        })
    }
}

/// The words on a board: in the order of a list, or in code point order for a dictionary.
#[derive(Clone, Debug)]
pub struct Matches {
    words: WordList,
    /// For each word, its row of `paths`.
    rows: List<u32>,
    paths: Ragged<Position>,
    /// 1 for a word of 3 or 4 letters, 2 for 5, 3 for 6, 5 for 7, and 11 for 8 and up.
    pub boggle_score: usize,
    /// The words of a list that were sought and not found. Empty for a dictionary.
    pub missing: WordList,
    /// Whether the board has the letters of a missing word only in another case.
    pub case_differs: bool,
    /// A punctuation mark of a missing word, which no cell has.
    pub stray_punctuation: Option<char>,
}

impl Matches {
    /// Each word that was found, with its cells.
    #[must_use]
    pub fn found(&self) -> impl ExactSizeIterator<Item = (&str, &[Position])> {
        self.words.iter().zip(&self.rows).map(|(word, &row)| (word, &self.paths[row]))
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Matches {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;

        let mut fields = serializer.serialize_struct("Matches", 5)?;
        fields.serialize_field("found", &self.found().collect::<Vec<_>>())?;
        fields.serialize_field("boggle_score", &self.boggle_score)?;
        fields.serialize_field("missing", &self.missing)?;
        fields.serialize_field("case_differs", &self.case_differs)?;
        fields.serialize_field("stray_punctuation", &self.stray_punctuation)?;
        fields.end()
    }
}
