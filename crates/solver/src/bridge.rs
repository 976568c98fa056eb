//! A scene as a room of the cut model, and what follows from that room's answers.

mod relaxed;
mod standing;
mod walled;

use std::collections::BTreeSet;

use tarstuff_proof::{Failure, Position, replay};
use tarstuff_puzzle::turns::catalogue::Element;
use tarstuff_puzzle::turns::{Cell, Ground, Mark, Potion, Scene, Species, Thing};
use tarstuff_puzzle::{Action, Corner, Goal, Overrides, Puzzle, Room, Setup, SetupError, Solution, Square};
use tarstuff_turns::PlanStep;

pub use self::relaxed::{NotRelaxed, Relaxed, relax};
use self::standing::as_it_stands;
pub(crate) use self::walled::walled_off;

/// The cut model has no more swords than the player's and these.
const MOST_DOUBLES: usize = 3;

/// The room in the cut model, as it stands where its puzzle begins.
pub(crate) fn in_cuts(scene: &Scene, goal: Goal) -> Option<Puzzle> {
    let mut setup = Setup::new(room_of(&*as_it_stands(scene)?).ok()?);
    setup.goal = goal;
    setup.into_puzzle(&Overrides::default()).ok()
}

/// Every doubt is settled in the player's favour: doors are open, monsters and loose squares are gone, and each
/// double, even one still to be placed, has a sword that reaches everywhere.
fn room_of(scene: &Scene) -> Result<Room, SetupError> {
    let mut room = Room::new(scene.width(), scene.height())?;
    for square in scene.squares() {
        room[square] = scene[square].into();
    }
    for square in room.unstable().collect::<Vec<_>>() {
        room[square].item = None;
    }
    room.swords = 1 + doubles(scene).min(MOST_DOUBLES) as u8;
    room.stabs_anywhere = room.swords > 1;
    if scene.starts.iter().all(|start| room[start.square].is_walkable()) {
        room.starts = scene.starts.iter().map(|start| start.square).collect();
    }
    Ok(room)
}

/// Whether a goal that is impossible in [`in_cuts`] is impossible with keys too.
///
/// That is sound if the cut model can do all that keys can do to the tarstuff. It holds for the elements that
/// [`is_covered`] lists, and no others. What has gone before the puzzle begins, such as a mother, does not count.
pub(crate) fn is_relaxation(scene: &Scene) -> bool {
    as_it_stands(scene).is_some_and(|standing| left_out(&standing).is_empty())
}

/// The names of all that keeps the cut model from being a relaxation.
fn left_out(scene: &Scene) -> Vec<String> {
    let lacking = elements(scene).filter(|&element| !is_covered(element)).map(|element| element.entry().name);
    let mut names: Vec<String> = distinct(lacking).into_iter().map(|name| format!("{name}s")).collect();
    if doubles(scene) > MOST_DOUBLES {
        names.push(format!("more than {MOST_DOUBLES} doubles"));
    }
    // The cut model cannot reach a switcher on a wall, on which a player may start.
    let is_stranded = |cell: Cell| {
        matches!(cell.covered.or(cell.thing), Some(Thing::Switcher(_))) && !cell.ground.is_walkable()
    };
    if scene.squares().any(|square| is_stranded(scene[square])) {
        names.push("switchers that do not lie on floor".to_owned());
    }
    names
}

fn elements(scene: &Scene) -> impl Iterator<Item = Element> {
    let monsters = scene.monsters.iter().map(|monster| Element::Monster(monster.species));
    scene.squares().flat_map(|square| scene[square].elements()).chain(monsters)
}

/// Each name once, in alphabetical order.
fn distinct<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    BTreeSet::from_iter(names).into_iter().collect()
}

