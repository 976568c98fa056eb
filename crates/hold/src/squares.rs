//! Decodes a room's `Squares`, in each of its six versions, to one layout.

use tarstuff_puzzle::turns::{Ground, Mark, Thing};
use tarstuff_puzzle::{Kind, MAX_SIDE, SetupError, Square};

use crate::known;
use crate::numbers::{ground, item, marking};

/// The game's tile numbers for one square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Layers {
    pub(crate) ground: u8,
    pub(crate) marking: u8,
    pub(crate) item: u8,
    /// A token's type, or the item under a mirror or keg.
    pub(crate) parameter: u8,
}

/// A room's cells, in reading order.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub(crate) width: i32,
    pub(crate) height: i32,
    cells: Vec<Layers>,
}

impl Layers {
    /// Its ground, if the turn model has it.
    pub(crate) fn known_ground(self) -> Option<Ground> {
        known::ground(self.ground)
    }

    /// Its ortho square, or its force arrow unless that is disabled.
    pub(crate) fn mark(self) -> Option<Mark> {
        known::mark(self.marking)
    }

    /// Its item, if the turn model has it.
    pub(crate) fn thing(self) -> Option<Thing> {
        known::thing(self.item, self.parameter)
    }

    pub(crate) fn kind(self) -> Option<Kind> {
        if let Some(Thing::Tarstuff(kind)) = self.thing() { Some(kind) } else { None }
    }

    /// Moves what older games stored elsewhere to where it is today.
    fn modernise(mut self, version: u8) -> Self {
        const FLOOR: u8 = Ground::Floor.entry().numbers[0];
        const WALL: u8 = Ground::Wall.entry().numbers[0];
        const OBSTACLE: u8 = Thing::Obstacle.entry().numbers[0];
        if version < 5 && known::mark(self.item).is_some() {
            self.marking = std::mem::take(&mut self.item);
        }
        let is_bare = self.item == item::NONE && self.marking == marking::NONE;
        match self.ground {
            ground::OLD_CHECKPOINT => Self { ground: FLOOR, ..self },
            ground::OLD_OBSTACLE if is_bare => Self { ground: FLOOR, item: OBSTACLE, ..self },
            ground::OLD_OBSTACLE => Self { ground: WALL, ..self },
            _ => self,
        }
    }
}

impl Grid {
    pub(crate) fn decode(columns: i64, rows: i64, mut data: &[u8]) -> Result<Self, String> {
        let [width, height] = [columns, rows].map(|side| usize::try_from(side).unwrap_or(0));
        if ![width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(SetupError::Size { width, height }.to_string());
        }
        let mut cells = vec![Layers::default(); width * height];
        let version = *data.first().ok_or(ENDS_EARLY)?;
        match version {
            1 | 2 => cells.iter_mut().try_for_each(|cell| read_square(&mut data, cell))?,
            3..=6 => read_layers(&mut data, &mut cells)?,
            _ => return Err(format!("Squares has version {version}; the known ones are 1 to 6")),
        }
        if !data.is_empty() {
            return Err(format!("Squares has bytes left over after {width}x{height} squares"));
        }
        for cell in &mut cells {
            *cell = cell.modernise(version);
        }
        Ok(Self { width: width as i32, height: height as i32, cells })
    }

    pub(crate) fn get(&self, Square { x, y }: Square) -> Option<Layers> {
        let inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        inside.then(|| self.cells[(y * self.width + x) as usize])
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = (Square, Layers)> {
        (0..).zip(&self.cells).map(|(i, &cell)| (Square::new(i % self.width, i / self.width), cell))
    }

    /// Removes the serpents' bodies that game 1.6 keeps as items, and returns each piece with its type.
    pub(crate) fn take_serpents(&mut self) -> Vec<(Square, i64)> {
        let is_serpent =
            |cell: Layers| (item::FIRST_SERPENT_PIECE..=item::LAST_SERPENT_PIECE).contains(&cell.item);
        let found = self.cells().filter(|&(_, cell)| is_serpent(cell));
        let pieces = found.map(|(square, cell)| (square, cell.item.into())).collect();
        for cell in self.cells.iter_mut().filter(|cell| is_serpent(**cell)) {
            cell.item = item::NONE;
        }
        pieces
    }

    pub(crate) fn any(&self, test: impl Fn(Layers) -> bool) -> bool {
        self.cells.iter().copied().any(test)
    }
}

const ENDS_EARLY: &str = "Squares ends before the room is full";

fn take<const N: usize>(data: &mut &[u8]) -> Result<[u8; N], &'static str> {
    let (&first, rest) = data.split_first_chunk().ok_or(ENDS_EARLY)?;
    *data = rest;
    Ok(first)
}

