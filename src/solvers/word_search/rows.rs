//! A board's cells as they were written.

use crate::solvers::budget::Budget;
use crate::solvers::error::{Error, Place, Quoted};
use crate::solvers::grid::{MAX_CELLS, too_many_cells};
use crate::solvers::text::{WordList, check_word, letters};

/// Rows of cells, top first. A cell may hold several letters; a blank one is a hole.
#[derive(Clone, Debug, Default)]
pub struct Rows {
    pub(super) cells: WordList,
    ends: Vec<usize>,
}

impl Rows {
    /// Rows with one cell a letter. The letters may be set apart by whitespace or commas.
    ///
    /// # Errors
    /// If a row is ambiguous, like `"AB CD"`, or there are over a million cells.
    pub fn from_text(rows: impl IntoIterator<Item: AsRef<str>>) -> Result<Self, Error> {
        let mut all = Self::default();
        rows.into_iter().try_for_each(|row| all.push_text_row(row.as_ref(), &Budget::without_limits()))?;
        Ok(all)
    }

    /// Rows with one string a cell.
    ///
    /// # Errors
    /// If a cell has over 256 letters, or there are over a million cells.
    pub fn from_cells(rows: impl IntoIterator<Item: IntoIterator<Item: AsRef<str>>>) -> Result<Self, Error> {
        let mut all = Self::default();
        for row in rows {
            row.into_iter().try_for_each(|cell| all.push_cell(cell.as_ref()))?;
            all.end_row()?;
        }
        Ok(all)
    }

    pub(crate) fn push_cell(&mut self, cell: &str) -> Result<(), Error> {
        if self.cells.len() == MAX_CELLS {
            return Err(too_many_cells());
        }
        let column = self.cells.len() - self.ends.last().unwrap_or(&0);
        check_word(cell.trim(), Place::Cell("board", self.ends.len(), column))?;
        self.cells.push(cell)
    }

    pub(crate) fn end_row(&mut self) -> Result<(), Error> {
        if self.ends.len() == MAX_CELLS {
            return Err(too_many_cells());
        }
        self.ends.push(self.cells.len());
        Ok(())
    }

    pub(crate) fn push_text_row(&mut self, row: &str, budget: &Budget) -> Result<(), Error> {
        let (row, place) = (row.trim(), Place::Entry("board", self.ends.len()));
        if !row.contains(|character: char| character == ',' || character.is_whitespace()) {
            for letter in letters(row) {
                self.push_cell(letter)?;
                budget.spend(8 * letter.len())?;
            }
            return self.end_row();
        }
        let ambiguous = || {
            let reason = format!(
                "The row {} is ambiguous: in a string, whitespace or commas may only set single letters apart. \
                 Send the row as an array of cells, like [\"Qu\", null, \"A\"].",
                Quoted(row)
            );
            Err(Error::Invalid(place, reason))
        };
        for between_commas in row.split(',') {
            if between_commas.trim().is_empty() {
                return ambiguous();
            }
            for cell in between_commas.split_whitespace() {
                if letters(cell).nth(1).is_some() {
                    return ambiguous();
                }
                self.push_cell(cell)?;
                budget.spend(8 * cell.len())?;
            }
        }
        self.end_row()
    }

    pub(super) fn lengths(&self) -> impl ExactSizeIterator<Item = usize> {
        (0..self.ends.len())
            .map(|row| self.ends[row] - row.checked_sub(1).map_or(0, |above| self.ends[above]))
    }
}
