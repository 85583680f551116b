//! `POST /word-search/roll`

use super::Movement;
use crate::service::api::json::{Seed, Tag};
use crate::service::api::routes::prelude::*;
use crate::service::api::routes::words::{Source, some_of, unfit_warning};
use crate::solvers::text::WordList;
use crate::solvers::word_search::{Roll, Rolled};

fields! {
    /// Rolls a board for Boggle and its kin. Every cell is on some common word, and no unfit or excluded
    /// word can be traced, unless it is part of an included one.
    RollRequest {
        /// Absent is `columns`, or else 4.
        rows: Option<u32> => {"minimum": 2, "maximum": 8},
        /// Absent is `rows`, or else 4.
        columns: Option<u32> => {"minimum": 2, "maximum": 8},
        /// A dictionary's name. Absent is `english`.
        dictionary: Option<String>,
        /// `eight_way` or `orthogonal`. Absent is `eight_way`.
        movement: Option<Movement>,
        /// The fewest letters of a word that counts. Absent is 3.
        min_length: Option<u32>,
        /// The fewest common words. Absent is as many as make a board of this size good to play.
        min_words: Option<u32>,
        /// The most common words.
        max_words: Option<u32>,
        /// Words that must be on the board.
        include: Option<WordList>,
        /// Words that must not be.
        exclude: Option<WordList>,
        /// Whether `é` equals `e`. Absent is false.
        ignore_accents: Option<bool>,
        /// If it is given, it must be the dictionary's own.
        language: Option<Tag>,
        /// The same seed gives the same puzzle. Where it is absent, the service draws one.
        seed: Option<Seed>,
    }
}

/// A rolled board.
#[derive(Serialize, ToSchema)]
pub(crate) struct RolledBoard {
    /// Rows of cells, top first, in upper case. In English, `Q` is always the tile `Qu`.
    board: Vec<Vec<String>>,
    /// The dictionary's words on it.
    count: usize,
    /// Those that are common.
    common_count: usize,
    /// Of all its words.
    boggle_score: usize,
    seed: u64,
}

impl Endpoint for RollRequest {
    const PATH: &str = "/word-search/roll";
    const OPERATION: &str = "roll_board";
    const SUMMARY: &str = "A new Boggle board";
    const EXAMPLE: &str =
        r#"{"rows": 4, "columns": 4, "dictionary": "english", "include": ["winter"], "seed": 1}"#;
    type Output = RolledBoard;

    fn answer(self, call: &mut Call<'_>) -> Result<RolledBoard, Problem> {
        let usual = Roll::default();
        let roll = Roll {
            rows: self.rows.or(self.columns).unwrap_or(usual.rows),
            columns: self.columns.or(self.rows).unwrap_or(usual.columns),
            movement: self.movement.map_or(usual.movement, From::from),
            min_length: self.min_length.unwrap_or(usual.min_length),
            min_words: self.min_words,
            max_words: self.max_words,
            include: self.include.unwrap_or_default(),
            exclude: self.exclude.unwrap_or_default(),
        };
        let entry = call.catalog.get(self.dictionary.as_deref().unwrap_or("english"))?;
        Source::Dictionary(entry).language(self.language)?;
        let seed = Seed::given_or_drawn(self.seed);
        call.begin_solving();
        let index = entry.index(self.ignore_accents.unwrap_or_default(), call.budget)?;
        let Rolled { board, count, common_count, boggle_score, unlisted, unfit } =
            roll.generate(index, seed, call.budget)?;
        if !unlisted.is_empty() {
            let words = some_of(&unlisted);
            call.warnings.push(format!(
                "The dictionary lacks these words of `include`, so they can't be played: {words}."
            ));
        }
        call.warnings.extend(unfit_warning(&unfit));
        Ok(RolledBoard { board, count, common_count, boggle_score, seed })
    }
}
