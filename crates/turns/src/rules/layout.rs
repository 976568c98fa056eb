//! What never changes in a room, laid out for quick looks.

use std::ops::Deref;

use tarstuff_puzzle::Square;
use tarstuff_puzzle::turns::{Direction, Effect, PlateType, Scene};

use super::actor::Actor;
use super::elements::{Gate, Inventory, Item, Marking, Terrain};
use super::grid::{Geometry, Grid, Spot, halves, is_diagonal};

pub(crate) struct Layout {
    geometry: Geometry,
    pub(crate) sites: Grid<Site>,
    pub(crate) inventory: Inventory,
    /// In movement order.
    pub(super) monsters: Vec<Actor>,
    /// In reading order of their first squares.
    pub(super) plates: Vec<Plate>,
    pub(super) orbs: Vec<(Spot, Links)>,
    pub(super) gates: Vec<(Spot, Gate)>,
    pub(super) trapdoors: Vec<Spot>,
    /// Whether there is a fuse or a bomb.
    pub(super) has_fire: bool,
}

/// A square as designed.
#[derive(Clone, Copy)]
pub(crate) struct Site {
    pub(crate) terrain: Terrain,
    pub(crate) marking: Option<Marking>,
    pub(crate) item: Option<Item>,
    pub(crate) is_target: bool,
    pub(crate) zone: Zone,
    /// A bit for each direction in which no step may leave or enter it.
    barred: u8,
    x: i16,
    y: i16,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Zone {
    Inside,
    /// In the next room, where the player can enter that.
    Exit,
    Beyond,
}

pub(super) type Links = Vec<(Effect, Spot)>;

pub(super) struct Plate {
    /// In reading order. The state keeps its bits at the first.
    pub(super) spots: Vec<Spot>,
    pub(super) kind: PlateType,
    pub(super) links: Links,
}

impl Site {
    fn new(scene: &Scene, square: Square) -> Self {
        let cell = scene[square];
        let marking = cell.mark.map(Marking::of);
        let zone = match (scene.contains(square), scene.is_exit(square)) {
            (true, _) => Zone::Inside,
            (false, true) => Zone::Exit,
            (false, false) => Zone::Beyond,
        };
        let is_barred = |&step: &Direction| match marking {
            Some(Marking::Arrow(arrow)) => opposes(arrow, step),
            Some(Marking::Ortho) => is_diagonal(step),
            None => false,
        };
        Self {
            terrain: Terrain::of(cell.ground),
            marking,
            item: cell.thing.map(Item::of),
            is_target: cell.target,
            zone,
            barred: Direction::ALL.into_iter().filter(is_barred).map(|step| 1 << step as u8).sum(),
            x: square.x as i16,
            y: square.y as i16,
        }
    }
}

impl Deref for Layout {
    type Target = Geometry;

    fn deref(&self) -> &Geometry {
        &self.geometry
    }
}

impl Layout {
    pub(crate) fn new(scene: &Scene) -> Self {
        let geometry = Geometry::new(scene.width(), scene.height());
        let sites = geometry.map(|spot| Site::new(scene, geometry.square(spot)));
        let gate_at = |spot| match sites[spot].terrain {
            Terrain::OpenGate(gate) | Terrain::ClosedGate(gate) => Some((spot, gate)),
            Terrain::Floor
            | Terrain::Wall
            | Terrain::Crumbly
            | Terrain::Pit
            | Terrain::Water
            | Terrain::Trapdoor
            | Terrain::WaterTrapdoor
            | Terrain::Plate
            | Terrain::Stairs
            | Terrain::ClosedDoor
            | Terrain::OpenDoor => None,
        };
        let monsters = scene.monsters.iter();
        let inventory = Inventory::of(scene);
        let mut layout = Self {
            geometry,
            monsters: monsters
                .map(|monster| Actor::of(geometry.spot(monster.square), monster.species))
                .collect(),
            plates: plates(geometry, &sites),
            orbs: Vec::new(),
            gates: geometry.spots().filter_map(gate_at).collect(),
            trapdoors: geometry.spots().filter(|&spot| sites[spot].terrain.is_trapdoor()).collect(),
            has_fire: inventory.items.contains(&Item::Bomb) || inventory.items.contains(&Item::Fuse),
            inventory,
            sites,
        };
        layout.link(scene);
        layout
    }

