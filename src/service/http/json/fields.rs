//! The types that requests' fields have. Lists are held to their limits as they are read.

use serde::de::{self, DeserializeOwned, IgnoredAny, IntoDeserializer, SeqAccess};

use super::polling::with_budget;
use super::reader::{Of, Reader, With, of, refusal};
use crate::solvers::error::{Error, Place, Quoted};
use crate::solvers::grid::{MAX_CELLS, too_many_cells};
use crate::solvers::text::WordList;
use crate::solvers::word_search::Rows;

const MAX_ENTRIES: usize = 1_000_000;

/// Reads entries with `next` until it says that there are no more, or there are too many.
#[inline]
fn each_entry<E: de::Error>(mut next: impl FnMut() -> Result<Option<()>, E>) -> Result<(), E> {
    for count in 0..=MAX_ENTRIES {
        if next()?.is_none() {
            return Ok(());
        }
        if count % 64 == 0 {
            with_budget(|budget| budget.spend(1024)).map_err(E::custom)?;
        }
    }
    Err(refusal(Error::TooLarge(Place::Puzzle, format!("A list may have at most {MAX_ENTRIES} entries."))))
}

impl Reader for Of<bool> {
    type Output = bool;
    const WANTED: &str = "true or false";

    fn boolean<E: de::Error>(self, value: bool) -> Result<bool, E> {
        Ok(value)
    }
}

impl Reader for Of<String> {
    type Output = String;
    const WANTED: &str = "a string";

    fn string<E: de::Error>(self, value: &str) -> Result<String, E> {
        Ok(value.into())
    }
}

/// A number that is too large becomes the largest, for the solver to refuse by its own limit.
impl Reader for Of<u32> {
    type Output = u32;
    const WANTED: &str = "a whole number that isn't negative";

    fn integer<E: de::Error>(self, value: i64) -> Result<u32, E> {
        if value < 0 { Err(Self::refuse("a negative one")) } else { Ok(value.try_into().unwrap_or(u32::MAX)) }
    }
}

impl Reader for Of<f64> {
    type Output = f64;
    const WANTED: &str = "a number";

    #[expect(clippy::cast_precision_loss, reason = "JSON's numbers are floats")]
    fn integer<E: de::Error>(self, value: i64) -> Result<f64, E> {
        Ok(value as f64)
    }

    fn float<E: de::Error>(self, value: f64) -> Result<f64, E> {
        Ok(value)
    }
}

/// A generator's seed: an integer that every JSON parser keeps exactly.
#[derive(Clone, Copy)]
pub(in crate::service::http) struct Seed(u64);

impl Seed {
    const MAX: u64 = (1 << 53) - 1;

    pub(in crate::service::http) fn given_or_drawn(given: Option<Self>) -> u64 {
        given.map_or_else(|| rand::random_range(0..=Self::MAX), |Self(seed)| seed)
    }
}

impl Reader for Of<Seed> {
    type Output = Seed;
    const WANTED: &str = "a whole number from 0 to 2^53 - 1";

    fn integer<E: de::Error>(self, value: i64) -> Result<Seed, E> {
        u64::try_from(value)
            .ok()
            .filter(|&seed| seed <= Seed::MAX)
            .map(Seed)
            .ok_or_else(|| Self::refuse("one outside that"))
    }
}

/// An enum that is written as the name of a variant.
pub(in crate::service::http) trait Choice: DeserializeOwned {
    /// Completes "This must be …".
    const NAMES: &str;
}

impl<T: Choice> Reader for Of<T> {
    type Output = T;
    const WANTED: &str = T::NAMES;

    fn string<E: de::Error>(self, name: &str) -> Result<T, E> {
        let shortened = &name[..name.floor_char_boundary(64)];
        T::deserialize(shortened.into_deserializer())
            .map_err(|_: de::value::Error| Self::refuse(Quoted(name)))
    }
}

fn list<'de, A: SeqAccess<'de>, T>(mut entries: A) -> Result<Vec<T>, A::Error>
where
    Of<T>: Reader<Output = T>,
{
    let mut list = Vec::new();
    each_entry(|| Ok(entries.next_element_seed(of::<T>())?.map(|entry| list.push(entry))))?;
    Ok(list)
}

impl<T: Choice> Reader for Of<Vec<T>> {
    type Output = Vec<T>;
    const WANTED: &str = "an array of names";

    fn array<'de, A: SeqAccess<'de>>(self, entries: A) -> Result<Vec<T>, A::Error> {
        list::<A, T>(entries)
    }
}

impl Reader for Of<Vec<[u32; 2]>> {
    type Output = Vec<[u32; 2]>;
    const WANTED: &str = "an array of [from, to] pairs";

