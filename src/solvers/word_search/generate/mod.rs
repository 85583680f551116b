//! Making a word search.
//!
//! Words are laid longest first, where they cross others and in the directions used least. The rest
//! is filled at random. Then the straight-line solver reads the whole board, and whatever it finds
//! that shouldn't be there is drawn again, until nothing is left.

mod entries;
mod filler;
mod layout;
mod placing;
mod proofreader;

use entries::Entries;
use layout::{Layout, Style};
use proofreader::Proofreader;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::board::Position;
use super::direction::{Direction, Shape};
use crate::solvers::budget::Budget;
use crate::solvers::error::{Error, Place, check_range};
use crate::solvers::ragged::narrow;
use crate::solvers::text::{Alphabet, Letter, WordList};

const MAX_SIDE: u32 = 100;
const STEPS_PER_STYLE: u64 = 60_000_000;

/// How many layouts to try in each style before the next, plainer one.
const ATTEMPTS: [(Style, usize); 3] = [(Style::Even, 200), (Style::Crossing, 200), (Style::Packed, 400)];

/// What a generated word search should be like.
#[derive(Debug)]
pub struct Design {
    shape: Shape,
    entries: Entries,
}

/// A generated word search, in upper case.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct Generated {
    /// Rows of cells, one letter each.
    pub board: Vec<Vec<String>>,
    /// Each word with its cells, in the order given.
    pub words: Vec<(String, Vec<Position>)>,
}

impl Design {
    /// A board of `rows` and `columns` with `words` running in the given `directions`. With
    /// `ignore_accents`, `é` is written `E`.
    ///
    /// # Errors
    /// If a side is 0 or over 100, there are no words or directions, the words plainly can't fit,
    /// or the budget runs out.
    pub fn new(
        words: &WordList,
        rows: u32,
        columns: u32,
        directions: &[Direction],
        ignore_accents: bool,
        budget: &Budget,
    ) -> Result<Self, Error> {
        budget.call(|| {
            check_range("rows", rows, 1, MAX_SIDE)?;
            check_range("columns", columns, 1, MAX_SIDE)?;
            if directions.is_empty() {
                return Err(Error::Invalid(
                    Place::Field("directions"),
                    "Give at least one direction.".into(),
                ));
            }
            // Without repeats, since every word looks through them.
            let directions =
                &Direction::ALL.into_iter().filter(|way| directions.contains(way)).collect::<Vec<_>>();
            let shape = Shape { rows: rows as usize, columns: columns as usize };
            Ok(Self { shape, entries: Entries::new(words, shape, directions, ignore_accents, budget)? })
        })
    }

    /// Makes a board on which every word can be read in just one place, and whose filler spells
    /// nothing on the built-in blocklist.
    ///
    /// # Errors
    /// If none is found in a fixed amount of work, or the budget runs out.
    pub fn generate(&self, seed: u64, budget: &Budget) -> Result<Generated, Error> {
        budget.call(|| {
            let (mut random, mut alphabet) = (ChaCha8Rng::seed_from_u64(seed), self.entries.alphabet.clone());
            let proofreader = Proofreader::new(&self.entries.strands, &mut alphabet, budget)?;
            for (style, attempts) in ATTEMPTS {
                let allowance = budget.allow(STEPS_PER_STYLE);
                for _ in (0..attempts).take_while(|_| !allowance.is_spent()) {
                    let mut layout = Layout::new(self.shape, &self.entries, style);
                    if layout.lay_all(&mut random, budget)?
                        && let Some(cells) = proofreader.fill(&mut layout, &mut random, allowance, budget)?
                    {
                        return Ok(self.publish(&layout, &cells, &alphabet));
                    }
                }
            }
            Err(Error::Unsatisfiable(
                "Found no board on which each word can be read in just one place; \
             ask for more `rows`, `columns` or `directions`, or fewer `words`."
                    .into(),
            ))
        })
    }

    fn publish(&self, layout: &Layout<'_>, cells: &[Letter], alphabet: &Alphabet) -> Generated {
        let spelled = |row: &[Letter]| row.iter().map(|&letter| alphabet.spell(&[letter])).collect();
        let words = self.entries.listed.iter().map(|entry| {
            let mut path: Vec<Position> =
                layout.cells_of(entry.strand).map(|cell| self.shape.position(cell).map(narrow)).collect();
            if entry.is_reversed {
                path.reverse();
            }
            (entry.spelling.clone(), path)
        });
        Generated { board: cells.chunks(self.shape.columns).map(spelled).collect(), words: words.collect() }
    }
}
