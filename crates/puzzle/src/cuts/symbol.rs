//! The one-letter symbols of a map.

use super::tile::{Floor, Item, Kind, Switcher, Tile};

const TARGET: char = 'x';
const FLOORS: [(char, Floor); 3] = [('.', Floor::Open), ('#', Floor::Wall), ('_', Floor::Pit)];
const ITEMS: [(char, Item); 7] = [
    ('T', Item::Tarstuff(Kind::Tar)),
    ('M', Item::Tarstuff(Kind::Mud)),
    ('G', Item::Tarstuff(Kind::Gel)),
    ('1', Item::Switcher(Switcher::TarMud)),
    ('2', Item::Switcher(Switcher::TarGel)),
    ('3', Item::Switcher(Switcher::GelMud)),
    ('*', Item::Bomb),
];

impl Tile {
    /// The symbol for this tile seen from above.
    pub fn symbol(self) -> char {
        let item = ITEMS.iter().find(|(_, item)| Some(*item) == self.item);
        item.map_or_else(|| self.floor_symbol(), |(symbol, _)| *symbol)
    }

    /// The symbol for what lies underneath. A target shows only on open floor.
    pub(crate) fn floor_symbol(self) -> char {
        match FLOORS.iter().find(|(_, floor)| *floor == self.floor) {
            Some((_, Floor::Open)) if self.target => TARGET,
            found => found.map_or('.', |(symbol, _)| *symbol),
        }
    }

    /// The tile that a symbol stands for, in either case; an item lies on open floor.
    pub(crate) fn from_symbol(typed: char) -> Option<Self> {
        let matches = |symbol: char| symbol.eq_ignore_ascii_case(&typed);
        let bare = Self::default();
        if let Some(&(_, floor)) = FLOORS.iter().find(|(symbol, _)| matches(*symbol)) {
            Some(Self { floor, ..bare })
        } else if let Some(&(_, item)) = ITEMS.iter().find(|(symbol, _)| matches(*symbol)) {
            Some(Self { item: Some(item), ..bare })
        } else if matches(TARGET) {
            Some(Self { target: true, ..bare })
        } else {
            (typed == ' ').then_some(bare)
        }
    }
}
