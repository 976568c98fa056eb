//! Turns simulated per second in a whole room, by the number of monsters.
//!
//! Run it with `cargo bench -p tarstuff-benches --bench turns`. The player walks and turns at random on an
//! island in a pit, while roaches slide along its edge, so that all of them act and none dies.
//! Then comes a room for each family of elements.

#[path = "turns/families.rs"]
mod families;

use std::time::Instant;

use tarstuff_puzzle::turns::{Direction, Ground, Key, Monster, Scene, Species, Start, Thing, TurnPuzzle};
use tarstuff_puzzle::{Kind, Overrides, Square};
use tarstuff_turns::Play;

const TURNS: usize = 2_000_000;

fn room(monsters: usize) -> TurnPuzzle {
    let mut scene = Scene::new(38, 32).expect("that is a room's size");
    let ring = |square: Square| (square.x - 19).abs().max((square.y - 16).abs());
    for square in scene.squares() {
        match ring(square) {
            7 | 8 => scene[square].ground = Ground::Pit,
            _ if square.x < 4 => scene[square].thing = Some(Thing::Tarstuff(Kind::Tar)),
            _ => {}
        }
    }
    let outside = scene.squares().filter(|&square| ring(square) > 8 && square.x >= 4).step_by(3);
    scene.monsters =
        outside.take(monsters).map(|square| Monster { species: Species::Roach, square }).collect();
    scene.starts = vec![Start { square: Square::new(19, 16), facing: Direction::N }];
    scene.into_puzzle(&Overrides::default()).expect("the room has a player")
}

fn main() {
    // `cargo test --all-targets` runs this too, without optimisation and without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    let mut random = fastrand::Rng::with_seed(0);
    let keys: Vec<Key> = (0..TURNS).map(|_| Key::ALL[random.usize(..Key::ALL.len())]).collect();
    for monsters in [0, 5, 10, 20, 50, 100] {
        let puzzle = room(monsters);
        let (mut play, started) = (Play::new(&puzzle, puzzle.scene().starts[0]), Instant::now());
        keys.iter().for_each(|&key| play.press(key));
        let rate = TURNS as f64 / started.elapsed().as_secs_f64();
        assert_eq!((play.turns() as usize, play.hostile() as usize), (TURNS, monsters));
        println!("{monsters:3} monsters: {:5.2} million turns a second", rate / 1e6);
    }
    families::measure_all(TURNS / 4);
}
