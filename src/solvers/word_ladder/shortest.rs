//! One shortest ladder.

use super::index::Words;
use super::layers::Layers;
use super::network::Network;
use super::puzzle::{Ladder, Puzzle, Setting, Span};
use super::search::Gap;
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::dictionary::Commonness;
use crate::solvers::error::Error;
use crate::solvers::memory::{List, Map};
use crate::solvers::text::Letter;

impl Puzzle {
    /// Finds a shortest ladder, without an unfit word if it can. Where the dictionary knows how common
    /// its words are, it is the one whose rarest words are commonest.
    ///
    /// ```
    /// use puzzled::word_ladder::{Obstacle, Puzzle};
    /// use puzzled::{Budget, WordList};
    ///
    /// let list = WordList::new(["cot", "dot"])?;
    /// let puzzle = Puzzle::new("cat", "dog")?;
    /// let ladder = puzzle.shortest((&list).into(), &Budget::without_limits())?;
    /// assert!(ladder.path.iter().eq(["cat", "cot", "dot", "dog"]));
    ///
    /// let strict = puzzle.requiring_end_in_list().shortest((&list).into(), &Budget::without_limits())?;
    /// assert_eq!(strict.obstacle, Some(Obstacle::EndNotListed));
    /// # Ok::<(), puzzled::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn shortest(&self, words: Words<'_>, budget: &Budget) -> Result<Ladder, Error> {
        budget.call(|| {
            self.among(words, budget, |setting| {
                let between = setting.way_from(&setting.begin, budget)?;
                let notice = setting.notice(between.is_some());
                let obstacle = between.is_none().then(|| setting.obstacle());
                Ok(Ladder {
                    path: between.map(|between| setting.spelled(between)).unwrap_or_default(),
                    notice,
                    obstacle,
                })
            })
        })
    }
}

impl Setting<'_> {
    /// The words between `word` and the end on a shortest ladder.
    pub(super) fn way_from(&self, word: &[Letter], budget: &Budget) -> Result<Option<List<u32>>, Stop> {
        match self.span_from(word, budget)? {
            Span::Hopeless => Ok(None),
            Span::Nothing | Span::OneStep => Ok(Some(List::new())),
            Span::Gap(gap) => gap.cross_by_fit_words(self.network, budget),
        }
    }
}

impl Gap {
    /// The words of a shortest way across: the commonest, where the network knows which those are.
    pub(super) fn cross_by_the_commonest(
        &self,
        network: Network<'_>,
        budget: &Budget,
    ) -> Result<Option<List<u32>>, Stop> {
        let commonness = network.commonness();
        if commonness.is_empty() {
            return self.cross(network, budget);
        }
        Layers::across(self, network, budget)?
            .map(|layers| commonest_way(&layers, commonness, budget))
            .transpose()
    }
}

/// A way costs its count of words of each rarity, as the digits of one number, rarest first. So
/// one obscure word outweighs any number of merely uncommon ones.
fn commonest_way(layers: &Layers<'_>, commonness: &[Commonness], budget: &Budget) -> Result<List<u32>, Stop> {
    let cost = |word: u32| 1_u128 << (16 * commonness[word as usize].rarity);
    let mut cheapest: List<(u128, u32)> = layers.layer(0).iter().map(|&word| (cost(word), word)).collect();
    let mut previous = Map::default();
    for depth in 1..layers.len() {
        let arrivals = layers.carry(depth, &cheapest, |best, other| *best = *other.min(best), budget)?;
        cheapest.clear();
        for (&word, (total, from)) in layers.layer(depth).iter().zip(arrivals) {
            cheapest.push((total + cost(word), word));
            previous.insert(word, from);
        }
    }
    let last = cheapest.into_iter().min().map(|(_, word)| word);
    let mut way: List<u32> = std::iter::successors(last, |word| previous.get(word).copied()).collect();
    way.reverse();
    Ok(way)
}
