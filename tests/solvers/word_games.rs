//! Special tiles, directions, points and a player's moves, against every path of a small board.

use std::collections::{BTreeMap, BTreeSet};

use puzzled::Dictionary;
use puzzled::word_search::{
    Board, Direction, Filter, Index, Movement, Options, Order, Position, Refusal, Rows, Scoring, Words,
};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{budget, list};

const TILES: [&str; 14] = ["a", "b", "c", "a", "b", "*", "?", "a/b", "", "ab", "a/bc", "a-", "-b", "-a/*"];
const STEPS: [[i64; 2]; 8] = [[0, 1], [1, 0], [0, -1], [-1, 0], [1, 1], [1, -1], [-1, -1], [-1, 1]];
const MIN_LENGTH: usize = 2;

struct Game {
    cells: Vec<Vec<&'static str>>,
    steps: Vec<[i64; 2]>,
    options: Options,
    words: BTreeSet<String>,
    excluded: Vec<String>,
}

fn signed(path: &[Position]) -> Vec<[i64; 2]> {
    path.iter().map(|cell| cell.map(i64::from)).collect()
}

fn points_of(word: &str) -> u32 {
    [7, 1, 5][word.len().min(3) - 1] + 10 * u32::try_from(word.matches('b').count()).unwrap()
}

impl Game {
    fn from_seed(seed: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let tiles = &TILES[..*[5, 9, 14].choose(&mut random).unwrap()];
        let movement =
            *[Movement::Orthogonal, Movement::EightWay, Movement::StraightLine].choose(&mut random).unwrap();
        let mut options = Options::default().with_movement(movement).ignoring_case().with_special_tiles();
        let mut ways: Vec<usize> = (0..if movement == Movement::Orthogonal { 4 } else { 8 }).collect();
        let mut size = [2, 3];
        if movement == Movement::StraightLine {
            ways = ways.sample(&mut random, 5).copied().collect();
            options = options.with_directions(ways.iter().map(|&way| Direction::ALL[way]).collect());
            size = [3, 4];
        }
        let cells = (0..size[0])
            .map(|_| (0..size[1]).map(|_| *tiles.choose(&mut random).unwrap()).collect())
            .collect();
        let mut word = |_| (0..random.random_range(1..=5)).map(|_| random.random_range('a'..='c')).collect();
        let (words, excluded) = ((0..25).map(&mut word).collect(), (0..6).map(word).collect());
        Self { cells, steps: ways.iter().map(|&way| STEPS[way]).collect(), options, words, excluded }
    }

    fn board(&self) -> Board {
        Board::new(&Rows::from_cells(&self.cells).unwrap(), self.options, &budget()).unwrap()
    }

    fn filter(&self) -> Filter {
        let scoring = Scoring::default().with_length_points(&[7, 1, 5]).with_letter_points(&[("B", 10)]);
        Filter::default().with_min_length(MIN_LENGTH).excluding(list(&self.excluded)).with_scoring(scoring)
    }

    fn counts(&self, word: &String) -> bool {
        self.words.contains(word) && word.len() >= MIN_LENGTH && !self.excluded.contains(word)
    }

    /// Every legal path of up to five cells, with all that it spells.
    fn paths(&self) -> BTreeMap<Vec<Position>, BTreeSet<String>> {
        let cells: Vec<Position> = (0..3)
            .flat_map(|row| (0..4).map(move |column| [row, column]))
            .filter(|&cell| !self.tile(cell).is_empty())
            .collect();
        let step =
            |from: Position, to: Position| [0, 1].map(|axis| i64::from(to[axis]) - i64::from(from[axis]));
        let mut open: Vec<Vec<Position>> = cells.iter().map(|&cell| vec![cell]).collect();
        let mut paths = BTreeMap::new();
        while let Some(path) = open.pop() {
            for &next in cells.iter().filter(|cell| path.len() < 5 && !path.contains(cell)) {
                let stride = step(path[path.len() - 1], next);
                let may_turn = self.options.movement != Movement::StraightLine || path.len() == 1;
                if self.steps.contains(&stride) && (may_turn || stride == step(path[0], path[1])) {
                    open.push([&path[..], &[next]].concat());
                }
            }
            paths.insert(path.clone(), self.spelled_by(&path));
        }
        paths
    }

