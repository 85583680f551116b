//! `POST /word-ladder`

use super::{NoLadderReason, PuzzleFields};
use crate::service::api::routes::prelude::*;
use crate::solvers::text::WordList;

fields! {
    /// A shortest chain from one word to another, one letter changed at a time. Only the words in
    /// between must be listed. Case is ignored.
    LadderRequest (puzzle: PuzzleFields) {}
}

/// A shortest ladder.
#[derive(Serialize, ToSchema)]
pub(crate) struct Ladder {
    found: bool,
    /// The words, both ends counted; 0 if there is no ladder.
    length: usize,
    /// `length` - 1; null if there is no ladder.
    #[schema(required)]
    steps: Option<usize>,
    /// Each word as the list spells it, an unlisted end as it was typed.
    #[schema(value_type = Vec<String>)]
    path: WordList,
    /// Why there is no ladder; null if there is one.
    #[schema(required)]
    reason: Option<NoLadderReason>,
}

impl Endpoint for LadderRequest {
    const PATH: &str = "/word-ladder";
    const OPERATION: &str = "find_ladder";
    const SUMMARY: &str = "A shortest ladder";
    const EXAMPLE: &str = r#"{"begin_word": "hit", "end_word": "cog", "word_list": ["hot", "dot", "dog", "lot", "log", "cog"]}"#;
    type Output = Ladder;

    fn answer(self, call: &mut Call<'_>) -> Result<Ladder, Problem> {
        let posed = self.puzzle.pose(call)?;
        let ladder = posed.puzzle.shortest(posed.vocabulary.words(call)?, call.budget)?;
        let length = ladder.path.len();
        posed.warn(ladder.notice, length > 0, call)?;
        let reason = ladder.obstacle.map(From::from);
        Ok(Ladder { found: length > 0, length, steps: length.checked_sub(1), path: ladder.path, reason })
    }
}
