//! Inputs at the limits get answers, within the memory limit and on a test thread's small stack.

use puzzled::snakes_and_ladders::{self as snakes, Game, Rules};
use puzzled::word_ladder::{Puzzle, Words};
use puzzled::word_search::{Movement, Rows};

use crate::search::{board, path_of};
use crate::{budget, list};

#[test]
fn a_million_listed_words() {
    let words = list((0..1_000_000).map(|number| format!("{number:06}")));
    let all = Puzzle::new("000000", "999999").unwrap().all_shortest(
        Words::List { list: &words, ignore_accents: false },
        0,
        &budget(),
    );
    assert_eq!(all.map(|all| (all.length, all.total)), Ok((7, "720".into())));
}

#[test]
fn forty_thousand_words_that_differ_in_one_letter() {
    let words =
        list(('\u{20000}'..).take(40_000).flat_map(|letter| [format!("{letter}ab"), format!("{letter}bb")]));
    let all = Puzzle::new("xab", "ybb").unwrap().all_shortest(
        Words::List { list: &words, ignore_accents: false },
        3,
        &budget(),
    );
    assert_eq!(all.map(|all| (all.length, all.total)), Ok((4, "40000".into())));
}

#[test]
fn a_million_squares() {
    for (die_sides, dice_count, moves) in [(1, 1, 999_999), (6, 1, 166_667), (100, 10, 1000)] {
        let mut rules = Rules::default();
        (rules.die_sides, rules.dice_count) = (die_sides, dice_count);
        let game = Game::new(snakes::Board::with_jumps(1_000_000, &[]).unwrap(), rules).unwrap();
        assert_eq!(game.shortest(&budget()).unwrap().unwrap().len(), moves);
    }
}

#[test]
fn a_million_letters_along_a_row() {
    for (row, word, movement) in [("AB", "BA", Movement::Orthogonal), ("AA", "AA", Movement::StraightLine)] {
        let board = board(&Rows::from_text([row.repeat(500_000)]).unwrap(), movement);
        assert_eq!(path_of(&board, &word.repeat(500_000)).len(), 1_000_000);
    }
}

#[test]
fn a_million_cells_of_one_letter() {
    let mut rows = vec!["A".repeat(1000); 1000];
    let run = |length| "A".repeat(length);
    assert_eq!(
        path_of(&board(&Rows::from_text(&rows).unwrap(), Movement::Orthogonal), &run(1_000_000)).len(),
        1_000_000
    );
    (rows[0], rows[999]) = (format!("B{}", run(999)), format!("{}C", run(999)));
    let board = board(&Rows::from_text(&rows).unwrap(), Movement::Orthogonal);
    for between in [0, 501] {
        assert!(path_of(&board, &format!("{0}B{1}C{0}", run(49_999), run(between))).is_empty());
    }
}
