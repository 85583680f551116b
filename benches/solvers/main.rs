//! Each solver on generated inputs, beside the textbook solver where there is one.
//! The two must agree before either is timed.

mod family;
mod generators;
mod textbook;

use std::hint::black_box;
use std::time::Duration;

use criterion::{Bencher, Criterion};
use puzzled::snakes_and_ladders::{self as snakes, Game, Question, Rules};
use puzzled::word_ladder::{self as ladder, Puzzle};
use puzzled::word_search::{self as search, Board, Filter, Movement, Options, Rows};
use puzzled::{Budget, Dictionary, WordList};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn free() -> Budget {
    Budget::without_limits()
}

/// Takes the inputs in turn, so that the branch predictor can't learn one by heart.
fn over<I, O>(inputs: &[I], mut solve: impl FnMut(&I) -> O) -> impl FnMut(&mut Bencher<'_>) {
    let mut inputs = inputs.iter().cycle();
    move |bencher| bencher.iter(|| solve(black_box(inputs.next().unwrap())))
}

fn ladders(criterion: &mut Criterion, english: &Dictionary, random: &mut ChaCha8Rng) {
    let words: Vec<String> =
        english.words().iter().filter(|word| word.len() == 5).map(String::from).collect();
    let pairs: Vec<[String; 2]> = (0..100).map(|_| words.sample_array(random).unwrap()).collect();
    let list = WordList::new(&words).unwrap();
    let index = ladder::Index::new(&list.clone().into(), false, &free()).unwrap();
    let ranked = ladder::Index::new(english, false, &free()).unwrap();
    let usual = |[begin, end]: &[String; 2]| textbook::ladder(begin, end, &words);

    let mut group = criterion.benchmark_group("ladder");
    group.bench_function("textbook", over(&pairs, usual));
    for (name, words) in [
        ("list", ladder::Words::List { list: &list, ignore_accents: false }),
        ("index", ladder::Words::Indexed(&index)),
        ("index, commonest words", ladder::Words::Indexed(&ranked)),
    ] {
        let ours = |[begin, end]: &[String; 2]| {
            Puzzle::new(begin, end).unwrap().shortest(words, &free()).unwrap().path.len()
        };
        assert!(pairs.iter().take(20).all(|pair| ours(pair) == usual(pair)));
        group.bench_function(name, over(&pairs, ours));
    }
}

/// A jump on about a tenth of the squares, no longer than `reach`.
fn jumps(squares: u32, reach: u32, random: &mut ChaCha8Rng) -> Vec<[u32; 2]> {
    let mut jump = |from: u32| {
        let to = random.random_range(from.saturating_sub(reach).max(1)..squares.min(from + reach));
        random.random_ratio(1, 10).then_some([from, to])
    };
    (2..squares).filter_map(&mut jump).collect()
}

fn game(squares: u32, jumps: &[[u32; 2]]) -> Game {
    Game::new(snakes::Board::with_jumps(squares, jumps).unwrap(), Rules::default()).unwrap()
}

fn games(criterion: &mut Criterion, random: &mut ChaCha8Rng) {
    let mut group = criterion.benchmark_group("snakes");
    let million = jumps(1_000_000, 1_000_000, random);
    let (largest, mut leads_to) = (game(1_000_000, &million), (0..=1_000_000).collect::<Vec<usize>>());
    for [from, to] in million {
        leads_to[from as usize] = to as usize;
    }
    let ours = || largest.shortest(&free()).unwrap().map(|moves| moves.len());
    assert_eq!(ours(), textbook::snakes(&leads_to));
    group.bench_function("textbook, a million squares", |bencher| {
        bencher.iter(|| textbook::snakes(&leads_to));
    });
    group.bench_function("shortest, a million squares", |bencher| bencher.iter(ours));

    for (name, squares, reach) in [
        ("odds, 100 squares", 100, 60),
        ("odds, 100,000 with short jumps", 100_000, 50),
        ("odds, 100,000 with any jumps", 100_000, 100_000),
    ] {
        let game = [game(squares, &jumps(squares, reach, random))];
        group.bench_function(
            name,
            over(&game, |game| game.analyze(Question::default(), &free()).unwrap().std_dev.unwrap()),
        );
    }
}

fn board<'a>(rows: impl IntoIterator<Item = &'a [u8]>, movement: Movement) -> Board {
    let mut options = Options::default();
    (options.movement, options.ignore_case, options.special_tiles) = (movement, true, true);
    Board::new(&Rows::from_text(rows.into_iter().map(String::from_utf8_lossy)).unwrap(), options, &free())
        .unwrap()
}

