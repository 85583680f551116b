//! The ways to send a board of letters: as rows of text, as rows of cells, or as one string of lines.

use std::fmt::Display;

use serde::de::SeqAccess;
use serde_json::{Value, json};

use crate::service::api::json::{Described, Reader, Reading};
use crate::service::api::problem::Problem;
use crate::service::api::schemas::Schemas;
use crate::solvers::budget::Budget;
use crate::solvers::word_search::Rows;

impl Described for Rows {
    fn schema(schemas: &mut Schemas) -> Value {
        let row = json!({
            "oneOf": [{"type": "string"}, {"type": "array", "items": {"type": ["string", "null"]}, "minItems": 1}],
            "description": "A string of one cell a letter, in which whitespace or commas may set the cells apart; \
                            or an array of cells, in which a cell may hold several letters, and a null or blank one is a hole.",
        });
        json!({"type": "array", "items": schemas.add("BoardRow", row), "minItems": 1})
    }
}

impl Reader for Rows {
    fn wanted() -> impl Display {
        "an array of rows"
    }

    fn string(&mut self, lines: &str, budget: &Budget) -> Result<(), Problem> {
        *self = Self::from_one_string(lines, budget)?;
        Ok(())
    }

    fn array<'de, A: SeqAccess<'de>>(&mut self, rows: A, reading: &Reading<'_>) -> Result<(), A::Error> {
        reading.entries(rows, &mut Row(self))
    }
}

struct Row<'a>(&'a mut Rows);

impl Reader for Row<'_> {
    fn wanted() -> impl Display {
        "a row, as a string or an array of cells"
    }

    fn string(&mut self, row: &str, budget: &Budget) -> Result<(), Problem> {
        Ok(self.0.push_text(row, budget)?)
    }

    fn array<'de, A: SeqAccess<'de>>(&mut self, cells: A, reading: &Reading<'_>) -> Result<(), A::Error> {
        reading.entries(cells, &mut Cell(self.0))?;
        self.0.end_cells(reading.budget).map_err(|error| reading.fail(error))
    }
}

struct Cell<'a>(&'a mut Rows);

impl Reader for Cell<'_> {
    fn wanted() -> impl Display {
        "a cell, as a string, or null for a hole"
    }

    fn null(&mut self) -> Result<(), Problem> {
        Ok(self.0.push_cell("")?)
    }

    fn string(&mut self, cell: &str, budget: &Budget) -> Result<(), Problem> {
        budget.spend(cell.len())?;
        Ok(self.0.push_cell(cell)?)
    }
}
