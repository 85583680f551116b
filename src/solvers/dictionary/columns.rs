//! Word lists with more on each line than the word: counts, ranks or definitions.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::line::{Flaw, Line};

/// In order of trust, since a definition after a tab may have any of the others.
const SEPARATORS: [u8; 4] = *b"\t;|,";

/// The lines that are looked at to tell what kind of columns a file has.
const SAMPLE: usize = 1000;

/// Single spaces make a phrase, unless what they set apart is a number.
pub(super) fn has_columns(line: &str) -> bool {
    let is_a_count =
        |part: &str| part.starts_with(|c: char| c.is_ascii_digit()) && part.parse::<f64>().is_ok();
    line.bytes().any(|byte| SEPARATORS.contains(&byte))
        || line.contains("  ")
        || line.contains(' ') && line.split(' ').any(is_a_count)
}

/// Also takes `1,234`, `-3.5` and `4%`.
fn is_number(column: &str) -> bool {
    column.contains(|c: char| c.is_ascii_digit())
        && (!column.contains(char::is_alphabetic) || column.parse::<f64>().is_ok())
}

pub(super) struct Columns {
    /// `None` where spaces set the columns apart.
    reader: Option<Reader>,
    /// The number of the line that names the columns.
    heading: Option<usize>,
    /// Of the latest line.
    cells: Vec<String>,
}

impl Columns {
    pub(super) fn of<'a, L: Iterator<Item = Line<'a>>>(
        lines: impl Fn() -> L,
        notes: &mut Vec<String>,
    ) -> Result<Self, Flaw> {
        let sample: Vec<Line<'_>> = lines().take(SAMPLE).collect();
        let is_usual = |test: &mut dyn FnMut(Line<'_>) -> bool| {
            2 * sample.iter().filter(|&&line| test(line)).count() > sample.len()
        };
        let separator =
            SEPARATORS.into_iter().find(|mark| is_usual(&mut |line| line.text.as_bytes().contains(mark)));
        let reader = separator.map(|separator| ReaderBuilder::new().delimiter(separator).build());
        let mut columns = Self { reader, heading: None, cells: Vec::new() };

        let mut has_a_number =
            |line: Line<'_>| columns.split(line.text).iter().any(|column| is_number(column));
        let has_numbers = is_usual(&mut has_a_number);
        if has_numbers && !has_a_number(sample[0]) {
            notes.push(format!("skipped line {}, as the heading of the columns", sample[0].number));
            columns.heading = Some(sample[0].number);
        }
        if !has_numbers
            && separator != Some(b'\t')
            && is_usual(&mut |line| columns.word_of(line).contains(' '))
        {
            return Err(
                sample[0].flaw("has columns, or definitions after a space; put a tab after each word")
            );
        }
        notes
            .push("the lines have columns, and the word is taken to be the first that isn't a number".into());
        Ok(columns)
    }

    /// Empty if the line has none.
    pub(super) fn word_of(&mut self, line: Line<'_>) -> &str {
        if self.heading == Some(line.number) {
            return "";
        }
        self.split(line.text)
            .iter()
            .find(|column| !column.is_empty() && !is_number(column))
            .map_or("", |word| word)
    }

    fn split(&mut self, line: &str) -> &[String] {
        self.cells.clear();
        match &mut self.reader {
            Some(reader) => split_by_separator(line, reader, &mut self.cells),
            None => split_by_spaces(line, &mut self.cells),
        }
        &self.cells
    }
}

/// Each line is read alone, so that a stray quote can't swallow the next ones.
fn split_by_separator(line: &str, reader: &mut Reader, columns: &mut Vec<String>) {
    reader.reset();
    let mut rest = line.as_bytes();
    let mut column = vec![0; line.len() + 1];
    let mut length = 0;
    loop {
        let (outcome, read, written) = reader.read_field(rest, &mut column[length..]);
        rest = &rest[read..];
        length += written;
        match outcome {
            ReadFieldResult::InputEmpty => {}
            ReadFieldResult::Field { .. } => {
                columns.push(String::from_utf8_lossy(&column[..std::mem::take(&mut length)]).trim().into());
            }
            ReadFieldResult::OutputFull | ReadFieldResult::End => return,
        }
    }
}

/// Two spaces end a column, and a number is a column of its own.
fn split_by_spaces(line: &str, columns: &mut Vec<String>) {
    let parts: Vec<&str> = line.split([' ', '\t']).collect();
    let is_of_a_phrase = |part: &str| !part.is_empty() && !is_number(part);
    columns
        .extend(parts.chunk_by(|a, b| is_of_a_phrase(a) && is_of_a_phrase(b)).map(|phrase| phrase.join(" ")));
}
