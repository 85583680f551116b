//! Family rules, against a model that plays roll by roll as the manual words it.

use std::collections::{BTreeMap, BTreeSet};

use num_rational::BigRational;
use num_traits::{One, ToPrimitive, Zero};
use proptest::prelude::*;
use puzzled::snakes_and_ladders::{Design, DieWeights, Fault, Question, Rolls, Rules};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::odds::{assert_agrees_with_play, assert_close, inverse, milton_bradley};
use crate::snakes::{Case, HEAVY_FACE, cases};
use crate::{budget, seeded};

/// Where a player is. The last two fields matter only where a move can be cancelled.
#[derive(Clone, Debug, Default, Eq, Ord, PartialEq, PartialOrd)]
struct State {
    square: u32,
    repeats: u32,
    began_on: u32,
    jumps_so_far: Vec<u32>,
}

fn on(square: u32) -> State {
    State { square, ..State::default() }
}

impl Case {
    /// The next state, and the jumps that have now been used for good.
    fn after(&self, state: &State, roll: u32) -> (State, Vec<u32>) {
        let Rules { roll_again_on, forfeit_after, enter_on, .. } = self.rules;
        let began_on = if state.repeats == 0 { state.square } else { state.began_on };
        if roll_again_on == Some(roll) && forfeit_after == Some(state.repeats + 1) {
            return (on(began_on), Vec::new());
        }
        let mut squares = match enter_on.filter(|_| state.square == 0) {
            Some(entering) if entering.contains(roll) => self.play(0, 1),
            Some(_) => vec![0],
            None => self.play(state.square, roll),
        };
        let square = squares.pop().unwrap();
        let jumps = [&state.jumps_so_far[..], &squares].concat();
        match forfeit_after {
            _ if roll_again_on != Some(roll) || square == self.squares => (on(square), jumps),
            None => (State { repeats: 1, ..on(square) }, jumps),
            Some(_) => {
                (State { square, repeats: state.repeats + 1, began_on, jumps_so_far: jumps }, Vec::new())
            }
        }
    }

    /// Each state that can be reached, with the fewest moves to begin on the way there.
    fn reachable(&self, first: &State) -> BTreeMap<State, usize> {
        let rolls: BTreeSet<u32> = self.throws().into_iter().collect();
        let (mut known, mut open) = (BTreeMap::new(), BTreeSet::from([(0, first.clone())]));
        while let Some((moves, state)) = open.pop_first() {
            if *known.entry(state.clone()).or_insert(usize::MAX) > moves {
                let next = |&roll| (moves + usize::from(state.repeats == 0), self.after(&state, roll).0);
                open.extend(rolls.iter().filter(|_| state.square != self.squares).map(next));
                known.insert(state, moves);
            }
        }
        known
    }

    fn moves_to_begin(&self, state: &State) -> Option<usize> {
        self.reachable(state).get(&on(self.squares)).copied()
    }

    /// The chance of finishing on each move.
    fn distribution(&self, square: u32, horizon: usize) -> Vec<f64> {
        let throws = self.throws();
        let each = 1.0 / f64::from(u32::try_from(throws.len()).unwrap());
        let mut between_moves = BTreeMap::from([(on(square), 1.0)]);
        let finish = |_| {
            let finished = between_moves.remove(&on(self.squares)).unwrap_or(0.0);
            let mut rolling = std::mem::take(&mut between_moves);
            for _ in 0..70 {
                for (state, chance) in std::mem::take(&mut rolling) {
                    for next in throws.iter().map(|&roll| self.after(&state, roll).0) {
                        let whose = if next.repeats == 0 { &mut between_moves } else { &mut rolling };
                        *whose.entry(next).or_default() += chance * each;
                    }
                }
            }
            finished
        };
        (0..=horizon).map(finish).collect()
    }
}

