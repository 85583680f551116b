//! Test sets for LeetCode 127.

mod list;
mod textbook;
mod vocabulary;

use std::ops::RangeInclusive;

use list::ListMaker;
use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use textbook::Mistake;
use vocabulary::{A_TO_Z, CONSONANTS, LONGEST, Vocabulary, Word, letters, word_of};

use super::puzzle::Puzzle;
use crate::solvers::budget::Budget;
use crate::solvers::error::Error;
use crate::solvers::memory::List;
use crate::solvers::ragged::narrow;
use crate::solvers::test_set::{Aim, Draft, Instance, Look, TestSet};
use crate::solvers::text::WordList;

/// The inputs of LeetCode 127, in which the end word must be listed.
#[derive(Clone, Debug, Eq, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct TestCase {
    /// The first word.
    pub begin_word: String,
    /// The last word.
    pub end_word: String,
    /// Distinct words, as long as the ends.
    pub word_list: WordList,
}

/// Makes labelled instances, smallest first. Their size is the number of listed words, up to 20,000.
///
/// ```
/// use puzzled::{Budget, TestSet, word_ladder};
///
/// let set = word_ladder::test_set(&TestSet::default().with_count(20), 1, &Budget::without_limits())?;
/// assert_eq!(set.iter().filter(|instance| instance.par.is_none()).count(), 5);
/// # Ok::<(), puzzled::Error>(())
/// ```
///
/// # Errors
/// If a setting is out of range, the settings can't be met, or the budget runs out.
pub fn test_set(set: &TestSet, seed: u64, budget: &Budget) -> Result<Vec<Instance<TestCase>>, Error> {
    set.generate::<Ladder>(seed, budget)
}

#[derive(Hash)]
struct Ladder {
    begin: Word,
    end: Word,
    /// In order, so that two orders of one list count as alike.
    list: List<Word>,
}

impl Ladder {
    fn new(begin: Word, end: Word, mut list: List<Word>) -> Self {
        list.sort_unstable();
        Self { begin, end, list }
    }

    /// Every word of two letters, in ten places, which gives 10! shortest ladders. Other words fill the list up.
    fn with_many_ways(size: u32) -> Self {
        let spell = |number: u32, base: u32| {
            word_of((0..).take(LONGEST).map(|place| CONSONANTS[(number / base.pow(place) % base) as usize]))
        };
        let cube = (0..1 << LONGEST).map(|number| spell(number, 2));
        let others = (0..).map(|number| spell(number, 3)).filter(|word| word.contains(&CONSONANTS[2]));
        Self::new(
            [CONSONANTS[0]; LONGEST],
            [CONSONANTS[1]; LONGEST],
            cube.chain(others).take(size as usize).collect(),
        )
    }

    fn test_case(&self) -> TestCase {
        let text = |word| str::from_utf8(letters(word)).unwrap_or_default();
        let word_list = WordList::of_checked(self.list.iter().map(text));
        TestCase { begin_word: text(&self.begin).into(), end_word: text(&self.end).into(), word_list }
    }
}

impl Draft for Ladder {
    type Puzzle = TestCase;
    type Mistake = Mistake;

    const SIZES: RangeInclusive<u32> = 1..=5000;
    const LARGEST_SIZE: u32 = 20_000;

    fn entries(size: u32) -> u32 {
        size
    }

    fn highest_par(size: u32) -> u32 {
        size
    }

    fn usual_pars(size: u32) -> RangeInclusive<u32> {
        2.min(size)..=8.min(size)
    }

    fn graded(aim: &Aim, random: &mut ChaCha8Rng, budget: &Budget) -> Result<Option<Self>, Error> {
        let (least, most) = aim.sizes.clone().into_inner();
        let par = if aim.is_solvable { aim.par } else { aim.par.max(2) };
        let smallest = (par + if aim.look == Look::Natural { 3 } else { 0 }).clamp(least, most);
        let size = random.random_range(smallest..=(smallest + 2 * par + 6).min(most));
        let english = Vocabulary::english_for(size, random, budget)?
            .filter(|_| aim.look == Look::Natural || random.random());
        let vocabulary = english.unwrap_or(Vocabulary::made_up_for(size, par));
        Ok(ListMaker::new(vocabulary, random, budget).make(size, par, aim.is_solvable)?)
    }

    fn dense(
        sizes: &RangeInclusive<u32>,
        random: &mut ChaCha8Rng,
        budget: &Budget,
    ) -> Result<Option<Self>, Error> {
        /// The mistaken solvers compare every pair of words, which on longer lists would take seconds.
        const LONGEST_LIST: u32 = 1000;
        if *sizes.start() > LONGEST_LIST {
            return Ok(None);
        }
        let is_solvable = random.random_ratio(3, 4);
        let par = random.random_range(1..=7.min(*sizes.end()));
        let mut draft = if random.random_ratio(1, 20) {
            let letters = Vocabulary::MadeUp { alphabet: A_TO_Z, length: 1 };
            ListMaker::new(letters, random, budget).make(3.clamp(*sizes.start(), *sizes.end()), 1, true)?
        } else {
            Self::graded(
                &Aim { sizes: sizes.clone(), par, is_solvable, is_mixed: true, look: Look::Natural },
                random,
                budget,
            )?
        };
        if let Some(Self { end, list, .. }) = &mut draft
            && narrow(list.len()) > *sizes.start()
            && random.random_ratio(1, 20)
        {
            list.retain(|word| word != end);
        }
        Ok(draft)
    }

    fn large(
        size: u32,
        random: &mut ChaCha8Rng,
        budget: &Budget,
    ) -> Result<List<(Self, &'static str)>, Error> {
        let mut drafts = List::new();
        drafts.push((Self::with_many_ways(size), "marks_words_late"));
        for (par, is_solvable, mistake) in [
            (40, true, "never_marks_words"),
            (40, false, "compares_every_pair"),
            (size / 2, true, "limits_the_length"),
        ] {
            let vocabulary = Vocabulary::MadeUp { alphabet: &CONSONANTS[..6], length: LONGEST };
            let draft = ListMaker::new(vocabulary, random, budget).make(size, par, is_solvable)?;
            drafts.extend(draft.map(|draft| (draft, mistake)));
        }
        Ok(drafts)
    }

    fn textbook_answer(&self, mistake: Option<(Mistake, usize)>, budget: &Budget) -> Result<i64, Error> {
        Ok(textbook::answer(self, mistake.map(|(mistake, _)| mistake), budget)?)
    }

    fn par(&self, budget: &Budget) -> Result<Option<u32>, Error> {
        Budget::discarding_results(|| {
            let TestCase { begin_word, end_word, word_list } = self.test_case();
            let puzzle = Puzzle::new(&begin_word, &end_word)?.requiring_end_in_list();
            Ok(narrow(puzzle.shortest((&word_list).into(), budget)?.path.len()).checked_sub(1))
        })
    }

    fn size(&self) -> usize {
        self.list.len()
    }

    fn publish(mut self, random: &mut ChaCha8Rng) -> TestCase {
        self.list.shuffle(random);
        self.test_case()
    }
}
