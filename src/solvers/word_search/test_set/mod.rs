//! Test sets for LeetCode 79.

mod english;
mod textbook;

use std::ops::RangeInclusive;

use english::English;
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_chacha::ChaCha8Rng;
use textbook::Mistake;

use super::board::{Board, Options};
use super::direction::{Movement, Shape};
use super::rows::Rows;
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::error::Error;
use crate::solvers::memory::{Charge, List, list};
use crate::solvers::ragged::narrow;
use crate::solvers::test_set::{Aim, Draft, Instance, Look, TestSet};

/// LeetCode's longest word.
const LONGEST: u32 = 15;

/// The inputs of LeetCode 79.
#[derive(Clone, Debug, Eq, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct TestCase {
    /// Rows of English letters, top first.
    pub board: Vec<String>,
    /// 1 to 15 letters. Case counts.
    pub word: String,
}

/// Makes labelled instances, smallest first. Their size is each side of the board, up to 50.
///
/// ```
/// use puzzled::{Budget, TestSet, word_search};
///
/// let set = word_search::test_set(&TestSet::default(), 1, &Budget::without_limits())?;
/// assert!(set.iter().any(|instance| instance.catches == Some("reuses_cells")));
/// # Ok::<(), puzzled::Error>(())
/// ```
///
/// # Errors
/// If a setting is out of range, the settings can't be met, or the budget runs out.
pub fn test_set(set: &TestSet, seed: u64, budget: &Budget) -> Result<Vec<Instance<TestCase>>, Error> {
    set.generate::<Search>(seed, budget)
}

#[derive(Hash)]
struct Search {
    shape: Shape,
    cells: List<u8>,
    word: List<u8>,
}

/// The longer side is `side`, and the other is at most one less. So the order by side is that by cells.
fn shape_of(side: u32, sizes: &RangeInclusive<u32>, random: &mut ChaCha8Rng) -> Shape {
    let side = side.clamp(*sizes.start(), *sizes.end());
    let other = (side - 1).max(*sizes.start());
    let [rows, columns] = [[side, side], [side, other], [other, side]][random.random_range(0..3)];
    Shape { rows: rows as usize, columns: columns as usize }
}

/// `None` if the walk shuts itself in.
fn random_path(shape: Shape, length: usize, random: &mut ChaCha8Rng) -> Option<List<usize>> {
    let mut path = list![random.random_range(0..shape.cells())];
    while path.len() < length {
        let open =
            shape.neighbours(path[path.len() - 1], Movement::Orthogonal).filter(|cell| !path.contains(cell));
        path.push(open.choose(random)?);
    }
    Some(path)
}

impl Search {
    /// Changes cells that aren't `kept` until no line shows an unfit word. False if that fails.
    fn mend(&mut self, kept: &[usize], english: &English, budget: &Budget) -> Result<bool, Stop> {
        for start in 0..self.cells.len() {
            budget.spend(64)?;
            while let Some(unfit) = english.unfit_from(start, self.shape, &self.cells) {
                let is_free = |&cell: &usize| !kept.contains(&cell) && self.cells[cell] != b'Q';
                let Some(cell) = unfit.into_iter().find(is_free) else { return Ok(false) };
                self.cells[cell] = b'Q';
            }
        }
        Ok(true)
    }

    fn test_case(&self) -> TestCase {
        let text = |letters: &[u8]| String::from_utf8_lossy(letters).into_owned();
        TestCase { board: self.cells.chunks(self.shape.columns).map(text).collect(), word: text(&self.word) }
    }
}

impl Draft for Search {
    type Puzzle = TestCase;
    type Mistake = Mistake;

    const SIZES: RangeInclusive<u32> = 1..=6;
    const LARGEST_SIZE: u32 = 50;

    fn entries(side: u32) -> u32 {
        side * side
    }

    fn highest_par(side: u32) -> u32 {
        LONGEST.min(side * side)
    }

    fn usual_pars(side: u32) -> RangeInclusive<u32> {
        3.min(side * side)..=10.min(side * side)
    }