    fn tile(&self, [row, column]: Position) -> &'static str {
        self.cells.get(row as usize).and_then(|cells| cells.get(column as usize)).unwrap_or(&"")
    }

    fn spelled_by(&self, path: &[Position]) -> BTreeSet<String> {
        path.iter().enumerate().fold(BTreeSet::from([String::new()]), |so_far, (place, &cell)| {
            let tile = self.tile(cell);
            let is_misplaced =
                tile.ends_with('-') && place > 0 || tile.starts_with('-') && place + 1 < path.len();
            let choices = tile.trim_matches('-').replace(['*', '?'], "a/b/c");
            let choices = choices.split('/').filter(|_| !is_misplaced);
            choices.flat_map(|choice| so_far.iter().map(move |text| format!("{text}{choice}"))).collect()
        })
    }
}

#[test]
fn every_word_and_every_path_is_found_and_scored() {
    for seed in 0..300 {
        let game = Game::from_seed(seed);
        let (board, paths) = (game.board(), game.paths());
        let ways = |word: &str| {
            paths
                .iter()
                .filter(|(_, texts)| texts.contains(word))
                .map(|(path, _)| path.clone())
                .collect::<Vec<_>>()
        };
        let mut expected: Vec<&String> =
            game.words.iter().filter(|word| game.counts(word) && !ways(word).is_empty()).collect();
        expected.sort_by_key(|word| std::cmp::Reverse((points_of(word), word.len())));
        let words = list(&game.words);
        let index = Index::heeding_accents(&Dictionary::from(words.clone()), &budget()).unwrap();
        let filter = game.filter().with_order(Order::Points).with_limit(6).with_all_paths();
        let typed = board.check_words(&index, &words, &filter, &budget()).unwrap();
        assert!(
            typed
                .refused
                .iter()
                .map(|(word, _)| word)
                .eq(game.words.iter().filter(|word| !game.counts(word))),
            "{seed}"
        );
        let found = [Words::List(&words), Words::Indexed(&index)]
            .map(|words| board.find_all(words, &filter, &budget()).unwrap());
        for matches in found.iter().chain([&typed]) {
            assert!(matches.found().map(|(word, _)| word).eq(expected.iter().take(6).copied()), "{seed}");
            assert_eq!(
                (matches.count, matches.points),
                (expected.len(), expected.iter().map(|word| u64::from(points_of(word))).sum()),
                "{seed}"
            );
            for (place, found) in matches.scored().enumerate() {
                assert!(
                    found.points == points_of(found.word) && paths[found.path].contains(found.word),
                    "{seed}"
                );
                assert_eq!(
                    matches.paths(place).map(Vec::from_iter).collect::<Vec<_>>(),
                    ways(found.word),
                    "{seed}"
                );
            }
        }
        for word in &game.words {
            let path = board.find(&board.word(word, &budget()).unwrap(), &budget()).unwrap().path;
            assert!(ways(word).contains(&path) || path.is_empty() && ways(word).is_empty(), "{seed} {word}");
        }
    }
}

#[test]
fn every_swipe_is_ruled_on() {
    for seed in 0..60 {
        let game = Game::from_seed(seed);
        let index = Index::heeding_accents(&Dictionary::from(list(&game.words)), &budget()).unwrap();
        let (board, filter) = (game.board(), game.filter());
        for (path, texts) in game.paths() {
            let word = texts.iter().find(|text| game.counts(text));
            let refusal = if !texts.is_empty() && texts.iter().all(|text| text.len() < MIN_LENGTH) {
                Refusal::TooShort
            } else if texts.iter().any(|text| game.excluded.contains(text)) {
                Refusal::Excluded
            } else {
                Refusal::NotAWord
            };
            let swipe = board.check_swipe(&index, None, &signed(&path), &filter, &budget()).unwrap();
            assert_eq!(
                (swipe.ruling.fault, swipe.word.as_ref(), swipe.refusal),
                (None, word, word.is_none().then_some(refusal)),
                "{seed} {path:?}"
            );
            assert_eq!(swipe.points, word.map_or(0, |word| points_of(word).into()));
        }
    }
}

