//! The records of a room's monsters.

use tarstuff_puzzle::Square;
use tarstuff_puzzle::turns::{Direction, Monster, Scene, Species};

use crate::monsters::{EGG_FACINGS, JOINTS};
use crate::numbers::{NO_ORIENTATION, item, orientation};

/// It makes the player's doubles move before all others.
const DOUBLES_FIRST: &str = " ProcessSequence='100'";

pub(super) fn record(scene: &Scene, monster: Monster) -> String {
    let Square { x, y } = monster.square;
    let number = monster.species.entry().numbers[0];
    let body = scene.body(monster.square);
    let facing = facing(scene, monster, body).map_or(NO_ORIENTATION, orientation);
    let sequence = if monster.sword_bearer().is_some() { DOUBLES_FIRST } else { "" };
    let start = format!("<Monsters Type='{number}' X='{x}' Y='{y}' O='{facing}'{sequence}");
    match body {
        Some(body) => {
            let pieces: String = (1..body.len()).map(|index| piece(body, index)).collect();
            format!("{start}>\r\n{pieces}</Monsters>\r\n")
        }
        None => format!("{start}/>\r\n"),
    }
}

/// Where the rules do not care, it is as the game's editor sets it.
fn facing(scene: &Scene, monster: Monster, body: Option<&[Square]>) -> Option<Direction> {
    match (monster.species, body) {
        (_, Some(&[head, neck, ..])) => direction(neck, head),
        (Species::Egg(age), _) => Some(EGG_FACINGS[usize::from(age)]),
        (Species::Mother(_), _) => is_right_eye(scene, monster).then_some(Direction::S),
        (Species::Brain, _) => None,
        (species, _) => Some(species.facing().unwrap_or(Direction::S)),
    }
}

/// The game draws a mother's left and right eye differently. Eyes in a row pair off from the west.
fn is_right_eye(scene: &Scene, eye: Monster) -> bool {
    let to_the_west = (1..).map(|steps| Monster { square: eye.square.offset(-steps, 0), ..eye });
    to_the_west.take_while(|other| scene.monsters.contains(other)).count() % 2 == 1
}

fn piece(body: &[Square], index: usize) -> String {
    let square = body[index];
    let joined = [body.get(index - 1), body.get(index + 1)].into_iter().flatten();
    let sides: Vec<Direction> = joined.filter_map(|&other| direction(square, other)).collect();
    let fits =
        |joints: &&[Direction]| joints.len() == sides.len() && joints.iter().all(|it| sides.contains(it));
    let shape = JOINTS.iter().position(fits).expect("a checked serpent joins side to side");
    let number = usize::from(item::FIRST_SERPENT_PIECE) + shape;
    format!("<Pieces Type='{number}' X='{}' Y='{}'/>\r\n", square.x, square.y)
}

fn direction(from: Square, to: Square) -> Option<Direction> {
    Direction::ALL.into_iter().find(|way| way.step() == (to.x - from.x, to.y - from.y))
}
