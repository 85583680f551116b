//! The usual breadth-first search for LeetCode 127, with the mistakes that students make in it.

use super::Ladder;
use super::vocabulary::{Word, letters};
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::memory::list;

/// `docs/test-sets.md` says what each means.
#[derive(Clone, Copy, PartialEq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Mistake {
    TakesAnUnlistedEnd,
    NeedsAListedStart,
    CountsSteps,
    CountsEveryWordSeen,
    SaysMinusOne,
    GoesDepthFirst,
    NeverMovesAway,
    NeedsAWordBetween,
    NeedsTwoLetters,
    ForgetsA,
    ForgetsZ,
    KeepsTheFirstLetter,
    KeepsTheLastLetter,
    AllowsTwoChanges,
    IgnoresLetterOrder,
    DropsTheWildcard,
}

pub(super) fn answer(ladder: &Ladder, mistake: Option<Mistake>, budget: &Budget) -> Result<i64, Stop> {
    let Ladder { begin, end, .. } = *ladder;
    let makes = |this| mistake == Some(this);
    let mut unseen = ladder.list.clone();
    unseen.extend(makes(Mistake::TakesAnUnlistedEnd).then_some(end));
    if makes(Mistake::NeedsAListedStart) && !unseen.contains(&begin)
        || makes(Mistake::NeedsTwoLetters) && letters(&begin).len() == 1
    {
        return Ok(0);
    }
    unseen.retain(|&word| word != begin);

    let mut queue = list![(begin, 1)];
    let mut words_seen = 0;
    while !queue.is_empty() {
        let (word, length) = queue.remove(if makes(Mistake::GoesDepthFirst) { queue.len() - 1 } else { 0 });
        words_seen += 1;
        if word == end {
            return Ok(if makes(Mistake::CountsEveryWordSeen) {
                words_seen
            } else {
                length - i64::from(makes(Mistake::CountsSteps))
            });
        }
        budget.spend(16 * unseen.len())?;
        unseen.retain(|&next| {
            let is_refused = makes(Mistake::NeverMovesAway) && distance(next, end) > distance(word, end)
                || makes(Mistake::NeedsAWordBetween) && (word, next) == (begin, end);
            let is_taken = is_step(word, next, mistake) && !is_refused;
            queue.extend(is_taken.then_some((next, length + 1)));
            !is_taken
        });
    }
    Ok(-i64::from(makes(Mistake::SaysMinusOne)))
}

fn distance(a: Word, b: Word) -> usize {
    a.iter().zip(b).filter(|&(&a, b)| a != b).count()
}

fn is_step(from: Word, to: Word, mistake: Option<Mistake>) -> bool {
    let places = || 0..letters(&from).len();
    let changed = places().find(|&place| from[place] != to[place]).filter(|_| distance(from, to) == 1);
    let without =
        |word: Word, gap: usize| places().filter(move |&place| place != gap).map(move |place| word[place]);
    let count = |word: Word, letter: u8| places().filter(|&place| word[place] == letter).count();
    match mistake {
        Some(Mistake::ForgetsA) => changed.is_some_and(|place| to[place] != b'a'),
        Some(Mistake::ForgetsZ) => changed.is_some_and(|place| to[place] != b'z'),
        Some(Mistake::KeepsTheFirstLetter) => changed.is_some_and(|place| place > 0),
        Some(Mistake::KeepsTheLastLetter) => changed.is_some_and(|place| place + 1 < places().len()),
        Some(Mistake::AllowsTwoChanges) => distance(from, to) <= 2,
        Some(Mistake::IgnoresLetterOrder) => {
            (b'a'..=b'z').map(|letter| count(from, letter).abs_diff(count(to, letter))).sum::<usize>() == 2
        }
        Some(Mistake::DropsTheWildcard) => {
            places().any(|a| places().any(|b| without(from, a).eq(without(to, b))))
        }
        _ => changed.is_some(),
    }
}
