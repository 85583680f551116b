//! Snakes and ladders: the fewest moves, the exact odds, and boards made to order.
//!
//! A [`Game`] holds the one definition of a move, which all three share.
//!
//! ```
//! use puzzled::Budget;
//! use puzzled::snakes_and_ladders::{Board, Game, Rules};
//!
//! let board = Board::with_jumps(36, &[[2, 15], [14, 35], [17, 13]])?;
//! let game = Game::new(board, Rules::default())?;
//! let moves = game.shortest(&Budget::without_limits())?;
//! assert_eq!(moves.map(|moves| moves.len()), Some(4));
//! # Ok::<(), puzzled::Error>(())
//! ```

mod board;
mod game;
mod generate;
mod odds;
mod rules;
mod shortest;

pub use board::Board;
pub use game::{Game, Notice};
pub use generate::{Design, Generated};
#[cfg(feature = "service")]
pub(crate) use odds::MAX_SQUARES;
pub use odds::{Analysis, Caveat, JumpUse, Question};
pub use rules::{Overshoot, Rules};
pub use shortest::Move;
