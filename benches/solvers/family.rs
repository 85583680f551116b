//! The odds and the design of a board under the family rules, beside the plain ones.

use criterion::Criterion;
use puzzled::snakes_and_ladders::{Board, Design, Game, Question, Rolls, Rules};
use rand_chacha::ChaCha8Rng;

use crate::{free, jumps, over};

pub fn measure(criterion: &mut Criterion, random: &mut ChaCha8Rng) {
    let plain = Rules::default().starting_on(0);
    let family = plain.rolling_again_on(6).forfeiting_after(3).entering_on(Rolls::new(&[1, 6]).unwrap());
    let mut group = criterion.benchmark_group("family rules");
    for squares in [100, 10_000] {
        let jumps = jumps(squares, 60, random);
        for (name, rules) in [("plain", plain), ("family", family)] {
            let games = [Game::new(Board::with_jumps(squares, &jumps).unwrap(), rules).unwrap()];
            let odds = |game: &Game| game.analyze(Question::default(), &free()).unwrap().std_dev.unwrap();
            group.bench_function(format!("odds, {squares} squares, {name}"), over(&games, odds));
        }
    }
    let lengths: Vec<u32> = (20..=100).collect();
    let design = |&moves: &u32| {
        let design = Design::new(100, 10, 9, family, Some(moves.into())).unwrap();
        design.generate(moves.into(), &free()).unwrap()
    };
    group.bench_function("design, 100 squares", over(&lengths, design));
}
