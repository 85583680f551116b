//! `POST /word-search/check`

use super::rules::{Refusal, WordGame, WordGameFields};
use super::{BoardFields, warnings};
use crate::service::api::json::choice;
use crate::service::api::routes::answers::{Answer, Reason};
use crate::service::api::routes::prelude::*;
use crate::service::api::schemas::Pair;
use crate::solvers::word_search::{Fault, Position, Ruling, Swipe};

fields! {
    /// Rules on a player's path: for a word, against a dictionary, or both.
    CheckPathRequest (board: BoardFields, game: WordGameFields) {
        /// Required without `dictionary`. With it, only this word can count. Spaces are skipped, and so is
        /// each punctuation mark that no cell has.
        word: Option<String> => {"minLength": 1},
        /// The player's cells so far, as `[row, column]` pairs from 0; may be empty.
        /// Also read as text, such as `(0,0), (0,1)`, `no solution` or a model's whole reply. Null is unreadable.
        path: Answer<List<[i64; 2]>>,
    }
}

/// A ruling on a path.
#[derive(Serialize, ToSchema)]
#[expect(clippy::option_option, reason = "some fields may be absent or null")]
#[expect(clippy::struct_excessive_bools, reason = "they are the reply's fields")]
pub(crate) struct PathRuling {
    valid: bool,
    /// Valid, and spells the whole word. With `dictionary`: spells a word that counts.
    complete: bool,
    /// What a grader accepts: a complete path, or an empty one where the word isn't on the board.
    optimal: bool,
    /// 1 if `optimal`, and otherwise 0.
    score: f64,
    #[schema(required)]
    error: Option<PathFault>,
    /// The word's letters; null if it isn't on the board. Like `remaining` and `hint`, it is also null, with a
    /// warning, where a fixed amount of work doesn't settle it.
    #[schema(required)]
    par: Option<usize>,
    /// The letters left after the last good cell; null if the word can't be finished from there.
    #[schema(required)]
    remaining: Option<usize>,
    /// The next cell on that way.
    #[schema(required, value_type = Option<Pair>)]
    hint: Option<Position>,
    /// What the word scores; 0 unless `complete`.
    points: u64,
    /// With `dictionary`: the word that counts, as that spells it. Of several, one without skipped
    /// punctuation if there is one, and then the first in code point order.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>)]
    word: Option<Option<String>>,
    /// With `dictionary`: whether that word is common.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<bool>)]
    common: Option<Option<bool>>,
    /// With `dictionary`: why a valid path has no word that counts.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Refusal>)]
    refusal: Option<Option<Refusal>>,
    /// Where the answer was text or null: the entries that were read. Empty for a claim that there is no
    /// solution, and null if it is `unreadable`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Vec<i64>>>)]
    read_as: Option<Option<Vec<[i64; 2]>>>,
    #[serde(skip)]
    is_settled: bool,
}

/// The first fault of a path.
#[derive(Serialize, ToSchema)]
struct PathFault {
    /// The cell's place in `path`, from 0.
    index: usize,
    reason: PathFaultReason,
}

choice! {
    /// Why a cell may not come next, tested in this order.
    /// Text in which no answer can be found is `unreadable`.
    PathFaultReason for Reason<Fault>
}

impl Endpoint for CheckPathRequest {
    const PATH: &str = "/word-search/check";
    const OPERATION: &str = "check_path";
    const SUMMARY: &str = "A ruling on a player's path";
    const EXAMPLE: &str =
        r#"{"board": ["ABCE", "SFCS", "ADEE"], "word": "SEE", "path": [[1, 3], [2, 3], [2, 2]]}"#;
    type Output = PathRuling;

    fn answer(self, call: &mut Call<'_>) -> Result<PathRuling, Problem> {
        let answer = self.path.cells(call.budget)?;
        let path = answer.entries.as_deref();
        let is_readable = path.is_some();
        check_fields(&self.game)?;
        let game = self.game.set_up(&self.board, call)?;
        let WordGame { board, dictionary, filter } = &game;
        let word = self.word.map(|text| board.word(&text, call.budget)).transpose()?;
        let as_sent = |error| game.point_as_sent(error);
        let reply = match (dictionary, &word) {
            (Some((_, index)), word) => PathRuling::of_swipe(
                board.check_answer_in(index, word.as_ref(), path, filter, call.budget).map_err(as_sent)?,
                is_readable,
            ),
            (None, Some(word)) => {
                let points = board.points(word, &filter.scoring, call.budget).map_err(as_sent)?;
                PathRuling::new(board.check_answer(word, path, call.budget)?, points, is_readable)
            }
            (None, None) => {
                return Err(Problem::invalid("The field `word` is required, unless `dictionary` is given."));
            }
        };
        call.warn_if(
            !reply.is_settled,
            "This board is too hard to settle `par`, `remaining` and `hint` in a fixed amount of work, \
             so they are null. /word-search can be given more time.",
        );
        if let Some(word) = word.filter(|_| reply.par.is_none()) {
            let search = board.explain_absence(&word, call.budget)?;
            warnings::of_missing_words(search.case_differs, search.width_differs, call);
        }
        Ok(PathRuling { read_as: answer.read_as().map(|read| read.map(List::into_vec)), ..reply })
    }
}

/// Refuses the rules that would otherwise be ignored.
fn check_fields(game: &WordGameFields) -> Result<(), Problem> {
    for (field, is_sent) in [("exclude", game.exclude.is_some()), ("min_length", game.min_length.is_some())] {
        if is_sent && game.dictionary.is_none() {
            return Err(
                Problem::invalid(format!("`{field}` goes with `dictionary`.")).at(format!("/{field}"))
            );
        }
    }
    Ok(())
}

impl PathRuling {
    fn new(ruling: Ruling, points: u64, is_readable: bool) -> Self {
        let fault = Reason::first(ruling.fault, is_readable);
        Self {
            valid: fault.is_none(),
            complete: ruling.complete,
            optimal: ruling.optimal,
            score: ruling.optimal.into(),
            error: fault.map(|(index, reason)| PathFault { index, reason: reason.into() }),
            par: ruling.par,
            remaining: ruling.remaining,
            hint: ruling.hint,
            points: if ruling.complete { points } else { 0 },
            word: None,
            common: None,
            refusal: None,
            read_as: None,
            is_settled: ruling.is_settled,
        }
    }

    fn of_swipe(swipe: Swipe, is_readable: bool) -> Self {
        Self {
            word: Some(swipe.word),
            common: Some(swipe.is_common),
            refusal: Some(swipe.refusal.map(From::from)),
            ..Self::new(swipe.ruling, swipe.points, is_readable)
        }
    }
}
