use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use puzzled::snakes_and_ladders::{Board, Design, Game, Overshoot, Question, Rules};
use puzzled::{Error, Place};

use crate::{budget, seeded};

/// A game as the contract words it, written without the solver's help.
#[derive(Clone, Debug)]
pub struct Case {
    pub squares: u32,
    pub jumps: BTreeMap<u32, u32>,
    pub rules: Rules,
}

/// On a loaded die, this face is twice as likely as each other.
pub const HEAVY_FACE: u32 = 1;

pub fn rules() -> impl Strategy<Value = Rules> {
    let overshoot = prop::sample::select(vec![Overshoot::Stay, Overshoot::Bounce, Overshoot::Win]);
    (0..=2_u32, 1..=6_u32, 1..=3_u32, overshoot, any::<bool>()).prop_map(
        |(start, sides, dice, overshoot, chain_jumps)| {
            let mut rules = Rules::default();
            (rules.start, rules.die_sides, rules.dice_count) = (start, sides, dice);
            (rules.overshoot, rules.chain_jumps) = (overshoot, chain_jumps);
            rules
        },
    )
}

pub fn cases(most_squares: u32) -> impl Strategy<Value = Case> {
    let on_board = |squares: u32| {
        let jumps = prop::collection::btree_map(1..=squares, 1..=squares, 0..=squares as usize / 2);
        (jumps, rules()).prop_map(move |(mut jumps, rules)| {
            jumps.retain(|from, to| from != to);
            Case { squares, jumps, rules }
        })
    };
    (1..=most_squares)
        .prop_flat_map(on_board)
        .prop_filter("the rules fit the board", |case| case.game().is_ok())
}

impl Case {
    pub fn game(&self) -> Result<Game, Error> {
        let jumps: Vec<_> = self.jumps.iter().map(|(&from, &to)| [from, to]).collect();
        Game::new(Board::with_jumps(self.squares, &jumps)?, self.rules)
    }

    /// The sum of each way that the dice can fall.
    pub fn throws(&self) -> Vec<u32> {
        let faces: Vec<u32> =
            (1..=self.rules.die_sides).chain(self.rules.die_weights.map(|_| HEAVY_FACE)).collect();
        let one_more = |sums: Vec<u32>, _| {
            sums.iter().flat_map(|sum| faces.iter().map(move |pips| sum + pips)).collect()
        };
        (0..self.rules.dice_count).fold(vec![0], one_more)
    }

    /// The square that a roll lands on, and each that jumps then lead to.
    pub fn play(&self, from: u32, roll: u32) -> Vec<u32> {
        let mut squares = vec![match self.rules.overshoot {
            _ if from + roll <= self.squares => from + roll,
            Overshoot::Bounce => self.squares - (from + roll - self.squares),
            Overshoot::Win => self.squares,
            _ => return vec![from],
        }];
        while let Some(&to) =
            self.jumps.get(squares.last().unwrap()).filter(|_| self.rules.chain_jumps || squares.len() == 1)
        {
            squares.push(to);
        }
        squares
    }

    pub fn end_of(&self, from: u32, roll: u32) -> u32 {
        *self.play(from, roll).last().unwrap()
    }

