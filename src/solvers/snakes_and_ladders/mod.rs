//! Snakes and ladders: the fewest moves, a referee, the exact odds, and boards made to order.
//!
//! A [`Game`] holds the one definition of a move, which they all share.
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
mod check;
mod game;
mod generate;
mod odds;
mod rules;
mod shortest;
mod test_set;
mod weights;

pub use board::Board;
pub use check::{Fault, Ruling};
pub use game::{Game, Move, Notice};
pub use generate::{Design, Generated};
pub use odds::{Analysis, Caveat, JumpUse, Question};
pub(crate) use odds::{MAX_SQUARES, Players};
pub use rules::{Overshoot, Rolls, Rules};
pub(crate) use shortest::{Reach, moves_in};
pub use test_set::{TestCase, test_set};
pub use weights::DieWeights;
