//! Test sets, as a teacher would judge them.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;

use puzzled::{Budget, Dictionary, Error, Instance, TestSet};
use puzzled::{snakes_and_ladders as snakes, word_ladder as ladder, word_search as search};

use crate::{budget, students};

type Generator<P> = fn(&TestSet, u64, &Budget) -> Result<Vec<Instance<P>>, Error>;

/// The names in the manual's table under a heading.
fn documented(heading: &str) -> BTreeSet<&'static str> {
    let manual = include_str!("../../docs/test-sets.md");
    let section = manual.split("### ").find(|section| section.starts_with(heading)).unwrap();
    let first_cells = section.lines().filter_map(|line| line.strip_prefix("| ")?.split(" | ").next());
    first_cells
        .flat_map(|cell| cell.split('`').skip(1).step_by(2))
        .filter(|&name| name != "catches")
        .collect()
}

/// `fails` says whether the solution with a mistake, or with none, gets an instance wrong.
fn check_edge_cases<P: Debug>(
    generator: Generator<P>,
    heading: &str,
    fails: impl Fn(&Instance<P>, &str) -> bool,
) -> Vec<Instance<P>> {
    let set = generator(&TestSet::default().with_count(200), 1, &budget()).unwrap();
    for instance in &set {
        assert!(!fails(instance, ""), "the label of {instance:?}");
        assert!(instance.catches.is_none_or(|mistake| fails(instance, mistake)), "{instance:?}");
    }
    assert_eq!(
        set.iter().filter_map(|instance| instance.catches).collect::<BTreeSet<_>>(),
        documented(heading)
    );
    assert_eq!(set.iter().filter(|instance| instance.par.is_none()).count(), 50);
    set
}

#[test]
fn ladders_catch_what_they_name() {
    let set = check_edge_cases(ladder::test_set, "Word ladder", |instance, mistake| {
        students::ladder(&instance.puzzle, mistake) != Some(instance.par.map_or(0, |par| i64::from(par) + 1))
    });
    let sizes: Vec<usize> = set.iter().map(|instance| instance.puzzle.word_list.len()).collect();
    assert!(sizes.is_sorted() && sizes[150] < 40 && sizes[199] == 5000, "{sizes:?}");
}

#[test]
fn boards_catch_what_they_name() {
    let set = check_edge_cases(snakes::test_set, "Snakes and ladders", |instance, mistake| {
        students::snakes(&instance.puzzle, mistake) != Some(instance.par.map_or(-1, i64::from))
    });
    let sides: Vec<usize> = set.iter().map(|instance| instance.puzzle.board.len()).collect();
    assert!(sides.is_sorted() && sides[150] <= 10 && sides[199] == 20, "{sides:?}");
}

#[test]
fn word_searches_catch_what_they_name_in_any_order_of_directions() {
    let ways = [(0, 1), (1, 0), (0, -1), (-1, 0)];
    let all = (0..256).map(|number| [0, 2, 4, 6].map(|shift| ways[number >> shift & 3]));
    let orders: Vec<_> = all.filter(|order| ways.iter().all(|way| order.contains(way))).collect();
    let fails = |instance: &Instance<search::TestCase>, mistake: &str, order: &[students::Cell; 4]| {
        students::search(&instance.puzzle, mistake, order) != Some(instance.par.is_some())
    };
    let set = check_edge_cases(search::test_set, "Word search", |instance, mistake| {
        orders.iter().any(|order| fails(instance, mistake, order))
    });
    for mistake in ["never_unmarks", "remembers_failures", "tries_one_neighbour", "misses_a_direction"] {
        for order in &orders {
            assert!(set.iter().any(|instance| fails(instance, mistake, order)), "{mistake} {order:?}");
        }
    }
}

/// Also checks that the unsolvable instances are as large as the others.
fn graded<P: Debug + PartialEq>(generator: Generator<P>, size: impl Fn(&P) -> usize) -> Vec<Instance<P>> {
    let settings = TestSet::default()
        .with_count(1000)
        .with_unsolvable(0.5)
        .with_min_par(3)
        .with_max_par(8)
        .without_edge_cases();
    let set = generator(&settings, 1, &budget()).unwrap();
    assert_eq!(set, generator(&settings, 1, &budget()).unwrap());
    assert_eq!(
        set.iter().map(|instance| format!("{:?}", instance.puzzle)).collect::<BTreeSet<_>>().len(),
        1000
    );
    let (mut pars, mut sizes) = (BTreeMap::new(), [0, 0]);
    for instance in &set {
        *pars.entry(instance.par).or_insert(0) += 1;
        sizes[usize::from(instance.par.is_some())] += size(&instance.puzzle);
    }
    assert!((3..=8).all(|par| matches!(pars[&Some(par)], 83 | 84)) && pars[&None] == 500, "{pars:?}");
    assert!(20 * sizes[0].abs_diff(sizes[1]) < sizes[0], "{sizes:?}");
    set
}

#[test]
fn graded_sets_are_even_and_of_real_words_and_never_unsolvable_at_a_glance() {
    let english = Dictionary::english();
    let english: BTreeSet<&str> = english.words().iter().collect();
    for Instance { puzzle, .. } in graded(ladder::test_set, |case| case.word_list.len()) {
        assert!(
            puzzle.word_list.iter().chain([&*puzzle.begin_word]).all(|word| english.contains(word)),
            "{puzzle:?}"
        );
        assert!(puzzle.word_list.iter().any(|word| word == puzzle.end_word), "{puzzle:?}");
    }
    for Instance { puzzle, .. } in graded(search::test_set, |case| case.board.concat().len()) {
        assert!(english.contains(&*puzzle.word.to_lowercase()), "{puzzle:?}");
        assert_eq!(students::search(&puzzle, "only_counts_letters", &[]), Some(true));
    }
    graded(snakes::test_set, |case| case.board.concat().iter().filter(|&&cell| cell != -1).count());
}

#[test]
fn extreme_pars_are_met() {
    let of_one = TestSet::default().with_count(40).with_min_par(1).with_max_par(1);
    assert_eq!(snakes::test_set(&of_one.with_min_size(20), 1, &budget()).unwrap().len(), 40);
    assert_eq!(search::test_set(&of_one, 1, &budget()).unwrap().len(), 40);
    assert_eq!(ladder::test_set(&of_one.with_min_par(90).with_max_par(99), 1, &budget()).unwrap().len(), 40);
}

#[test]
fn a_small_space_is_used_up_before_a_set_is_refused() {
    let smallest = TestSet::default().with_max_size(2).with_unsolvable(0.0).without_edge_cases();
    assert_eq!(snakes::test_set(&smallest.with_count(25), 1, &budget()).unwrap().len(), 25);
    let refusal = snakes::test_set(&smallest.with_count(26), 1, &budget()).unwrap_err();
    assert!(refusal.to_string().contains("lower `count`"), "{refusal}");
}