    fn fewest_moves(&self) -> Option<usize> {
        let rolls: BTreeSet<u32> = self.throws().into_iter().collect();
        let one_more = |squares: &BTreeSet<u32>| {
            Some(
                squares
                    .iter()
                    .flat_map(|&from| rolls.iter().map(move |&roll| self.end_of(from, roll)))
                    .collect(),
            )
        };
        let within = std::iter::successors(Some(BTreeSet::from([self.rules.start])), one_more);
        within.take(self.squares as usize + 1).position(|squares| squares.contains(&self.squares))
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn the_shortest_game_agrees_with_brute_force(case in prop_oneof![cases(20), cases(300)]) {
        let moves = case.game().unwrap().shortest(&budget()).unwrap();
        prop_assert_eq!(moves.as_ref().map(Vec::len), case.fewest_moves());
        let mut at = case.rules.start;
        for step in moves.iter().flatten() {
            prop_assert!(case.throws().contains(&step.roll));
            prop_assert_eq!((step.from, step.landed, step.to), (at, case.play(at, step.roll)[0], case.end_of(at, step.roll)));
            at = step.to;
        }
        prop_assert!(moves.is_none() || at == case.squares);
    }
}

fn assert_keeps_its_promises(
    squares: u32,
    [snakes, ladders]: [u32; 2],
    rules: &Rules,
    wanted: Option<f64>,
    seed: u64,
) -> Result<Vec<[u32; 2]>, Error> {
    let board = Design::new(squares, snakes, ladders, *rules, wanted)?.generate(seed, &budget())?;
    let touched: BTreeSet<u32> = board.jumps.iter().flatten().copied().collect();
    assert_eq!(touched.len(), 2 * (snakes + ladders) as usize);
    assert_eq!(board.jumps.iter().filter(|[from, to]| from > to).count(), snakes as usize);
    assert!(!touched.contains(&rules.start) && board.jumps.iter().all(|&[from, _]| from != squares));
    let game = Game::new(Board::with_jumps(squares, &board.jumps).unwrap(), *rules).unwrap();
    let moves = game.analyze(Question::default(), &budget()).unwrap().expected_moves.unwrap();
    assert!((moves - board.expected_moves).abs() <= 1e-9 * moves);
    assert!(wanted.is_none_or(|wanted| (moves - wanted).abs() <= 0.01 * wanted));
    Ok(board.jumps)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_generated_board_keeps_its_promises_under_any_rules(squares in 2..60_u32, counts in [0..9_u32, 0..9_u32], rules in rules(), seed: u64) {
        let outcome = assert_keeps_its_promises(squares, counts, &rules, None, seed);
        let is_roomy = 2 * (counts[0] + counts[1]) + 10 <= squares && rules.dice_count == 1 && rules.die_sides > 2;
        prop_assert!(outcome.is_ok() || !is_roomy, "{outcome:?}");
    }
}

#[test]
fn the_usual_board_is_made_to_any_length_and_looks_the_part() {
    for wanted in 20..=100_u32 {
        let jumps =
            assert_keeps_its_promises(100, [10, 9], &Rules::default(), Some(wanted.into()), wanted.into())
                .unwrap();
        let lengths: BTreeSet<u32> = jumps.iter().map(|[from, to]| from.abs_diff(*to) / 8).collect();
        let fifths: BTreeSet<u32> = jumps.iter().flatten().map(|square| (square - 1) / 20).collect();
        assert!(lengths.len() >= 3 && fifths.len() == 5, "{jumps:?}");

        let place = |square: u32| {
            let [row, along] = [(square - 1) / 10, (square - 1) % 10].map(i64::from);
            [row, if row % 2 == 0 { along } else { 9 - along }]
        };
        let lines: Vec<[[i64; 2]; 2]> = jumps.iter().map(|jump| jump.map(place)).collect();
        let side = |[a, b]: [[i64; 2]; 2], p: [i64; 2]| {
            (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])
        };
        let straddles = |line, other: [[i64; 2]; 2]| side(line, other[0]) * side(line, other[1]) < 0;
        let mut crossings = 0;
        for &line @ [a, b] in &lines {
            assert!(a[0] != b[0] && a[1].abs_diff(b[1]) <= a[0].abs_diff(b[0]) + 2, "{jumps:?}");
            assert!(
                !lines
                    .as_flattened()
                    .iter()
                    .any(|&end| side(line, end) == 0 && a.min(b) < end && end < a.max(b))
            );
            crossings +=
                lines.iter().filter(|&&other| straddles(line, other) && straddles(other, line)).count();
        }
        assert!(crossings / 2 <= 6 && lines.iter().filter(|[a, b]| a[0].abs_diff(b[0]) >= 4).count() >= 2);
    }
}

#[test]
fn a_design_may_use_every_square_or_two_dice_but_no_more_than_there_is() {
    for seed in 0..4 {
        assert_keeps_its_promises(11, [2, 3], &Rules::default(), None, seed).unwrap();
        let mut two_dice = Rules::default();
        two_dice.dice_count = 2;
        assert_keeps_its_promises(100, [10, 9], &two_dice, Some(30.0), seed).unwrap();
        assert_keeps_its_promises(20, [1, 1], &two_dice, Some(20.8), seed).unwrap();
    }
    assert!(matches!(Design::new(10, 2, 3, Rules::default(), None), Err(Error::Invalid(..))));
    let too_long = assert_keeps_its_promises(30, [0, 2], &Rules::default(), Some(500.0), 1);
    assert!(matches!(too_long, Err(Error::Unsatisfiable(_))));
}

#[test]
fn rows_are_numbered_from_the_bottom_left_turning_on_each() {
    let mut rules = Rules::default();
    (rules.die_sides, rules.chain_jumps) = (1, true);
    let game =
        Game::new(Board::from_rows(&[[-1, -1, -1], [-1, 8, -1], [-1, 4, -1]]).unwrap(), rules).unwrap();
    let moves = game.shortest(&budget()).unwrap().unwrap();
    assert_eq!(moves.iter().map(|step| [step.landed, step.to]).collect::<Vec<_>>(), [[2, 4], [5, 8], [9, 9]]);

    let cycle = Game::new(Board::from_rows(&[[-1, 5, -1], [-1, 8, -1], [-1, 5, -1]]).unwrap(), rules);
    assert!(
        matches!(cycle, Err(Error::Invalid(Place::Cell("board", 1, 1), reason)) if reason.contains("5 → 8 → 5"))
    );
}