    fn array<'de, A: SeqAccess<'de>>(self, entries: A) -> Result<Self::Output, A::Error> {
        list::<A, [u32; 2]>(entries)
    }
}

impl Reader for Of<[u32; 2]> {
    type Output = [u32; 2];
    const WANTED: &str = "a pair of squares, [from, to]";

    fn array<'de, A: SeqAccess<'de>>(self, mut entries: A) -> Result<[u32; 2], A::Error> {
        let mut next =
            || entries.next_element_seed(of::<u32>())?.ok_or_else(|| Self::refuse("a shorter array"));
        let pair = [next()?, next()?];
        entries.next_element::<IgnoredAny>()?.map_or(Ok(pair), |_| Err(Self::refuse("a longer array")))
    }
}

impl Reader for Of<WordList> {
    type Output = WordList;
    const WANTED: &str = "an array of words";

    fn array<'de, A: SeqAccess<'de>>(self, mut entries: A) -> Result<WordList, A::Error> {
        let mut list = WordList::with_capacity(1024, 8192);
        each_entry(|| entries.next_element_seed(With(ListedWord(&mut list))))?;
        Ok(list)
    }
}

struct ListedWord<'a>(&'a mut WordList);

impl Reader for ListedWord<'_> {
    type Output = ();
    const WANTED: &'static str = "a word, as a string";

    #[inline]
    fn string<E: de::Error>(self, word: &str) -> Result<(), E> {
        self.0.push(word).map_err(refusal)
    }
}

/// The rows of a board of snakes and ladders, end to end.
#[derive(Default)]
pub(in crate::service::http) struct NumberRows {
    cells: Vec<i32>,
    lengths: Vec<usize>,
}

impl NumberRows {
    pub(in crate::service::http) fn rows(&self) -> Vec<&[i32]> {
        let mut rest = &self.cells[..];
        self.lengths.iter().filter_map(|&length| rest.split_off(..length)).collect()
    }
}

impl Reader for Of<NumberRows> {
    type Output = NumberRows;
    const WANTED: &str = "an array of rows";

    fn array<'de, A: SeqAccess<'de>>(self, mut entries: A) -> Result<NumberRows, A::Error> {
        let mut board = NumberRows::default();
        each_entry(|| {
            let row = entries.next_element_seed(With(NumberRow(&mut board.cells)))?;
            Ok(row.map(|length| board.lengths.push(length)))
        })?;
        Ok(board)
    }
}

struct NumberRow<'a>(&'a mut Vec<i32>);

impl Reader for NumberRow<'_> {
    type Output = usize;
    const WANTED: &'static str = "a row, as an array of numbers";

    fn array<'de, A: SeqAccess<'de>>(self, mut entries: A) -> Result<usize, A::Error> {
        let before = self.0.len();
        each_entry(|| Ok(entries.next_element_seed(of::<i32>())?.map(|cell| self.0.push(cell))))?;
        if self.0.len() > MAX_CELLS {
            return Err(refusal(too_many_cells()));
        }
        Ok(self.0.len() - before)
    }
}

impl Reader for Of<i32> {
    type Output = i32;
    const WANTED: &str = "-1 or the number of a square";

    #[inline]
    fn integer<E: de::Error>(self, value: i64) -> Result<i32, E> {
        Ok(value.try_into().unwrap_or(i32::MAX))
    }
}

impl Reader for Of<Rows> {
    type Output = Rows;
    const WANTED: &str = "an array of rows";

    fn array<'de, A: SeqAccess<'de>>(self, mut entries: A) -> Result<Rows, A::Error> {
        let mut rows = Rows::default();
        each_entry(|| entries.next_element_seed(With(LetterRow(&mut rows))))?;
        Ok(rows)
    }
}

struct LetterRow<'a>(&'a mut Rows);

impl Reader for LetterRow<'_> {
    type Output = ();
    const WANTED: &'static str = "a row, as a string or an array of cells";

    fn string<E: de::Error>(self, row: &str) -> Result<(), E> {
        with_budget(|budget| self.0.push_text_row(row, budget)).map_err(refusal)
    }

    fn array<'de, A: SeqAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        each_entry(|| entries.next_element_seed(With(LetterCell(self.0))))?;
        self.0.end_row().map_err(refusal)
    }
}

struct LetterCell<'a>(&'a mut Rows);

impl Reader for LetterCell<'_> {
    type Output = ();
    const WANTED: &'static str = "a cell, as a string, or null for a hole";

    fn null<E: de::Error>(self) -> Result<(), E> {
        self.string("")
    }

    fn string<E: de::Error>(self, cell: &str) -> Result<(), E> {
        self.0.push_cell(cell).map_err(refusal)
    }
}
