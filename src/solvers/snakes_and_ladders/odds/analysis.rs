//! The figures of a game, and why any are missing.

/// How often a jump is taken.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct JumpUse {
    /// Where it starts.
    pub from: u32,
    /// Where it ends.
    pub to: u32,
    /// The expected number of times in one player's game.
    #[cfg_attr(feature = "service", schema(required))]
    pub expected_uses: Option<f64>,
}

/// Why some figures of an [`Analysis`] are `None`.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Caveat {
    /// A player can get stuck, on this square among others, so some figures are infinite.
    Trap(u32),
    /// The named figures can't be certified to their accuracy.
    Uncertified(&'static str),
    /// The named figure isn't settled within the horizon.
    Unsettled(&'static str),
    /// The named figure doesn't exist, since too few games ever finish.
    Undefined(&'static str),
    /// The named figure turns on chances too close to tell apart in a fixed amount of work.
    TooClose(&'static str),
}

/// The odds for one player alone, except that `win_probability` and `expected_rounds` are for all the players.
/// `None` is explained in `caveats`.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Analysis {
    /// The fewest moves, if the last square can be reached.
    pub min_moves: Option<usize>,
    /// The chance of ever finishing.
    pub finish_probability: Option<f64>,
    /// The mean length of the whole game, with a relative error under 10⁻⁹.
    pub expected_moves: Option<f64>,
    /// Its standard deviation, with a relative error under 10⁻⁶.
    pub std_dev: Option<f64>,
    /// For each square from 0, the expected number of moves that end on it.
    pub expected_stops: Vec<Option<f64>>,
    /// The jumps, in order of `from`.
    pub jumps: Vec<JumpUse>,
    /// For each number of moves up to the horizon, the chance of finishing on exactly that move.
    pub distribution: Vec<f64>,
    /// The least number of moves within which half of all games finish.
    pub median: Option<usize>,
    /// The most likely number of moves, the least among ties.
    pub mode: Option<usize>,
    /// For each player, in playing order, the chance of finishing first, within 10⁻⁹.
    pub win_probability: Option<Vec<f64>>,
    /// The expected rounds until the first player finishes.
    pub expected_rounds: Option<f64>,
    /// Why figures are missing.
    pub caveats: Vec<Caveat>,
}

impl Analysis {
    /// `has_an_end` is whether some player is sure to finish.
    pub(super) fn explain(&self, trap: Option<u32>, is_certified: bool, has_an_end: bool) -> Vec<Caveat> {
        let mut caveats: Vec<Caveat> = trap.map(Caveat::Trap).into_iter().collect();
        if !is_certified {
            caveats.push(Caveat::Uncertified(match trap {
                Some(_) => "`finish_probability`, `expected_stops` and `expected_uses`",
                None => {
                    "`expected_moves`, `std_dev`, `expected_stops`, `expected_uses` and `expected_rounds`"
                }
            }));
        } else if trap.is_none() && self.std_dev.is_none() {
            caveats.push(Caveat::Uncertified("`std_dev`"));
        }
        let missing = [
            ("`win_probability`", self.win_probability.is_none(), true),
            (
                "`expected_rounds`",
                self.expected_rounds.is_none() && self.expected_moves.is_some(),
                has_an_end,
            ),
        ];
        for (figure, _, exists) in missing.into_iter().filter(|&(_, is_missing, _)| is_missing) {
            caveats.push(if exists { Caveat::Unsettled(figure) } else { Caveat::Undefined(figure) });
        }
        caveats
    }
}
