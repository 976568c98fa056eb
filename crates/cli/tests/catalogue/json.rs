//! Writes a sample in the JSON form of the game's recordings.

use serde_json::{Value, json};
use tarstuff_puzzle::Square;
use tarstuff_puzzle::turns::{Cell, Ground, Mark, Monster, Scene, Species, Thing};

use crate::sample::{PLACE, PLAYER, TARGET};

pub(crate) fn room(scene: &Scene) -> Value {
    let mut room = json!({
        "goal": scene.goal,
        "max_turns": scene.max_turns,
        "map": rows(scene, Cell::symbol),
        "floor": rows(scene, |cell| cell.ground.symbol()),
        "player": [PLAYER.square.x, PLAYER.square.y, PLAYER.facing],
        "targets": [pair(TARGET)],
        "monsters": Vec::from_iter(scene.monsters.iter().map(|&it| monster(scene, it))),
        "commands": "",
    });
    let Square { x, y } = PLACE;
    let cell = scene[PLACE];
    if let Ground::Tunnel(side) = cell.ground {
        room["tunnels"] = json!([[x, y, side.direction()]]);
    }
    if let Some(Thing::Potion(potion)) = cell.thing {
        room["potions"] = json!([[x, y, potion.to_string()]]);
    }
    match cell.mark {
        Some(Mark::Arrow(way)) => room["arrows"] = json!([[x, y, way]]),
        Some(Mark::Ortho) => room["ortho"] = json!([[x, y]]),
        _ => {}
    }
    room
}

fn monster(scene: &Scene, Monster { species, square }: Monster) -> Value {
    let id = species.entry().id();
    let Square { x, y } = square;
    match (species, species.facing(), scene.body(square)) {
        (Species::AwakeEye(way), ..) => json!([Species::Eye(way).entry().id(), x, y, way, "awake"]),
        (Species::Egg(age), ..) => json!([id, x, y, age]),
        (_, Some(way), _) => json!([id, x, y, way]),
        (_, _, Some(body)) => json!([id, x, y, Vec::from_iter(body[1..].iter().copied().map(pair))]),
        _ => json!([id, x, y]),
    }
}

fn rows(scene: &Scene, symbol: fn(Cell) -> char) -> Vec<String> {
    let symbols: Vec<char> = scene.squares().map(|square| symbol(scene[square])).collect();
    symbols.chunks(scene.width()).map(String::from_iter).collect()
}

fn pair(square: Square) -> [i32; 2] {
    [square.x, square.y]
}
