//! The figures that are read off a distribution. Each is given only if what lies beyond the
//! horizon provably can't change it.

use crate::solvers::budget::{Budget, Stop};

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
    /// For each move, the chance of finishing on it, and of not having finished after it.
    fn moves(&self) -> impl Iterator<Item = Result<(f64, f64), Stop>> {
        self.finishing.iter().scan(1.0_f64, |playing, &chance| {
            *playing = (*playing - chance).max(0.0);
            Some(self.budget.spend(4).map(|()| (chance, *playing)))
        })
    }

    fn first_move(&self, is_it: impl Fn(f64, f64) -> bool) -> Result<Option<usize>, Stop> {
        for (number, step) in self.moves().enumerate() {
            let (chance, playing) = step?;
            if is_it(chance, playing) {
                return Ok(Some(number));
            }
        }
        Ok(None)
    }

    pub(super) fn median(&self) -> Result<Option<usize>, Stop> {
        self.first_move(|_, playing| playing <= 0.5 + ROUNDING)
    }

    pub(super) fn mode(&self) -> Result<Option<usize>, Stop> {
        let peak = self.moves().try_fold(0.0_f64, |peak, step| step.map(|(chance, _)| peak.max(chance)))?;
        let is_settled = peak > 0.0 && self.hopeful <= peak * (1.0 + ROUNDING);
        if is_settled { self.first_move(|chance, _| chance >= peak * (1.0 - ROUNDING)) } else { Ok(None) }
    }

    /// A seat wins on a move if it finishes then, earlier seats haven't yet, and later seats
    /// hadn't a move before.
    pub(super) fn win_probability(&self, players: u32) -> Result<Option<Vec<f64>>, Stop> {
        let undecided = power(self.unfinished, players) - power(self.unfinished - self.hopeful, players);
        if undecided > ACCURACY / 2.0 {
            return Ok(None);
        }
        let mut wins = vec![0.0_f64; players as usize];
        for step in self.moves() {
            let (chance, playing) = step?;
            for (seat, win) in (0..).zip(&mut wins).take_while(|_| chance > 0.0) {
                *win = (*win + chance * power(playing, seat) * power(playing + chance, players - 1 - seat))
                    .min(1.0);
            }
        }
        Ok(Some(wins))
    }

    /// The sum, over all rounds, of the chance that nobody has finished.
    pub(super) fn expected_rounds(&self, players: u32) -> Result<Option<f64>, Stop> {
        let Some(moves_beyond) = self.moves_beyond else { return Ok(None) };
        let mut rounds = self.moves().take(self.finishing.len() - 1);
        let within =
            rounds.try_fold(0.0, |sum, step| step.map(|(_, playing)| sum + power(playing, players)))?;
        let most_beyond = power(self.unfinished, players - 1) * moves_beyond;
        Ok((most_beyond <= ACCURACY / 2.0 * within).then_some(within))
    }
}

/// Not `powi`, whose last digit may differ between machines.
fn power(base: f64, exponent: u32) -> f64 {
    (0..exponent).fold(1.0, |product, _| product * base)
}
