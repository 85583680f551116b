//! The words of a puzzle, as the strands of letters that must be laid for them.

use foldhash::{HashMap, HashSet};

use crate::solvers::budget::Budget;
use crate::solvers::error::{Error, Place, Quoted};
use crate::solvers::ragged::{Ragged, narrow};
use crate::solvers::text::{Alphabet, Folding, Letter, WordList};
use crate::solvers::word_search::direction::{Direction, Shape};
use crate::solvers::word_search::marks::Marks;

#[derive(Debug)]
pub(super) struct Entry {
    pub spelling: String,
    pub strand: u32,
    pub is_reversed: bool,
}

/// Words with the same letters, forwards or backwards, share a strand: wherever one can be read,
/// so can the other.
#[derive(Debug)]
pub(super) struct Entries {
    pub alphabet: Alphabet,
    pub listed: Vec<Entry>,
    pub strands: Ragged<Letter>,
    /// For each strand, the directions that it may run in.
    pub directions: Vec<Vec<Direction>>,
}

impl Entries {
    pub(super) fn new(
        words: &WordList,
        shape: Shape,
        allowed: &[Direction],
        ignore_accents: bool,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let mut entries = Self {
            alphabet: Alphabet::new(Folding { ignore_case: false, ignore_accents }),
            listed: Vec::new(),
            strands: Ragged::new(),
            directions: Vec::new(),
        };
        let (mut spelled, mut strands) = (HashSet::default(), HashMap::<Vec<Letter>, u32>::default());
        for (index, word) in words.iter().enumerate().filter(|(_, word)| !word.is_empty()) {
            let invalid = |reason: &str| {
                Error::Invalid(Place::Entry("words", index), format!("{} {reason}", Quoted(word)))
            };
            let whole = entries.alphabet.encode(&word.to_uppercase(), budget)?;
            let letters: Vec<Letter> = Marks::default().sought(&whole).collect();
            let spelling = entries.alphabet.spell(&whole);
            if !spelled.insert(whole) {
                continue;
            }
            budget.reserve::<[Letter; 4]>(16 + spelling.len())?;
            let backwards: Vec<Letter> = letters.iter().rev().copied().collect();
            let (strand, is_reversed) = match (strands.get(&letters), strands.get(&backwards)) {
                (Some(&strand), _) => (strand, false),
                (None, Some(&strand)) => (strand, true),
                (None, None) if letters.is_empty() => return Err(invalid("has no letters; remove it.")),
                (None, None) => {
                    let strand = narrow(entries.strands.len());
                    entries.strands.push(&letters, budget)?;
                    entries.directions.push(directions_with_room(letters.len(), shape, allowed));
                    strands.insert(letters, strand);
                    (strand, false)
                }
            };
            let directions = &mut entries.directions[strand as usize];
            if directions.is_empty() {
                return Err(invalid(
                    "is too long for the board in these directions; ask for more `rows` or `columns`.",
                ));
            }
            directions.retain(|direction| !is_reversed || allowed.contains(&direction.opposite()));
            if directions.is_empty() {
                return Err(invalid(
                    "is another word backwards, so the two must share their cells; allow two opposite `directions`.",
                ));
            }
            entries.listed.push(Entry { spelling, strand, is_reversed });
            entries.check_room(shape)?;
        }
        if entries.listed.is_empty() {
            return Err(Error::Invalid(Place::Field("words"), "Give at least one word.".into()));
        }
        Ok(entries)
    }

    fn check_room(&self, shape: Shape) -> Result<(), Error> {
        if self.strands.values().len() <= 4 * shape.cells() {
            return Ok(());
        }
        let reason = format!(
            "The words have more letters than {} cells can hold, even if four cross in each; \
             ask for more `rows` or `columns`, or fewer `words`.",
            shape.cells()
        );
        Err(Error::Invalid(Place::Field("words"), reason))
    }
}

fn directions_with_room(letters: usize, shape: Shape, allowed: &[Direction]) -> Vec<Direction> {
    let has_room = |direction: &Direction| {
        let [down, right] = direction.step();
        (down == 0 || letters <= shape.rows) && (right == 0 || letters <= shape.columns)
    };
    Direction::ALL.into_iter().filter(|direction| allowed.contains(direction)).filter(has_room).collect()
}
