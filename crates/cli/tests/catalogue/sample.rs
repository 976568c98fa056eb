//! A small room round each element.

use tarstuff_puzzle::turns::catalogue::Element;
use tarstuff_puzzle::turns::{Direction, Ground, Monster, Scene, Species, Start, Thing, TurnPuzzle};
use tarstuff_puzzle::{Goal, Kind, Overrides, Square};

/// The only gap between the player and the target.
pub(crate) const PLACE: Square = Square::new(2, 1);
pub(crate) const PLAYER: Start = Start { square: Square::new(0, 1), facing: Direction::W };
pub(crate) const TARGET: Square = Square::new(3, 0);
pub(crate) const MOST_MOVES: u32 = 4;
pub(crate) const SERPENT: [Square; 3] = [PLACE, Square::new(3, 1), Square::new(3, 2)];

/// The roach, the trapdoor and the tar behind the wall keep the gates as they are designed.
const MAP: [&str; 3] = ["..#.#.#TT", "....###TT", "..#.#t#.."];
const ROACH: Monster = Monster { species: Species::Roach, square: Square::new(5, 0) };

pub(crate) fn sample(element: Element) -> TurnPuzzle {
    let mut scene = Scene::new(MAP[0].len(), MAP.len()).unwrap();
    for (square, symbol) in scene.squares().zip(MAP.concat().chars()) {
        match symbol {
            '#' => scene[square].ground = Ground::Wall,
            't' => scene[square].ground = Ground::Trapdoor,
            'T' => scene[square].thing = Some(Thing::Tarstuff(Kind::Tar)),
            _ => {}
        }
    }
    scene[TARGET].target = true;
    scene.goal = Goal::Reach;
    scene.max_turns = Some(MOST_MOVES);
    scene.starts = vec![PLAYER];
    scene.monsters = vec![ROACH];
    put(element, &mut scene);
    scene.into_puzzle(&Overrides::default()).unwrap_or_else(|error| panic!("{element:?}: {error}"))
}

fn put(element: Element, scene: &mut Scene) {
    match element {
        Element::Ground(ground) => scene[PLACE].ground = ground,
        Element::Mark(mark) => scene[PLACE].mark = Some(mark),
        Element::Thing(tarstuff @ Thing::Tarstuff(_)) => {
            for (dx, dy) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
                scene[PLACE.offset(dx, dy)].thing = Some(tarstuff);
            }
        }
        Element::Thing(thing) => scene[PLACE].thing = Some(thing),
        Element::Monster(species) => scene.monsters.push(Monster { species, square: PLACE }),
    }
    match element {
        Element::Monster(Species::Serpent) => scene.bodies.push(SERPENT.to_vec()),
        Element::Monster(Species::Seep) => scene[PLACE].ground = Ground::Wall,
        _ => {}
    }
}
