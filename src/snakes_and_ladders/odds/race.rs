//! The figures that are read off a distribution. Each is given only if what lies beyond the
//! horizon provably can't change it.

use crate::budget::{Budget, Stop};

/// Chances that differ by less than this share are equal but for rounding.
const ROUNDING: f64 = 1e-13;

const ACCURACY: f64 = 1e-9;

/// A distribution, and what is known of the games that outlast it.
pub(super) struct Race<'a> {
    pub finishing: &'a [f64],
    /// The chance of not having finished by the horizon.
    pub unfinished: f64,
    /// The part of that chance that may still finish.
    pub hopeful: f64,
    /// The expected number of moves after the horizon, where that is known.
    pub moves_beyond: Option<f64>,
    pub budget: &'a Budget,
}

impl Race<'_> {
    /// Visits the first `moves` moves: the number of each, the chance of finishing on it, and that of
    /// not having finished after it.
    fn each_move(&self, moves: usize, mut visit: impl FnMut(usize, f64, f64)) -> Result<(), Stop> {
        let mut playing = 1.0_f64;
        self.finishing[..moves].iter().enumerate().try_for_each(|(number, &chance)| {
            playing = (playing - chance).max(0.0);
            visit(number, chance, playing);
            self.budget.spend(4)
        })
    }

    fn first_move(&self, is_it: impl Fn(f64, f64) -> bool) -> Result<Option<usize>, Stop> {
        let mut first = None;
        self.each_move(self.finishing.len(), |number, chance, playing| {
            first = first.or(is_it(chance, playing).then_some(number));
        })?;
        Ok(first)
    }

    pub(super) fn median(&self) -> Result<Option<usize>, Stop> {
        self.first_move(|_, playing| playing <= 0.5 + ROUNDING)
    }

    pub(super) fn mode(&self) -> Result<Option<usize>, Stop> {
        let mut peak = 0.0_f64;
        self.each_move(self.finishing.len(), |_, chance, _| peak = peak.max(chance))?;
        let is_settled = peak > 0.0 && self.hopeful <= peak * (1.0 + ROUNDING);
        self.first_move(|chance, _| is_settled && chance >= peak * (1.0 - ROUNDING))
    }

    /// A seat wins on a move if it finishes then, earlier seats haven't yet, and later seats
    /// hadn't a move before.
    pub(super) fn win_probability(&self, players: u32) -> Result<Option<Vec<f64>>, Stop> {
        let undecided = power(self.unfinished, players) - power(self.unfinished - self.hopeful, players);
        if undecided > ACCURACY / 2.0 {
            return Ok(None);
        }
        let mut wins = vec![0.0_f64; players as usize];
        self.each_move(self.finishing.len(), |_, chance, playing| {
            for (seat, win) in (0..).zip(&mut wins).take_while(|_| chance > 0.0) {
                *win = (*win + chance * power(playing, seat) * power(playing + chance, players - 1 - seat))
                    .min(1.0);
            }
        })?;
        Ok(Some(wins))
    }

    /// The sum, over all rounds, of the chance that nobody has finished.
    pub(super) fn expected_rounds(&self, players: u32) -> Result<Option<f64>, Stop> {
        let Some(moves_beyond) = self.moves_beyond else { return Ok(None) };
        let mut within = 0.0;
        self.each_move(self.finishing.len() - 1, |_, _, playing| within += power(playing, players))?;
        let most_beyond = power(self.unfinished, players - 1) * moves_beyond;
        Ok((most_beyond <= ACCURACY / 2.0 * within).then_some(within))
    }
}

/// Not `powi`, whose last digit may differ between machines.
fn power(base: f64, exponent: u32) -> f64 {
    (0..exponent).fold(1.0, |product, _| product * base)
}
