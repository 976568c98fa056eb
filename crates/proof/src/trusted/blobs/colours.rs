//! The blobs on light squares less those on dark ones.
//!
//! A provoke leaves this difference alone, a poke on a light square lowers it by 5, and a poke on a
//! dark square raises it by 5. It is 0 at the end. So 5 divides it, and a solution's light pokes
//! exceed its dark pokes by a fifth of it.

use tarstuff_puzzle::{Colour, Square};

#[derive(Clone, Copy)]
pub(crate) struct Colours {
    pub(crate) difference: i64,
}

impl Colours {
    pub(crate) fn of<'a>(blobs: impl IntoIterator<Item = &'a Square>) -> Self {
        let signs = blobs.into_iter().map(|blob| if blob.colour() == Colour::Light { 1 } else { -1 });
        Self { difference: signs.sum() }
    }

    pub(crate) fn can_die_out(self) -> bool {
        self.difference % 5 == 0
    }

    /// The fewest pokes in all, given at least this many on one colour.
    pub(crate) fn with_other_colour(self, colour: Colour, pokes: u64) -> u64 {
        let lead = if colour == Colour::Light { self.difference } else { -self.difference } / 5;
        (2 * pokes).saturating_add_signed(-lead)
    }

    /// The fewest pokes in all, given at least this many: a fifth of the difference, and an even number more.
    pub(crate) fn round_up(self, pokes: u64) -> u64 {
        let fifth = self.difference.unsigned_abs() / 5;
        fifth + pokes.saturating_sub(fifth).next_multiple_of(2)
    }
}
