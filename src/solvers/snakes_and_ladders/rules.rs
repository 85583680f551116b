//! House rules, and the dice.

use std::ops::RangeInclusive;

use crate::solvers::error::{Error, Place, check_range};

/// What a roll past the last square does.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
#[non_exhaustive]
pub enum Overshoot {
    /// Nothing.
    #[default]
    Stay,
    /// Walks back the excess, and takes any jump there.
    Bounce,
    /// Lands on the last square.
    Win,
}

/// How a game is played. Start from [`Rules::default`], and change what differs.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct Rules {
    /// The square to start on; 0 is off the board. Default: 1.
    pub start: u32,
    /// 1 to 100. Default: 6.
    pub die_sides: u32,
    /// 1 to 10; a roll is their sum. Default: 1.
    pub dice_count: u32,
    /// Default: [`Overshoot::Stay`].
    pub overshoot: Overshoot,
    /// Whether a jump that ends on another goes on along it. Default: false.
    pub chain_jumps: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self { start: 1, die_sides: 6, dice_count: 1, overshoot: Overshoot::Stay, chain_jumps: false }
    }
}

impl Rules {
    pub(super) fn check(self, squares: u32) -> Result<(), Error> {
        check_range("die_sides", self.die_sides, 1, 100)?;
        check_range("dice_count", self.dice_count, 1, 10)?;
        if self.start > squares {
            let reason = format!("`start` must be a square from 1 to {squares}, or 0 for off the board.");
            return Err(Error::Invalid(Place::Field("start"), reason));
        }
        let highest = *self.rolls().end();
        if self.overshoot == Overshoot::Bounce && highest > squares {
            let reason = format!(
                "`bounce` needs the highest roll ({highest}) to be at most the number of squares ({squares}); \
                 use smaller dice, or `stay` or `win`."
            );
            return Err(Error::Invalid(Place::Field("overshoot"), reason));
        }
        Ok(())
    }

    pub(super) fn rolls(self) -> RangeInclusive<u32> {
        self.dice_count..=self.dice_count * self.die_sides
    }

    /// The chance of each of [`Self::rolls`].
    pub(super) fn chances(self) -> Vec<f64> {
        let sides = self.die_sides as usize;
        let mut ways = vec![1.0];
        for _ in 0..self.dice_count {
            let ways_to =
                |sum: usize| ways[sum.saturating_sub(sides - 1)..ways.len().min(sum + 1)].iter().sum();
            ways = (0..ways.len() + sides - 1).map(ways_to).collect();
        }
        let all: f64 = ways.iter().sum();
        ways.into_iter().map(|count| count / all).collect()
    }
}
