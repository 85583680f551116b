//! Exact answers, with their paths, to three path puzzles.

mod budget;
mod dictionary;
mod error;
mod grid;
mod ragged;
mod text;
pub mod snakes_and_ladders;
pub mod word_ladder;
pub mod word_search;

pub use budget::{Budget, Stop};
pub use dictionary::Dictionary;
pub use error::{Error, Place};
pub use text::WordList;
