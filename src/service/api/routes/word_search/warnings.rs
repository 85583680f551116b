//! Signs that a board, or a word that is missing from it, isn't what was meant.

use super::BoardFields;
use crate::service::api::route::Call;
use crate::service::api::routes::words::WIDTHS_DIFFER;
use crate::solvers::error::Quoted;
use crate::solvers::text::is_full_width;
use crate::solvers::word_search::{Board, Index, Movement, SPACE_IS_NO_HOLE};

pub(super) fn of_board(board: &Board, sent: &BoardFields, call: &mut Call<'_>) {
    call.warnings.extend(board.separator().map(|mark| {
        format!("Every row has `{mark}` between its cells, and each counts as a cell. Use spaces or commas, or nothing.")
    }));
    if sent.board.is_indented_unevenly() {
        call.warnings
            .push(format!("The rows are indented unevenly, and the indents are dropped. {SPACE_IS_NO_HOLE}"));
    }
    if sent.special_tiles.is_none()
        && let Some(cell) = board.unread_special_tile()
    {
        call.warnings.push(format!(
            "The cell {} looks like a special tile, but is read as it stands. Set `special_tiles` to true \
             to read it as one, or to false to leave it without this warning.",
            Quoted(sent.board.cell(cell))
        ));
    }
    call.warn_if(
        board.has_rows_for_cells(),
        "Each row is a list of one cell, so the board is one column of long tiles. \
         If those are meant to be rows, take away the brackets round each.",
    );
}

pub(super) fn of_board_for(index: &Index, board: &Board, sent: &BoardFields, call: &mut Call<'_>) {
    call.warnings.extend(board.side_if_folded().map(|side| {
        format!(
            "The board is a single row or column. If it is meant to be {side} by {side}, send {side} rows."
        )
    }));
    call.warn_if(
        sent.movement.map(From::from) == Some(Movement::EightWay) && board.has_a_bare_q(),
        "A cell has a bare `Q`. If that is Boggle's die, write it as the tile `Qu`, in a row like \"Qu I T E\".",
    );
    if let Some(cell) = board.foreign_cell(index).map(|cell| sent.board.cell(cell)) {
        call.warnings
            .push(format!("The cell {} has a character that no word of the dictionary has.", Quoted(cell)));
        call.warn_if(cell.contains(is_full_width), WIDTHS_DIFFER);
    }
}

pub(super) fn of_missing_words(case_differs: bool, width_differs: bool, call: &mut Call<'_>) {
    call.warn_if(
        case_differs,
        "The board has the letters of a missing word only in another case. Set `ignore_case` to true to match them.",
    );
    call.warn_if(width_differs, WIDTHS_DIFFER);
}
