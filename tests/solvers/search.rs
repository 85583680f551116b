use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;
use puzzled::word_search::{
    Board, Design, Direction, Fault, Filter, Generated, Index, Matches, Movement, Options, Position, Rows,
    Sheet, Words,
};
use puzzled::{Dictionary, Error};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::{budget, list, seeded, strings};

const STEPS: [[i32; 2]; 8] = [[0, 1], [1, 0], [0, -1], [-1, 0], [1, 1], [1, -1], [-1, -1], [-1, 1]];

pub fn board(rows: &Rows, movement: Movement) -> Board {
    let mut options = Options::default();
    (options.movement, options.ignore_case) = (movement, true);
    Board::new(rows, options, &budget()).unwrap()
}

pub fn path_of(board: &Board, word: &str) -> Vec<Position> {
    board.find(&board.word(word, &budget()).unwrap(), &budget()).unwrap().path
}

/// Every path that spells `word`, by trying them all.
fn readings(cells: &[Vec<String>], movement: Movement, word: &str) -> Vec<Vec<Position>> {
    let letters: String = word
        .chars()
        .filter(|&letter| letter != ' ' && (letter != '-' || cells.concat().concat().contains('-')))
        .collect();
    let steps = &STEPS[..if movement == Movement::Orthogonal { 4 } else { 8 }];
    let starts =
        (0..).zip(cells).flat_map(|(row, cells)| (0..).take(cells.len()).map(move |column| [row, column]));
    let mut open: Vec<(Vec<Position>, _, _)> =
        starts.map(|start| (vec![start], &letters[..], steps)).collect();
    let mut found = Vec::new();
    while let Some((path, rest, steps)) = open.pop() {
        let (&[row, column], before) = path.split_last().unwrap();
        let tile = cells
            .get(row as usize)
            .and_then(|cells| cells.get(column as usize))
            .filter(|tile| !tile.is_empty());
        match tile.filter(|_| !before.contains(&[row, column])).and_then(|tile| rest.strip_prefix(tile)) {
            Some("") => found.push(path),
            Some(rest) => open.extend(steps.iter().map(|step| {
                let next = [row.wrapping_add_signed(step[0]), column.wrapping_add_signed(step[1])];
                (
                    [&path[..], &[next]].concat(),
                    rest,
                    if movement == Movement::StraightLine { std::slice::from_ref(step) } else { steps },
                )
            })),
            None => {}
        }
    }
    found
}

fn boards() -> impl Strategy<Value = (Vec<Vec<String>>, Vec<String>)> {
    let kinds = vec![
        ("[abc]", "[abc]{1,6}"),
        ("[ab]{0,2}", "[ab]{1,7}"),
        ("[ab-]?", "[ab][ab -]{0,3}[ab]"),
        ("[a-zа-я]", "[a-zа-я]{1,2}"),
    ];
    let sizes = prop_oneof![(1..=4_usize, 1..=4_usize), Just((2, 33))];
    (prop::sample::select(kinds), sizes)
        .prop_flat_map(|((tile, word), (rows, columns))| (vec(vec(tile, columns), rows), vec(word, 0..60)))
}

fn found(matches: &Matches) -> Vec<String> {
    matches.found().map(|(word, _)| word.into()).collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn one_word_a_list_and_a_dictionary_all_agree_with_brute_force(
        (cells, words) in boards(),
        movement in prop::sample::select(vec![Movement::Orthogonal, Movement::EightWay, Movement::StraightLine]),
        min_length in 0..4_usize,
    ) {
        let (board, mut seen) = (board(&Rows::from_cells(&cells).unwrap(), movement), BTreeSet::new());
        let mut filter = Filter::default();
        (filter.min_length, filter.exclude) = (min_length, list(words.iter().take(2)));
        let length = |word: &str| word.chars().filter(|letter| letter.is_alphabetic()).count();
        let sought = words.iter().filter(|word| seen.insert(*word) && !words[..words.len().min(2)].contains(word) && length(word) >= min_length);
        let (mut there, mut missing) = (Vec::new(), Vec::new());
        for word in sought {
            let (path, readings) = (path_of(&board, word), readings(&cells, movement, word));
            prop_assert!(readings.contains(&path) || readings.is_empty() && path.is_empty(), "{word}");
            let (sought, cells_of) = (board.word(word, &budget()).unwrap(), |path: &[Position]| path.iter().map(|at| at.map(i64::from)).collect::<Vec<_>>());
            let check = |path: &[[i64; 2]]| board.check(&sought, path, &budget()).unwrap();
            prop_assert!(check(&cells_of(&path)).optimal && readings.iter().all(|path| check(&cells_of(path)).complete));
            for (index, step) in (0..path.len()).flat_map(|index| STEPS.map(|step| (index, step))) {
                let mut moved = path.clone();
                moved[index] = [0, 1].map(|axis| moved[index][axis].wrapping_add_signed(step[axis]));
                let ruling = check(&cells_of(&moved));
                prop_assert!(ruling.complete == readings.contains(&moved) && ruling.fault.is_none_or(|(at, _)| at >= index));
                moved[index] = [99, 0];
                prop_assert_eq!(check(&cells_of(&moved)).fault, Some((index, Fault::OffBoard)));
            }
            if path.is_empty() { &mut missing } else { &mut there }.push(word.clone());
        }

        let listed = board.find_all(Words::List(&list(&words)), &filter, &budget()).unwrap();
        prop_assert_eq!((found(&listed), strings(&listed.missing)), (there.clone(), missing));
        let index = Index::new(&list(&words).into(), false, &budget()).unwrap();
        let indexed = board.find_all(Words::Indexed(&index), &filter, &budget()).unwrap();
        there.sort();
        prop_assert_eq!(found(&indexed), there.clone());
        let score: usize = there.iter().map(|word| [0, 0, 0, 1, 1, 2, 3, 5, 11][length(word).min(8)]).sum();
        prop_assert_eq!([listed.boggle_score, indexed.boggle_score], [score; 2]);
        for (word, path) in listed.found().chain(indexed.found()) {
            prop_assert!(readings(&cells, movement, word).contains(&path.to_vec()), "{word}");
        }
    }
}

