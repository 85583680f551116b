//! The library beside other solvers, on the same inputs, in alternating rounds.
//!
//!     cargo run --release --example peers -- boggle|ladder WORD_LIST PEER...
//!
//! A peer is a program. It is given a file of words and a file of inputs, each with one on a line. An input is the
//! 16 letters of a board, or the two ends of a ladder. It prints, last, the nanoseconds that it took for an input,
//! and the total of its scores or of its ladders' words. That total must be ours.

use std::path::Path;
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use puzzled::word_ladder::{self as ladder, Puzzle};
use puzzled::word_search::{self as search, Board, Filter, Movement, Options, Rows};
use puzzled::{Budget, WordList};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const ROUNDS: usize = 7;
/// The 4×4 board with the highest score.
const RICHEST: &str = "perslatgsineters";

/// The nanoseconds for an input, and the total of the answers.
type Run = (u128, usize);

fn run_peer(peer: &str, words: &Path, inputs: &Path) -> Run {
    let output = Command::new(peer).args([words, inputs]).output().expect("a peer that runs").stdout;
    let output = String::from_utf8_lossy(&output);
    let [.., time, total] = output.split_whitespace().collect::<Vec<_>>()[..] else {
        panic!("{peer}: {output}")
    };
    (time.parse().expect("nanoseconds"), total.parse().expect("a total"))
}

fn compare(name: &str, words: &[&str], inputs: &[String], peers: &[String], solve: impl Fn(&str) -> usize) {
    let folder = env::temp_dir().join(format!("puzzled-peers-{}", std::process::id()));
    let [words_file, inputs_file] = ["words", "inputs"].map(|name| folder.join(name));
    fs::create_dir(&folder).unwrap();
    fs::write(&words_file, words.join("\n") + "\n").unwrap();
    fs::write(&inputs_file, inputs.join("\n") + "\n").unwrap();
    let mut times = vec![Vec::new(); 1 + peers.len()];
    for _ in 0..ROUNDS {
        let began = Instant::now();
        let total: usize = inputs.iter().map(|input| solve(input)).sum();
        times[0].push(began.elapsed().as_nanos() / inputs.len() as u128);
        for (peer, times) in peers.iter().zip(&mut times[1..]) {
            let (time, their_total) = run_peer(peer, &words_file, &inputs_file);
            assert_eq!(their_total, total, "{peer} disagrees on {name}");
            times.push(time);
        }
    }
    fs::remove_dir_all(folder).unwrap();
    let median = |times: &mut Vec<u128>| *times.select_nth_unstable(ROUNDS / 2).1;
    let medians: Vec<u128> = times.iter_mut().map(median).collect();
    println!("{name}: ours takes {} ns, and the peers {:?}", medians[0], &medians[1..]);
}

fn boggle(words: &[&str], peers: &[String], random: &mut ChaCha8Rng) {
    // Solvers differ on whether Q is Qu.
    let words: Vec<&str> =
        words.iter().copied().filter(|word| word.len() >= 3 && !word.contains('q')).collect();
    let letters: Vec<char> = words.concat().chars().collect();
    let mut vary_the_richest = |count: usize, chance: f64| -> Vec<String> {
        let mut cell = |own| if random.random_bool(chance) { *letters.choose(random).unwrap() } else { own };
        (0..count).map(|_| RICHEST.chars().map(&mut cell).collect()).collect()
    };
    let budget = Budget::without_limits();
    let index = search::Index::new(&WordList::new(&words).unwrap().into(), false, &budget).unwrap();
    let options = Options::default().with_movement(Movement::EightWay).ignoring_case();
    let find = |cells: &str, filter: &Filter| {
        let rows = Rows::from_text([0, 4, 8, 12].map(|at| &cells[at..at + 4])).unwrap();
        let board = Board::new(&rows, options, &budget).unwrap();
        board.find_all(search::Words::Indexed(&index), filter, &budget).unwrap()
    };
    let [listing, scoring] = [Filter::default(), Filter::default().with_limit(0)];
    for (kind, boards) in [("random", vary_the_richest(20_000, 1.0)), ("rich", vary_the_richest(2000, 0.1))] {
        compare(&format!("{kind} boards, the score"), &words, &boards, peers, |cells| {
            find(cells, &scoring).boggle_score
        });
        compare(&format!("{kind} boards, words and paths"), &words, &boards, peers, |cells| {
            find(cells, &listing).scored().map(|found| found.points as usize).sum()
        });
    }
}

fn ladders(words: &[&str], peers: &[String], random: &mut ChaCha8Rng) {
    let five_letters: Vec<&str> = words.iter().copied().filter(|word| word.len() == 5).collect();
    let words: Vec<&str> = five_letters.sample(random, 5000).copied().collect();
    let pairs: Vec<String> =
        (0..2000).map(|_| words.sample_array::<_, 2>(random).unwrap().join(" ")).collect();
    let (list, budget) = (WordList::new(&words).unwrap(), Budget::without_limits());
    compare("a ladder over 5,000 words", &words, &pairs, peers, |pair| {
        let (begin, end) = pair.split_once(' ').unwrap();
        let words = ladder::Words::List { list: &list, ignore_accents: false };
        Puzzle::new(begin, end).unwrap().shortest(words, &budget).unwrap().path.len()
    });
}

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [puzzle, list, peers @ ..] = &arguments[..] else {
        panic!("give a puzzle, a word list and each peer")
    };
    let measure = match puzzle.as_str() {
        "boggle" => boggle,
        "ladder" => ladders,
        _ => panic!("the puzzle is `boggle` or `ladder`"),
    };
    let text = fs::read_to_string(list).expect("a word list");
    measure(&text.split_whitespace().collect::<Vec<_>>(), peers, &mut ChaCha8Rng::seed_from_u64(1));
}
