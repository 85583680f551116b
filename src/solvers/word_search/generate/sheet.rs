//! The options of a generated word search.

use crate::solvers::setters::setters;
use crate::solvers::text::{Language, WordList};
use crate::solvers::word_search::direction::Direction;

/// What a word search should be like, besides its words. Start from [`Sheet::default`], and change what differs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sheet {
    /// 1 to 100. Default: as many as make the words fill about two thirds of the board.
    pub rows: Option<u32>,
    /// Likewise. Without either, the board is square.
    pub columns: Option<u32>,
    /// Instead of `rows` and `columns`: rows of text, in which `.` or a space is a hole.
    pub shape: Option<Vec<String>>,
    /// The directions that words may run in. Default: all eight.
    pub directions: Vec<Direction>,
    /// Whether to write `é` as `E`. Default: false.
    pub ignore_accents: bool,
    /// Whose capitals, alphabet and unfit words to go by. Default: none.
    pub language: Option<Language>,
    /// Words that may be read nowhere but inside a hidden word.
    pub exclude: WordList,
    /// Text whose letters are the first spare cells, in reading order. Without a size, the spare cells are
    /// exactly these, where that can be done.
    pub message: String,
}

impl Default for Sheet {
    fn default() -> Self {
        Self {
            rows: None,
            columns: None,
            shape: None,
            directions: Direction::ALL.into(),
            ignore_accents: false,
            language: None,
            exclude: WordList::default(),
            message: String::new(),
        }
    }
}

setters!(Sheet {
    with_rows(rows: u32) rows = Some(rows);
    with_columns(columns: u32) columns = Some(columns);
    with_shape(rows: &[&str]) shape = Some(rows.iter().map(|&row| row.into()).collect());
    with_directions(directions: &[Direction]) directions = directions.into();
    ignoring_accents() ignore_accents = true;
    with_language(language: Language) language = Some(language);
    excluding(words: WordList) exclude = words;
    with_message(text: &str) message = text.into();
});
