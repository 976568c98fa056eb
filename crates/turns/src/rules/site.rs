//! A square as designed.

use tarstuff_puzzle::Square;
use tarstuff_puzzle::turns::{Direction, Scene, Thing};

use super::elements::{Item, Marking, Terrain};
use super::grid::is_diagonal;

#[derive(Clone, Copy)]
pub(crate) struct Site {
    pub(crate) terrain: Terrain,
    pub(crate) marking: Option<Marking>,
    /// Under a mirror, what that covers.
    pub(crate) item: Option<Item>,
    pub(crate) has_mirror: bool,
    pub(crate) is_target: bool,
    pub(crate) is_forbidden: bool,
    pub(crate) zone: Zone,
    /// A bit for each direction that its arrow opposes, until a token turns that.
    against_arrow: u8,
    /// A bit for each direction that it bars as an ortho square.
    against_ortho: u8,
    pub(super) x: i16,
    pub(super) y: i16,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Zone {
    Inside,
    /// In the next room, where the player can enter that.
    Exit,
    Beyond,
}

impl Site {
    pub(super) fn new(scene: &Scene, square: Square) -> Self {
        let cell = scene[square];
        let marking = cell.mark.map(Marking::of);
        let zone = match (scene.contains(square), scene.is_exit(square)) {
            (true, _) => Zone::Inside,
            (false, true) => Zone::Exit,
            (false, false) => Zone::Beyond,
        };
        let (against_arrow, against_ortho) = match marking {
            Some(Marking::Arrow(arrow)) => (direction_bits(|step| opposes(arrow, step)), 0),
            Some(Marking::Ortho) => (0, direction_bits(is_diagonal)),
            None => (0, 0),
        };
        let has_mirror = cell.thing == Some(Thing::Mirror);
        Self {
            terrain: Terrain::of(cell.ground),
            marking,
            item: if has_mirror { cell.covered } else { cell.thing }.map(Item::of),
            has_mirror,
            is_target: cell.target,
            is_forbidden: scene.forbidden.binary_search(&square).is_ok(),
            zone,
            against_arrow,
            against_ortho,
            x: square.x as i16,
            y: square.y as i16,
        }
    }

    pub(crate) fn has_arrow(self) -> bool {
        self.against_arrow != 0
    }

    /// Whether its arrow, turned clockwise by so many eighths, opposes this step.
    pub(super) fn opposes(self, step: Direction, turned: u8) -> bool {
        self.against_arrow.rotate_left(turned.into()) & 1 << step as u8 != 0
    }

    /// Whether its mark forbids this step off it or onto it.
    pub(super) fn bars(self, step: Direction, turned: u8) -> bool {
        (self.against_arrow.rotate_left(turned.into()) | self.against_ortho) & 1 << step as u8 != 0
    }
}

fn direction_bits(has: impl Fn(Direction) -> bool) -> u8 {
    Direction::ALL.into_iter().filter(|&step| has(step)).map(|step| 1 << step as u8).sum()
}

/// An arrow opposes the direction opposite to its own, and the two next to that one.
fn opposes(arrow: Direction, step: Direction) -> bool {
    (3..=5).any(|eighths| arrow.turned(eighths) == step)
}
