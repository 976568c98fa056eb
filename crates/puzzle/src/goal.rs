//! What a puzzle asks for.

use std::fmt;
use std::str::FromStr;

use crate::text::{NotationError, plain_name, serde_as_text};

/// What a puzzle asks for, and so what its value counts. In the turn model every goal but `MostBabies`
/// counts turns, and the methods here, which are about the cut model, do not apply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// No tarstuff left, in the fewest cuts; or no blob left, in the fewest moves.
    #[default]
    Clear,
    /// No tarstuff on any target, in the fewest cuts.
    Uncover,
    /// The player can walk to every target, in the fewest cuts.
    Reach,
    /// The most babies, stopping anywhere.
    MostBabies,
    /// The fewest squares of tarstuff left, stopping anywhere.
    LeastLeft,
    /// The most targets free of tarstuff, stopping anywhere.
    MostTargets,
    /// No hostile monster alive. Only in the turn model.
    Conquer,
    /// Out of the room, with no hostile monster alive. Only in the turn model.
    Win,
}

impl Goal {
    /// Every goal of the cut model.
    pub const OF_CUTS: &[Goal] =
        &[Self::Clear, Self::Uncover, Self::Reach, Self::MostBabies, Self::LeastLeft, Self::MostTargets];

    /// Whether the value is a number of cuts. The other goals are met wherever one stops.
    pub const fn counts_cuts(self) -> bool {
        matches!(self, Self::Clear | Self::Uncover | Self::Reach)
    }

    /// Whether a higher value is better.
    pub const fn is_maximised(self) -> bool {
        matches!(self, Self::MostBabies | Self::MostTargets)
    }

    /// Whether the goal is about targets.
    pub const fn needs_targets(self) -> bool {
        matches!(self, Self::Uncover | Self::Reach | Self::MostTargets)
    }

    /// Whether `value` is strictly better than `other`.
    pub const fn prefers(self, value: u32, other: u32) -> bool {
        if self.is_maximised() { value > other } else { value < other }
    }

    const fn name(self) -> &'static str {
        match self {
            Self::Clear => "clear",
            Self::Uncover => "uncover",
            Self::Reach => "reach",
            Self::MostBabies => "most-babies",
            Self::LeastLeft => "least-left",
            Self::MostTargets => "most-targets",
            Self::Conquer => "conquer",
            Self::Win => "win",
        }
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Goal {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let name = plain_name(text);
        Self::OF_CUTS
            .iter()
            .copied()
            .chain([Self::Conquer, Self::Win])
            .find(|goal| goal.name() == name)
            .ok_or_else(|| {
                NotationError::new(
                    text,
                    "a goal: clear, uncover, reach, most-babies, least-left, most-targets, conquer or win",
                )
            })
    }
}

serde_as_text!(Goal);
