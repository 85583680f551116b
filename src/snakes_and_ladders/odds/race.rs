//! The figures that are read off a distribution. Each is given only if what lies beyond the
//! horizon provably can't change it.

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
}

impl Race<'_> {
    /// For each move, the chance of finishing on it, and of not having finished after it.
    fn moves(&self) -> impl Iterator<Item = (f64, f64)> {
        self.finishing.iter().scan(1.0_f64, |playing, &chance| {
            *playing = (*playing - chance).max(0.0);
            Some((chance, *playing))
        })
    }

    pub(super) fn median(&self) -> Option<usize> {
        self.moves().position(|(_, playing)| playing <= 0.5 + ROUNDING)
    }

    pub(super) fn mode(&self) -> Option<usize> {
        let peak = self.finishing.iter().copied().fold(0.0, f64::max);
        let is_settled = peak > 0.0 && self.hopeful <= peak * (1.0 + ROUNDING);
        self.finishing.iter().position(|&chance| is_settled && chance >= peak * (1.0 - ROUNDING))
    }

    /// A seat wins on a move if it finishes then, earlier seats haven't yet, and later seats
    /// hadn't a move before.
    pub(super) fn win_probability(&self, players: u32) -> Option<Vec<f64>> {
        let undecided = power(self.unfinished, players) - power(self.unfinished - self.hopeful, players);
        let wins = |seat: u32| {
            let on_move = |(chance, playing): (f64, f64)| {
                chance * power(playing, seat) * power(playing + chance, players - 1 - seat)
            };
            self.moves()
                .filter(|&(chance, _)| chance > 0.0)
                .map(on_move)
                .fold(0.0, |sum, chance| sum + chance)
                .min(1.0)
        };
        (undecided <= ACCURACY / 2.0).then(|| (0..players).map(wins).collect())
    }

    /// The sum, over all rounds, of the chance that nobody has finished.
    pub(super) fn expected_rounds(&self, players: u32) -> Option<f64> {
        let within = self.moves().take(self.finishing.len() - 1).map(|(_, playing)| power(playing, players));
        let within = within.fold(0.0, |sum, chance| sum + chance);
        let most_beyond = power(self.unfinished, players - 1) * self.moves_beyond?;
        (most_beyond <= ACCURACY / 2.0 * within).then_some(within)
    }
}

/// Not `powi`, whose last digit may differ between machines.
fn power(base: f64, exponent: u32) -> f64 {
    (0..exponent).fold(1.0, |product, _| product * base)
}