/// Game 1.6 lists one or two 16-bit tiles for each square.
fn read_square(data: &mut &[u8], cell: &mut Layers) -> Result<(), &'static str> {
    let [count] = take(data)?;
    if !matches!(count, 1 | 2) {
        return Err("Squares gives a square neither one tile nor two");
    }
    for tile in [&mut cell.ground, &mut cell.item].into_iter().take(count.into()) {
        *tile = u8::try_from(u16::from_le_bytes(take(data)?)).map_err(|_| "Squares has a tile above 255")?;
    }
    Ok(())
}

fn read_layers(data: &mut &[u8], cells: &mut [Layers]) -> Result<(), &'static str> {
    let [version] = take(data)?;
    read_runs(data, cells, |cell, [ground]| cell.ground = ground)?;
    if version >= 5 {
        read_runs(data, cells, |cell, [marking]| cell.marking = marking)?;
    }
    if version >= 4 {
        read_runs(data, cells, |cell, [item, parameter]| (cell.item, cell.parameter) = (item, parameter))?;
    } else {
        read_runs(data, cells, |cell, [item]| cell.item = item)?;
    }
    if version >= 6 && take(data)? != [0] {
        read_runs(data, cells, |_, [_overhead]| ())?;
    }
    Ok(())
}

fn read_runs<const N: usize>(
    data: &mut &[u8],
    mut cells: &mut [Layers],
    set: impl Fn(&mut Layers, [u8; N]),
) -> Result<(), &'static str> {
    while !cells.is_empty() {
        let [length] = take(data)?;
        let value = take(data)?;
        if length == 0 {
            return Err("Squares has a run of no squares");
        }
        let run =
            cells.split_off_mut(..length.into()).ok_or("Squares has a run that passes the room's end")?;
        for cell in run {
            set(cell, value);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A 3x2 room of floor whose two western columns are tar.
    const TAR: [u8; 18] = [6, 6, 1, 6, 0, 2, 35, 0, 1, 0, 0, 2, 35, 0, 1, 0, 0, 0];

    #[test]
    fn runs_cross_row_ends() {
        let grid = Grid::decode(3, 2, &TAR).unwrap();
        let items: Vec<_> = grid.cells().map(|(_, cell)| (cell.ground, cell.item)).collect();
        assert_eq!(items, [(1, 35), (1, 35), (1, 0), (1, 35), (1, 35), (1, 0)]);
    }

    #[test]
    fn old_layouts_are_brought_up_to_date() {
        let data = [1, 36, 0, 1, 12, 0, 2, 12, 0, 35, 0, 2, 1, 0, 13, 0];
        let grid = Grid::decode(4, 1, &data).unwrap();
        let cells: Vec<_> = grid.cells().map(|(_, cell)| (cell.ground, cell.marking, cell.item)).collect();
        assert_eq!(cells, [(1, 0, 0), (1, 0, 12), (4, 0, 35), (1, 13, 0)]);
    }

    #[test]
    fn damage_is_named() {
        let cause = |columns, data: &[u8]| Grid::decode(columns, 2, data).unwrap_err();
        for length in 0..TAR.len() {
            assert_eq!(cause(3, &TAR[..length]), ENDS_EARLY);
        }
        assert!(cause(3, &[&TAR[..], &[0]].concat()).contains("left over"));
        assert!(cause(2, &TAR).contains("passes the room's end"));
        assert!(cause(3, &[5, 0, 1]).contains("a run of no squares"));
        assert!(cause(3, &[7]).contains("version 7"));
        assert!(cause(3, &[1, 1, 0, 3]).contains("neither one tile nor two"));
        assert!(cause(3, &[1, 1, 1]).contains("above 255"));
        assert!(cause(129, &TAR).contains("129x2"));
    }
}
