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
//! The default feature, `service`, adds `run`: the HTTP service and the `puzzled` command. With
//! `default-features = false`, the crate builds no runtime, server or C code.

#[cfg(feature = "service")]
mod service;
// Some of the solvers' crate-wide items have no caller but the service.
#[cfg_attr(not(feature = "service"), allow(dead_code, unused_imports))]
mod solvers;

#[cfg(fuzzing)]
pub use service::fuzzing;
#[cfg(feature = "service")]
pub use service::run;
pub use solvers::budget::{Budget, Stop};
pub use solvers::dictionary::{Dictionary, FileError};
pub use solvers::error::{Error, Place};
pub use solvers::test_set::{Instance, TestSet};
pub use solvers::text::{Language, WordList, WordListIter};
pub use solvers::{snakes_and_ladders, word_ladder, word_search};

/// Runs the manual's Rust example with the other examples.
#[cfg(doctest)]
#[doc = include_str!("../docs/bulk.md")]
struct Manual;