/// Whether an element is one of the cut model's, or only ever hinders the player. Bombs are not, since the cut
/// model's blasts know no doors or arrows, and nor are mothers, tunnels, or any doubles but the mimics
/// that the room starts with.
fn is_covered(element: Element) -> bool {
    match element {
        Element::Ground(ground) => matches!(
            ground,
            Ground::Floor
                | Ground::Wall
                | Ground::Crumbly
                | Ground::Pit
                | Ground::Water
                | Ground::Trapdoor
                | Ground::WaterTrapdoor
                | Ground::Plate
                | Ground::Stairs
                | Ground::Closed(_)
                | Ground::Open(_)
                | Ground::Secret
                | Ground::Hot
                | Ground::Oremites
        ),
        Element::Mark(mark) => matches!(mark, Mark::Arrow(_) | Mark::Ortho),
        Element::Thing(thing) => {
            matches!(
                thing,
                Thing::Tarstuff(_)
                    | Thing::Switcher(_)
                    | Thing::Orb
                    | Thing::Fuse
                    | Thing::Obstacle
                    | Thing::Scroll
                    | Thing::Mirror
                    | Thing::Disarm
                    | Thing::RotateClockwise
                    | Thing::RotateAnticlockwise
                    | Thing::Potion(Potion::Invisibility | Potion::Speed)
            )
        }
        Element::Monster(species) => matches!(
            species,
            Species::Mimic(_)
                | Species::Baby(_)
                | Species::Roach
                | Species::Queen
                | Species::Egg(_)
                | Species::Eye(_)
                | Species::AwakeEye(_)
                | Species::Wraithwing
                | Species::Spider
                | Species::Goblin
                | Species::Brain
                | Species::Serpent
                | Species::Wubba
                | Species::Seep
                | Species::Golem
                | Species::Rubble
        ),
    }
}

/// Those that the room has, and those that its potions give.
fn doubles(scene: &Scene) -> usize {
    let standing = scene.monsters.iter().filter(|monster| monster.sword_bearer().is_some());
    let gives_one = |&square: &Square| {
        matches!(scene[square].thing, Some(Thing::Potion(Potion::Mimic | Potion::Clone | Potion::Decoy)))
    };
    standing.count() + scene.squares().filter(gives_one).count()
}

/// Each cut and blast of a solution, with the corners that it takes.
pub(crate) fn steps(puzzle: &Puzzle, solution: &Solution) -> Result<Vec<PlanStep>, Failure> {
    let played = replay(puzzle, solution);
    if let Some(failure) = played.failure {
        return Err(failure);
    }
    let mut position = Position::new(puzzle.room(), played.start);
    let mut steps = Vec::new();
    for step in solution.steps() {
        let (squares, struck): (Vec<Square>, Vec<Square>) = match *step.actions() {
            [Action::Bomb(bomb)] => (vec![bomb], position.blast(bomb)),
            _ => (step.cuts().collect(), step.cuts().collect()),
        };
        let touched = struck.iter().flat_map(|square| square.corners());
        let mut corners: Vec<Corner> = touched.filter(|&corner| position.room().encloses(corner)).collect();
        corners.sort_unstable();
        corners.dedup();
        _ = position.play(step);
        if !corners.is_empty() {
            steps.push(PlanStep { squares, corners });
        }
    }
    Ok(steps)
}

#[cfg(test)]
mod tests {
    use tarstuff_puzzle::{AnyPuzzle, Status};
    use tarstuff_testing::scene_with;

    use super::*;
    use crate::{Algorithm, Options, solve};

    /// By breadth-first search, which never crosses the bridge.
    fn is_impossible(puzzle: AnyPuzzle) -> bool {
        let options = Options { algorithm: Algorithm::Bfs, ..Options::default() };
        solve(&puzzle, &options, &|_| ()).unwrap().claim.status == Status::Impossible
    }

    #[test]
    fn what_a_relaxation_cannot_do_no_keys_can() {
        let mut compared = 0;
        for element in Element::all() {
            for puzzle in (0..24).map(|seed| scene_with(element, seed)) {
                let scene = puzzle.scene();
                if Goal::OF_CUTS.contains(&scene.goal)
                    && is_relaxation(scene)
                    && in_cuts(scene, scene.goal).is_some_and(|relaxed| is_impossible(relaxed.into()))
                {
                    assert!(is_impossible(puzzle.clone().into()), "{puzzle}");
                    compared += 1;
                }
            }
        }
        assert!(compared > 200, "{compared}");
    }
}
