//! Refereeing a player's ladder.

use super::index::{Words, is_step};
use super::puzzle::{Notice, Puzzle, Setting};
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::error::{Error, Place};
use crate::solvers::text::{Alphabet, Letter, Lexicon, WordList};

/// Why a word may not come next. Faults are tested in this order.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Fault {
    /// The first word isn't the begin word.
    WrongStart,
    /// The ladder had already reached the end word.
    PastEnd,
    /// The word isn't one step from the one before.
    IllegalStep,
    /// The word is excluded.
    Excluded,
    /// The word isn't listed.
    NotAWord,
}

/// A ruling on a ladder, and help with the rest of it.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct Ruling {
    /// The first word at fault, by its index, and why.
    pub fault: Option<(usize, Fault)>,
    /// Whether the ladder is legal and ends on the end word.
    pub complete: bool,
    /// The fewest steps from the begin word.
    pub par: Option<usize>,
    /// The fewest steps from the last good word.
    pub remaining: Option<usize>,
    /// The next word of a shortest way on from the last good word.
    pub hint: Option<String>,
    /// What may not have been meant.
    pub notice: Option<Notice>,
}

impl Puzzle {
    /// Rules on `ladder`, a player's words so far. Any legal ladder counts, long or revisiting.
    ///
    /// # Errors
    /// If `ladder` has no words, or the budget runs out.
    pub fn check(&self, words: Words<'_>, ladder: &WordList, budget: &Budget) -> Result<Ruling, Error> {
        budget.call(|| {
            if ladder.iter().all(str::is_empty) {
                let reason = "The ladder has no words; give the player's words so far, the begin word first.";
                return Err(Error::Invalid(Place::Field("ladder"), reason.into()));
            }
            self.among(words, budget, |setting| {
                let Progress { last_good, fault } = setting.follow(ladder, budget)?;
                let way_from = |word: &[Letter]| {
                    let between = setting.way_from(word, budget)?;
                    Ok::<_, Stop>(
                        between.map(|between| (between.len() + usize::from(word != setting.end), between)),
                    )
                };
                let par = way_from(&setting.begin)?.map(|(steps, _)| steps);
                let onward = last_good.as_deref().map(way_from).transpose()?.flatten();
                let remaining = onward.as_ref().map(|&(steps, _)| steps);
                let hint = onward.filter(|&(steps, _)| steps > 0).map(|(_, between)| {
                    between
                        .first()
                        .map_or(setting.spelled_end(), |&word| setting.index.spellings.get(word))
                        .to_owned()
                });
                let complete = fault.is_none() && remaining == Some(0);
                Ok(Ruling { fault, complete, par, remaining, hint, notice: setting.notice(par.is_some()) })
            })
        })
    }
}

struct Progress {
    last_good: Option<Vec<Letter>>,
    fault: Option<(usize, Fault)>,
}

impl Setting<'_> {
    fn follow(&self, ladder: &WordList, budget: &Budget) -> Result<Progress, Stop> {
        let (mut alphabet, mut last_good) = (self.alphabet.clone(), None);
        for (index, spelling) in ladder.iter().enumerate().filter(|(_, spelling)| !spelling.is_empty()) {
            let word = alphabet.encode(spelling, budget)?;
            if let Some(mut fault) = self.fault(last_good.as_deref(), &word) {
                if fault == Fault::NotAWord && word != self.end && self.excludes(&word, alphabet, budget)? {
                    fault = Fault::Excluded;
                }
                return Ok(Progress { last_good, fault: Some((index, fault)) });
            }
            last_good = Some(word);
            budget.spend(16)?;
        }
        Ok(Progress { last_good, fault: None })
    }

    fn fault(&self, before: Option<&[Letter]>, word: &[Letter]) -> Option<Fault> {
        match before {
            None if word != self.begin => Some(Fault::WrongStart),
            Some(before) if before == self.end => Some(Fault::PastEnd),
            Some(before) if !is_step(before, word, self.puzzle.insert_delete) => Some(Fault::IllegalStep),
            _ if word == self.end => (!self.allows_end()).then_some(Fault::NotAWord),
            None => None,
            Some(_) => match self.index.lexicon.find(word) {
                Some(listed) => self.excluded.contains(listed as usize).then_some(Fault::Excluded),
                None => Some(Fault::NotAWord),
            },
        }
    }

    /// Whether `word` is excluded, listed or not.
    fn excludes(&self, word: &[Letter], alphabet: Alphabet, budget: &Budget) -> Result<bool, Stop> {
        let wanted = |excluded: &[Letter]| excluded == word;
        Ok(Lexicon::new(&self.puzzle.exclude, alphabet, wanted, budget)?.len() > 0)
    }
}
