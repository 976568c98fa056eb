//! One square of the turn model, and its nearest in the cut model.

use super::catalogue::Element;
use super::elements::{Ground, Mark, Thing};
use crate::{Floor, Item, Kind, Tile};

/// One square. The default is bare floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Cell {
    /// The ground.
    pub ground: Ground,
    /// What is painted on it.
    pub mark: Option<Mark>,
    /// What lies on it.
    pub thing: Option<Thing>,
    /// Whether the square is a target.
    pub target: bool,
    /// The fuse, token or scroll under a mirror.
    pub covered: Option<Thing>,
}

impl Cell {
    /// The symbol of what lies on it, or else of its ground.
    pub fn symbol(self) -> char {
        self.thing.and_then(|thing| thing.entry().symbol).unwrap_or(self.ground.symbol())
    }

    /// The kind of tarstuff on it, if any.
    pub fn kind(self) -> Option<Kind> {
        if let Some(Thing::Tarstuff(kind)) = self.thing { Some(kind) } else { None }
    }

    /// Whether the player can stand here as the square is now.
    pub fn is_walkable(self) -> bool {
        self.elements().all(|element| !element.entry().blocks)
    }

    /// The orb, potion, token, bomb or plate on it, which a play may use or leave alone.
    #[doc(hidden)]
    pub fn device(self) -> Option<Element> {
        let thing = self.covered.or(self.thing).filter(|thing| thing.is_device());
        thing.map(Element::Thing).or((self.ground == Ground::Plate).then_some(Element::Ground(self.ground)))
    }

    /// What it is made of, from the ground up.
    #[doc(hidden)]
    pub fn elements(self) -> impl Iterator<Item = Element> {
        let Self { ground, mark, thing, target: _, covered } = self;
        let things = covered.into_iter().chain(thing).map(Element::Thing);
        [Element::Ground(ground)].into_iter().chain(mark.map(Element::Mark)).chain(things)
    }

    /// The square as it would be without a mirror.
    pub(crate) fn uncovered(self) -> Self {
        if self.thing == Some(Thing::Mirror) {
            Self { thing: self.covered, covered: None, ..self }
        } else {
            self
        }
    }

    /// A thing's symbol stands for that thing on floor.
    pub(crate) fn from_symbol(symbol: char) -> Option<Self> {
        let bare = Self::default();
        match Thing::from_symbol(symbol) {
            Some(thing) => Some(Self { thing: Some(thing), ..bare }),
            None => Ground::from_symbol(symbol).map(|ground| Self { ground, ..bare }),
        }
    }
}

impl From<Tile> for Cell {
    fn from(tile: Tile) -> Self {
        let ground = match tile.floor {
            Floor::Open => Ground::Floor,
            Floor::Wall => Ground::Wall,
            Floor::Pit => Ground::Pit,
        };
        let thing = tile.item.map(|item| match item {
            Item::Tarstuff(kind) => Thing::Tarstuff(kind),
            Item::Switcher(switcher) => Thing::Switcher(switcher),
            Item::Bomb => Thing::Bomb,
        });
        Self { ground, mark: None, thing, target: tile.target, covered: None }
    }
}

/// The nearest that the cut model has: whatever can open is floor, and an orb or an obstacle is wall.
impl From<Cell> for Tile {
    fn from(cell: Cell) -> Self {
        let floor = match cell.ground {
            Ground::Wall => Floor::Wall,
            Ground::Pit | Ground::Water => Floor::Pit,
            Ground::Floor
            | Ground::Secret
            | Ground::Hot
            | Ground::Oremites
            | Ground::Tunnel(_)
            | Ground::Crumbly
            | Ground::Trapdoor
            | Ground::WaterTrapdoor
            | Ground::Plate
            | Ground::Stairs
            | Ground::Closed(_)
            | Ground::Open(_) => Floor::Open,
        };
        let floor =
            if matches!(cell.thing, Some(Thing::Orb | Thing::Obstacle)) { Floor::Wall } else { floor };
        let item = cell.covered.or(cell.thing).and_then(|thing| match thing {
            Thing::Tarstuff(kind) => Some(Item::Tarstuff(kind)),
            Thing::Switcher(switcher) => Some(Item::Switcher(switcher)),
            Thing::Bomb => Some(Item::Bomb),
            Thing::Orb
            | Thing::Fuse
            | Thing::Obstacle
            | Thing::Scroll
            | Thing::Potion(_)
            | Thing::Mirror
            | Thing::Disarm
            | Thing::RotateClockwise
            | Thing::RotateAnticlockwise => None,
        });
        Self { floor, item, target: cell.target, forbidden: false }
    }
}

impl Thing {
    fn is_device(self) -> bool {
        match self {
            Self::Orb
            | Self::Bomb
            | Self::Potion(_)
            | Self::Switcher(_)
            | Self::Disarm
            | Self::RotateClockwise
            | Self::RotateAnticlockwise => true,
            Self::Tarstuff(_) | Self::Fuse | Self::Obstacle | Self::Scroll | Self::Mirror => false,
        }
    }

    /// Whether a mirror can lie on it.
    #[doc(hidden)]
    pub const fn can_be_covered(self) -> bool {
        !self.entry().blocks && !matches!(self, Self::Potion(_))
    }
}
