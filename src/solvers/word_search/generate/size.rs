//! How large a word search is: as asked, or as its words need.

use super::Design;
use super::entries::MOST_WORDS_PER_CELL;
use super::frame::{Frame, MAX_SIDE};
use super::sheet::Sheet;
use crate::solvers::error::{Error, Place, Quoted};
use crate::solvers::ragged::narrow;

#[derive(Debug)]
pub(super) enum Size {
    Fixed(Frame),
    /// At least one side is for the words to decide.
    Free {
        rows: Option<u32>,
        columns: Option<u32>,
    },
}

impl Size {
    pub(super) fn of(sheet: &Sheet) -> Result<Self, Error> {
        match (&sheet.shape, sheet.rows, sheet.columns) {
            (Some(picture), None, None) => Frame::drawn(picture).map(Self::Fixed),
            (Some(_), ..) => Err(Error::Invalid(
                Place::Field("shape"),
                "A `shape` has its own size; leave out `rows` and `columns`.".into(),
            )),
            (None, Some(rows), Some(columns)) => Frame::rectangle(rows, columns).map(Self::Fixed),
            (None, rows, columns) => Frame::rectangle(rows.unwrap_or(1), columns.unwrap_or(1))
                .map(|_| Self::Free { rows, columns }),
        }
    }
}

impl Design {
    /// The cells of a board that the words fill by about two thirds, with room for the message.
    fn cells_wanted(&self) -> usize {
        let letters = self.entries.letters();
        (letters * 3 / 2).max(letters * 5 / 4 + self.stray_finder.message_length())
    }

    /// Sides from one that suits, each about a tenth longer than the last.
    fn sides_from(&self, least: usize) -> impl Iterator<Item = u32> + use<> {
        let first = narrow(least.max(self.entries.longest()).min(MAX_SIDE as usize));
        std::iter::successors(Some(first), |&side| {
            (side < MAX_SIDE).then(|| MAX_SIDE.min(side + 1 + side / 10))
        })
    }

    fn side_of_a_square(&self) -> usize {
        (self.cells_wanted() - 1).isqrt() + 1
    }

    /// The boards to try, smallest first.
    pub(super) fn frames(&self) -> Box<dyn Iterator<Item = Frame> + '_> {
        match self.size {
            Size::Fixed(ref frame) => Box::new([frame.clone()].into_iter()),
            Size::Free { rows, columns } => {
                let least = rows
                    .or(columns)
                    .map_or(self.side_of_a_square(), |side| self.cells_wanted().div_ceil(side as usize));
                Box::new(
                    self.sides_from(least).flat_map(move |side| {
                        Frame::rectangle(rows.unwrap_or(side), columns.unwrap_or(side))
                    }),
                )
            }
        }
    }

    /// Square boards to suggest, after those `tried` have failed.
    pub(super) fn squares_beyond(&self, tried: &[Frame]) -> impl Iterator<Item = Frame> {
        let largest = tried.iter().map(Frame::open_cells).max().unwrap_or(0);
        let sides = self.sides_from(self.side_of_a_square().max(largest.isqrt() + 1));
        sides.flat_map(|side| Frame::rectangle(side, side)).filter(move |frame| frame.shape.cells() > largest)
    }

    /// Refuses what plainly can't fit.
    pub(super) fn check_room(&self) -> Result<(), Error> {
        let Some(frame) = self.frames().next() else { return Ok(()) };
        let side = self.side_of_a_square().max(self.entries.longest());
        let cure = cure((side <= MAX_SIDE as usize).then_some(side));
        let longest_lines = frame.longest_lines();
        for entry in &self.entries.listed {
            let length = self.entries.strands[entry.strand].len();
            if self.entries.directions[entry.strand as usize]
                .iter()
                .all(|&way| longest_lines[way as usize] < length)
            {
                let reason = format!(
                    "{} is too long for the board in these directions; {cure}",
                    Quoted(&entry.spelling)
                );
                return Err(Error::Invalid(Place::Entry("words", entry.index), reason));
            }
        }
        let cells = frame.open_cells();
        if self.entries.letters() > MOST_WORDS_PER_CELL * cells {
            let reason = format!(
                "The words have more letters than {cells} cells can hold, even if four cross in each; {cure}"
            );
            return Err(Error::Invalid(Place::Field("words"), reason));
        }
        let least_for_words = self.entries.longest().max(self.entries.letters() / MOST_WORDS_PER_CELL);
        if self.stray_finder.message_length() + least_for_words > cells {
            let reason = format!("The message doesn't fit in the cells that the words leave; {cure}");
            return Err(Error::Invalid(Place::Field("message"), reason));
        }
        Ok(())
    }
}

/// What to change, given the side of a square board that has room.
pub(super) fn cure(side: Option<usize>) -> String {
    match side {
        Some(side) => format!("ask for {side} `rows` and {side} `columns`, or fewer `words`."),
        None => "ask for fewer or shorter `words`, more `directions`, or less to `exclude`.".into(),
    }
}
