//! Reads a room in the JSON form of the game's recordings.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{Cell, Direction, Ground, Mark, Monster, Scene, Species, Start, Trigger};
use crate::text::excerpt;
use crate::{Goal, Solution, Square};

type Pair = (i32, i32);

const OPTIONAL: [&str; 8] =
    ["targets", "exits", "arrows", "ortho", "orbs", "plates", "monsters", "max_turns"];

/// Other fields, such as a recording's states, are passed over, unless they look like a slip for one of these.
#[derive(Deserialize)]
struct Line {
    #[serde(default)]
    id: String,
    #[serde(default)]
    goal: Goal,
    max_turns: Option<u32>,
    map: Vec<String>,
    floor: Option<Vec<String>>,
    player: (i32, i32, Direction),
    commands: Option<String>,
    #[serde(default)]
    targets: Vec<Pair>,
    #[serde(default)]
    arrows: Vec<(i32, i32, Direction)>,
    #[serde(default)]
    ortho: Vec<Pair>,
    #[serde(default)]
    orbs: Vec<Wired>,
    #[serde(default)]
    plates: Vec<Wired>,
    #[serde(default)]
    monsters: Vec<Listed>,
    exits: Option<Vec<Pair>>,
    #[serde(flatten)]
    others: BTreeMap<String, IgnoredAny>,
}

#[derive(Deserialize)]
struct Wired {
    at: Pair,
    r#type: Option<String>,
    #[serde(default)]
    links: Vec<(i32, i32, String)>,
}

#[derive(Deserialize)]
struct Listed(String, i32, i32, #[serde(default)] Option<Direction>);

type Cause = Box<dyn std::error::Error>;

impl Scene {
    /// Reads one line of a `.jsonl` file. The error is its cause, in words.
    pub(crate) fn from_json(text: &str) -> Result<Self, Cause> {
        let line: Line = serde_json::from_str(text)?;
        let stem =
            |field: &str| field.to_lowercase().replace(['-', '_', ' '], "").trim_end_matches('s').to_owned();
        if let Some((slip, meant)) = line
            .others
            .keys()
            .find_map(|field| Some((field, OPTIONAL.iter().find(|it| stem(it) == stem(field))?)))
        {
            return Err(format!("unknown field \"{}\"; is it \"{meant}\"?", excerpt(slip)).into());
        }
        let mut scene = Self::new(line.map.first().map_or(0, |row| row.chars().count()), line.map.len())?;
        for (square, symbol) in symbols(&scene, "map", &line.map)? {
            scene[square] = Cell::from_symbol(symbol)
                .ok_or_else(|| format!("unknown symbol {symbol:?} at {square} of the map"))?;
        }
        for (square, symbol) in
            line.floor.as_ref().map_or(Ok(Vec::new()), |floor| symbols(&scene, "floor", floor))?
        {
            let ground = Ground::from_symbol(symbol)
                .ok_or_else(|| format!("unknown symbol {symbol:?} at {square} of the floor"))?;
            let cell = &mut scene[square];
            if cell.thing.is_none() && cell.ground != ground {
                return Err(format!(
                    "the floor has {symbol:?} at {square}, where the map shows {:?}",
                    cell.symbol()
                )
                .into());
            }
            cell.ground = ground;
        }
        let at = |(x, y): Pair| Square::new(x, y);
        let arrows = line.arrows.iter().map(|&(x, y, direction)| ((x, y), Mark::Arrow(direction)));
        for (square, mark) in arrows.chain(line.ortho.iter().map(|&square| (square, Mark::Ortho))) {
            scene.cell_mut(at(square))?.mark = Some(mark);
        }
        scene.add_targets(&line.targets.into_iter().map(at).collect::<Vec<_>>())?;
        for Listed(name, x, y, facing) in line.monsters {
            scene.monsters.push(Monster { species: Species::named(&name, facing)?, square: at((x, y)) });
        }
        for (wired, is_plate) in line
            .orbs
            .into_iter()
            .map(|orb| (orb, false))
            .chain(line.plates.into_iter().map(|plate| (plate, true)))
        {
            let plate = is_plate.then(|| wired.r#type.as_deref().unwrap_or("multi").parse()).transpose()?;
            let links =
                wired.links.iter().map(|(x, y, effect)| effect.parse().map(|effect| (effect, at((*x, *y)))));
            scene.triggers.push(Trigger {
                square: at(wired.at),
                plate,
                links: links.collect::<Result<_, _>>()?,
            });
        }
        scene.exits = line.exits.map(|exits| exits.into_iter().map(at).collect());
        let (x, y, facing) = line.player;
        scene.starts = vec![Start { square: at((x, y)), facing }];
        let keys = |text: &String| {
            Solution::from_key_text(text)
                .ok_or_else(|| format!("\"{}\" is not a string of keys", excerpt(text)))
        };
        scene.solution = line.commands.as_ref().map(keys).transpose()?;
        (scene.name, scene.goal, scene.max_turns) = (line.id, line.goal, line.max_turns);
        Ok(scene)
    }
}

fn symbols(scene: &Scene, layer: &str, rows: &[String]) -> Result<Vec<(Square, char)>, String> {
    if rows.len() != scene.height() || rows.iter().any(|row| row.chars().count() != scene.width()) {
        return Err(format!("the {layer} must have {} rows of {} squares", scene.height(), scene.width()));
    }
    Ok(scene.squares().zip(rows.iter().flat_map(|row| row.chars())).collect())
}
