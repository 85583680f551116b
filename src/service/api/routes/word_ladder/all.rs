//! `POST /word-ladder/all`

use super::{NoLadderReason, PuzzleFields};
use crate::service::api::routes::prelude::*;
use crate::solvers::text::WordList;

fields! {
    /// Counts all shortest ladders exactly, and lists the first of them.
    AllLaddersRequest (puzzle: PuzzleFields) {
        /// How many ladders to list. Absent is 100.
        limit: Option<u32> => {"maximum": 10_000},
    }
}

/// All shortest ladders.
#[derive(Serialize, ToSchema)]
pub(crate) struct AllLadders {
    found: bool,
    /// The words in each, both ends counted; 0 if there is no ladder.
    length: usize,
    /// `length` - 1; null if there is no ladder.
    #[schema(required)]
    steps: Option<usize>,
    /// The exact number of shortest ladders, in decimal, since it can pass 2^64.
    total_paths: String,
    /// The first `limit` of them, in code point order of the folded words.
    #[schema(value_type = Vec<Vec<String>>)]
    paths: Vec<WordList>,
    /// Whether there are more than are listed.
    truncated: bool,
    /// Why there is no ladder; null if there is one.
    #[schema(required)]
    reason: Option<NoLadderReason>,
}

impl Endpoint for AllLaddersRequest {
    const PATH: &str = "/word-ladder/all";
    const OPERATION: &str = "find_all_ladders";
    const SUMMARY: &str = "Every shortest ladder";
    const EXAMPLE: &str =
        r#"{"begin_word": "cold", "end_word": "warm", "dictionary": "english", "limit": 3}"#;
    type Output = AllLadders;

    fn answer(self, call: &mut Call<'_>) -> Result<AllLadders, Problem> {
        let limit = self.limit.unwrap_or(100);
        if limit > 10_000 {
            return Err(Problem::invalid("`limit` must be from 0 to 10000.").at("/limit"));
        }
        let posed = self.puzzle.pose(call)?;
        let all = posed.puzzle.all_shortest(posed.vocabulary.words(call)?, limit as usize, call.budget)?;
        posed.warn(all.notice, all.length > 0, call)?;
        Ok(AllLadders {
            found: all.length > 0,
            length: all.length,
            steps: all.length.checked_sub(1),
            truncated: all.total != all.paths.len().to_string(),
            total_paths: all.total,
            reason: all.obstacle.map(From::from),
            paths: all.paths,
        })
    }
}
