//! Writes a puzzle of the turn model as clean `.room` text, which reads back as the same puzzle.

use std::fmt;

use super::{Ground, Mark, Monster, Scene, Species, Trigger, TurnPuzzle};
use crate::Square;

impl fmt::Display for TurnPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scene = self.scene();
        let starts = scene.starts.chunk_by(|a, b| a.square == b.square).flat_map(|same| match same {
            [first, ..] if same.len() == 8 => vec![first.square.to_string()],
            _ => same.iter().map(|start| format!("{} {}", start.square, start.facing)).collect(),
        });
        let squares = |pick: &dyn Fn(Square) -> Option<String>| {
            scene.squares().filter_map(pick).collect::<Vec<_>>().join(" ")
        };
        let triggers = |is_plate| {
            scene
                .triggers
                .iter()
                .filter(|it| it.plate.is_some() == is_plate)
                .map(trigger)
                .collect::<Vec<_>>()
                .join("; ")
        };
        let lines = [
            ("name", scene.name.clone()),
            ("model", "turns".to_owned()),
            ("goal", scene.goal.to_string()),
            ("max-turns", scene.max_turns.map(|turns| turns.to_string()).unwrap_or_default()),
            ("starts", starts.collect::<Vec<_>>().join(" ")),
            ("targets", squares(&|at| scene[at].target.then(|| at.to_string()))),
            ("monsters", scene.monsters.iter().map(monster).collect::<Vec<_>>().join("; ")),
            (
                "arrows",
                squares(&|at| {
                    if let Some(Mark::Arrow(way)) = scene[at].mark {
                        Some(format!("{at} {way}"))
                    } else {
                        None
                    }
                }),
            ),
            ("ortho", squares(&|at| (scene[at].mark == Some(Mark::Ortho)).then(|| at.to_string()))),
            ("orbs", triggers(false)),
            ("plates", triggers(true)),
        ];
        lines
            .iter()
            .filter(|(_, value)| !value.is_empty())
            .try_for_each(|(key, value)| writeln!(f, "{key}: {value}"))?;
        if let Some(exits) = &scene.exits {
            writeln!(f, "exits:{}", exits.iter().map(|exit| format!(" {exit}")).collect::<String>())?;
        }
        if let Some(solution) = &scene.solution {
            writeln!(f, "solution: {solution}")?;
        }
        layer(f, "map", scene, |square| scene[square].symbol())?;
        if scene
            .squares()
            .any(|square| scene[square].thing.is_some() && scene[square].ground != Ground::Floor)
        {
            layer(f, "floor", scene, |square| scene[square].ground.symbol())?;
        }
        Ok(())
    }
}

fn monster(Monster { species, square }: &Monster) -> String {
    match species {
        Species::Mimic(facing) => format!("mimic {square} {facing}"),
        _ => format!("{species} {square}"),
    }
}

fn trigger(Trigger { square, plate, links }: &Trigger) -> String {
    let words = plate
        .iter()
        .map(|plate| format!(" {plate}"))
        .chain(links.iter().map(|(effect, door)| format!(" {effect} {door}")));
    format!("{square}{}", words.collect::<String>())
}

fn layer(
    f: &mut fmt::Formatter<'_>,
    key: &str,
    scene: &Scene,
    symbol: impl Fn(Square) -> char,
) -> fmt::Result {
    writeln!(f, "{key}:")?;
    let symbols: Vec<char> = scene.squares().map(symbol).collect();
    symbols.chunks(scene.width()).try_for_each(|row| writeln!(f, "{}", String::from_iter(row)))
}