fn one_word(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("one word");
    let mutilated = ["xaxaxaa", "aaaaaaa", "aaaaaaa", "aaaaaaa", "aaaaaaa"];
    for (name, rows, word) in [
        ("ordinary", &["abce", "sfcs", "adee"][..], "abcced".into()),
        ("hard, 5×7", &mutilated, "a".repeat(32)),
    ] {
        let mut cells: Vec<Vec<u8>> = rows.iter().map(|row| row.as_bytes().to_vec()).collect();
        let board = board(rows.iter().map(|row| row.as_bytes()), Movement::Orthogonal);
        let folded = board.word(&word, &free()).unwrap();
        let ours = || !board.find(&folded, &free()).unwrap().path.is_empty();
        assert_eq!(ours(), textbook::word_search(&mut cells, word.as_bytes()));
        group.bench_function(format!("textbook, {name}"), |bencher| {
            bencher.iter(|| textbook::word_search(&mut cells, word.as_bytes()));
        });
        group.bench_function(name, |bencher| bencher.iter(ours));
    }
}

fn many_words(criterion: &mut Criterion, english: &Dictionary, random: &mut ChaCha8Rng) {
    let words: Vec<&str> = english.words().iter().collect();
    let (index, letters) =
        (search::Index::new(english, false, &free()).unwrap(), words.concat().into_bytes());
    let list = WordList::new(words.sample(random, 10_000)).unwrap();
    let mut draw = |side: usize, movement| {
        let cells: Vec<u8> = (0..side * side).map(|_| *letters.choose(random).unwrap()).collect();
        (board(cells.chunks(side), movement), cells)
    };
    let mut filter = Filter::default();
    filter.min_length = 3;
    let count = |board: &Board, words| board.find_all(words, &filter, &free()).unwrap().found().len();
    let indexed = |(board, _): &(Board, Vec<u8>)| count(board, search::Words::Indexed(&index));

    let mut group = criterion.benchmark_group("many words");
    let boggles: Vec<_> = (0..1000).map(|_| draw(4, Movement::EightWay)).collect();
    let mut usual = textbook::Boggle::new(words.iter().copied());
    assert!(boggles.iter().all(|boggle| indexed(boggle) == usual.count(&boggle.1)));
    group.bench_function("textbook, 4×4, no paths", over(&boggles, |(_, cells)| usual.count(cells)));
    group.bench_function("4×4", over(&boggles, indexed));
    let score = filter.clone().with_limit(0);
    let scored = |(board, _): &(Board, Vec<u8>)| {
        board.find_all(search::Words::Indexed(&index), &score, &free()).unwrap().points
    };
    group.bench_function("4×4, the score alone", over(&boggles, scored));
    for (name, blanks) in [("4×4 with a blank", 1), ("4×4 with two blanks", 2)] {
        let with_blanks = |(place, (_, cells)): (usize, &(Board, Vec<u8>))| {
            let mut cells = cells.clone();
            (0..blanks).for_each(|blank| cells[(place + 5 * blank) % 16] = b'*');
            (board(cells.chunks(4), Movement::EightWay), cells)
        };
        group.bench_function(
            name,
            over(&boggles.iter().enumerate().map(with_blanks).collect::<Vec<_>>(), indexed),
        );
    }
    let path = [[0, 0], [0, 1], [1, 2], [2, 2], [3, 1]];
    let swipe =
        |(board, _): &(Board, Vec<u8>)| board.check_swipe(&index, None, &path, &filter, &free()).unwrap();
    group.bench_function("a swipe on 4×4", over(&boggles, swipe));
    group.bench_function("a swipe on 100×100", over(&[draw(100, Movement::EightWay)], swipe));
    group.bench_function("100×100, english", over(&[draw(100, Movement::EightWay)], indexed));
    let listed = |(board, _): &(Board, Vec<u8>)| count(board, search::Words::List(&list));
    group.bench_function(
        "1000×1000, 10,000 words in lines",
        over(&[draw(1000, Movement::StraightLine)], listed),
    );
}

fn main() {
    let quick = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(300));
    let mut criterion = quick.measurement_time(Duration::from_secs(2)).configure_from_args();
    let (english, random) = (Dictionary::english(), ChaCha8Rng::seed_from_u64(1));
    ladders(&mut criterion, &english, &mut random.clone());
    games(&mut criterion, &mut random.clone());
    one_word(&mut criterion);
    many_words(&mut criterion, &english, &mut random.clone());
    family::measure(&mut criterion, &mut random.clone());
    generators::measure(&mut criterion, &english, &mut random.clone());
    criterion.final_summary();
}
