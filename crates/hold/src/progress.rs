//! What the player has done before a visit, as far as the room can tell.

use tarstuff_puzzle::Overrides;
use tarstuff_puzzle::turns::Species;

use crate::contents::Placed;
use crate::{Demo, HoldRoom};

#[derive(Clone, Copy)]
pub(crate) struct Progress<'a> {
    /// Whether master and hold-complete walls are open.
    pub(crate) is_mastered: bool,
    /// Whether the blue gates have toggled.
    pub(crate) is_level_complete: bool,
    /// The demo that says which rooms are conquered. Without one, this room is not, and others may be.
    pub(crate) demo: Option<&'a Demo>,
}

impl<'a> Progress<'a> {
    pub(crate) fn chosen(overrides: &Overrides) -> Self {
        Self { is_mastered: overrides.mastered, is_level_complete: overrides.level_complete, demo: None }
    }

    /// A demo does not record whether the hold was mastered.
    pub(crate) fn of_demo(room: HoldRoom, demo: &'a Demo, overrides: &Overrides) -> Self {
        let is_level_complete = is_level_complete(room, |other| demo.has_conquered(&other.address()));
        Self { is_mastered: overrides.mastered, is_level_complete, demo: Some(demo) }
    }

    /// `None` if nothing says.
    pub(crate) fn has_conquered(self, room: HoldRoom) -> Option<bool> {
        self.demo.map(|demo| demo.has_conquered(&room.address()))
    }
}

/// Whether the level is complete once the player has entered this room, which conquers it if it is peaceful.
pub(crate) fn is_level_complete(room: HoldRoom, was_conquered: impl Fn(HoldRoom) -> bool) -> bool {
    let is_hostile = |placed: &Placed| placed.species().is_none_or(Species::is_hostile);
    let is_peaceful = room.contents().is_ok_and(|contents| !contents.monsters.iter().any(is_hostile));
    room.required_in_level().all(|other| was_conquered(other) || is_peaceful && other.is(room))
}
