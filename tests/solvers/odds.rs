use std::collections::BTreeSet;

use num_rational::BigRational;
use num_traits::{One, ToPrimitive, Zero};
use proptest::prelude::*;
use puzzled::snakes_and_ladders::{Analysis, Caveat, Overshoot, Question, Rules};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::snakes::{Case, cases};
use crate::{budget, seeded};

/// Holds `found` to the wins of each seat and the sum of the rounds, over `games` simulated games.
pub fn assert_agrees_with_play(found: &Analysis, games: u32, wins: [u32; 3], rounds: u32) {
    // Four standard errors, for a deviation of at most ½ in a win and at most 12 in the rounds.
    let is_within = |count: u32, exact: f64, deviation: f64| {
        (f64::from(count) / f64::from(games) - exact).abs() < 4.0 * deviation / f64::from(games).sqrt()
    };
    let chances = found.win_probability.as_ref().unwrap();
    assert!(wins.into_iter().zip(chances).all(|(count, &exact)| is_within(count, exact, 0.5)));
    assert!(is_within(rounds, found.expected_rounds.unwrap(), 12.0));
}

fn analyze(case: &Case, players: u32, horizon: u32) -> Analysis {
    let mut question = Question::default();
    (question.players, question.horizon) = (players, horizon);
    case.game().unwrap().analyze(question, &budget()).unwrap()
}

#[track_caller]
pub fn assert_close(found: Option<f64>, exact: Option<f64>, tolerance: f64) {
    let is_close =
        found.zip(exact).map_or(found == exact, |(found, exact)| (found - exact).abs() <= tolerance * exact);
    assert!(is_close, "{found:?} for {exact:?}");
}

/// The expected visits to each of `states` from each: Gauss-Jordan on `[I − Q | I]`.
pub fn inverse<S: PartialEq>(states: &[S], chance: impl Fn(&S, &S) -> BigRational) -> Vec<Vec<BigRational>> {
    let unit = |from: &S, to: &S| BigRational::from_integer(u8::from(from == to).into());
    let row_of = |from| {
        let left = states.iter().map(|to| unit(from, to) - chance(from, to));
        left.chain(states.iter().map(|to| unit(from, to))).collect::<Vec<_>>()
    };
    let mut rows: Vec<_> = states.iter().map(row_of).collect();
    for turn in 0..rows.len() {
        let pivot: Vec<_> = rows[turn].iter().map(|value| value / &rows[turn][turn]).collect();
        for row in rows.iter_mut().filter(|row| !row[turn].is_zero()) {
            *row = row.iter().zip(&pivot).map(|(value, pivot)| value - &row[turn] * pivot).collect();
        }
        rows[turn] = pivot;
    }
    rows.into_iter().map(|row| row[states.len()..].to_vec()).collect()
}

/// The game in exact arithmetic, by the textbook's dense matrices.
struct Exact<'a> {
    case: &'a Case,
    /// The squares that can be stood on, and are left for good in the end.
    transient: Vec<u32>,
    traps: BTreeSet<u32>,
    /// The expected visits to each transient square from each.
    fundamental: Vec<Vec<BigRational>>,
}

impl<'a> Exact<'a> {
    fn new(case: &'a Case) -> Self {
        let reachable = |from: u32| {
            (0..case.squares).fold(BTreeSet::from([from]), |seen, _| {
                let playing = seen.iter().filter(|&&square| square != case.squares);
                &seen
                    | &playing
                        .flat_map(|&square| {
                            case.throws().into_iter().map(move |roll| case.end_of(square, roll))
                        })
                        .collect()
            })
        };
        let reach: Vec<_> = (0..=case.squares).map(reachable).collect();
        let playing =
            reach[case.rules.start as usize].iter().copied().filter(|&square| square != case.squares);
        let (traps, transient): (Vec<u32>, Vec<u32>) = playing.partition(|&square| {
            reach[square as usize].iter().all(|&other| reach[other as usize].contains(&square))
        });
        let mut exact = Self { case, transient, traps: traps.into_iter().collect(), fundamental: Vec::new() };
        exact.fundamental =
            inverse(&exact.transient, |&from, &to| exact.chance(|roll| case.end_of(from, roll) == to));
        exact
    }

