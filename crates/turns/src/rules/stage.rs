//! What never changes in a room, laid out for quick looks.

use tarstuff_puzzle::Square;
use tarstuff_puzzle::turns::{
    Cell, Direction, DoorColour, Effect, Ground, Mark, Monster, PlateType, Scene, Thing,
};

/// A square's place in the room with a ring of wall around it, so that no neighbour is out of bounds.
pub(crate) type Spot = usize;

pub(crate) struct Stage {
    pub(crate) stride: usize,
    /// As designed.
    pub(crate) cells: Vec<Cell>,
    /// For each spot, a bit for each direction in which no step may leave or enter it.
    barred: Vec<u8>,
    pub(crate) is_exit: Vec<bool>,
    inside: Vec<bool>,
    offsets: [isize; 8],
    pub(super) monsters: Vec<Monster>,
    /// In reading order of their first squares.
    pub(super) plates: Vec<Plate>,
    pub(super) orbs: Vec<(Spot, Links)>,
    pub(super) gates: Vec<(Spot, DoorColour)>,
    pub(super) trapdoors: Vec<Spot>,
    /// Whether there is a fuse or a bomb.
    pub(crate) has_fire: bool,
}

pub(super) type Links = Vec<(Effect, Spot)>;

pub(super) struct Plate {
    /// In reading order. The state keeps its bits at the first.
    pub(super) spots: Vec<Spot>,
    pub(super) kind: PlateType,
    pub(super) links: Links,
}

impl Stage {
    pub(crate) fn new(scene: &Scene) -> Self {
        let stride = scene.width() + 2;
        let squares = (-1..=scene.height() as i32)
            .flat_map(|y| (-1..=scene.width() as i32).map(move |x| Square::new(x, y)));
        let cells: Vec<Cell> = squares.clone().map(|square| scene[square]).collect();
        let bars = |cell: &Cell| {
            let is_barred = |direction: Direction| {
                opposes(cell, direction) || cell.mark == Some(Mark::Ortho) && direction as usize % 2 == 1
            };
            Direction::ALL
                .into_iter()
                .map(|direction| u8::from(is_barred(direction)) << direction as usize)
                .sum()
        };
        let gates = cells.iter().enumerate().filter_map(|(spot, cell)| match cell.ground {
            Ground::Open(colour) | Ground::Closed(colour) if colour != DoorColour::Yellow => {
                Some((spot, colour))
            }
            _ => None,
        });
        let mut stage = Self {
            stride,
            barred: cells.iter().map(bars).collect(),
            inside: squares.clone().map(|square| scene.contains(square)).collect(),
            is_exit: squares.map(|square| scene.is_exit(square)).collect(),
            offsets: Direction::ALL
                .map(|direction| direction.step())
                .map(|(dx, dy)| dy as isize * stride as isize + dx as isize),
            monsters: scene.monsters.clone(),
            plates: Vec::new(),
            orbs: Vec::new(),
            gates: gates.collect(),
            trapdoors: (0..cells.len())
                .filter(|&spot| matches!(cells[spot].ground, Ground::Trapdoor | Ground::WaterTrapdoor))
                .collect(),
            has_fire: cells.iter().any(|cell| matches!(cell.thing, Some(Thing::Bomb | Thing::Fuse))),
            cells,
        };
        stage.wire(scene);
        stage
    }

    fn wire(&mut self, scene: &Scene) {
        let mut is_placed = vec![false; self.cells.len()];
        for first in 0..self.cells.len() {
            if self.cells[first].ground == Ground::Plate && !is_placed[first] {
                let mut spots = self.joined(first, |spot| {
                    self.cells[spot].ground == Ground::Plate && !std::mem::replace(&mut is_placed[spot], true)
                });
                spots.sort_unstable();
                self.plates.push(Plate { spots, kind: PlateType::Multi, links: Vec::new() });
            }
        }
        for trigger in &scene.triggers {
            let (spot, links) = (
                self.spot(trigger.square),
                trigger.links.iter().map(|&(effect, door)| (effect, self.spot(door))).collect(),
            );
            match trigger.plate.zip(self.plate_at(spot)) {
                Some((kind, at)) => (self.plates[at].kind, self.plates[at].links) = (kind, links),
                None => self.orbs.push((spot, links)),
            }
        }
    }

