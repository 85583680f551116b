//! The cells that a word search may use: a rectangle, less any holes.

use fixedbitset::FixedBitSet;

use crate::solvers::error::{Error, Place, check_range};
use crate::solvers::memory::List;
use crate::solvers::text::{letters, lines, visible};
use crate::solvers::word_search::direction::{Direction, Shape};

pub(super) const MAX_SIDE: u32 = 100;

#[derive(Clone, Debug)]
pub(super) struct Frame {
    pub shape: Shape,
    pub holes: FixedBitSet,
}

impl Frame {
    pub(super) fn rectangle(rows: u32, columns: u32) -> Result<Self, Error> {
        check_range("rows", rows, 1, MAX_SIDE)?;
        check_range("columns", columns, 1, MAX_SIDE)?;
        let shape = Shape { rows: rows as usize, columns: columns as usize };
        Ok(Self { shape, holes: FixedBitSet::with_capacity(shape.cells()) })
    }

    /// A `.` or a space is a hole, and so is the rest of a short row, since editors drop spaces at the end.
    pub(super) fn drawn(picture: &[String]) -> Result<Self, Error> {
        let place = Place::Field("shape");
        let too_large =
            || Error::TooLarge(place, format!("A shape may have at most {MAX_SIDE} rows and columns."));
        let mut rows: List<List<bool>> = List::new();
        for line in picture.iter().flat_map(|text| lines(text.trim_end_matches(['\r', '\n']))) {
            let is_open = |cell: &str| cell != "." && !cell.trim().is_empty();
            let row: List<bool> = letters(&visible(line)).take(MAX_SIDE as usize + 1).map(is_open).collect();
            if rows.len() == MAX_SIDE as usize || row.len() > MAX_SIDE as usize {
                return Err(too_large());
            }
            rows.push(row);
        }
        if !rows.iter().flatten().any(|&is_open| is_open) {
            return Err(Error::Invalid(
                place,
                "The shape has no cells; mark each with `#`, and each hole with `.`.".into(),
            ));
        }
        let shape = Shape { rows: rows.len(), columns: rows.iter().map(|row| row.len()).max().unwrap_or(0) };
        let mut holes = FixedBitSet::with_capacity(shape.cells());
        for cell in 0..shape.cells() {
            let [row, column] = shape.position(cell);
            holes.set(cell, rows[row].get(column) != Some(&true));
        }
        Ok(Self { shape, holes })
    }

    pub(super) fn open_cells(&self) -> usize {
        self.holes.count_zeroes(..)
    }

    /// The most letters that fit in a line, in each of [`Direction::ALL`].
    pub(super) fn longest_lines(&self) -> [usize; 8] {
        Direction::ALL.map(|direction| {
            let is_open = |cell: &usize| !self.holes.contains(*cell);
            let before = |cell| self.shape.cell_from(self.shape.position(cell), direction.opposite(), 1);
            let firsts =
                self.holes.zeroes().filter(|&cell| before(cell).is_none_or(|before| !is_open(&before)));
            firsts
                .map(|first| self.shape.ray(first, direction).take_while(is_open).count())
                .max()
                .unwrap_or(0)
        })
    }
}
