//! The rooms that a level needs besides that of its puzzle.

use tarstuff_puzzle::Square;
use tarstuff_puzzle::turns::{DoorColour, Ground, Mark, Scene, Side};

use super::level::walls;
use super::ways::Crossing;
use super::{HEIGHT, NewLevel, WIDTH};

/// Beside no other room.
const OUT_OF_REACH: (i32, i32) = (2, 2);

pub(super) struct Neighbour {
    pub(super) scene: Scene,
    /// How many rooms it lies to the east and south of the puzzle's.
    pub(super) offset: (i32, i32),
    pub(super) is_required: bool,
}

pub(super) fn of(level: &NewLevel) -> Vec<Neighbour> {
    let mut neighbours = Vec::new();
    for side in Side::ALL {
        let crossings: Vec<&Crossing> = level.ways.crossings.iter().filter(|it| it.side == side).collect();
        if !crossings.is_empty() {
            let offset = side.direction().step();
            neighbours.push(Neighbour { scene: landing(&crossings), offset, is_required: false });
        }
    }
    // A required room that nobody can conquer keeps the level from being complete.
    if would_toggle_blue_gates(&level.scene) {
        neighbours.push(Neighbour { scene: walls(), offset: OUT_OF_REACH, is_required: true });
    }
    neighbours
}

/// An empty room with stairs, whose wall is open just where the player may come in.
fn landing(crossings: &[&Crossing]) -> Scene {
    let mut scene = walls();
    for y in 1..HEIGHT - 1 {
        for x in 1..WIDTH - 1 {
            scene[Square::new(x, y)].ground = Ground::Floor;
        }
    }
    scene[Square::new(WIDTH / 2, HEIGHT / 2)].ground = Ground::Stairs;
    for crossing in crossings {
        let Square { x, y } = crossing.side.of(crossing.square);
        let cell = &mut scene[Square::new(x.rem_euclid(WIDTH), y.rem_euclid(HEIGHT))];
        cell.ground = Ground::Floor;
        // The way back would be a start that the puzzle does not have.
        if !crossing.is_way_in {
            cell.mark = Some(Mark::Arrow(crossing.side.direction()));
        }
    }
    scene
}

/// Entering conquers a room with no hostile monster, and so completes a level that requires no other.
fn would_toggle_blue_gates(scene: &Scene) -> bool {
    let is_blue_gate = |square: Square| {
        matches!(scene[square].ground, Ground::Open(DoorColour::Blue) | Ground::Closed(DoorColour::Blue))
    };
    scene.squares().any(is_blue_gate) && !scene.has_hostile_monsters()
}