fn family_cases(most_squares: u32) -> impl Strategy<Value = Case> {
    let pick = || prop::option::weighted(0.8, any::<prop::sample::Index>());
    let picks =
        (pick(), prop::option::of(2..5_u32), prop::option::weighted(0.3, any::<[prop::sample::Index; 2]>()));
    let with_rules = |(mut case, (again, forfeit, enter), is_loaded): (
        Case,
        (Option<_>, Option<u32>, Option<[_; 2]>),
        bool,
    )| {
        if is_loaded && case.rules.die_sides > 2 {
            let weights: Vec<f64> =
                (1..=case.rules.die_sides).map(|face| if face == HEAVY_FACE { 0.2 } else { 0.1 }).collect();
            case.rules = case.rules.with_die_weights(&DieWeights::new(&weights).unwrap());
        }
        let throws = case.throws();
        let roll = |index: prop::sample::Index| *index.get(&throws);
        case.rules.roll_again_on = again.map(roll).filter(|_| case.rules.die_sides > 1);
        case.rules.forfeit_after = case.rules.roll_again_on.and(forfeit);
        if let Some(entering) = enter {
            case.rules = case.rules.starting_on(0).entering_on(Rolls::new(&entering.map(roll)).unwrap());
        }
        case
    };
    (
        cases(most_squares).prop_filter("few throws", |case| case.throws().len() <= 36),
        picks,
        prop::bool::weighted(0.4),
    )
        .prop_map(with_rules)
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn the_shortest_game_is_optimal_to_the_referee_and_to_brute_force(case in family_cases(40)) {
        let (game, start) = (case.game().unwrap(), on(case.rules.start));
        let path = game.shortest(&budget()).unwrap().unwrap_or_default();
        let rolls: Vec<i64> = path.iter().map(|step| step.roll.into()).collect();
        let ruling = game.check(&rolls, &budget()).unwrap();
        prop_assert_eq!((ruling.optimal, ruling.par, &ruling.path), (true, case.moves_to_begin(&start), &path));
        prop_assert_eq!(game.furthest(&budget()).ok(), case.reachable(&start).keys().map(|state| state.square).max());
        for index in 0..rolls.len() {
            let mut corrupt = rolls.clone();
            corrupt[index] = i64::from(case.rules.dice_count) - 1;
            prop_assert_eq!(game.check(&corrupt, &budget()).unwrap().fault, Some((index, Fault::ImpossibleRoll)));
        }
        let one_more = game.check(&[&rolls[..], &[0]].concat(), &budget()).unwrap().fault;
        prop_assert_eq!(one_more == Some((rolls.len(), Fault::PastEnd)), ruling.complete);
    }

    #[test]
    fn hints_finish_in_the_moves_that_remain(case in family_cases(40), wandering in prop::collection::vec(0..50_usize, 0..6)) {
        let (game, throws) = (case.game().unwrap(), case.throws());
        let (mut state, mut rolls) = (on(case.rules.start), Vec::new());
        for choice in wandering {
            let roll = case.rules.roll_again_on.filter(|_| choice % 2 == 0).unwrap_or(throws[choice % throws.len()]);
            if state.square != case.squares {
                state = case.after(&state, roll).0;
                rolls.push(i64::from(roll));
            }
        }
        let ruling = game.check(&rolls, &budget()).unwrap();
        prop_assert_eq!((ruling.fault, ruling.square, ruling.remaining), (None, state.square, case.moves_to_begin(&state)));
        while let Some(hint) = game.check(&rolls, &budget()).unwrap().hint {
            rolls.push(hint.into());
            prop_assert!(rolls.len() < 500);
        }
        let end = game.check(&rolls, &budget()).unwrap();
        prop_assert_eq!(end.complete.then_some(end.moves), ruling.remaining.map(|remaining| ruling.moves + remaining));
    }

    #[test]
    fn the_whole_game_agrees_with_exact_fractions(case in family_cases(8)) {
        let (throws, start) = (case.throws(), on(case.rules.start));
        let found = case.game().unwrap().analyze(Question::default().with_horizon(6), &budget()).unwrap();
        for (&found, exact) in found.distribution.iter().zip(case.distribution(start.square, 6)) {
            prop_assert!((found - exact).abs() <= 1e-12 * exact + 1e-20, "{found} for {exact}");
        }
        let playing = |from: &State| case.reachable(from).into_keys().filter(|state| state.square != case.squares);
        let is_a_trap = |state: &State| case.reachable(state).keys().all(|other| case.reachable(other).contains_key(state));
        let (traps, states): (Vec<State>, Vec<State>) = playing(&start).partition(is_a_trap);
        let per_roll = |state: &State, count: &dyn Fn(State, Vec<u32>) -> usize| {
            let counts = throws.iter().map(|&roll| case.after(state, roll)).map(|(next, jumps)| count(next, jumps));
            BigRational::new(counts.sum::<usize>().into(), throws.len().into())
        };
        let visits = inverse(&states, |from, to| per_roll(from, &|next, _| usize::from(next == *to)));
        let own = states.iter().position(|state| *state == start).map_or(&[][..], |place| &visits[place]);
        let total = |count: &dyn Fn(State, Vec<u32>) -> usize| {
            let sum: BigRational = own.iter().zip(&states).map(|(visits, state)| visits * per_roll(state, count)).sum();
            traps.iter().all(|trap| per_roll(trap, count).is_zero()).then(|| sum.to_f64().unwrap())
        };
        assert_close(found.expected_moves, total(&|next, _| usize::from(next.repeats == 0)), 1e-12);
        for (square, &stops) in (0..).zip(&found.expected_stops) {
            assert_close(stops, total(&|next, _| usize::from(next == on(square))), 1e-12);
        }
        for jump in &found.jumps {
            assert_close(jump.expected_uses, total(&|_, jumps| jumps.iter().filter(|&&from| from == jump.from).count()), 1e-12);
        }
        let beginning = || (0..states.len()).filter(|&place| states[place].repeats == 0);
        let left = |row: &[BigRational]| beginning().filter_map(|place| row.get(place)).sum::<BigRational>();
        let squared: BigRational = beginning().filter(|_| !own.is_empty()).map(|place| &own[place] * (left(&visits[place]) + left(&visits[place]) - BigRational::one())).sum();
        let deviation = || (squared - left(own) * left(own)).to_f64().unwrap().sqrt();
        assert_close(found.std_dev, traps.is_empty().then(deviation), 1e-9);
    }

    #[test]
    fn the_odds_from_positions_agree_with_each_players_distribution(case in family_cases(8), picks in prop::collection::vec(0..50_u32, 1..4)) {
        const HORIZON: usize = 60;
        let positions: Vec<u32> = picks.iter().map(|pick| pick % case.squares).collect();
        let found = case.game().unwrap().analyze_from(&positions, 60, &budget()).unwrap();
        prop_assume!(found.win_probability.is_some() && case.throws().len() <= 9);
        let distributions: Vec<_> = positions.iter().map(|&square| case.distribution(square, HORIZON)).collect();
        let (mut playing, mut wins, mut rounds) = (vec![1.0; positions.len()], vec![0.0; positions.len()], 0.0);
        for round in 1..=HORIZON {
            rounds += playing.iter().product::<f64>();
            for (seat, distribution) in distributions.iter().enumerate() {
                let others = playing.iter().enumerate().filter(|&(other, _)| other != seat);
                wins[seat] += distribution[round] * others.map(|(_, playing)| playing).product::<f64>();
                playing[seat] -= distribution[round];
            }
        }
        // A lone player's figures go beyond the horizon.
        if positions.len() > 1 {
            prop_assert!(found.win_probability.unwrap().iter().zip(wins).all(|(found, exact)| (found - exact).abs() < 1e-9));
            assert_close(found.expected_rounds.or(Some(rounds)), Some(rounds), 1e-9);
        }
    }
}

