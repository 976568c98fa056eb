//! How a puzzle differs from the room in the game.

use serde::{Deserialize, Serialize};
use tarstuff_puzzle::Square;

/// How a puzzle differs from the room in the game that it was made from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Fields", into = "Fields")]
#[non_exhaustive]
pub struct Assumptions {
    /// What was granted to the player, or in the turn model taken to be so. A result may rest on these.
    pub assumed: Vec<String>,
    /// What the puzzle lacks that could help the player in the game.
    pub left_out: Vec<String>,
    /// In the turn model, the part of `left_out` that could also make keys fail in the game.
    pub omitted: Vec<String>,
    /// The squares of unstable tarstuff that were dropped.
    pub unstable: Vec<Square>,
    solution_may_fail: bool,
}

/// The form in JSON, which spells out what follows from the lists.
#[derive(Serialize, Deserialize)]
struct Fields {
    assumed: Vec<String>,
    left_out: Vec<String>,
    unstable: Vec<Square>,
    #[serde(default)]
    impossible_carries_over: bool,
    #[serde(default)]
    omitted: Vec<String>,
    #[serde(default)]
    solution_carries_over: bool,
}

impl Assumptions {
    /// Whether a goal that is impossible in the puzzle is impossible in the game too.
    pub fn impossible_carries_over(&self) -> bool {
        self.left_out.is_empty()
    }

    /// Whether a solution, from its start, is known to do the same in the game. Only keys can be.
    pub fn solution_carries_over(&self) -> bool {
        !self.solution_may_fail
    }

    /// Nothing is listed yet, but no solution of the cut model is known to carry over.
    #[doc(hidden)]
    pub fn of_cuts() -> Self {
        Self { solution_may_fail: true, ..Self::default() }
    }

    pub(crate) fn assume(&mut self, favour: impl AsRef<str>) {
        add(&mut self.assumed, favour.as_ref());
    }

    pub(crate) fn leave_out(&mut self, thing: impl AsRef<str>) {
        add(&mut self.left_out, thing.as_ref());
    }

    /// Leaves out something that could hinder the player as well as help.
    pub(crate) fn omit(&mut self, thing: &str) {
        self.leave_out(thing);
        add(&mut self.omitted, thing);
        self.solution_may_fail = true;
    }
}

fn add(list: &mut Vec<String>, phrase: &str) {
    if !list.iter().any(|listed| listed == phrase) {
        list.push(phrase.to_owned());
    }
}

impl From<Assumptions> for Fields {
    fn from(assumptions: Assumptions) -> Self {
        Self {
            impossible_carries_over: assumptions.impossible_carries_over(),
            solution_carries_over: assumptions.solution_carries_over(),
            assumed: assumptions.assumed,
            left_out: assumptions.left_out,
            omitted: assumptions.omitted,
            unstable: assumptions.unstable,
        }
    }
}

impl From<Fields> for Assumptions {
    fn from(fields: Fields) -> Self {
        Self {
            assumed: fields.assumed,
            left_out: fields.left_out,
            omitted: fields.omitted,
            unstable: fields.unstable,
            solution_may_fail: !fields.solution_carries_over,
        }
    }
}
