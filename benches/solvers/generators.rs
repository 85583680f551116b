//! Each generator at an everyday size, over many seeds.

use criterion::Criterion;
use puzzled::snakes_and_ladders::{self as snakes, Rules};
use puzzled::word_ladder as ladder;
use puzzled::word_search::{self as search, Roll, Sheet};
use puzzled::{Dictionary, TestSet, WordList};
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::{free, over};

pub fn measure(criterion: &mut Criterion, english: &Dictionary, random: &mut ChaCha8Rng) {
    let seeds: Vec<u32> = (0..81).collect();
    let mut group = criterion.benchmark_group("generate");

    let index = ladder::Index::new(english, false, &free()).unwrap();
    let new_ladder = |&seed: &u32| {
        let design = ladder::Design::new(4 + seed % 2, 4 + seed % 3).unwrap();
        design.generate(ladder::Words::Indexed(&index), seed.into(), &free()).unwrap()
    };
    group.bench_function("a ladder of 4 to 6 steps", over(&seeds, new_ladder));

    let new_board = |&seed: &u32| {
        let design = snakes::Design::new(100, 10, 9, Rules::default(), Some((20 + seed).into())).unwrap();
        design.generate(seed.into(), &free()).unwrap()
    };
    group.bench_function("a board of 20 to 100 moves", over(&seeds, new_board));

    let to_rounds = |&seed: &u32| {
        let design = snakes::Design::new(100, 10, 9, Rules::default(), None).unwrap();
        let design = design.with_expected_rounds(2, (15 + seed / 2).into()).unwrap();
        design.generate(seed.into(), &free()).unwrap()
    };
    group.bench_function("a board of 15 to 55 rounds", over(&seeds, to_rounds));

    let short: Vec<&str> = english.words().iter().filter(|word| (4..=9).contains(&word.len())).collect();
    let hidden = WordList::new(short.sample(random, 20)).unwrap();
    let message = "A journey of a thousand miles begins with a single step";
    for (name, sheet) in [
        ("a sheet of twenty words", Sheet::default()),
        ("a sheet of twenty words and an exact message", Sheet::default().with_message(message)),
    ] {
        let new_sheet = |&seed: &u32| {
            let design = search::Design::on_sheet(&hidden, &sheet, &free()).unwrap();
            design.generate(seed.into(), &free()).unwrap()
        };
        group.bench_function(name, over(&seeds, new_sheet));
    }

    for (name, set) in [
        ("a default test set of 200", TestSet::default().with_count(200)),
        ("1,000 graded instances", TestSet::default().with_count(1000).without_edge_cases()),
        ("10,000 graded instances", TestSet::default().with_count(10_000).without_edge_cases()),
    ] {
        let ladders = |&seed: &u32| ladder::test_set(&set, seed.into(), &free()).unwrap();
        let games = |&seed: &u32| snakes::test_set(&set, seed.into(), &free()).unwrap();
        let searches = |&seed: &u32| search::test_set(&set, seed.into(), &free()).unwrap();
        group.bench_function(format!("{name}, ladders"), over(&seeds, ladders));
        group.bench_function(format!("{name}, snakes"), over(&seeds, games));
        group.bench_function(format!("{name}, word searches"), over(&seeds, searches));
    }

    let index = search::Index::new(english, false, &free()).unwrap();
    for side in [4, 5] {
        let mut roll = Roll::default();
        roll.rows = side;
        roll.columns = side;
        roll.min_words = Some(200);
        let new_roll = |&seed: &u32| roll.generate(&index, seed.into(), &free()).unwrap();
        group.bench_function(format!("{side}×{side} with 200 common words"), over(&seeds, new_roll));
    }
}
