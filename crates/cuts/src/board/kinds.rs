//! What switchers have made of each kind.

use tarstuff_puzzle::{Kind, Switcher};

/// What the room's tar, mud and gel are now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Kinds([Kind; 3]);

impl Kinds {
    pub(crate) const UNSWITCHED: Self = Self(Kind::ALL);
    pub(super) const BITS: usize = 3;
    const ALL: [Self; 6] = {
        use Kind::{Gel, Mud, Tar};
        [
            Self::UNSWITCHED,
            Self([Tar, Gel, Mud]),
            Self([Mud, Tar, Gel]),
            Self([Mud, Gel, Tar]),
            Self([Gel, Tar, Mud]),
            Self([Gel, Mud, Tar]),
        ]
    };

    pub(crate) fn after(self, switcher: Switcher) -> Self {
        Self(self.0.map(|kind| switcher.swap(kind)))
    }

    /// What tarstuff that began as this kind is now.
    pub(crate) fn of(self, first: Kind) -> Kind {
        self.0[first as usize]
    }

    pub(super) fn number(self) -> usize {
        Self::ALL.iter().position(|&kinds| kinds == self).expect("switchers only permute the kinds")
    }

    pub(super) fn from_number(number: usize) -> Self {
        Self::ALL[number]
    }
}