    fn link(&mut self, scene: &Scene) {
        for trigger in &scene.triggers {
            let spot = self.spot(trigger.square);
            let links = trigger.links.iter().map(|&(effect, door)| (effect, self.spot(door))).collect();
            match trigger.plate.zip(self.plate_at(spot)) {
                Some((kind, plate)) => {
                    self.plates[plate].kind = kind;
                    self.plates[plate].links = links;
                }
                None => self.orbs.push((spot, links)),
            }
        }
    }

    pub(super) fn plate_at(&self, spot: Spot) -> Option<usize> {
        self.plates.iter().position(|plate| plate.spots.binary_search(&spot).is_ok())
    }

    /// The first spot of the plate that has this one.
    pub(crate) fn plate_start(&self, spot: Spot) -> Option<Spot> {
        self.plate_at(spot).map(|plate| self.plates[plate].spots[0])
    }

    pub(crate) fn square(&self, spot: Spot) -> Square {
        let Site { x, y, .. } = self.sites[spot];
        Square::new(x.into(), y.into())
    }

    /// How far east and south it is from one spot to another.
    pub(crate) fn offset(&self, from: Spot, to: Spot) -> (i32, i32) {
        let from = self.square(from);
        let to = self.square(to);
        (to.x - from.x, to.y - from.y)
    }

    /// The steps between two spots, whatever lies there.
    pub(crate) fn distance(&self, from: Spot, to: Spot) -> u32 {
        let (dx, dy) = self.offset(from, to);
        dx.unsigned_abs().max(dy.unsigned_abs())
    }

    pub(crate) fn is_inside(&self, spot: Spot) -> bool {
        self.sites.get(spot).is_some_and(|site| site.zone == Zone::Inside)
    }

    /// Whether arrows and ortho squares allow this step.
    pub(crate) fn allows_step(&self, from: Spot, step: Direction) -> bool {
        let barred = self.sites[from].barred | self.sites[self.next(from, step)].barred;
        barred & 1 << step as u8 == 0
    }

    /// Whether arrows let a blast or a burning fuse go this way.
    pub(super) fn allows_fire(&self, from: Spot, step: Direction) -> bool {
        let is_against = |spot: Spot| matches!(self.sites[spot].marking, Some(Marking::Arrow(arrow)) if opposes(arrow, step));
        !is_against(from) && !is_against(self.next(from, step))
    }

    /// Whether this step goes over an edge into the next room. Even a diagonal one tries only the square
    /// straight across, and at a corner that is the one to the north or south.
    pub(super) fn leads_out(&self, from: Spot, step: Direction) -> bool {
        if self.is_inside(self.next(from, step)) {
            return false;
        }
        let across = match halves(step) {
            Some([vertical, horizontal]) if self.is_inside(self.next(from, vertical)) => horizontal,
            Some([vertical, _]) => vertical,
            None => step,
        };
        self.sites[self.next(from, across)].zone == Zone::Exit
    }

    /// Whether the room counts as conquered from the moment of entering.
    pub(crate) fn is_peaceful(&self) -> bool {
        !self.inventory.breeds.iter().any(|breed| breed.is_hostile())
    }
}

/// Each group of plate squares, as yet with no links.
fn plates(geometry: Geometry, sites: &Grid<Site>) -> Vec<Plate> {
    let mut is_free = geometry.map(|spot| sites[spot].terrain == Terrain::Plate);
    let mut plates = Vec::new();
    for first in geometry.spots() {
        if is_free[first] {
            let mut spots = geometry.joined(first, |spot| std::mem::take(&mut is_free[spot]));
            spots.sort_unstable();
            plates.push(Plate { spots, kind: PlateType::Multi, links: Vec::new() });
        }
    }
    plates
}

/// An arrow opposes the direction opposite to its own, and the two next to that one.
fn opposes(arrow: Direction, step: Direction) -> bool {
    (3..=5).any(|eighths| arrow.turned(eighths) == step)
}
