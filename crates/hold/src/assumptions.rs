//! How a puzzle differs from the room in the game.

use serde::ser::{Serialize, SerializeStruct, Serializer};
use tarstuff_puzzle::Square;

/// How a puzzle differs from the room in the game that it was made from.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[non_exhaustive]
pub struct Assumptions {
    /// What was granted to the player. A solution may rest on these, and then fail in the game.
    pub assumed: Vec<String>,
    /// What the puzzle lacks that could help the player in the game.
    pub left_out: Vec<String>,
    /// The squares of unstable tarstuff that were dropped.
    pub unstable: Vec<Square>,
}

impl Assumptions {
    /// Whether a goal that is impossible in the puzzle is impossible in the game too.
    pub fn impossible_carries_over(&self) -> bool {
        self.left_out.is_empty()
    }

    pub(crate) fn assume(&mut self, favour: impl AsRef<str>) {
        add(&mut self.assumed, favour.as_ref());
    }

    pub(crate) fn leave_out(&mut self, thing: impl AsRef<str>) {
        add(&mut self.left_out, thing.as_ref());
    }
}

fn add(list: &mut Vec<String>, phrase: &str) {
    if !list.iter().any(|listed| listed == phrase) {
        list.push(phrase.to_owned());
    }
}

impl Serialize for Assumptions {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Assumptions", 4)?;
        fields.serialize_field("assumed", &self.assumed)?;
        fields.serialize_field("left_out", &self.left_out)?;
        fields.serialize_field("unstable", &self.unstable)?;
        fields.serialize_field("impossible_carries_over", &self.impossible_carries_over())?;
        fields.end()
    }
}