    /// An unsolvable board is a solvable one with a letter of the word out of its place.
    fn graded(aim: &Aim, random: &mut ChaCha8Rng, budget: &Budget) -> Result<Option<Self>, Error> {
        let english = English::get(budget)?;
        let length = aim.par as usize;
        let shape = shape_of((3 * aim.par / 2).isqrt() + random.random_range(1..=2), &aim.sizes, random);
        let Some(mut path) = (0..8).find_map(|_| random_path(shape, length, random)) else { return Ok(None) };
        let any_letter = |random: &mut ChaCha8Rng| {
            random.random_range(b'A'..=b'Z') | if random.random() { 0x20 } else { 0 }
        };
        let real_word = english.word(length, random).filter(|_| aim.look == Look::Natural || random.random());
        let word = real_word.unwrap_or_else(|| (0..length).map(|_| any_letter(random)).collect());

        // The word's own letters make false starts and dead ends.
        let filler = |_| match word.choose(random) {
            Some(&letter) if random.random() => letter,
            _ if aim.look != Look::Natural => any_letter(random),
            _ => english.letter(random),
        };
        let mut cells: List<u8> = (0..shape.cells()).map(filler).collect();
        path.iter().zip(&word).for_each(|(&cell, &letter)| cells[cell] = letter);
        if !aim.is_solvable {
            let elsewhere = random.random_range(0..shape.cells());
            let place = path[random.random_range(0..length)];
            cells.swap(place, elsewhere);
            if aim.look == Look::AnyLegal {
                cells[place] = any_letter(random);
            }
            path.push(elsewhere);
        }
        let mut search = Self { shape, cells, word };
        Ok(search.mend(&path, english, budget)?.then_some(search))
    }

    fn dense(
        sizes: &RangeInclusive<u32>,
        random: &mut ChaCha8Rng,
        budget: &Budget,
    ) -> Result<Option<Self>, Error> {
        const ALPHABETS: [&[u8]; 5] = [b"AB", b"AAB", b"ABC", b"abcd", b"AaB"];
        let alphabet = ALPHABETS[random.random_range(0..ALPHABETS.len())];
        let shape = shape_of(random.random_range(1..=4), sizes, random);
        let length = random.random_range(1..=shape.cells().min(10));
        let mut draw =
            |count| -> List<u8> { (0..count).filter_map(|_| alphabet.choose(random).copied()).collect() };
        let (cells, unplanned) = (draw(shape.cells()), draw(length));
        let planted = random_path(shape, length, random).filter(|_| random.random());
        let word = planted.map_or(unplanned, |path| path.iter().map(|&cell| cells[cell]).collect());
        budget.spend(8 * cells.len())?;
        Ok(Some(Self { shape, cells, word }))
    }

    fn large(side: u32, _: &mut ChaCha8Rng, _: &Budget) -> Result<List<(Self, &'static str)>, Error> {
        let shape = Shape { rows: side as usize, columns: side as usize };
        let ending_in = |end: &[u8]| {
            let word = [&[b'A'; LONGEST as usize][end.len()..], end].concat().into();
            Self { shape, cells: (0..shape.cells()).map(|_| b'A').collect(), word }
        };
        let mut apart = ending_in(b"BB");
        apart.cells[0] = b'B';
        apart.cells[shape.cells() - 1] = b'B';
        Ok(list![(ending_in(b"B"), "never_counts_letters"), (apart, "starts_at_the_common_end")])
    }

    fn versions(mistake: Mistake) -> usize {
        mistake.versions()
    }

    fn textbook_answer(&self, mistake: Option<(Mistake, usize)>, budget: &Budget) -> Result<i64, Error> {
        Ok(textbook::answer(self, mistake, budget)?.into())
    }

    fn par(&self, budget: &Budget) -> Result<Option<u32>, Error> {
        Budget::discarding_results(|| {
            let TestCase { board, word } = self.test_case();
            budget.spend(400 + 16 * self.cells.len())?;
            let board = Board::new(&Rows::from_text(board)?, Options::default(), budget)?;
            let search = board.find(&board.word(&word, budget)?, budget)?;
            Ok(self.apparent_par().filter(|_| !search.path.is_empty()))
        })
    }

    fn apparent_par(&self) -> Option<u32> {
        Some(narrow(self.word.len()))
    }

    fn size(&self) -> usize {
        self.cells.len()
    }

    fn publish(self, _: &mut ChaCha8Rng) -> TestCase {
        let rows_bytes = self.shape.rows * size_of::<String>() + self.cells.len();
        Charge::new(rows_bytes + self.word.len()).keep_until_the_call_ends();
        self.test_case()
    }
}
