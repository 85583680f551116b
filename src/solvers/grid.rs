//! What every board of rows must be: a rectangle, not empty, and not too large.

use crate::solvers::error::{Error, Place};

/// The most cells or squares of a board.
pub(crate) const MAX_CELLS: usize = 1_000_000;

pub(crate) fn too_many_cells() -> Error {
    Error::TooLarge(Place::Field("board"), format!("A board may have at most {MAX_CELLS} cells."))
}

/// Checks the lengths of a board's rows.
pub(crate) fn check_shape(lengths: impl Iterator<Item = usize>) -> Result<(), Error> {
    let mut columns = None;
    let mut cells = 0_usize;
    for (row, length) in lengths.enumerate() {
        let invalid = |reason| Err(Error::Invalid(Place::Entry("board", row), reason));
        match *columns.get_or_insert(length) {
            0 => return invalid("The row is empty; give it at least one cell.".into()),
            first if first != length => {
                return invalid(format!(
                    "This row's length is {length}, and the first row's is {first}; make all rows one length."
                ));
            }
            _ => cells = cells.saturating_add(length),
        }
    }
    match cells {
        0 => {
            Err(Error::Invalid(Place::Field("board"), "The board has no rows; give it at least one.".into()))
        }
        1..=MAX_CELLS => Ok(()),
        _ => Err(too_many_cells()),
    }
}
