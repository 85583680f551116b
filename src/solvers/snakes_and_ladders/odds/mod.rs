//! The odds of a game with fair dice, solved as a Markov chain.

mod analysis;
mod chain;
mod distribution;
mod elimination;
mod expectations;
mod fates;
mod gmres;
mod iteration;
mod race;

pub use analysis::{Analysis, Caveat, JumpUse};
use chain::Chain;
use distribution::Distribution;
use expectations::Expectations;
use fates::{Fate, Fates};
use race::Race;

use super::game::Game;
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::error::{Error, Place, check_range};
use crate::solvers::ragged::narrow;

/// The most squares of a board that is analysed or generated.
pub(crate) const MAX_SQUARES: u32 = 100_000;

/// The most squares times moves that a distribution may cover.
const MAX_SQUARE_MOVES: u32 = 1_000_000_000;

/// What to ask of a game. Start from [`Question::default`], and change what differs.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct Question {
    /// 1 to 16. They never interact. Default: 2.
    pub players: u32,
    /// The moves that the distribution covers. Default: 1,000.
    pub horizon: u32,
}

impl Default for Question {
    fn default() -> Self {
        Self { players: 2, horizon: 1000 }
    }
}

/// How long a game takes.
pub(super) enum Length {
    Expected(f64),
    Unknown,
    /// A player can get stuck on these squares.
    Endless(Vec<u32>),
}

impl Game {
    /// The exact odds with fair dice.
    ///
    /// # Errors
    /// If the board has over 100,000 squares, squares × horizon is over 10⁹, there are no players
    /// or over 16, or the budget runs out.
    pub fn analyze(&self, question: Question, budget: &Budget) -> Result<Analysis, Error> {
        budget.call(|| {
            self.check(question)?;
            let chain = Chain::new(self, budget)?;
            let fates = Fates::new(&chain, budget)?;
            let distribution = Distribution::new(self, &chain, question.horizon, budget)?;
            let expectations = Expectations::solve(&chain, &fates, true, budget)?;
            let trap = fates.trap_squares(&chain).next().map(narrow);
            let whole_game = expectations.as_ref().filter(|_| trap.is_none());

            let arrivals =
                expectations.as_ref().map(|known| known.arrivals(&chain, &fates, budget)).transpose()?;
            let arrivals_at = |node: usize| match fates.of[node] {
                Fate::Unreachable => Some(0.0),
                Fate::Trap => None,
                Fate::Finish if trap.is_none() => Some(1.0),
                Fate::Finish => arrivals.as_ref().map(|arrivals| arrivals[node].min(1.0)),
                Fate::Hopeful | Fate::Doomed => arrivals.as_ref().map(|arrivals| arrivals[node]),
            };
            let stops_at = |node| {
                if node == chain.start && node == chain.finish { Some(0.0) } else { arrivals_at(node) }
            };
            let standing = || (0..chain.len()).filter(|&node| !chain.is_jump(node));
            let left_on = |node: usize| distribution.standing[chain.square(node)];
            let race = Race {
                finishing: &distribution.finishing,
                unfinished: standing().map(left_on).sum(),
                hopeful: standing().filter(|&node| fates.of[node] == Fate::Hopeful).map(left_on).sum(),
                moves_beyond: whole_game
                    .map(|known| standing().map(|node| left_on(node) * known.moves_left[node]).sum()),
                budget,
            };

            let finish_probability = arrivals_at(chain.finish);
            let expected_moves = whole_game.map(|known| known.moves_left[chain.start]);
            let (win_probability, expected_rounds) = match question.players {
                1 => (finish_probability.map(|chance| vec![chance]), expected_moves),
                players => (race.win_probability(players)?, race.expected_rounds(players)?),
            };
            let mut analysis = Analysis {
                min_moves: self.shortest(budget)?.map(|moves| moves.len()),
                finish_probability,
                expected_moves,
                std_dev: whole_game.map(|known| known.std_dev(&chain, &fates, budget)).transpose()?.flatten(),
                expected_stops: standing().map(stops_at).collect(),
                jumps: self.jump_uses((0..chain.len()).filter(|&node| chain.is_jump(node)).map(arrivals_at)),
                median: race.median()?,
                mode: race.mode()?,
                win_probability,
                expected_rounds,
                distribution: distribution.finishing,
                caveats: Vec::new(),
            };
            analysis.caveats = analysis.explain(trap, expectations.is_some());
            Ok(analysis)
        })
    }

    fn check(&self, Question { players, horizon }: Question) -> Result<(), Error> {
        if self.last() > MAX_SQUARES {
            let limit = format!("A board that is analysed may have at most {MAX_SQUARES} squares.");
            return Err(Error::TooLarge(Place::Field(self.board.size_field()), limit));
        }
        check_range("players", players, 1, 16)?;
        let most = MAX_SQUARE_MOVES / self.last();
        if horizon > most {
            let limit = format!(
                "Squares × `horizon` may be at most 10^9, so `horizon` at most {most} on this board."
            );
            return Err(Error::TooLarge(Place::Field("horizon"), limit));
        }
        Ok(())
    }

    /// From how often each jump is landed on, how often it is taken: chained jumps add to the next.
    fn jump_uses(&self, landings: impl Iterator<Item = Option<f64>>) -> Vec<JumpUse> {
        let uses = |([from, to], expected_uses): ([u32; 2], _)| JumpUse { from, to, expected_uses };
        let mut jumps: Vec<JumpUse> = self.board.jumps().zip(landings).map(uses).collect();
        for square in self.chained_squares() {
            let find = |square| jumps.binary_search_by_key(&square, |jump| jump.from).ok();
            if let Some(jump) = find(square).map(|index| jumps[index])
                && let Some(next) = find(jump.to)
            {
                jumps[next].expected_uses =
                    jumps[next].expected_uses.zip(jump.expected_uses).map(|(own, fed)| own + fed);
            }
        }
        jumps
    }

    /// `expected_moves` alone, for a generator that asks it of many boards.
    pub(super) fn length(&self, budget: &Budget) -> Result<Length, Stop> {
        budget.scoped(|| {
            let chain = Chain::new(self, budget)?;
            let fates = Fates::new(&chain, budget)?;
            let traps: Vec<u32> = fates.trap_squares(&chain).map(narrow).collect();
            if !traps.is_empty() {
                return Ok(Length::Endless(traps));
            }
            let expectations = Expectations::solve(&chain, &fates, false, budget)?;
            Ok(expectations.map_or(Length::Unknown, |known| Length::Expected(known.moves_left[chain.start])))
        })
    }
}