fn every_family_rule(mut case: Case) -> Case {
    case.rules = case.rules.rolling_again_on(6).forfeiting_after(3).entering_on(Rolls::new(&[1, 6]).unwrap());
    case
}

#[test]
fn a_simulation_that_plays_roll_by_roll_agrees_within_its_error() {
    const GAMES: u32 = 20_000;
    let (case, mut random) = (every_family_rule(milton_bradley()), ChaCha8Rng::seed_from_u64(1));
    let (positions, throws) = ([0, 45, 30], case.throws());
    let found = case.game().unwrap().analyze_from(&positions, 1000, &budget()).unwrap();
    let (mut wins, mut rounds) = ([0_u32; 3], 0);
    for _ in 0..GAMES {
        let (mut states, mut turn) = (positions.map(on), 0);
        while states.iter().all(|state| state.square != 100) {
            let state = &mut states[turn as usize % 3];
            *state = case.after(state, *throws.choose(&mut random).unwrap()).0;
            turn += u32::from(state.repeats == 0);
        }
        wins[(turn as usize - 1) % 3] += 1;
        rounds += turn.div_ceil(3);
    }
    assert_agrees_with_play(&found, GAMES, wins, rounds);
}

#[test]
fn another_roll_on_a_six_shortens_the_classic_game_and_a_very_long_one_keeps_its_digits() {
    let analyze =
        |case: &Case| case.game().unwrap().analyze(Question::default().with_horizon(1), &budget()).unwrap();
    let mut case = milton_bradley();
    case.rules.roll_again_on = Some(6);
    assert_close(analyze(&case).expected_moves, Some(32.799_361_786_046_8), 1e-13);
    // Five rolls in six end a move, so a game of 8·10²⁹ rolls has five sixths as many moves.
    let jumps = (10..2000).step_by(10).map(|from| (from, 1)).collect();
    let endless = Case { squares: 2000, jumps, rules: Rules::default().rolling_again_on(6) };
    assert_close(analyze(&endless).expected_moves, Some(8.029_960_391_589_395e29 * 5.0 / 6.0), 1e-11);
}

