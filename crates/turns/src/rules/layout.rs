//! What never changes in a room, laid out for quick looks.

use std::collections::VecDeque;
use std::ops::Deref;

use tarstuff_puzzle::Square;
use tarstuff_puzzle::turns::{Command, Direction, Effect, PlateType, Scene, Side};

use super::actor::Actor;
use super::elements::{Gate, Terrain};
use super::grid::{Geometry, Grid, Spot, halves};
use super::inventory::{Features, Inventory};
use super::masks::Masks;
use super::site::{Site, Zone};

pub(crate) struct Layout {
    geometry: Geometry,
    pub(crate) sites: Grid<Site>,
    pub(crate) inventory: Inventory,
    /// In movement order.
    pub(super) monsters: Vec<Actor>,
    /// Each serpent's, from the neck to the tail.
    pub(super) bodies: Vec<VecDeque<Spot>>,
    /// In reading order of their first squares.
    pub(crate) plates: Vec<Plate>,
    pub(crate) orbs: Vec<(Spot, Links)>,
    pub(crate) gates: Vec<(Spot, Gate)>,
    pub(crate) trapdoors: Vec<Spot>,
    /// The commands that come before the puzzle.
    pub(super) after: Vec<Command>,
    pub(super) masks: Masks,
    pub(crate) has: Features,
}

pub(crate) type Links = Vec<(Effect, Spot)>;

pub(crate) struct Plate {
    /// In reading order. The state keeps its bits at the first.
    pub(crate) spots: Vec<Spot>,
    pub(super) kind: PlateType,
    pub(crate) links: Links,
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
        let inventory = Inventory::of(scene);
        let mut layout = Self {
            geometry,
            monsters: Vec::new(),
            bodies: Vec::new(),
            plates: plates(geometry, &sites),
            orbs: Vec::new(),
            after: scene.after.clone(),
            gates: geometry.spots().filter_map(|spot| Some((spot, sites[spot].terrain.gate()?))).collect(),
            trapdoors: geometry.spots().filter(|&spot| sites[spot].terrain.is_trapdoor()).collect(),
            masks: Masks::new(geometry, &sites),
            has: Features::of(&inventory),
            inventory,
            sites,
        };
        layout.populate(scene);
        layout.link(scene);
        layout
    }

    fn populate(&mut self, scene: &Scene) {
        for monster in &scene.monsters {
            let mut actor = Actor::of(self.spot(monster.square), monster.species);
            actor.tag = self.monsters.len() as u16 + 1;
            if let Some(body) = scene.body(monster.square) {
                actor.number = self.bodies.len() as u16;
                self.bodies.push(body[1..].iter().map(|&square| self.spot(square)).collect());
            }
            self.monsters.push(actor);
        }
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

    /// The yellow squares that are joined to this one, open or closed. All of them can come to move as one door.
    pub(crate) fn whole_door(&self, first: Spot) -> Vec<Spot> {
        let mut is_free = self.map(|spot| self.sites[spot].terrain.is_door());
        self.joined(first, |spot| std::mem::take(&mut is_free[spot]))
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

    /// The square of the room that lies straight before one just outside it.
    pub(crate) fn edge_before(&self, outside: Spot) -> Option<Spot> {
        let square = self.square(outside);
        let mut beside = Side::ALL.into_iter().map(|side| side.direction().step());
        beside.find_map(|(dx, dy)| self.spot_inside(square.offset(dx, dy)))
    }

    /// Whether arrows, turned clockwise by so many eighths, and ortho squares allow this step.
    #[inline]
    pub(crate) fn allows_step(&self, from: Spot, step: Direction, turned: u8) -> bool {
        !self.sites[from].bars(step, turned) && !self.sites[self.next(from, step)].bars(step, turned)
    }

    /// Whether this step goes over an edge into the next room. Even a diagonal one tries only the square
    /// straight across, and at a corner that is the one to the north or south.
    pub(crate) fn leads_out(&self, from: Spot, step: Direction) -> bool {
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
