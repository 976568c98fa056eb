//! A puzzle's starts and exits, as entrances, stairs and open edges.

use tarstuff_puzzle::turns::{Direction, Ground, Scene, Side, Start, Thing};
use tarstuff_puzzle::{Square, Tile};

use super::{HEIGHT, WIDTH};

#[derive(Clone, Debug, Default)]
pub(super) struct Ways {
    /// One for each square at most, and the main one first.
    pub(super) entrances: Vec<Start>,
    pub(super) crossings: Vec<Crossing>,
    /// The exits that fall inside the game's room, which is larger.
    stairs: Vec<Square>,
}

/// A square from which the player can step over an edge of the game's room.
#[derive(Clone, Copy, Debug)]
pub(super) struct Crossing {
    pub(super) square: Square,
    pub(super) side: Side,
    pub(super) is_way_in: bool,
}

impl Ways {
    /// A demo must start at an entrance, so its start is the main one.
    pub(super) fn of(scene: &Scene, demo_start: Option<Start>, warnings: &mut Vec<String>) -> Self {
        let mut ways = Self::default();
        for square in scene.squares().filter(|&square| might_stand(scene, square)) {
            for side in Side::ALL {
                ways.add_exit(scene, square, side);
            }
        }
        if !ways.stairs.is_empty() {
            warnings.push(format!(
                "the room is smaller than {WIDTH}x{HEIGHT}, so its ways out to the east and south are stairs"
            ));
        }
        ways.add_entrances(scene, demo_start, warnings);
        ways
    }

    /// Gives them to the room of the game's size.
    pub(super) fn lay(&self, scene: &mut Scene) {
        for &square in &self.stairs {
            scene[square].ground = Ground::Stairs;
        }
        scene.starts.clone_from(&self.entrances);
        scene.exits = Some(self.crossings.iter().map(|it| it.side.of(it.square)).collect());
    }

    fn add_exit(&mut self, scene: &Scene, square: Square, side: Side) {
        let exit = side.of(square);
        if !scene.is_exit(exit) {
            return;
        }
        if (0..WIDTH).contains(&exit.x) && (0..HEIGHT).contains(&exit.y) {
            self.stairs.push(exit);
        } else {
            // Whoever walks in over an edge may face any way.
            let faces_any_way = starts_on(scene, square).count() == Direction::ALL.len();
            let is_way_in = faces_any_way && Tile::from(scene[square]).is_walkable();
            self.crossings.push(Crossing { square, side, is_way_in });
        }
    }

    fn add_entrances(&mut self, scene: &Scene, demo_start: Option<Start>, warnings: &mut Vec<String>) {
        let is_way_in = |square| self.crossings.iter().any(|it| it.is_way_in && it.square == square);
        let mut squares: Vec<Square> = scene.starts.iter().map(|start| start.square).collect();
        squares.dedup();
        let first = squares[0];
        squares.retain(|&square| !is_way_in(square));

        let main = demo_start.unwrap_or_else(|| calmest_start(scene, *squares.first().unwrap_or(&first)));
        let others = squares.iter().filter(|&&square| square != main.square);
        self.entrances.push(main);
        self.entrances.extend(others.map(|&square| calmest_start(scene, square)));

        if self.entrances.len() > 1 {
            warnings.push(format!(
                "the game starts the player at {}, and no stairs lead to the other entrances; --start chooses one",
                main.square
            ));
        }
        if squares.iter().any(|&square| starts_on(scene, square).count() > 1) {
            warnings.push(format!(
                "an entrance has one facing, so the player starts at {main}; --facing chooses another"
            ));
        }
    }
}

/// An exit behind a wall leads nowhere, but stairs there could be reached by a diagonal step.
fn might_stand(scene: &Scene, square: Square) -> bool {
    let is_blocked = matches!(scene[square].ground, Ground::Wall | Ground::Pit | Ground::Water)
        || matches!(scene[square].thing, Some(Thing::Orb | Thing::Obstacle));
    !is_blocked
        || starts_on(scene, square).next().is_some()
        || scene.monsters.iter().any(|monster| monster.square == square && monster.sword_bearer().is_some())
}

fn starts_on(scene: &Scene, square: Square) -> impl Iterator<Item = Start> {
    scene.starts.iter().copied().filter(move |start| start.square == square)
}

/// The sword strikes on entering, so it is best where it changes nothing.
fn calmest_start(scene: &Scene, square: Square) -> Start {
    let strikes = |start: &Start| {
        let cell = scene[start.sword()];
        cell.thing.is_some()
            || matches!(cell.ground, Ground::Crumbly | Ground::Secret)
            || scene.monsters.iter().any(|monster| monster.square == start.sword())
    };
    starts_on(scene, square).min_by_key(strikes).expect("the square is that of a start")
}
