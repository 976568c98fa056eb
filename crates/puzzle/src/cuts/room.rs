//! A room: its tiles, its entrances and its swords.

use std::ops::{Index, IndexMut};

use super::limits::{SetupError, check_size};
use super::tile::{Floor, Item, Kind, Switcher, Tile};
use crate::{Corner, Square};

/// A grid of tiles, indexed by [`Square`]. Everything outside it reads as bare wall.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Room {
    width: usize,
    height: usize,
    tiles: Vec<Tile>,
    /// The entrances, of which the player picks one. With none, any cuttable square can be cut.
    pub starts: Vec<Square>,
    /// How many squares may be stabbed in one step.
    pub swords: u8,
    /// Whether swords and switchers work beyond the player's reach, as they may for a mimic.
    pub stabs_anywhere: bool,
}

const OUTSIDE: Tile = Tile { floor: Floor::Wall, item: None, target: false, forbidden: false };

impl Room {
    /// A room of bare open floor, with no player and one sword.
    pub fn new(width: usize, height: usize) -> Result<Self, SetupError> {
        check_size(width, height)?;
        Ok(Self {
            width,
            height,
            tiles: vec![Tile::default(); width * height],
            starts: Vec::new(),
            swords: 1,
            stabs_anywhere: false,
        })
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The square's place in reading order, if it is in the room.
    pub fn position(&self, square: Square) -> Option<usize> {
        let x = usize::try_from(square.x).ok()?;
        let y = usize::try_from(square.y).ok()?;
        (x < self.width && y < self.height).then(|| y * self.width + x)
    }

    /// Every square, in reading order.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let width = self.width as u32;
        (0..self.tiles.len() as u32).map(move |at| Square::new((at % width) as i32, (at / width) as i32))
    }

    /// The kind of tarstuff on a square, if any.
    pub fn kind(&self, square: Square) -> Option<Kind> {
        match self[square].item {
            Some(Item::Tarstuff(kind)) => Some(kind),
            _ => None,
        }
    }

    /// Every square of tarstuff, in reading order.
    pub fn tarstuff(&self) -> impl Iterator<Item = (Square, Kind)> {
        self.squares().filter_map(|square| Some((square, self.kind(square)?)))
    }

    /// Every target, in reading order.
    pub fn targets(&self) -> impl Iterator<Item = Square> {
        self.squares().filter(|&square| self[square].target)
    }

    /// Whether the four squares at this corner hold tarstuff of one kind.
    pub fn encloses(&self, corner: Corner) -> bool {
        let Corner(named) = corner;
        let (Some(first), Some(last)) = (self.position(named), self.position(named.offset(1, 1))) else {
            return false;
        };
        let item = self.tiles[first].item;
        matches!(item, Some(Item::Tarstuff(_)))
            && [first + 1, last - 1, last].iter().all(|&at| self.tiles[at].item == item)
    }

    /// The squares of tarstuff that are part of no 2x2 block of their kind.
    pub fn unstable(&self) -> impl Iterator<Item = Square> {
        let squares = self.tarstuff().map(|(square, _)| square);
        squares.filter(|square| !square.corners().iter().any(|&corner| self.encloses(corner)))
    }

    /// Every bomb, in reading order.
    pub fn bombs(&self) -> impl Iterator<Item = Square> {
        self.squares().filter(|&square| self[square].item == Some(Item::Bomb))
    }

    /// Every switcher that is not forbidden, in reading order.
    pub fn switchers(&self) -> impl Iterator<Item = (Square, Switcher)> {
        self.squares().filter_map(|square| match self[square].item {
            Some(Item::Switcher(switcher)) if !self[square].forbidden => Some((square, switcher)),
            _ => None,
        })
    }

    /// Whether a bomb that must not go off lies on this square.
    pub fn has_forbidden_bomb(&self, square: Square) -> bool {
        self[square].forbidden && self[square].item == Some(Item::Bomb)
    }

    /// Whether the player must get beside a square to cut it, and onto a switcher to use it.
    pub fn needs_reach(&self) -> bool {
        !self.starts.is_empty() && !self.stabs_anywhere
    }

    /// Whether anything but one sword can change the tarstuff: more swords, a switcher or a bomb.
    pub fn has_extras(&self) -> bool {
        self.swords > 1
            || self.tiles.iter().any(|tile| matches!(tile.item, Some(Item::Switcher(_) | Item::Bomb)))
    }
}

impl Index<Square> for Room {
    type Output = Tile;

    fn index(&self, square: Square) -> &Tile {
        self.position(square).map_or(&OUTSIDE, |position| &self.tiles[position])
    }
}

/// Panics outside the room.
impl IndexMut<Square> for Room {
    fn index_mut(&mut self, square: Square) -> &mut Tile {
        let position = self.position(square).expect("only squares in the room can be changed");
        &mut self.tiles[position]
    }
}
