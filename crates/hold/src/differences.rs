//! How a room differs from one version of a hold to another.

use std::collections::BTreeSet;

use tarstuff_puzzle::Square;

use crate::contents::Contents;
use crate::{Hold, HoldRoom};

/// One sort of thing that has changed in a room.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Difference {
    /// What it is, such as "monsters".
    pub what: &'static str,
    /// Where, if it has a place.
    pub squares: Vec<Square>,
}

impl Hold {
    /// This hold's version of a room of another: the one that the game takes for the same, or else one of that name.
    #[doc(hidden)]
    pub fn version_of(&self, room: HoldRoom) -> Option<HoldRoom<'_>> {
        let address = room.address();
        let same = || self.rooms().filter(|own| own.address().is_same_room(&address));
        let name = room.name();
        let is_named_so = |own: &HoldRoom| own.name() == name;
        same().find(is_named_so).or_else(|| same().next()).or_else(|| self.rooms().find(is_named_so))
    }
}

impl HoldRoom<'_> {
    /// What has changed since an earlier version. Styles, lights and texts do not count.
    #[doc(hidden)]
    pub fn differences_from(self, earlier: HoldRoom) -> Vec<Difference> {
        let placeless = |what| Difference { what, squares: Vec::new() };
        let (Ok(new), Ok(old)) = (self.contents(), earlier.contents()) else {
            return vec![placeless("contents that cannot be read")];
        };
        let placed = [
            ("tiles", tiles(new, old)),
            ("monsters", monsters(new, old)),
            ("orbs or plates", in_only_one(&new.orbs, &old.orbs, |(orb, _)| orb.square)),
            ("entrances", in_only_one(self.entrances(), earlier.entrances(), |entrance| entrance.square)),
        ];
        let mut differences = Vec::new();
        for (what, squares) in placed.into_iter().filter(|(_, squares)| !squares.is_empty()) {
            differences.push(Difference { what, squares: squares.into_iter().collect() });
        }
        if monsters(new, old).is_empty() && new.monsters != old.monsters {
            differences.push(placeless("the order in which monsters move"));
        }
        if new.characters != old.characters {
            differences.push(placeless("characters"));
        }
        if self.is_required() != earlier.is_required() {
            differences.push(placeless("whether the room is required"));
        }
        differences
    }
}

fn tiles(new: &Contents, old: &Contents) -> BTreeSet<Square> {
    let squares = new.grid.cells().chain(old.grid.cells()).map(|(square, _)| square);
    squares.filter(|&square| new.grid.get(square) != old.grid.get(square)).collect()
}

fn monsters(new: &Contents, old: &Contents) -> BTreeSet<Square> {
    let mut squares = in_only_one(&new.monsters, &old.monsters, |monster| monster.square);
    squares.extend(in_only_one(&new.pieces, &old.pieces, |&(square, _)| square));
    squares
}

fn in_only_one<T: PartialEq>(one: &[T], other: &[T], square: impl Fn(&T) -> Square) -> BTreeSet<Square> {
    let added = one.iter().filter(|it| !other.contains(it));
    let removed = other.iter().filter(|it| !one.contains(it));
    added.chain(removed).map(square).collect()
}
