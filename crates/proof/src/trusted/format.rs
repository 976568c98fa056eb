//! The words that proofs are written in. Engines build these; the checker trusts none of it.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use tarstuff_puzzle::{Corner, Room, Square, Switcher};

/// Layers of fact numbers, each one room large, in a room with nothing but one sword.
const PLAIN_LAYERS: u32 = 53;
/// With extras there are more layers. Six facts about switchers and then the strikes follow them.
const LAYERS: u32 = 61;

/// Proofs about a room with more strikes than this can have no steps.
pub const MAX_STRIKES: usize = 250_000;
/// Proofs about a room with more bombs than this can have no steps.
pub const MAX_BOMBS: usize = 1216;

/// Something that is true or false of a finished play. Each is a variable that is 1 or 0.
///
/// Masks have bits for NW, NE, SE and SW, from the lowest up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fact {
    /// The corner was taken by a cut on one of the masked squares around it.
    Took(Corner, u8),
    /// The square was cut, which took its masked corners.
    Cut(Square, u8),
    /// The player can get to a square from which that cut can be made.
    Stand(Square, u8),
    /// The square's tarstuff is gone.
    Free(Square),
    /// The player can walk to the square. Open floor goes by the first square of its region.
    Walk(Square),
    /// The player can walk to a neighbour of the square.
    Near(Square),
    /// The player came in by an entrance in the region that starts with this square.
    Start(Square),
    /// The player came in.
    Entered,
    /// This bomb was set off, or a later one in reading order whose chain hits the same squares.
    Blast(Square),
    /// A blast hit the square.
    Hit(Square),
    /// A blast hit a square at the corner.
    Shaken(Corner),
    /// The corner was left for a blast to take.
    Spared(Corner),
    /// The corner was cut, or left for a blast.
    Claimed(Corner),
    /// A blast took the corner.
    Swept(Corner),
    /// The square kept its tarstuff for a blast to hit, and so gave no baby.
    Burnt(Square),
    /// The square is free, or kept for a blast.
    Settled(Square),
    /// The player can swap these two kinds, with one switcher or two.
    Swap(Switcher),
    /// The player can swap each of these two kinds with the third.
    Detour(Switcher),
    /// Several swords stabbed at once, in the room's strike of this index.
    Strike(u32),
}

impl Fact {
    /// The corner was taken, from whichever square.
    pub const fn gone(corner: Corner) -> Self {
        Self::Took(corner, 0b1111)
    }

    /// Its number in proofs about this room, from 1. Panics if its square is outside the room.
    pub fn number(self, room: &Room) -> u32 {
        let (layer, square) = match self {
            Self::Took(corner, mask) => (15 - mask, corner.0),
            Self::Free(square) => (16, square),
            Self::Walk(square) => (17, square),
            Self::Near(square) => (18, square),
            Self::Start(square) => (19, square),
            Self::Entered => (20, Square::new(0, 0)),
            Self::Cut(square, mask) => (21 + mask, square),
            Self::Stand(square, mask) => (37 + mask, square),
            Self::Blast(square) => (53, square),
            Self::Hit(square) => (54, square),
            Self::Shaken(corner) => (55, corner.0),
            Self::Spared(corner) => (56, corner.0),
            Self::Claimed(corner) => (57, corner.0),
            Self::Swept(corner) => (58, corner.0),
            Self::Burnt(square) => (59, square),
            Self::Settled(square) => (60, square),
            Self::Swap(switcher) => return 1 + LAYERS * area(room) + switcher as u32,
            Self::Detour(switcher) => return 4 + LAYERS * area(room) + switcher as u32,
            Self::Strike(index) => return 7 + LAYERS * area(room) + index,
        };
        let position = room.position(square).expect("facts are about squares in the room");
        1 + u32::from(layer) * area(room) + position as u32
    }

