//! Squares and jumps, in either of the forms that people write them.

use crate::solvers::error::{Error, Place, check_range};
use crate::solvers::grid::{MAX_CELLS, check_shape};
use crate::solvers::memory::List;
use crate::solvers::ragged::narrow;

/// Squares numbered from 1, some with a jump: a snake or a ladder.
#[derive(Clone, Debug)]
pub struct Board {
    /// For each square from 0, where its jump leads, or the square itself.
    pub(super) leads_to: List<u32>,
    /// The width of a board that was given as rows, to say where a square is.
    columns: Option<usize>,
}

impl Board {
    /// A board of `squares` with `[from, to]` jumps. A jump to its own square is no jump.
    ///
    /// # Errors
    /// If there are no squares or over a million, a jump leaves the board, or two different jumps
    /// start on one square.
    pub fn with_jumps(squares: u32, jumps: &[[u32; 2]]) -> Result<Self, Error> {
        check_range("squares", squares, 1, narrow(MAX_CELLS))?;
        let mut leads_to: List<u32> = (0..=squares).collect();
        for (index, &[from, to]) in jumps.iter().enumerate() {
            if let Some(half) = [from, to].iter().position(|square| !(1..=squares).contains(square)) {
                let cure = if from.min(to) == 0 {
                    " If your squares are counted from 0, add 1 to each."
                } else {
                    ""
                };
                let reason = format!("A jump must start and end on a square from 1 to {squares}.{cure}");
                return Err(Error::Invalid(Place::Cell("jumps", index, half), reason));
            }
            let known = leads_to[from as usize];
            if known == from {
                leads_to[from as usize] = to;
            } else if to != known && to != from {
                let reason = format!("Square {from} has two jumps, to {known} and to {to}; keep one.");
                return Err(Error::Invalid(Place::Entry("jumps", index), reason));
            }
        }
        Ok(Self::of(leads_to))
    }

    pub(super) fn of(leads_to: List<u32>) -> Self {
        Self { leads_to, columns: None }
    }

    /// A board as it is printed: rows from the top, with square 1 at the bottom left and the
    /// numbering turning round on each row. A cell is -1, or the square that its jump leads to.
    ///
    /// # Errors
    /// If the rows are empty, differ in length or have over a million cells, or a cell is neither.
    pub fn from_rows(rows: &[impl AsRef<[i32]>]) -> Result<Self, Error> {
        let columns = rows.first().map_or(0, |row| row.as_ref().len());
        check_shape(rows.iter().map(|row| row.as_ref().len()))?;
        let squares = narrow(rows.len() * columns);
        let mut leads_to: List<u32> = (0..=squares).collect();
        let from_the_top = leads_to[1..].chunks_exact_mut(columns).enumerate().rev();
        for (row, (cells, (height, squares_of_row))) in rows.iter().zip(from_the_top).enumerate() {
            for (column, &cell) in cells.as_ref().iter().enumerate().filter(|&(_, &cell)| cell != -1) {
                let Some(to) = u32::try_from(cell).ok().filter(|to| (1..=squares).contains(to)) else {
                    let advice =
                        if cell == 0 { "write -1, not 0, for no jump" } else { "this one is neither" };
                    let reason = format!("A cell must be -1 or a square from 1 to {squares}; {advice}.");
                    return Err(Error::Invalid(Place::Cell("board", row, column), reason));
                };
                squares_of_row[turned(column, height, columns)] = to;
            }
        }
        Ok(Self { leads_to, columns: Some(columns) })
    }

    /// The number of squares, which is also the number of the last.
    #[must_use]
    pub fn squares(&self) -> u32 {
        narrow(self.leads_to.len() - 1)
    }

    /// Each jump as `[from, to]`, in order of `from`.
    pub fn jumps(&self) -> impl Iterator<Item = [u32; 2]> {
        (0..).zip(&self.leads_to).filter(|&(from, &to)| from != to).map(|(from, &to)| [from, to])
    }

    /// Where the caller wrote the jump from `square`, as nearly as is known.
    pub(super) fn place_of(&self, square: u32) -> Place {
        let Some(columns) = self.columns else { return Place::Field("jumps") };
        let (height, along) = ((square as usize - 1) / columns, (square as usize - 1) % columns);
        Place::Cell("board", self.squares() as usize / columns - 1 - height, turned(along, height, columns))
    }

    /// The input that sets the number of squares.
    pub(super) fn size_field(&self) -> &'static str {
        if self.columns.is_some() { "board" } else { "squares" }
    }
}

/// Every second row from the bottom runs right to left.
pub(super) fn turned(column: usize, height: usize, columns: usize) -> usize {
    if height.is_multiple_of(2) { column } else { columns - 1 - column }
}
