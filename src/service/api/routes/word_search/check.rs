//! `POST /word-search/check`

use super::{SoughtFields, warn_of_missing};
use crate::service::api::routes::answers::{Answer, fault_reasons};
use crate::service::api::routes::prelude::*;
use crate::service::api::schemas::Pair;
use crate::solvers::memory::list;
use crate::solvers::word_search::{Fault, Position};

fields! {
    /// Rules on a player's path for a word.
    CheckPathRequest (sought: SoughtFields) {
        /// The player's cells so far, as `[row, column]` pairs from 0; may be empty.
        /// Also read as one string, such as `(0,0), (0,1)` or `no solution`.
        path: Answer<List<[i64; 2]>>,
    }
}

/// A ruling on a path.
#[derive(Serialize, ToSchema)]
pub(crate) struct PathRuling {
    valid: bool,
    /// Valid, and spells the whole word.
    complete: bool,
    /// What a grader accepts: a complete path, or an empty one where the word isn't on the board.
    optimal: bool,
    /// Partial credit, from 0 to 1. Like the last three, it is null where a fixed amount of work doesn't settle it.
    #[schema(required)]
    score: Option<f64>,
    #[schema(required)]
    error: Option<PathFault>,
    /// The word's letters; null if it isn't on the board.
    #[schema(required)]
    par: Option<usize>,
    /// The letters left after the last good cell; null if the word can't be finished from there.
    #[schema(required)]
    remaining: Option<usize>,
    /// The next cell on that way.
    #[schema(required, value_type = Option<Pair>)]
    hint: Option<Position>,
}

/// The first fault of a path.
#[derive(Serialize, ToSchema)]
struct PathFault {
    /// The cell's place in `path`, from 0.
    index: usize,
    reason: PathFaultReason,
}

fault_reasons! {
    /// Why a cell may not come next, tested in this order.
    PathFaultReason for Fault {
        PastEnd = "past_end",
        OffBoard = "off_board",
        Hole = "hole",
        ReusedCell = "reused_cell",
        IllegalStep = "illegal_step",
        WrongLetter = "wrong_letter",
    }
}

impl Endpoint for CheckPathRequest {
    const PATH: &str = "/word-search/check";
    const OPERATION: &str = "check_path";
    const SUMMARY: &str = "A ruling on a player's path";
    const EXAMPLE: &str =
        r#"{"board": ["ABCE", "SFCS", "ADEE"], "word": "SEE", "path": [[1, 3], [2, 3], [2, 2]]}"#;
    type Output = PathRuling;

    fn answer(self, call: &mut Call<'_>) -> Result<PathRuling, Problem> {
        let path = self.path.cells(call.budget)?;
        let is_readable = path.is_some();
        // An empty path would claim that there is no solution, so unreadable text stands as a cell off the board.
        let path = path.unwrap_or_else(|| list![[-1, -1]]);
        let (board, word) = self.sought.pose(call)?;
        let ruling = board.check(&word, &path, call.budget)?;
        call.warn_if(!ruling.is_settled, "This board is too hard to settle `par`, `remaining`, `hint` and `score` in a fixed amount of work, \
             so they are null. /word-search can be given more time.");
        if !ruling.complete {
            let search = board.explain_absence(&word, call.budget)?;
            warn_of_missing(search.case_differs, search.stray_punctuation, call);
        }
        Ok(PathRuling {
            valid: ruling.fault.is_none(),
            complete: ruling.complete,
            optimal: ruling.optimal,
            score: ruling.score(),
            error: PathFaultReason::first(ruling.fault, is_readable)
                .map(|(index, reason)| PathFault { index, reason }),
            par: ruling.par,
            remaining: ruling.remaining,
            hint: ruling.hint,
        })
    }
}
