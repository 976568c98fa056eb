//! What it takes to get onto a square, counting what must first be done about it.

use tarstuff_puzzle::Kind;
use tarstuff_puzzle::turns::Direction;

use crate::rules::{Breed, Bulk, Footing, Grid, Item, Layer, Layout, Spot, State, Terrain};

/// The moves that tarstuff is taken to cost where it cannot be cut. Other cuts or growth may change that.
pub(super) const UNCUTTABLE: u16 = 150;
/// The same for a bomb, for rubble, and for a wubba or a serpent, which may move away.
const BOMB: u8 = 30;
const RUBBLE: u8 = 60;
const PASSER_BY: u8 = 4;
/// For each step, the corners that its two squares share, as bits of the [shape](State::shape) of the second.
const SHARED_CORNERS: [u8; 8] = [0b1100, 0b1000, 0b1001, 0b0001, 0b0011, 0b0010, 0b0110, 0b0100];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ingress {
    Shut,
    Moves(u8),
    /// With its enclosed corners.
    Tarstuff(Kind, u8),
}

impl Ingress {
    pub(super) const FREE: Self = Self::Moves(1);

    /// For each spot, what it takes in every state, if that is always the same.
    pub(super) fn all_fixed(layout: &Layout) -> Grid<Option<Self>> {
        let grows = layout.inventory.breeds.iter().any(|breed| matches!(breed, Breed::Mother(_)));
        let stays_bare = !grows && !layout.has.mirrors && !layout.has.immortals;
        layout.map(|spot| {
            let site = layout.sites[spot];
            if matches!(site.terrain, Terrain::Wall | Terrain::Pit) {
                Some(Self::Shut)
            } else {
                (stays_bare && site.terrain == Terrain::Floor && site.item.is_none()).then_some(Self::FREE)
            }
        })
    }

    #[inline]
    pub(super) fn of(layout: &Layout, state: &State, spot: Spot) -> Self {
        let ground = match state.terrain(layout, spot).footing() {
            Footing::Firm | Footing::PlayerOnly => 1,
            Footing::Brittle => 2,
            Footing::Hole | Footing::Solid => return Self::Shut,
        };
        let Some(item) = state.item(layout, spot) else {
            return Self::Moves(ground + monster_cost(layout, state, spot));
        };
        match (item, item.bulk()) {
            _ if layout.sites[spot].is_forbidden => Self::Shut,
            (Item::Tarstuff(kind), _) => Self::Tarstuff(kind, state.shape(layout, spot, kind)),
            (Item::Bomb, _) => Self::Moves(BOMB),
            (_, Bulk::Bulky) => Self::Shut,
            (_, Bulk::Pushable | Bulk::Potion) => Self::Moves(ground + 2),
            (_, Bulk::Flat | Bulk::Scroll) => Self::Moves(ground),
        }
    }

    /// The moves of this step onto the square. `digging` is the price of one cut.
    ///
    /// Whoever comes out of the same blob has cut the square before, and so has freed the corners between them.
    #[inline]
    pub(super) fn cost(self, step: Direction, digging: u16) -> Option<u16> {
        let (kind, shape) = match self {
            Self::Shut => return None,
            Self::Moves(moves) => return Some(moves.into()),
            Self::Tarstuff(kind, shape) => (kind, shape),
        };
        let left = shape & !SHARED_CORNERS[step as usize];
        let is_from_inside = left != shape;
        let is_diagonal = matches!(left, 0b0101 | 0b1010);
        let cuts = match (kind, left.count_ones()) {
            (Kind::Mud, corners) => corners.max(1) as u16,
            (_, 0) if is_from_inside => 1,
            (Kind::Tar, 2) if !is_diagonal => 1,
            (Kind::Tar, 3) if is_from_inside => 2,
            (Kind::Gel, 3) => 1,
            (Kind::Gel, 2) if is_diagonal => 1,
            (Kind::Gel, 2) if is_from_inside => 3,
            (Kind::Tar | Kind::Gel, _) => return Some(UNCUTTABLE),
        };
        Some(1 + digging * cuts)
    }
}

/// What no sword removes is in the way.
fn monster_cost(layout: &Layout, state: &State, spot: Spot) -> u8 {
    if !layout.has.immortals || !state.layers.has(Layer::Occupied, spot) {
        return 0;
    }
    match state.actor_at(spot).map(|monster| state.actors[monster].breed) {
        Some(Breed::Rubble) => RUBBLE,
        Some(Breed::Wubba | Breed::Serpent) | None => PASSER_BY,
        Some(_) => 0,
    }
}
