//! One shortest ladder.

use super::index::Words;
use super::layers::Layers;
use super::packed;
use super::puzzle::{Notice, Puzzle, Setting, Span};
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::error::Error;
use crate::solvers::text::{Letter, WordList};

/// A shortest ladder, if there is one.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct Ladder {
    /// The words, both ends included, as the list spells them. Empty if there is no ladder.
    pub path: WordList,
    /// What may not have been meant.
    pub notice: Option<Notice>,
}

impl Puzzle {
    /// Finds a shortest ladder. Where the dictionary knows how common its words are, it is the one
    /// whose rarest words are commonest.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn shortest(&self, words: Words<'_>, budget: &Budget) -> Result<Ladder, Error> {
        budget.call(|| {
            if let Words::List { list, .. } = words
                && let Some(ladder) = budget.scoped(|| packed::shortest(self, list, budget))?
            {
                return Ok(ladder);
            }
            self.among(words, budget, |setting| {
                let between = setting.way_from(&setting.begin, budget)?;
                let notice = setting.notice(between.is_some());
                Ok(Ladder {
                    path: between.map(|between| setting.spelled(between)).unwrap_or_default(),
                    notice,
                })
            })
        })
    }
}

impl Setting<'_> {
    /// The words between `word` and the end on a shortest ladder.
    pub(super) fn way_from(&self, word: &[Letter], budget: &Budget) -> Result<Option<Vec<u32>>, Stop> {
        let rarities = &self.index.rarities;
        budget.scoped(|| match self.span_from(word, budget)? {
            Span::Hopeless => Ok(None),
            Span::Nothing | Span::OneStep => Ok(Some(Vec::new())),
            Span::Gap(gap) if rarities.is_empty() => gap.cross(&self.steps(), budget),
            Span::Gap(gap) => {
                let layers = Layers::across(&gap, self.steps(), budget)?;
                layers.map(|layers| commonest_way(&layers, rarities, budget)).transpose()
            }
        })
    }
}

/// A way costs its count of words of each rarity, as the digits of one number, rarest first. So
/// one obscure word outweighs any number of merely uncommon ones.
fn commonest_way(layers: &Layers<'_>, rarities: &[u8], budget: &Budget) -> Result<Vec<u32>, Stop> {
    let cost = |word: u32| 1_u128 << (16 * rarities[word as usize]);
    let mut cheapest: Vec<(u128, u32)> = layers.layer(0).iter().map(|&word| (cost(word), word)).collect();
    let mut previous = foldhash::HashMap::default();
    for depth in 1..layers.len() {
        let arrivals = layers.carry(depth, &cheapest, |best, other| *best = *other.min(best), budget)?;
        cheapest.clear();
        for (&word, (total, from)) in layers.layer(depth).iter().zip(arrivals) {
            cheapest.push((total + cost(word), word));
            previous.insert(word, from);
        }
    }
    let last = cheapest.into_iter().min().map(|(_, word)| word);
    let mut way: Vec<u32> = std::iter::successors(last, |word| previous.get(word).copied()).collect();
    way.reverse();
    Ok(way)
}
