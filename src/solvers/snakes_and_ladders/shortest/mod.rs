//! The fewest moves, by breadth-first search: one search for any rules, and a faster one for the usual.

mod any_rules;
mod one_roll;

use super::game::{Game, Move, Player};
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::memory::List;

/// What a player who chooses each roll can do.
#[derive(Debug, Eq, PartialEq)]
pub(crate) enum Reach {
    /// The rolls of a shortest game. A move that was under way has the number 0.
    Finishes(List<Move>),
    /// The last square is out of reach, and this is the highest that isn't.
    StopsAt(u32),
}

impl Reach {
    pub(crate) fn path(self) -> Option<List<Move>> {
        match self {
            Self::Finishes(path) => Some(path),
            Self::StopsAt(_) => None,
        }
    }
}

impl Game {
    /// The rolls of a game with the fewest moves, choosing each roll. `None` if the last square can't be
    /// reached. Where a roll can give another, count the moves by [`Move::number`].
    ///
    /// ```
    /// use puzzled::Budget;
    /// use puzzled::snakes_and_ladders::{Board, Game, Rules};
    ///
    /// let game = Game::new(Board::with_jumps(20, &[])?, Rules::default().rolling_again_on(6).forfeiting_after(3))?;
    /// let rolls = game.shortest(&Budget::without_limits())?.unwrap();
    /// assert_eq!(rolls.last().unwrap().number, 2);
    /// # Ok::<(), puzzled::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn shortest(&self, budget: &Budget) -> Result<Option<Vec<Move>>, Stop> {
        budget.call(|| Ok(self.reach(budget)?.path().map(List::into_vec)))
    }

    /// The highest square that a player can stand on.
    ///
    /// ```
    /// use puzzled::Budget;
    /// use puzzled::snakes_and_ladders::{Board, Game, Rules};
    ///
    /// let game = Game::new(Board::with_jumps(9, &[[5, 1]])?, Rules::default().with_die_sides(1))?;
    /// assert_eq!(game.furthest(&Budget::without_limits())?, 4);
    /// # Ok::<(), puzzled::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn furthest(&self, budget: &Budget) -> Result<u32, Stop> {
        budget.call(|| match self.reach(budget)? {
            Reach::Finishes(_) => Ok(self.last()),
            Reach::StopsAt(square) => Ok(square),
        })
    }

    pub(crate) fn reach(&self, budget: &Budget) -> Result<Reach, Stop> {
        self.reach_from(Player::on(self.rules.start), budget)
    }

    pub(super) fn reach_from(&self, player: Player, budget: &Budget) -> Result<Reach, Stop> {
        if player.square == self.last() {
            Ok(Reach::Finishes(List::new()))
        } else if self.rules.is_one_plain_roll() {
            self.search_by_masks(player.square, budget)
        } else {
            any_rules::search(self, player, budget)
        }
    }
}

/// The moves that a path begins.
pub(crate) fn moves_in(path: &[Move]) -> usize {
    path.last().map_or(0, |roll| roll.number as usize)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solvers::snakes_and_ladders::game::tests::games_of_one_plain_roll;

    #[test]
    fn the_search_by_masks_agrees_with_the_definition_of_a_move() {
        let budget = Budget::without_limits();
        for game in games_of_one_plain_roll() {
            let player = Player::on(game.rules.start);
            match (game.reach(&budget).unwrap(), any_rules::search(&game, player, &budget).unwrap()) {
                (Reach::Finishes(fast), Reach::Finishes(plain)) => {
                    assert_eq!(moves_in(&fast), moves_in(&plain));
                }
                (fast, plain) => assert_eq!(fast, plain),
            }
        }
    }
}
