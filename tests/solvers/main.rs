//! The solvers through the public Rust API, against obviously right brute force.

mod family;
mod ladder;
mod library;
mod limits;
mod makers;
mod odds;
mod same_word;
mod search;
mod snakes;
mod students;
mod test_sets;
mod word_games;

use proptest::test_runner::{Config, RngSeed};
use puzzled::{Budget, WordList};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// No deadline, but the usual limit on memory.
fn budget() -> Budget {
    Budget::with_timeout(std::time::Duration::MAX)
}

fn list(words: impl IntoIterator<Item: AsRef<str>>) -> WordList {
    WordList::new(words).unwrap()
}

fn strings(words: &WordList) -> Vec<String> {
    words.iter().map(String::from).collect()
}