    /// The number of the first defined variable in proofs about this room, which has so many strikes.
    pub fn first_defined(room: &Room, strikes: usize) -> u32 {
        if room.has_extras() {
            Self::Strike(strikes as u32).number(room)
        } else {
            1 + PLAIN_LAYERS * area(room)
        }
    }

    pub(crate) fn from_number(number: u32, room: &Room) -> Option<Self> {
        let index = number.checked_sub(1)?;
        match index.checked_sub(LAYERS * area(room)) {
            Some(rest @ 0..3) => return Some(Self::Swap(Switcher::ALL[rest as usize])),
            Some(rest @ 3..6) => return Some(Self::Detour(Switcher::ALL[rest as usize - 3])),
            Some(rest) => return Some(Self::Strike(rest - 6)),
            None => {}
        }
        let position = index % area(room);
        let width = room.width() as u32;
        let square = Square::new((position % width) as i32, (position / width) as i32);
        Some(match u8::try_from(index / area(room)).ok()? {
            layer @ 0..16 => Self::Took(Corner(square), 15 - layer),
            16 => Self::Free(square),
            17 => Self::Walk(square),
            18 => Self::Near(square),
            19 => Self::Start(square),
            20 if position == 0 => Self::Entered,
            layer @ 21..37 => Self::Cut(square, layer - 21),
            layer @ 37..53 => Self::Stand(square, layer - 37),
            53 => Self::Blast(square),
            54 => Self::Hit(square),
            55 => Self::Shaken(Corner(square)),
            56 => Self::Spared(Corner(square)),
            57 => Self::Claimed(Corner(square)),
            58 => Self::Swept(Corner(square)),
            59 => Self::Burnt(square),
            60 => Self::Settled(square),
            _ => return None,
        })
    }
}

fn area(room: &Room) -> u32 {
    (room.width() * room.height()) as u32
}

/// A set of variables in rising order. A negative entry ends a run: `[5, -8, 11]` is 5, 6, 7, 8, 11.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Runs(pub(crate) Vec<i32>);

impl Runs {
    /// Whether the set is empty.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn written_len(&self) -> usize {
        self.0.len()
    }

    /// Its runs, or `None` if they do not rise.
    pub(crate) fn runs(&self) -> Option<Vec<RangeInclusive<u32>>> {
        let mut runs: Vec<RangeInclusive<u32>> = Vec::new();
        for &entry in &self.0 {
            let number = entry.unsigned_abs();
            if number <= runs.last().map_or(0, |run| *run.end()) {
                return None;
            }
            let start = if entry < 0 { *runs.pop()?.start() } else { number };
            runs.push(start..=number);
        }
        Some(runs)
    }
}

impl FromIterator<u32> for Runs {
    fn from_iter<I: IntoIterator<Item = u32>>(numbers: I) -> Self {
        let mut numbers: Vec<i32> = numbers.into_iter().map(u32::cast_signed).collect();
        numbers.sort_unstable();
        numbers.dedup();
        let runs = numbers.chunk_by(|a, b| a + 1 == *b);
        Self(runs.flat_map(|run| [run[0]].into_iter().chain(run[1..].last().map(|end| -end))).collect())
    }
}

/// A weighted sum of variables is at least some number.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Inequality {
    /// Each weight, with the variables that have it.
    pub terms: Vec<(i64, Runs)>,
    /// The least that the sum can be.
    pub at_least: i64,
}

/// Names an inequality that a step rests on: a premise, an earlier step, or half of a variable's meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Cite(pub(crate) i32);

impl Cite {
    /// The premise that the play meets the goal.
    pub const GOAL: Self = Self(0);
    /// The premise that the play beats the bound.
    pub const BETTER: Self = Self(1);

    /// The step at this index of the list. Steps are numbered from 2, after the premises.
    pub const fn step(index: usize) -> Self {
        Self(index as i32 + 2)
    }

    /// What must hold if the variable is true.
    pub const fn needs(variable: u32) -> Self {
        Self(-2 * variable.cast_signed())
    }

