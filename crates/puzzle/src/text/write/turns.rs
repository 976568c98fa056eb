//! Writes a room of the turn model.

use std::fmt;

use super::parts;
use crate::Square;
use crate::turns::{Direction, Ground, Mark, Monster, Scene, Species, Thing, Trigger, TurnPuzzle};

impl fmt::Display for TurnPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scene = self.scene();
        let targets = scene.squares().filter(|&square| scene[square].target);
        let arrows = scene.squares().filter_map(|square| arrow(scene, square));
        let ortho = scene.squares().filter(|&square| scene[square].mark == Some(Mark::Ortho));
        let mirrors = scene.squares().filter(|&square| scene[square].thing == Some(Thing::Mirror));
        let orbs = scene.triggers.iter().filter(|trigger| trigger.plate.is_none());
        let plates = scene.triggers.iter().filter(|trigger| trigger.plate.is_some());

        parts::name(f, &scene.name)?;
        writeln!(f, "model: turns")?;
        writeln!(f, "goal: {}", scene.goal)?;
        parts::optional(f, "max-turns", scene.max_turns)?;
        parts::list(f, "starts", " ", starts(scene))?;
        parts::list(f, "targets", " ", targets)?;
        parts::list(f, "monsters", "; ", scene.monsters.iter().map(|&one| monster(scene, one)))?;
        parts::list(f, "arrows", " ", arrows)?;
        parts::list(f, "ortho", " ", ortho)?;
        parts::list(f, "potions", " ", scene.squares().filter_map(|square| potion(scene, square)))?;
        parts::list(f, "tunnels", " ", scene.squares().filter_map(|square| tunnel(scene, square)))?;
        parts::list(f, "mirrors", " ", mirrors)?;
        parts::list(f, "orbs", "; ", orbs.map(trigger))?;
        parts::list(f, "plates", "; ", plates.map(trigger))?;
        match &scene.exits {
            // An empty list says that there is no exit, which is not the default.
            Some(exits) if exits.is_empty() => writeln!(f, "exits:")?,
            Some(exits) => parts::list(f, "exits", " ", exits)?,
            None => {}
        }
        parts::list(f, "leave-by", " ", &scene.leave_by)?;
        parts::list(f, "forbid", " ", &scene.forbidden)?;
        parts::list(f, "after", "", &scene.after)?;
        parts::optional(f, "solution", scene.solution.as_ref())?;

        let size = (scene.width(), scene.height());
        let is_hidden = |square: Square| {
            let cell = scene[square].uncovered();
            cell.symbol() != cell.ground.symbol() && cell.ground.symbol() != Ground::Floor.symbol()
        };
        parts::layer(f, "map", size, |square| scene[square].uncovered().symbol())?;
        if scene.squares().any(is_hidden) {
            parts::layer(f, "floor", size, |square| scene[square].ground.symbol())?;
        }
        Ok(())
    }
}

/// A square alone stands for all its facings.
fn starts(scene: &Scene) -> Vec<String> {
    let mut written = Vec::new();
    for on_one_square in scene.starts.chunk_by(|a, b| a.square == b.square) {
        if on_one_square.len() == Direction::ALL.len() {
            written.push(on_one_square[0].square.to_string());
        } else {
            written.extend(on_one_square.iter().map(|start| format!("{} {}", start.square, start.facing)));
        }
    }
    written
}

fn arrow(scene: &Scene, square: Square) -> Option<String> {
    let Some(Mark::Arrow(direction)) = scene[square].mark else { return None };
    Some(format!("{square} {direction}"))
}

fn potion(scene: &Scene, square: Square) -> Option<String> {
    let Some(Thing::Potion(potion)) = scene[square].thing else { return None };
    Some(format!("{square} {potion}"))
}

fn tunnel(scene: &Scene, square: Square) -> Option<String> {
    let Ground::Tunnel(side) = scene[square].ground else { return None };
    Some(format!("{square} {}", side.direction()))
}

fn monster(scene: &Scene, Monster { species, square }: Monster) -> String {
    let mut words = vec![species.to_string(), square.to_string()];
    words.extend(species.facing().map(|facing| facing.to_string()));
    if let Species::Egg(age) = species {
        words.push(age.to_string());
    }
    words.extend(scene.body(square).into_iter().flatten().skip(1).map(Square::to_string));
    words.join(" ")
}

fn trigger(Trigger { square, plate, links }: &Trigger) -> String {
    let mut words = vec![square.to_string()];
    words.extend(plate.map(|plate| plate.to_string()));
    words.extend(links.iter().map(|(effect, door)| format!("{effect} {door}")));
    words.join(" ")
}
