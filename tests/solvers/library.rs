//! What the crate promises a Rust program, beyond right answers.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use puzzled::word_search::{Board, Filter, Options, Rows, Words};
use puzzled::{Budget, Dictionary, Error, Language, Stop, WordList};
use puzzled::{snakes_and_ladders as snakes, word_ladder as ladder, word_search as search};

use crate::{budget, list};

fn board_of(rows: &[&str], options: Options) -> Board {
    Board::new(&Rows::from_text(rows).unwrap(), options, &budget()).unwrap()
}

/// This is checked by compiling.
#[test]
fn what_threads_share_is_send_and_sync() {
    fn is_shared<T: Send + Sync>() {}
    fn can_move<T: Send>() {}
    is_shared::<(Dictionary, WordList, Language, Error, Stop)>();
    is_shared::<(ladder::Index, ladder::Puzzle, ladder::Design, ladder::Ladder, ladder::Ruling)>();
    is_shared::<(snakes::Game, snakes::Design, snakes::Analysis, snakes::Ruling)>();
    is_shared::<(search::Index, Board, search::Word, search::Design, search::Roll, search::Matches)>();
    can_move::<Budget>();
}

#[test]
fn charges_end_with_the_call() {
    let board = board_of(&["teas", "rino", "lpdc", "amut"], Options::default());
    let (words, small) = (list(["tea", "mud"]), Budget::without_limits().with_memory_limit(1 << 20));
    let game =
        snakes::Game::new(snakes::Board::with_jumps(100, &[]).unwrap(), snakes::Rules::default()).unwrap();
    let puzzle = ladder::Puzzle::new("sea", "ten").unwrap();
    for _ in 0..2000 {
        assert_eq!(board.find_all(Words::List(&words), &Filter::default(), &small).unwrap().found().len(), 2);
        assert!(game.shortest(&small).is_ok() && puzzle.all_shortest((&words).into(), 9, &small).is_ok());
    }
    let large =
        snakes::Game::new(snakes::Board::with_jumps(1_000_000, &[]).unwrap(), snakes::Rules::default());
    assert_eq!(large.unwrap().shortest(&small), Err(Stop::Memory { limit: 1 << 20 }));
}

#[test]
fn a_word_from_another_board_is_read_afresh() {
    let plain = Options::default();
    for (text, made_on, sought_on, is_there) in [
        ("कि", board_of(&["कि"], plain), board_of(&["की"], plain), false),
        ("कि", board_of(&["कि"], plain), board_of(&["कीकि"], plain), true),
        ("AB", board_of(&["x"], plain), board_of(&["ab"], plain.ignoring_case()), true),
        ("A-B", board_of(&["x"], plain), board_of(&["AB-"], plain), false),
        ("-", board_of(&["-"], plain), board_of(&["AB"], plain), false),
    ] {
        let word = made_on.word(text, &budget()).unwrap();
        assert_eq!(!sought_on.find(&word, &budget()).unwrap().path.is_empty(), is_there, "{text}");
    }
}

#[test]
fn a_dictionary_comes_from_a_file() {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("library.txt");
    std::fs::write(&path, "# language: es\naño 12\nbaño 7\n").unwrap();
    let dictionary = Dictionary::from_file(&path).unwrap();
    assert_eq!(dictionary.words().clone().into_iter().collect::<Vec<_>>(), ["año", "baño"]);
    assert_eq!((dictionary.words().get(2), dictionary.language().map(Language::tag)), (None, Some("es")));
    assert!(Dictionary::from_file("no/such/file").unwrap_err().to_string().contains("no/such/file"));
}

#[test]
fn clones_of_a_budget_stop_together() {
    let cancel = Arc::new(AtomicBool::new(false));
    let game =
        snakes::Game::new(snakes::Board::with_jumps(9, &[]).unwrap(), snakes::Rules::default()).unwrap();
    let on_another_thread = |budget: &Budget| {
        let (budget, game) = (budget.clone(), game.clone());
        std::thread::spawn(move || game.shortest(&budget).err()).join().unwrap()
    };
    let budget = budget().with_cancel_flag(cancel.clone());
    assert_eq!(on_another_thread(&budget), None);
    cancel.store(true, Ordering::Relaxed);
    assert_eq!(on_another_thread(&budget), Some(Stop::Cancelled));
    assert_eq!(on_another_thread(&Budget::with_timeout(Duration::ZERO)), Some(Stop::Deadline));
}

#[cfg(feature = "serde")]
#[test]
fn results_serialize() {
    use serde_json::json;

    let ladder = ladder::Puzzle::new("cat", "dot").unwrap().shortest((&list(["cot"])).into(), &budget());
    let expected = json!({"path": ["cat", "cot", "dot"], "notice": "unlisted_end", "obstacle": null});
    assert_eq!(json!(ladder.unwrap()), expected);

    let board = board_of(&["ab"], Options::default());
    let matches =
        json!(board.find_all(Words::List(&list(["ba", "c"])), &Filter::default(), &budget()).unwrap());
    assert_eq!(
        matches["found"],
        json!([{"word": "ba", "path": [[0, 1], [0, 0]], "points": 0, "is_common": true}])
    );
    assert_eq!(matches["missing"], json!(["c"]));
}
