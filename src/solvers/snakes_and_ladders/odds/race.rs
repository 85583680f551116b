//! The figures that are read off distributions. Each is given only if what lies beyond the horizon
//! provably can't change it.

use crate::solvers::budget::{Budget, Stop};

/// Smaller chances are dropped, before they turn subnormal and slow the arithmetic down.
pub(super) const NEGLIGIBLE: f64 = 1e-280;

/// Chances that differ by less than this share are equal but for rounding.
const ROUNDING: f64 = 1e-13;

const ACCURACY: f64 = 1e-9;

/// One player's game, up to the horizon.
pub(super) struct Prospect {
    /// For each number of moves, the chance of finishing on exactly that move.
    pub finishing: Vec<f64>,
    /// The chance of still playing at the horizon, on a square from which the game can be finished.
    pub hopeful: f64,
    /// At least the expected moves after the horizon until the player finishes or is trapped, if that is known.
    pub moves_beyond: Option<f64>,
}

impl Prospect {
    /// For each move, the chance of finishing on it, and of not having finished after it.
    fn moves(&self) -> impl Iterator<Item = (f64, f64)> {
        self.finishing.iter().scan(1.0_f64, |playing, &chance| {
            *playing = (*playing - chance).max(0.0);
            Some((chance, *playing))
        })
    }

    fn first_move(&self, is_it: impl Fn(f64, f64) -> bool, budget: &Budget) -> Result<Option<usize>, Stop> {
        for (number, (chance, playing)) in self.moves().enumerate() {
            if is_it(chance, playing) {
                return Ok(Some(number));
            }
            budget.spend(4)?;
        }
        Ok(None)
    }

    pub(super) fn median(&self, budget: &Budget) -> Result<Option<usize>, Stop> {
        self.first_move(|_, playing| playing <= 0.5 + ROUNDING, budget)
    }

    pub(super) fn mode(&self, budget: &Budget) -> Result<Option<usize>, Stop> {
        let peak = self
            .finishing
            .iter()
            .try_fold(0.0_f64, |peak, &chance| budget.spend(2).map(|()| peak.max(chance)))?;
        let is_settled = peak > 0.0 && self.hopeful <= peak * (1.0 + ROUNDING);
        if is_settled {
            self.first_move(|chance, _| chance >= peak * (1.0 - ROUNDING), budget)
        } else {
            Ok(None)
        }
    }
}

/// A player in a race.
#[derive(Clone, Copy)]
pub(super) struct Seat<'a> {
    pub prospect: &'a Prospect,
    pub may_be_trapped: bool,
}

pub(super) struct Race {
    /// For each seat, the chance of finishing first.
    pub win_probability: Option<Vec<f64>>,
    pub expected_rounds: Option<f64>,
}

impl Race {
    /// A seat wins in a round if it finishes then, earlier seats haven't yet, and later seats hadn't a
    /// round before. The expected rounds are the sum, over all rounds, of the chance that nobody has finished.
    pub(super) fn between(seats: &[Seat<'_>], budget: &Budget) -> Result<Self, Stop> {
        let mut wins = vec![0.0_f64; seats.len()];
        let mut playing = vec![1.0_f64; seats.len()];
        let mut later_seats = playing.clone();
        let mut rounds = 0.0;
        for round in 0..seats[0].prospect.finishing.len() {
            let mut nobody_yet = 1.0;
            for (later, playing) in later_seats.iter_mut().zip(&playing).rev() {
                *later = nobody_yet;
                nobody_yet *= playing;
            }
            rounds += if round > 0 { nobody_yet } else { 0.0 };
            let mut earlier_seats = 1.0;
            for (place, seat) in seats.iter().enumerate() {
                let chance = seat.prospect.finishing[round];
                wins[place] = (wins[place] + chance * earlier_seats * later_seats[place]).min(1.0);
                playing[place] = (playing[place] - chance).max(0.0);
                earlier_seats *= playing[place];
            }
            budget.spend(4 * seats.len())?;
            if nobody_yet < f64::EPSILON * f64::EPSILON {
                break;
            }
        }

        // `playing` has lost its small digits to subtraction, and `hopeful` hasn't.
        let trapped = |place: usize| {
            let Seat { prospect, may_be_trapped } = seats[place];
            if may_be_trapped { (playing[place] - prospect.hopeful).max(0.0) } else { 0.0 }
        };
        let unfinished = |place: usize| seats[place].prospect.hopeful + trapped(place);
        let places = || 0..seats.len();
        let undecided = places().map(unfinished).product::<f64>() - places().map(trapped).product::<f64>();
        let is_bounded_by = |place: usize| {
            let others: f64 = places().filter(|&other| other != place).map(unfinished).product();
            let Seat { prospect, may_be_trapped } = seats[place];
            !may_be_trapped
                && prospect.moves_beyond.is_some_and(|moves| others * moves <= ACCURACY / 2.0 * rounds)
        };
        Ok(Self {
            win_probability: (undecided <= ACCURACY / 2.0).then_some(wins),
            expected_rounds: places().any(is_bounded_by).then_some(rounds),
        })
    }
}