    /// The spots that orthogonal steps lead to. `takes` must say yes to each only once.
    pub(super) fn joined(&self, first: Spot, mut takes: impl FnMut(Spot) -> bool) -> Vec<Spot> {
        let (mut spots, mut todo) = (Vec::new(), vec![first]);
        while let Some(spot) = todo.pop() {
            if takes(spot) {
                spots.push(spot);
                todo.extend(self.beside(spot).map(|(_, next)| next));
            }
        }
        spots
    }

    pub(super) fn plate_at(&self, spot: Spot) -> Option<usize> {
        self.plates.iter().position(|plate| plate.spots.binary_search(&spot).is_ok())
    }

    /// The first spot of the plate that has this one.
    pub(crate) fn plate_start(&self, spot: Spot) -> Option<Spot> {
        self.plate_at(spot).map(|at| self.plates[at].spots[0])
    }

    /// The square may be in the ring around the room.
    pub(crate) fn spot(&self, square: Square) -> Spot {
        (square.y + 1) as usize * self.stride + (square.x + 1) as usize
    }

    pub(crate) fn square(&self, spot: Spot) -> Square {
        Square::new((spot % self.stride) as i32 - 1, (spot / self.stride) as i32 - 1)
    }

    pub(crate) fn is_inside(&self, spot: Spot) -> bool {
        self.inside.get(spot) == Some(&true)
    }

    pub(crate) fn next(&self, spot: Spot, direction: Direction) -> Spot {
        spot.wrapping_add_signed(self.offsets[direction as usize])
    }

    /// The eight neighbours, in reading order.
    pub(crate) fn around(&self, spot: Spot) -> [Spot; 8] {
        let (above, below) = (spot - self.stride, spot + self.stride);
        [above - 1, above, above + 1, spot - 1, spot + 1, below - 1, below, below + 1]
    }

    /// The four orthogonal neighbours.
    pub(super) fn beside(&self, spot: Spot) -> [(Direction, Spot); 4] {
        [Direction::N, Direction::E, Direction::S, Direction::W]
            .map(|direction| (direction, self.next(spot, direction)))
    }

    /// The 2x2 blocks that have this spot, clockwise from the one to its north-west.
    pub(crate) fn blocks(&self, spot: Spot) -> [[Spot; 4]; 4] {
        let above = spot - self.stride;
        [above - 1, above, spot, spot - 1].map(|first| self.block(first))
    }

    /// The 2x2 block that starts at this spot.
    pub(crate) fn block(&self, first: Spot) -> [Spot; 4] {
        [first, first + 1, first + self.stride, first + self.stride + 1]
    }

    /// Whether arrows and ortho squares allow this step.
    pub(crate) fn allows_step(&self, from: Spot, direction: Direction) -> bool {
        (self.barred[from] | self.barred[self.next(from, direction)]) >> direction as usize & 1 == 0
    }

    /// Whether this move takes the player into the next room. Even a diagonal one tries only the square
    /// straight across, and at a corner that is the one to the north or south.
    pub(super) fn leaves(&self, from: Spot, direction: Direction) -> bool {
        if self.inside[self.next(from, direction)] || !self.allows_step(from, direction) {
            return false;
        }
        let (dx, dy) = direction.step();
        let vertical = from.wrapping_add_signed(dy as isize * self.stride as isize);
        let across = if self.inside[vertical] { from.wrapping_add_signed(dx as isize) } else { vertical };
        self.is_exit[across]
    }

    /// Whether the room counts as conquered from the moment of entering.
    pub(crate) fn is_peaceful(&self) -> bool {
        !self.monsters.iter().any(|monster| monster.species.is_hostile())
    }

    /// Whether arrows let a blast or a burning fuse go this way.
    pub(super) fn allows_fire(&self, from: Spot, direction: Direction) -> bool {
        ![from, self.next(from, direction)].iter().any(|&spot| opposes(&self.cells[spot], direction))
    }

    /// Sorts spots by column, and then by row.
    pub(super) fn column_order(&self, spot: Spot) -> (usize, usize) {
        (spot % self.stride, spot)
    }
}

fn opposes(cell: &Cell, direction: Direction) -> bool {
    (3..=5).any(|eighths| cell.mark == Some(Mark::Arrow(direction.turned(eighths))))
}
