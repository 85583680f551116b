//! Exact answers, with their paths, to three path puzzles: [`word_ladder`], [`snakes_and_ladders`]
//! and [`word_search`].
//!
//! The solvers are synchronous, and need no server or runtime. Each takes a [`Budget`], which it
//! polls, so no input can make it run on or use memory without bound. An answer is exact or it is
//! an [`Error`], and the same puzzle always gives the same answer.
//!
//! ```
//! use std::time::Duration;
//!
//! use puzzled::word_ladder::{Index, Puzzle, Words};
//! use puzzled::{Budget, Dictionary};
//!
//! let english = Index::new(&Dictionary::english(), false, &Budget::without_limits())?;
//! let budget = Budget::with_timeout(Duration::from_secs(2));
//! let ladder = Puzzle::new("cold", "warm")?.shortest(Words::Indexed(&english), &budget)?;
//! assert_eq!(ladder.path.len(), 5);
//! # Ok::<(), puzzled::Error>(())
//! ```
//!
//! [`run`] is the HTTP service.

mod budget;
mod catalog;
mod cli;
mod config;
mod dictionary;
mod error;
mod grid;
mod http;
mod memory;
mod pool;
mod ragged;
mod server;
pub mod snakes_and_ladders;
mod text;
pub mod word_ladder;
pub mod word_search;

pub use budget::{Budget, Stop};
pub use cli::run;
pub use dictionary::Dictionary;
pub use error::{Error, Place};
#[cfg(fuzzing)]
pub use http::fuzzing;
pub use text::WordList;
