//! A board under its rules: the one definition of a move.

use fixedbitset::FixedBitSet;

use super::board::Board;
use super::rules::{Overshoot, Rules};
use crate::solvers::error::Error;

/// A board and the rules that it is played by.
#[derive(Clone, Debug)]
pub struct Game {
    pub(super) board: Board,
    pub(super) rules: Rules,
    chains: Option<Chains>,
}

/// Something about a game that may not be what was meant.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub enum Notice {
    /// The start square has a jump, which isn't taken at the start.
    JumpOnStart,
    /// The last square has a jump, so landing there doesn't finish.
    JumpOnLast,
}

impl Game {
    /// Puts `board` under `rules`.
    ///
    /// # Errors
    /// If a rule is out of range or doesn't fit the board, or chained jumps go round in a cycle.
    pub fn new(board: Board, rules: Rules) -> Result<Self, Error> {
        rules.check(board.squares())?;
        let chains = rules.chain_jumps.then(|| Chains::follow(&board)).transpose()?;
        Ok(Self { board, rules, chains })
    }

    /// What may not have been meant.
    #[must_use]
    pub fn notices(&self) -> Vec<Notice> {
        let squares = [(self.rules.start, Notice::JumpOnStart), (self.last(), Notice::JumpOnLast)];
        squares
            .into_iter()
            .filter(|&(square, _)| self.after_jumps(square) != square)
            .map(|(_, notice)| notice)
            .collect()
    }

    pub(super) fn last(&self) -> u32 {
        self.board.squares()
    }

    /// The first half of a move: where a player lands whose square and roll add up to `reached`.
    /// `None` if the player stays put.
    #[inline]
    pub(super) fn landing(&self, reached: u32) -> Option<u32> {
        let last = self.last();
        match self.rules.overshoot {
            _ if reached <= last => Some(reached),
            Overshoot::Stay => None,
            Overshoot::Bounce => Some(2 * last - reached),
            Overshoot::Win => Some(last),
        }
    }

    /// The second half of a move: where it ends after landing on `square`.
    #[inline]
    pub(super) fn after_jumps(&self, square: u32) -> u32 {
        self.chains.as_ref().map_or(&self.board.leads_to, |chains| &chains.ends)[square as usize]
    }

    /// The most that a square and a roll can add up to.
    pub(super) fn furthest_reach(&self) -> u32 {
        self.last() - 1 + self.rules.rolls().end()
    }

    /// The squares whose jumps are taken in a row, each before the one that it leads to.
    pub(super) fn chained_squares(&self) -> impl Iterator<Item = u32> {
        self.chains.iter().flat_map(|chains| chains.last_first.iter().rev().copied())
    }
}

#[derive(Clone, Debug)]
struct Chains {
    /// For each square, where its jumps end.
    ends: Vec<u32>,
    /// The squares with jumps, each after the one that it leads to.
    last_first: Vec<u32>,
}

impl Chains {
    fn follow(board: &Board) -> Result<Self, Error> {
        let mut chains = Self { ends: board.leads_to.clone(), last_first: Vec::new() };
        let mut visited = FixedBitSet::with_capacity(board.leads_to.len());
        for [mut square, _] in board.jumps() {
            let first = chains.last_first.len();
            while board.leads_to[square as usize] != square && !visited.put(square as usize) {
                chains.last_first.push(square);
                square = board.leads_to[square as usize];
            }
            let chain = &mut chains.last_first[first..];
            if let Some(at) = chain.iter().position(|&earlier| earlier == square) {
                return Err(cycle(board, &chain[at..]));
            }
            let end = chains.ends[square as usize];
            for &link in chain.iter() {
                chains.ends[link as usize] = end;
            }
            chain.reverse();
        }
        Ok(chains)
    }
}

fn cycle(board: &Board, squares: &[u32]) -> Error {
    const SHOWN: usize = 8;
    let mut route: Vec<String> = squares.iter().take(SHOWN).map(u32::to_string).collect();
    route.extend((squares.len() > SHOWN).then(|| "…".into()));
    let reason = format!(
        "With `chain_jumps`, the jumps {} → {} go round for ever; remove one of them.",
        route.join(" → "),
        squares[0]
    );
    Error::Invalid(board.place_of(squares[0]), reason)
}