#[test]
fn hard_words_and_near_misses_do_not_sink_a_list() {
    let mut rows = vec!["a".repeat(12); 12];
    (rows[0], rows[11]) = (format!("b{}", "a".repeat(11)), format!("{}c", "a".repeat(11)));
    let run = |length| "a".repeat(length);
    let near_misses = (5..60).map(|length| format!("{}bc", run(length)));
    let there = [run(142), format!("{}b", run(100)), "ca".into(), format!("{}b{}", run(20), run(20))];
    let words = list(near_misses.chain([format!("b{}c", run(142))]).chain(there.clone()));
    let board = board(&Rows::from_text(rows).unwrap(), Movement::Orthogonal);
    let matches = board.find_all(Words::List(&words), &Filter::default(), &budget()).unwrap();
    // Both corners have one colour, so the other has two cells more, and no path has all the a's.
    assert_eq!((found(&matches), matches.missing.len()), (there[1..].to_vec(), 57));
}

fn generate(
    words: &[impl AsRef<str>],
    side: [u32; 2],
    directions: &[Direction],
    seed: u64,
) -> Result<Generated, Error> {
    let sheet = Sheet::default().with_rows(side[0]).with_columns(side[1]).with_directions(directions);
    let puzzle = Design::on_sheet(&list(words), &sheet, &budget())?.generate(seed, &budget())?;
    assert!(
        puzzle.board.len() == side[0] as usize
            && puzzle.board.iter().all(|row| row.len() == side[1] as usize)
    );
    let wanted: BTreeSet<String> =
        words.iter().map(|word| word.as_ref().replace('ß', "ẞ").to_uppercase()).collect();
    assert!(puzzle.words.len() == wanted.len() && puzzle.words.iter().all(|(word, _)| wanted.contains(word)));
    let solver = board(&Rows::from_cells(&puzzle.board).unwrap(), Movement::StraightLine);
    let is_inside = |cells: &[Position], path: &[Position]| cells.iter().all(|cell| path.contains(cell));
    let is_inside_longer = |cells: &[Position]| {
        puzzle.words.iter().any(|(_, path)| path.len() > cells.len() && is_inside(cells, path))
    };
    for (word, path) in &puzzle.words {
        let readings = readings(&puzzle.board, Movement::StraightLine, word);
        assert!(
            readings.contains(path) && !is_inside_longer(path) && !path_of(&solver, word).is_empty(),
            "{word}"
        );
        assert!(
            readings.iter().all(|other| is_inside(other, path) || is_inside_longer(other)),
            "{word} twice in {puzzle:?}"
        );
        assert!(path.len() == 1 || directions.contains(&direction_of(path)), "{word}");
    }
    let blocklist = include_str!("../../src/solvers/dictionary/english/blocklist.txt")
        .lines()
        .filter(|line| !line.starts_with('#'));
    let blocked = solver
        .find_all(
            Words::List(&list(blocklist.flat_map(str::split_whitespace))),
            &Filter::default(),
            &budget(),
        )
        .unwrap();
    for (word, cells) in blocked.found() {
        assert!(
            cells.iter().all(|cell| puzzle.words.iter().any(|(_, path)| path.contains(cell))),
            "filler spells {word}"
        );
    }
    Ok(puzzle)
}

fn direction_of(path: &[Position]) -> Direction {
    let is_taken =
        |step: &[i32; 2]| [0, 1].map(|axis| path[0][axis].wrapping_add_signed(step[axis])) == path[1];
    Direction::ALL[STEPS.iter().position(is_taken).unwrap()]
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_generated_search_keeps_its_promises(
        words in prop_oneof![vec("[a-e]{3,5}", 1..6), vec("[a-z]{1,7}", 1..8), vec("[α-ρ]{2,5}", 1..6), vec("[一-十]{2,4}", 1..6)],
        ways in prop::sample::subsequence(Direction::ALL.to_vec(), 1..=8),
        side in [9..20_u32, 9..20_u32],
        seed: u64,
    ) {
        match generate(&words, side, &ways, seed) {
            Ok(puzzle) => prop_assert_eq!(Ok(puzzle), generate(&words, side, &ways, seed)),
            Err(error) => prop_assert!(error.to_string().contains("backwards"), "{error}"),
        }
    }
}

