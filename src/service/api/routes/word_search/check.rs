//! `POST /word-search/check`

use super::{SoughtFields, warn_of_missing};
use crate::service::api::json::choice;
use crate::service::api::routes::prelude::*;
use crate::solvers::word_search::Fault;

fields! {
    /// Rules on a player's path for a word.
    CheckPathRequest (sought: SoughtFields) {
        /// The player's cells so far, as `[row, column]` pairs from 0; may be empty.
        path: List<[i64; 2]>,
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
    #[schema(required)]
    error: Option<PathFault>,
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
        let (board, word) = self.sought.pose(call)?;
        let ruling = board.check(&word, &self.path, call.budget)?;
        if !ruling.complete {
            let search = board.explain_absence(&word, call.budget)?;
            warn_of_missing(search.case_differs, search.stray_punctuation, call);
        }
        Ok(PathRuling {
            valid: ruling.fault.is_none(),
            complete: ruling.complete,
            optimal: ruling.optimal,
            error: ruling.fault.map(|(index, fault)| PathFault { index, reason: fault.into() }),
        })
    }
}
