//! What never changes about the squares that are clear on a path map.

use super::elements::Item;
use super::grid::{Geometry, Grid};
use super::site::Site;
use super::traits::{Bulk, Footing};

/// Sets of spots, as the words of a layer.
pub(super) struct Masks {
    /// Firm terrain without an arrow: as designed, and once changed.
    pub(super) firm: [Vec<u64>; 2],
    /// Pits and deep water without an arrow, likewise.
    pub(super) holes: [Vec<u64>; 2],
    /// Items that are not flat, but for tarstuff and mirrors.
    pub(super) cluttered: Vec<u64>,
}

impl Masks {
    pub(super) fn new(geometry: Geometry, sites: &Grid<Site>) -> Self {
        let mask = |has: &dyn Fn(Site) -> bool| geometry.mask(|spot| has(sites[spot]));
        let in_both_forms = |footing: Footing| {
            let designed = mask(&|site| site.terrain.footing() == footing && !site.has_arrow());
            let changed = mask(&|site| site.terrain.changed().footing() == footing && !site.has_arrow());
            [designed, changed]
        };
        let is_clutter = |item: Item| item.bulk() != Bulk::Flat && !matches!(item, Item::Tarstuff(_));
        Self {
            firm: in_both_forms(Footing::Firm),
            holes: in_both_forms(Footing::Hole),
            cluttered: mask(&|site| site.item.is_some_and(is_clutter)),
        }
    }
}
