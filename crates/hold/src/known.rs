//! Which element of the turn model the game means by a number.

use std::sync::LazyLock;

use tarstuff_puzzle::turns::{Ground, Mark, Species, Thing};

use crate::numbers::{item, marking};

pub(crate) fn ground(number: u8) -> Option<Ground> {
    // Every square of a hold asks, and more than once.
    static GROUNDS: LazyLock<[Option<Ground>; 256]> = LazyLock::new(|| {
        std::array::from_fn(|number| {
            Ground::LISTED.iter().copied().find(|ground| ground.entry().has_number(number as u8, 0))
        })
    });
    GROUNDS[usize::from(number)]
}

pub(crate) fn mark(number: u8) -> Option<Mark> {
    if number == marking::NONE {
        return None;
    }
    Mark::LISTED.iter().copied().find(|mark| mark.entry().has_number(number, 0))
}

pub(crate) fn thing(number: u8, parameter: u8) -> Option<Thing> {
    if number == item::NONE {
        return None;
    }
    Thing::LISTED.iter().copied().find(|thing| thing.entry().has_number(number, parameter))
}

/// Its facing or its age is yet to be set.
pub(crate) fn species(number: i64) -> Option<Species> {
    let number = u8::try_from(number).ok()?;
    Species::LISTED.iter().copied().find(|species| species.entry().has_number(number, 0))
}
