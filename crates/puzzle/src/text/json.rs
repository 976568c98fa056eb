//! Reads rooms of the turn model in the JSON form of the game's recordings.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::guess::fences;
use super::json_monster::ListedMonster;
use super::line::TextLine;
use super::notation::{excerpt, printable};
use super::read::Entry;
use crate::turns::{Cell, Direction, Ground, Mark, PlateType, Scene, Start, Thing, Trigger};
use crate::{AnyPuzzle, Goal, Model, Overrides, Solution, Square};

type Pair = (i32, i32);

const OPTIONAL: [&str; 11] = [
    "targets",
    "exits",
    "arrows",
    "ortho",
    "orbs",
    "plates",
    "monsters",
    "max_turns",
    "potions",
    "tunnels",
    "covered",
];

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
    monsters: Vec<ListedMonster>,
    #[serde(default)]
    potions: Vec<(i32, i32, String)>,
    #[serde(default)]
    tunnels: Vec<(i32, i32, String)>,
    #[serde(default)]
    covered: Vec<(i32, i32, char)>,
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

type Cause = Box<dyn std::error::Error>;

/// Reads one room from each line. `None` if the text is not JSON.
pub fn json_entries(text: &str, overrides: &Overrides) -> Option<impl Iterator<Item = Entry>> {
    let mut lines = fences::typed_lines(text).filter(|line| !line.is_blank() && !is_comment(line)).peekable();
    let first = lines.peek()?.text.trim();
    let is_spread = first == "{" || first == "[" || first.starts_with("[{");
    if !is_spread && !first.starts_with('{') {
        return None;
    }
    // Every line of a list, or of a room spread over several lines, would fail in the same way.
    let most = if is_spread { 1 } else { usize::MAX };
    Some(lines.take(most).map(move |line| {
        let scene = if is_spread {
            Err("write each room as one line of JSON, with no list around them".into())
        } else if overrides.model == Some(Model::Cuts) {
            Err("a room in JSON is only for the turn model".into())
        } else {
            scene(line.text)
        };
        entry(line, scene, overrides)
    }))
}

fn is_comment(line: &TextLine) -> bool {
    let bare = line.text.trim_start();
    bare.starts_with("# ") || bare.starts_with("//")
}

fn entry(line: TextLine, scene: Result<Scene, Cause>, overrides: &Overrides) -> Entry {
    let name = scene.as_ref().map(|scene| scene.name.clone()).unwrap_or_default();
    let puzzle = scene.and_then(|scene| Ok(AnyPuzzle::from(scene.into_puzzle(overrides)?)));
    let puzzle = puzzle.map_err(|cause| {
        // The cause may quote the line.
        let short: String = cause.to_string().chars().take(300).collect();
        line.error(printable(&short))
    });
    Entry { line: line.number, name, puzzle }
}

fn scene(text: &str) -> Result<Scene, Cause> {
    let line: Line = serde_json::from_str(text)?;
    refuse_slips(&line)?;
    let mut scene = layers(&line)?;
    for &(x, y, direction) in &line.arrows {
        scene.cell_mut(Square::new(x, y))?.mark = Some(Mark::Arrow(direction));
    }
    for square in squares(&line.ortho) {
        scene.cell_mut(square)?.mark = Some(Mark::Ortho);
    }
    scene.add_targets(&squares(&line.targets))?;
    add_listed(&mut scene, &line)?;
    for monster in line.monsters {
        monster.add_to(&mut scene)?;
    }
    for orb in &line.orbs {
        scene.triggers.push(trigger(orb, None)?);
    }
    for plate in &line.plates {
        let plate_type = plate.r#type.as_deref().unwrap_or("multi").parse()?;
        scene.triggers.push(trigger(plate, Some(plate_type))?);
    }
    if let Some(commands) = &line.commands {
        let not_keys = || format!("\"{}\" is not a string of keys", excerpt(commands));
        scene.solution = Some(Solution::from_key_text(commands).ok_or_else(not_keys)?);
    }
    let (x, y, facing) = line.player;
    scene.starts = vec![Start { square: Square::new(x, y), facing }];
    scene.exits = line.exits.as_deref().map(squares);
    scene.name = line.id;
    scene.goal = line.goal;
    scene.max_turns = line.max_turns;
    Ok(scene)
}

/// What a map does not show.
fn add_listed(scene: &mut Scene, line: &Line) -> Result<(), Cause> {
    for (x, y, potion) in &line.potions {
        scene.add_potion(Square::new(*x, *y), potion.parse()?)?;
    }
    for (x, y, side) in &line.tunnels {
        scene.add_tunnel(Square::new(*x, *y), side.parse()?)?;
    }
    for &(x, y, symbol) in &line.covered {
        let thing =
            Thing::from_symbol(symbol).ok_or_else(|| format!("unknown symbol {symbol:?} under covered"))?;
        scene.cell_mut(Square::new(x, y))?.covered = Some(thing);
    }
    Ok(())
}

fn refuse_slips(line: &Line) -> Result<(), Cause> {
    let stem =
        |field: &str| field.to_lowercase().replace(['-', '_', ' '], "").trim_end_matches('s').to_owned();
    for field in line.others.keys() {
        if let Some(meant) = OPTIONAL.iter().find(|known| stem(known) == stem(field)) {
            return Err(format!("unknown field \"{}\"; is it \"{meant}\"?", excerpt(field)).into());
        }
    }
    Ok(())
}

/// A recording forgives nothing: rows are full, case matters, and the floor repeats what the map shows.
fn layers(line: &Line) -> Result<Scene, Cause> {
    let width = line.map.first().map_or(0, |row| row.chars().count());
    let mut scene = Scene::new(width, line.map.len())?;
    for (square, symbol) in symbols(&scene, "map", &line.map)? {
        let unknown = || format!("unknown symbol {symbol:?} at {square} of the map");
        scene[square] = Cell::from_symbol(symbol).ok_or_else(unknown)?;
    }
    let Some(floor) = &line.floor else { return Ok(scene) };
    for (square, symbol) in symbols(&scene, "floor", floor)? {
        let unknown = || format!("unknown symbol {symbol:?} at {square} of the floor");
        let ground = Ground::from_symbol(symbol).ok_or_else(unknown)?;
        let cell = &mut scene[square];
        if cell.thing.is_none() && cell.ground != ground {
            let shown = cell.symbol();
            return Err(format!("the floor has {symbol:?} at {square}, where the map shows {shown:?}").into());
        }
        cell.ground = ground;
    }
    Ok(scene)
}

fn trigger(wired: &Wired, plate: Option<PlateType>) -> Result<Trigger, Cause> {
    let mut links = Vec::new();
    for (x, y, effect) in &wired.links {
        links.push((effect.parse()?, Square::new(*x, *y)));
    }
    let (x, y) = wired.at;
    Ok(Trigger { square: Square::new(x, y), plate, links })
}

fn squares(pairs: &[Pair]) -> Vec<Square> {
    pairs.iter().map(|&(x, y)| Square::new(x, y)).collect()
}

fn symbols(scene: &Scene, layer: &str, rows: &[String]) -> Result<Vec<(Square, char)>, String> {
    if rows.len() != scene.height() || rows.iter().any(|row| row.chars().count() != scene.width()) {
        return Err(format!("the {layer} must have {} rows of {} squares", scene.height(), scene.width()));
    }
    Ok(scene.squares().zip(rows.iter().flat_map(|row| row.chars())).collect())
}