#[test]
fn a_hint_leads_on_exactly_where_some_path_does() {
    for seed in 0..100 {
        let game = Game::from_seed(seed);
        let (board, paths) = (game.board(), game.paths());
        for text in game.words.iter().take(8) {
            let word = board.word(text, &budget()).unwrap();
            let ways: Vec<_> =
                paths.iter().filter(|(_, texts)| texts.contains(text)).map(|(path, _)| path).collect();
            for path in paths.keys().filter(|path| path.len() <= 3) {
                let ruling = board.check(&word, &signed(path), &budget()).unwrap();
                let good = &path[..ruling.fault.map_or(path.len(), |(index, _)| index)];
                let leads_on = |start: &[Position]| ways.iter().any(|way| way.starts_with(start));
                assert_eq!(
                    (ruling.complete, ruling.par.is_some()),
                    (ways.contains(&path), !ways.is_empty()),
                    "{seed} {text} {path:?}"
                );
                assert!(ruling.fault.is_none() || !leads_on(path), "{seed} {text} {path:?}");
                assert_eq!(ruling.remaining.is_some(), leads_on(good), "{seed} {text} {path:?}");
                assert!(
                    ruling.hint.is_none_or(|hint| leads_on(&[good, &[hint]].concat())),
                    "{seed} {text} {path:?}"
                );
            }
        }
    }
}

#[test]
fn a_word_lies_inside_a_longer_one_only_where_it_has_no_other_place() {
    let mut moved = 0;
    for game in (0..900).map(Game::from_seed).filter(|game| game.options.movement == Movement::StraightLine) {
        let matches = game
            .board()
            .find_all(Words::List(&list(&game.words)), &Filter::default().with_all_paths(), &budget())
            .unwrap();
        let is_nested = |path: &[Position]| {
            matches
                .found()
                .any(|(_, other)| other.len() > path.len() && path.iter().all(|cell| other.contains(cell)))
        };
        for (place, (word, path)) in matches.found().enumerate() {
            let nested =
                matches.paths(place).map(|way| is_nested(&way.collect::<Vec<_>>())).collect::<BTreeSet<_>>();
            assert_eq!(is_nested(path), !nested.contains(&false), "{word} on {:?}", game.cells);
            moved += usize::from(nested.len() == 2);
        }
    }
    assert!(moved > 100, "{moved}");
}

#[test]
fn readings_that_are_equal_or_meet_again_are_followed_once() {
    for (tile, word) in [("e/é", "e".repeat(60)), ("a/aa", "a".repeat(90)), ("a/*", "a".repeat(60))] {
        for movement in [Movement::Orthogonal, Movement::StraightLine] {
            let options = Options::default().with_special_tiles().ignoring_accents().with_movement(movement);
            let row = [vec!["b"], vec![tile; 60], vec!["x", "c"]].concat();
            let board = Board::new(&Rows::from_cells([row]).unwrap(), options, &budget()).unwrap();
            let words = list([format!("b{word}x"), format!("b{word}c")]);
            let filter = Filter::default().with_all_paths();
            let matches = board.find_all(Words::List(&words), &filter, &budget()).unwrap();
            assert_eq!((matches.count, matches.paths(0).count()), (1, 1), "{tile}");
            let missing = board.word(words.get(1).unwrap(), &budget()).unwrap();
            assert!(board.find(&missing, &budget()).unwrap().path.is_empty());
        }
    }
}
