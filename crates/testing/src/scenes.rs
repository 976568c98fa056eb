//! Tiny rooms of the turn model that are built round one element.
//!
//! The player starts east of a barrier, and what the goal asks for lies west of it. So an element that offers a
//! way across, or does the work from afar, changes the answer.

use fastrand::Rng;
use tarstuff_puzzle::turns::catalogue::Element;
use tarstuff_puzzle::turns::{Direction, Ground, Mark, Monster, Scene, Species, Start, Thing, TurnPuzzle};
use tarstuff_puzzle::{Goal, Kind, Overrides, Square};

use crate::draws::pick;

const WIDTH: i32 = 5;
const HEIGHT: i32 = 3;
/// The barrier's column.
const BARRIER: i32 = 2;
const MOST_MOVES: u32 = 5;
const GOALS: [Goal; 3] = [Goal::Reach, Goal::Conquer, Goal::Clear];

/// A room that has the element. The same seed gives the same room around each element, where that fits.
pub fn scene_with(element: Element, seed: u64) -> TurnPuzzle {
    let rng = &mut Rng::with_seed(seed);
    let goal = GOALS[seed as usize % GOALS.len()];
    loop {
        let mut scene = surroundings(rng, goal);
        scene.name = format!("{} {seed}", element.entry().name);
        scatter(rng, &mut scene, element);
        // Some draws put two monsters on a square, or the like.
        if let Ok(puzzle) = scene.into_puzzle(&Overrides::default()) {
            return puzzle;
        }
    }
}

fn surroundings(rng: &mut Rng, goal: Goal) -> Scene {
    let mut scene = Scene::new(WIDTH as usize, HEIGHT as usize).expect("the sides are at most 128");
    scene.goal = goal;
    scene.max_turns = Some(MOST_MOVES);
    let square = Square::new(WIDTH - 1, rng.i32(0..HEIGHT));
    scene.starts.push(Start { square, facing: pick(rng, &Direction::ALL) });

    let wall = Element::Ground(Ground::Wall);
    let pit = Element::Ground(Ground::Pit);
    let arrow = Element::Mark(Mark::Arrow(Direction::E));
    let floor = Element::Ground(Ground::Floor);
    let barrier = pick(rng, &[wall, pit, arrow, floor, floor]);
    for y in 0..HEIGHT {
        put(rng, &mut scene, barrier, Square::new(BARRIER, y));
    }

    let far = Square::new(rng.i32(0..BARRIER), rng.i32(0..HEIGHT));
    match goal {
        Goal::Reach => scene[far].target = true,
        Goal::Conquer => {
            let species = pick(rng, &[Species::Roach, Species::Queen, Species::Brain]);
            scene.monsters.push(Monster { species, square: far });
        }
        _ => {
            let blob = Thing::Tarstuff(pick(rng, &[Kind::Tar, Kind::Tar, Kind::Mud]));
            for square in scene.squares().filter(|square| square.x < BARRIER) {
                scene[square].thing = Some(blob);
            }
        }
    }
    scene
}

fn scatter(rng: &mut Rng, scene: &mut Scene, element: Element) {
    let y = rng.i32(0..HEIGHT);
    let near = Square::new(BARRIER + 1, y);
    let far = Square::new(rng.i32(0..BARRIER), y);
    let barrier: Vec<Square> = (0..HEIGHT).map(|y| Square::new(BARRIER, y)).collect();
    let under_monsters: Vec<Square> = scene.monsters.iter().map(|monster| monster.square).collect();
    let squares = match (element, rng.u32(..4)) {
        (Element::Monster(_), 0 | 1) => vec![far],
        (Element::Monster(_), 2) => vec![barrier[y as usize]],
        (Element::Monster(_), _) | (_, 0) => vec![near],
        (_, 1) => barrier,
        (_, _) => [vec![near, far], under_monsters].concat(),
    };
    for square in squares {
        put(rng, scene, element, square);
    }
}

fn put(rng: &mut Rng, scene: &mut Scene, element: Element, square: Square) {
    match element {
        Element::Ground(ground) => scene[square].ground = ground,
        Element::Mark(mark) => scene[square].mark = Some(mark),
        Element::Thing(thing) => scene[square].thing = Some(thing),
        Element::Monster(species) => {
            let species = species.turned_to(pick(rng, &Direction::ALL));
            scene.monsters.push(Monster { species, square });
            if species == Species::Serpent {
                let tail = square.offset(0, pick(rng, &[-1, 1]));
                scene.bodies.push(vec![square, tail]);
            }
        }
    }
}