#[test]
fn twelve_words_always_fit_ten_by_ten_crossing_and_in_all_directions_evenly() {
    let (english, mut random) = (Dictionary::english(), ChaCha8Rng::seed_from_u64(1));
    let of_length = |lengths: std::ops::RangeInclusive<usize>| {
        english.words().iter().filter(|word| lengths.contains(&word.len())).collect::<Vec<_>>()
    };
    let (mixed, longest, mut uses) = (of_length(3..=8), of_length(8..=8), [0; 8]);
    for seed in 0..30 {
        generate(&longest.sample_array::<_, 12>(&mut random).unwrap(), [10, 10], &Direction::ALL, seed)
            .unwrap();
        let puzzle =
            generate(&mixed.sample_array::<_, 12>(&mut random).unwrap(), [10, 10], &Direction::ALL, seed)
                .unwrap();
        let cells: Vec<_> = puzzle.words.iter().flat_map(|(_, path)| path).collect();
        assert!(cells.iter().collect::<BTreeSet<_>>().len() + 3 <= cells.len(), "{puzzle:?}");
        for (_, path) in &puzzle.words {
            uses[direction_of(path) as usize] += 1;
        }
    }
    assert!(uses.iter().all(|count| (30..=60).contains(count)), "{uses:?}");
    let no_shared_letters: Vec<String> =
        ('一'..).take(96).collect::<Vec<_>>().chunks(8).map(String::from_iter).collect();
    generate(&no_shared_letters, [10, 10], &Direction::ALL, 1).unwrap();
}

#[test]
fn words_cross_on_a_large_board_too() {
    let words = ["otter", "heron", "tern", "stoat", "roach", "trout", "hornet", "teal"];
    let puzzle = generate(&words, [100, 100], &Direction::ALL, 1).unwrap();
    let cells: Vec<_> = puzzle.words.iter().flat_map(|(_, path)| path).collect();
    assert!(cells.iter().collect::<BTreeSet<_>>().len() + 6 <= cells.len(), "{:?}", puzzle.words);
}

#[test]
fn a_plain_dictionary_gives_its_own_spellings_whatever_the_board_has() {
    let (mut options, rows) =
        (Options::default(), Rows::from_cells([["Qu", "Í", "T"], ["R", "U", "CŒ"]]).unwrap());
    (options.ignore_case, options.ignore_accents) = (true, true);
    let index = Index::new(&list(["quit", "coeur", "quiet"]).into(), true, &budget()).unwrap();
    let board = Board::new(&rows, options, &budget()).unwrap();
    let matches = board.find_all(Words::Indexed(&index), &Filter::default(), &budget()).unwrap();
    assert_eq!(found(&matches), ["coeur", "quit"]);
}

#[test]
fn awkward_words_are_hidden_too() {
    for seed in 0..10 {
        generate(
            &["level", "ice cream", "cream", "Cream", "stop", "pots", "class", "a", "straße"],
            [9, 9],
            &Direction::ALL,
            seed,
        )
        .unwrap();
        let cyrillic = generate(&["кот", "я"], [6, 6], &Direction::ALL, seed).unwrap();
        assert!(cyrillic.board.concat().concat().chars().all(|letter| ('Ѐ'..='Я').contains(&letter)));
    }
    generate(&["ab"], [100, 100], &Direction::ALL, 1).unwrap();
    assert!(matches!(generate(&["toolong"], [9, 6], &[Direction::East], 1), Err(Error::Invalid(..))));
    assert!(matches!(
        generate(&["abc", "def", "ghi"], [2, 3], &Direction::ALL, 1),
        Err(Error::Unsatisfiable(_))
    ));
}

#[test]
fn a_paths_faults_are_found_in_the_promised_order() {
    let rows = Rows::from_cells([["a", "b", ""], ["x", "c", "d"]]).unwrap();
    for (movement, path, fault) in [
        (Movement::Orthogonal, &[[0, 0], [0, 1], [1, 1], [9, 9]][..], Fault::PastEnd),
        (Movement::Orthogonal, &[[0, 0], [0, -1]], Fault::OffBoard),
        (Movement::Orthogonal, &[[0, 0], [0, 2]], Fault::Hole),
        (Movement::Orthogonal, &[[0, 0], [0, 0]], Fault::ReusedCell),
        (Movement::Orthogonal, &[[0, 0], [1, 1]], Fault::IllegalStep),
        (Movement::StraightLine, &[[0, 0], [0, 1], [1, 1]], Fault::IllegalStep),
        (Movement::EightWay, &[[0, 0], [1, 1]], Fault::WrongLetter),
    ] {
        let board = board(&rows, movement);
        let ruling = board.check(&board.word("abc", &budget()).unwrap(), path, &budget()).unwrap();
        assert_eq!(ruling.fault, Some((path.len() - 1, fault)));
    }
}
