//! What orbs and plates do to doors.

use std::str::FromStr;

use crate::Square;
use crate::text::{NotationError, one_of};

/// An orb or a plate, and what it does to yellow doors.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trigger {
    /// The orb, or any one square of the plate.
    pub square: Square,
    /// `None` for an orb.
    pub plate: Option<PlateType>,
    /// In order, what is done to the door that has each square.
    pub links: Vec<(Effect, Square)>,
}

/// When a plate fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum PlateType {
    /// Each time it goes down.
    Multi,
    /// Each time it goes down or comes up.
    OnOff,
    /// The first time it goes down.
    Once,
}

/// What a link does to a door.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs, reason = "each name says it all")]
pub enum Effect {
    Open,
    Close,
    Toggle,
}

impl FromStr for PlateType {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        one_of([Self::Multi, Self::OnOff, Self::Once], text, "a type of plate: multi, onoff or once")
    }
}

impl FromStr for Effect {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        one_of([Self::Open, Self::Close, Self::Toggle], text, "open, close or toggle")
    }
}
