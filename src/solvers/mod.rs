//! The solvers, and what they share. Nothing here knows of HTTP or JSON.

pub(crate) mod budget;
pub(crate) mod dictionary;
pub(crate) mod error;
pub(crate) mod grid;
pub(crate) mod memory;
pub(crate) mod ragged;
mod random;
mod score;
mod setters;
pub mod snakes_and_ladders;
pub(crate) mod test_set;
pub(crate) mod text;
pub mod word_ladder;
pub mod word_search;