    fn chance(&self, is_wanted: impl Fn(u32) -> bool) -> BigRational {
        let throws = self.case.throws();
        BigRational::new(throws.iter().filter(|&&roll| is_wanted(roll)).count().into(), throws.len().into())
    }

    /// The sum of `amount` over the squares that moves are made from, in an average game.
    fn total(&self, amount: impl Fn(usize, u32) -> BigRational) -> BigRational {
        let start = self.transient.iter().position(|&square| square == self.case.rules.start);
        let visits = start.map_or(&[][..], |start| &self.fundamental[start]);
        visits
            .iter()
            .zip(&self.transient)
            .enumerate()
            .map(|(index, (visits, &square))| visits * amount(index, square))
            .sum()
    }

    /// The expected number of moves that are `wanted`, unless that is infinite.
    fn count(&self, is_wanted: impl Fn(&[u32]) -> bool) -> Option<f64> {
        let chance = |from| self.chance(|roll| is_wanted(&self.case.play(from, roll)));
        self.traps
            .iter()
            .all(|&trap| chance(trap).is_zero())
            .then(|| self.total(|_, from| chance(from)).to_f64().unwrap())
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_whole_game_agrees_with_exact_arithmetic(case in cases(14)) {
        let (found, exact) = (analyze(&case, 2, 10), Exact::new(&case));
        assert_close(found.expected_moves, exact.count(|_| true), 1e-12);
        let finishing = exact.count(|squares| squares.last() == Some(&case.squares));
        assert_close(found.finish_probability, if case.rules.start == case.squares { Some(1.0) } else { finishing }, 1e-12);
        for (square, &stops) in (0..).zip(&found.expected_stops) {
            assert_close(stops, exact.count(|squares| squares.last() == Some(&square)), 1e-12);
        }
        prop_assert!(found.jumps.iter().map(|jump| (&jump.from, &jump.to)).eq(&case.jumps));
        for jump in &found.jumps {
            assert_close(jump.expected_uses, exact.count(|squares| squares[..squares.len() - 1].contains(&jump.from)), 1e-12);
        }
        let mean = exact.total(|_, _| BigRational::one());
        let left = |index: usize| exact.fundamental[index].iter().sum::<BigRational>();
        let variance = exact.total(|index, _| left(index) + left(index) - BigRational::one()) - &mean * &mean;
        assert_close(found.std_dev, exact.traps.is_empty().then(|| variance.to_f64().unwrap().sqrt()), 1e-9);
        let named_trap = found.caveats.iter().find_map(|caveat| if let Caveat::Trap(square) = caveat { Some(square) } else { None });
        prop_assert_eq!(named_trap, exact.traps.first());
    }

    #[test]
    fn the_distribution_agrees_with_counting_throws(case in cases(14)) {
        let (found, throws) = (analyze(&case, 2, 12), case.throws());
        let (mut ways, mut all_ways) = (vec![0_u128; case.squares as usize + 1], 1_u128);
        ways[case.rules.start as usize] = 1;
        for &chance in &found.distribution {
            assert_close(Some(chance), BigRational::new(ways.pop().unwrap().into(), all_ways.into()).to_f64(), 1e-12);
            let mut next = vec![0; case.squares as usize + 1];
            for (from, count) in (0..).zip(ways) {
                for &roll in &throws {
                    next[case.end_of(from, roll) as usize] += count;
                }
            }
            (ways, all_ways) = (next, all_ways * throws.len() as u128);
        }
    }

    #[test]
    fn a_figure_that_a_short_horizon_gives_is_that_of_a_long_one(case in cases(14), players in 1..4_u32, horizon in 0..60_u32) {
        let (short, long) = (analyze(&case, players, horizon), analyze(&case, players, 3000));
        prop_assert!(short.median.is_none_or(|_| short.median == long.median) && short.mode.is_none_or(|_| short.mode == long.mode));
        assert_close(short.expected_rounds.or(long.expected_rounds), long.expected_rounds, 1e-9);
        for (short, long) in short.win_probability.iter().flatten().zip(long.win_probability.iter().flatten()) {
            prop_assert!((short - long).abs() <= 1e-9);
        }
        let is_whole = short.median.and(short.mode).is_some() && short.win_probability.is_some() && short.expected_rounds.is_some();
        prop_assert_eq!(short.caveats.is_empty(), is_whole && short.expected_moves.is_some());
    }
}

pub fn milton_bradley() -> Case {
    let ladders = [(1, 38), (4, 14), (9, 31), (21, 42), (28, 84), (36, 44), (51, 67), (71, 91), (80, 100)];
    let snakes =
        [(16, 6), (47, 26), (49, 11), (56, 53), (62, 19), (64, 60), (87, 24), (93, 73), (95, 75), (98, 78)];
    let mut rules = Rules::default();
    rules.start = 0;
    Case { squares: 100, jumps: ladders.into_iter().chain(snakes).collect(), rules }
}

#[test]
fn the_published_figures_are_reproduced() {
    // Althoen, King and Schilling, Mathematical Gazette, 1993.
    let mut case = milton_bradley();
    let found = analyze(&case, 2, 1000);
    assert_close(found.expected_moves, Some(39.225_122_308_234_9), 1e-13);
    assert_eq!((found.min_moves, found.median, found.mode), (Some(7), Some(32), Some(22)));
    case.rules.die_sides = 15;
    assert_close(analyze(&case, 2, 1000).expected_moves, Some(25.81), 2e-4);
}

#[test]
fn a_median_or_a_mode_within_rounding_is_settled_exactly_or_not_given() {
    let odds = |squares, jumps: &[(u32, u32)], rules| {
        analyze(&Case { squares, jumps: jumps.iter().copied().collect(), rules }, 2, 1000)
    };
    let coin = Rules::default().with_die_sides(2);
    assert_eq!(odds(90, &[(2, 89)], coin).median, Some(45));
    assert_eq!(odds(3, &[], coin.rolling_again_on(2)).median, Some(1));
    assert_eq!(odds(100_000, &[(2, 100_000)], coin).median, Some(1));
    let half_never_end = odds(5, &[], coin.with_dice_count(2));
    assert!(
        half_never_end.median.is_none() && half_never_end.caveats.contains(&Caveat::TooClose("`median`"))
    );
    // A half at move 1, and a half at move 2.
    assert_eq!(odds(4, &[(2, 4)], coin.with_overshoot(Overshoot::Win)).mode, Some(1));
}

#[test]
fn a_simulation_agrees_within_its_error() {
    const GAMES: u32 = 40_000;
    let (case, mut random) = (milton_bradley(), ChaCha8Rng::seed_from_u64(1));
    let (found, throws) = (analyze(&case, 3, 1000), case.throws());
    let (mut wins, mut rounds) = ([0_u32; 3], 0);
    for _ in 0..GAMES {
        let mut squares = [0; 3];
        for (turn, seat) in (0_u32..).zip((0..3).cycle()) {
            squares[seat] = case.end_of(squares[seat], *throws.choose(&mut random).unwrap());
            if squares[seat] == 100 {
                (wins[seat], rounds) = (wins[seat] + 1, rounds + turn / 3 + 1);
                break;
            }
        }
    }
    assert_agrees_with_play(&found, GAMES, wins, rounds);
}

#[test]
fn a_very_long_game_keeps_its_digits_and_one_beyond_floats_is_owned_up_to() {
    let back_to_one = |squares| Case {
        squares,
        jumps: (10..squares).step_by(10).map(|from| (from, 1)).collect(),
        rules: Rules::default(),
    };
    assert_close(analyze(&back_to_one(2000), 2, 10).expected_moves, Some(8.029_960_391_589_395e29), 1e-11);
    let beyond = analyze(&back_to_one(30_000), 2, 10);
    assert_eq!((beyond.expected_moves, beyond.finish_probability), (None, Some(1.0)));
    assert!(matches!(beyond.caveats[0], Caveat::Uncertified(_)));
}

#[test]
fn the_largest_boards_are_certified_whether_jumps_are_short_or_go_anywhere() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for reach in [30_u32, 100_000] {
        let jump = |from: u32| {
            (from, random.random_range(from.saturating_sub(reach).max(1)..100_000.min(from + reach)))
        };
        let found = analyze(
            &Case {
                squares: 100_000,
                jumps: (5..100_000).step_by(10).map(jump).collect(),
                rules: Rules::default(),
            },
            2,
            1,
        );
        // Every move ends somewhere, and the two sides come from different linear systems.
        assert_close(found.expected_stops.into_iter().sum(), Some(found.expected_moves.unwrap()), 1e-9);
        assert!(found.std_dev.is_some());
    }
}
