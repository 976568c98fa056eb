//! What the player has done before a visit, as far as the room can tell.

use tarstuff_puzzle::Overrides;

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
        let is_level_complete = room.is_level_complete(|other| demo.has_conquered(&other.address()));
        Self { is_mastered: overrides.mastered, is_level_complete, demo: Some(demo) }
    }

    /// `None` if nothing says.
    pub(crate) fn has_conquered(self, room: HoldRoom) -> Option<bool> {
        self.demo.map(|demo| demo.has_conquered(&room.address()))
    }
}