#[test]
fn a_board_is_designed_to_a_length_under_family_rules() {
    let rules = every_family_rule(milton_bradley()).rules;
    for wanted in [20.0, 35.0, 80.0] {
        let board = Design::new(100, 10, 9, rules, Some(wanted)).unwrap().generate(1, &budget()).unwrap();
        let case =
            Case { squares: 100, jumps: board.jumps.iter().map(|&[from, to]| (from, to)).collect(), rules };
        assert_close(
            case.game().unwrap().analyze(Question::default(), &budget()).unwrap().expected_moves,
            Some(wanted),
            0.01,
        );
        assert!(board.is_well_drawn);
    }
}

#[test]
fn a_roll_that_nearly_always_gives_another_keeps_its_digits() {
    // A 2 goes from square 1 to the snake and back, so a move ends with a 1 on square 2, or with a 3 on the last.
    let rules =
        Rules::default().with_die_weights(&DieWeights::new(&[1.0, 1e11, 3.0]).unwrap()).rolling_again_on(2);
    let game = Case { squares: 4, jumps: [(3, 1)].into(), rules }.game().unwrap();
    let odds = game.analyze(Question::default(), &budget()).unwrap();
    assert_close(Some(odds.distribution[1]), Some(0.75), 1e-13);
}

#[test]
fn a_board_is_designed_to_a_number_of_rounds_without_a_wall_of_snakes() {
    let rules = Rules::default().starting_on(0).rolling_again_on(6);
    for (players, wanted) in [(1, 30_u32), (2, 15), (3, 20), (4, 40), (16, 12)] {
        let design =
            Design::new(100, 8, 8, rules, None).unwrap().with_expected_rounds(players, wanted.into());
        // Some seeds find so long a game only by giving up the rules of drawing, and say so.
        let mut boards = (0..8).map(|seed| design.as_ref().unwrap().generate(seed, &budget()).unwrap());
        let board = boards.find(|board| board.is_well_drawn).unwrap();
        let case =
            Case { squares: 100, jumps: board.jumps.iter().map(|&[from, to]| (from, to)).collect(), rules };
        let odds =
            case.game().unwrap().analyze(Question::default().with_players(players), &budget()).unwrap();
        assert_close(odds.expected_rounds, Some(wanted.into()), 0.01);
        assert_close(board.expected_rounds, odds.expected_rounds, 1e-9);
        assert_close(Some(board.expected_moves), odds.expected_moves, 1e-9);
        let is_a_head = |square| case.jumps.get(&square).is_some_and(|&to| to < square);
        assert!((1..100).all(|first| !(first..first + 3).all(is_a_head)), "{board:?}");
    }
}