    /// What makes the variable true.
    pub const fn suffices(variable: u32) -> Self {
        Self(-2 * variable.cast_signed() - 1)
    }
}

/// One step of a proof. Each yields an inequality that later steps can cite.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
#[non_exhaustive]
pub enum Step {
    /// The first of some facts to come true needs help from outside them.
    First {
        /// The facts, each of the kind that any one input makes true.
        among: Runs,
        /// Facts that cannot come before all of those. Empty means `among` itself.
        #[serde(default, skip_serializing_if = "Runs::is_empty")]
        facts: Runs,
    },
    /// The weight of the corners gone is the weight that the cuts took.
    Count {
        /// The corners, by their `gone` facts. Those not enclosed are passed over.
        corners: Runs,
        /// The weight of a light corner.
        light: i64,
        /// The weight of a dark corner.
        dark: i64,
    },
    /// Corners of one colour that stay cover three squares each, and one more.
    Cover {
        /// The corners, as in `Count`. Those of the other colour are passed over too.
        corners: Runs,
        /// Whether the colour is light.
        light: bool,
    },
    /// Multiples of known inequalities contradict the opposite of a new one.
    Sum {
        /// Each multiple, with what it multiplies.
        of: Vec<(i64, Cite)>,
        /// The multiple of the opposite.
        scale: i64,
        /// The new inequality.
        gives: Inequality,
    },
    /// If all these literals were false, the cited inequalities would force a contradiction.
    Clause {
        /// Variables, negated where they are meant to be false. At least one literal holds.
        any: Vec<i32>,
        /// What forces the contradiction, in order.
        by: Vec<Cite>,
    },
    /// Fixes every variable that the cited inequalities force, in order.
    Settle(Vec<Cite>),
    /// Makes the next unused number a variable that is true exactly when this holds.
    Define(Inequality),
    /// Opens a case in which this holds.
    Suppose(Inequality),
    /// Closes the innermost case, which must have ended in a contradiction, and yields its opposite.
    Conclude,
}

/// The steps that show a certificate's bounds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Proof {
    /// No play meets the goal and beats the bound.
    pub steps: Vec<Step>,
    /// No play is as good as the solution with fewer cuts than the tie-break's bound.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tie_break: Vec<Step>,
    /// There are no steps, and the checker is to try every play instead. It takes format 2.
    #[serde(default, deserialize_with = "only_true", skip_serializing_if = "std::ops::Not::not")]
    pub exhaustive: bool,
}

/// Format 1 has no such field, not even a false one.
fn only_true<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<bool, D::Error> {
    let refusal = || serde::de::Error::custom("`exhaustive` must be true or left out");
    bool::deserialize(deserializer)?.then_some(true).ok_or_else(refusal)
}

impl Step {
    /// The name of its rule.
    pub(crate) fn rule(&self) -> &'static str {
        match self {
            Self::First { .. } => "first",
            Self::Count { .. } => "count",
            Self::Cover { .. } => "cover",
            Self::Sum { .. } => "sum",
            Self::Clause { .. } => "clause",
            Self::Settle(_) => "settle",
            Self::Define(_) => "define",
            Self::Suppose(_) => "suppose",
            Self::Conclude => "conclude",
        }
    }

    /// About how many numbers it takes to write.
    pub fn written_len(&self) -> usize {
        let stated = |said: &Inequality| said.terms.iter().map(|(_, runs)| runs.written_len()).sum::<usize>();
        match self {
            Self::First { among, facts } => among.written_len() + facts.written_len(),
            Self::Count { corners, .. } | Self::Cover { corners, .. } => corners.written_len(),
            Self::Sum { of, gives, .. } => of.len() + stated(gives),
            Self::Clause { any, by } => any.len() + by.len(),
            Self::Settle(by) => by.len(),
            Self::Define(said) | Self::Suppose(said) => stated(said),
            Self::Conclude => 0,
        }
    }
}
