//! Reads a room of the turn model.

use super::words::Words;
use crate::text::block::Block;
use crate::text::error::ReadError;
use crate::text::layers::{self, Alphabet};
use crate::text::line::TextLine;
use crate::text::notation::excerpt;
use crate::turns::{Cell, Mark, Monster, Scene, SceneError, Species, Start, Trigger, TurnPuzzle};
use crate::{Overrides, SetupError, Solution, Square, Tile};

pub(super) fn puzzle(block: &Block, overrides: &Overrides) -> Result<TurnPuzzle, ReadError> {
    scene(block)?.into_puzzle(overrides).map_err(|error| block.line_of(key_at_fault(&error)).error(error))
}

/// The room as drawn, which need not make a puzzle.
pub(super) fn scene(block: &Block) -> Result<Scene, ReadError> {
    let alphabet = TurnSymbols { has_trapdoors: block.says("model", "turns") };
    let (mut scene, player) = layers::read(block, &alphabet)?;
    scene.starts = Start::facing_any_way(player.as_slice());
    for (key, line) in &block.keys {
        read_key(&mut scene, key, *line)?;
    }
    if let Some(line) = block.value("facing") {
        let facing = line.parse()?;
        for start in &mut scene.starts {
            start.facing = facing;
        }
    }
    Ok(scene)
}

fn key_at_fault(error: &SceneError) -> &'static str {
    match error {
        SceneError::Crowded(_) | SceneError::Body(_) | SceneError::Age(_) | SceneError::SeepWithBrain => {
            "monsters"
        }
        SceneError::Covered(_) => "mirrors",
        SceneError::Missing(_, "orb") => "orbs",
        SceneError::Missing(..) => "plates",
        SceneError::Exit(_) => "exits",
        SceneError::NothingToForbid(_) => "forbid",
        SceneError::Staying | SceneError::NoSuchExit(_) => "leave-by",
        SceneError::MaxTurns(_) => "max-turns",
        _ => "goal",
    }
}

fn read_key(scene: &mut Scene, key: &str, line: TextLine) -> Result<(), ReadError> {
    match key {
        "goal" => scene.goal = line.parse()?,
        "solution" => scene.solution = Some(line.parse()?),
        "after" => {
            let commands = line.parse::<Solution>()?.commands();
            scene.after = commands.ok_or_else(|| line.error("after takes keys, such as 66wq5"))?;
        }
        "max-turns" => {
            let turns = line.parse().map_err(|_| line.error("max-turns must be a whole number"))?;
            scene.max_turns = Some(turns);
        }
        "targets" => scene.add_targets(&line.squares()?).map_err(|cause| line.error(cause))?,
        "exits" => scene.exits = Some(line.squares()?),
        "swords" | "stabs" if line.text != "1" => return Err(line.error(SceneError::Swords)),
        "forbid" => scene.forbidden = line.squares()?,
        "leave-by" => {
            let mut words = Words::of(line);
            while !words.is_done() {
                scene.leave_by.push(words.take("a way out")?);
            }
        }
        "blobs" => return Err(line.error("a room of tarstuff has no blobs; write game: blobs")),
        "starts" => read_starts(scene, Words::of(line))?,
        "arrows" => read_marks(scene, line, |words| words.take("a direction").map(Mark::Arrow))?,
        "ortho" => read_marks(scene, line, |_| Ok(Mark::Ortho))?,
        "monsters" => {
            for entry in Words::entries(line) {
                read_monster(scene, entry)?;
            }
        }
        "potions" => read_list(scene, line, |scene, square, words| {
            scene.add_potion(square, words.take("a kind of potion")?).map_err(|cause| words.error(cause))
        })?,
        "tunnels" => read_list(scene, line, |scene, square, words| {
            scene.add_tunnel(square, words.take("a direction")?).map_err(|cause| words.error(cause))
        })?,
        "mirrors" => read_list(scene, line, |scene, square, words| {
            scene.add_mirror(square).map_err(|cause| words.error(cause))
        })?,
        "orbs" | "plates" => {
            for entry in Words::entries(line) {
                scene.triggers.push(trigger(scene, entry, key)?);
            }
        }
        _ => {}
    }
    Ok(())
}

fn square_in(scene: &Scene, words: &mut Words) -> Result<Square, ReadError> {
    let square = words.take("a square")?;
    if scene.contains(square) { Ok(square) } else { Err(words.error(SceneError::Outside(square))) }
}

fn read_starts(scene: &mut Scene, mut words: Words) -> Result<(), ReadError> {
    if !scene.starts.is_empty() {
        return Err(words.error("the map has an @ already; give either that or starts"));
    }
    while !words.is_done() {
        let square = square_in(scene, &mut words)?;
        match words.maybe() {
            Some(facing) => scene.starts.push(Start { square, facing }),
            None => scene.starts.extend(Start::facing_any_way(&[square])),
        }
    }
    Ok(())
}

/// Reads squares, each followed by what `add` takes.
fn read_list(
    scene: &mut Scene,
    line: TextLine,
    add: impl Fn(&mut Scene, Square, &mut Words) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let mut words = Words::of(line);
    while !words.is_done() {
        let square = square_in(scene, &mut words)?;
        add(scene, square, &mut words)?;
    }
    Ok(())
}

/// `mark` reads what follows each square.
fn read_marks(
    scene: &mut Scene,
    line: TextLine,
    mark: impl Fn(&mut Words) -> Result<Mark, ReadError>,
) -> Result<(), ReadError> {
    read_list(scene, line, |scene, square, words| {
        scene[square].mark = Some(mark(words)?);
        Ok(())
    })
}

/// A name and a square, and then a facing, an egg's age or a serpent's body.
fn read_monster(scene: &mut Scene, mut words: Words) -> Result<(), ReadError> {
    let name = words.name();
    let square = square_in(scene, &mut words)?;
    let mut species = Species::named(&name, words.maybe()).map_err(|cause| words.error(cause))?;
    if let Species::Egg(age) = &mut species {
        *age = words.maybe().unwrap_or(0);
    }
    if species == Species::Serpent {
        let mut body = vec![square];
        while words.peek().is_some_and(|word| word.contains(',')) {
            body.push(square_in(scene, &mut words)?);
        }
        scene.bodies.push(body);
    }
    if let Some(more) = words.peek() {
        return Err(words.error(format!("\"{}\" follows a monster; put a ; between two", excerpt(more))));
    }
    scene.monsters.push(Monster { species, square });
    Ok(())
}

fn trigger(scene: &Scene, mut words: Words, key: &str) -> Result<Trigger, ReadError> {
    let square = square_in(scene, &mut words)?;
    let plate = if key == "plates" { Some(words.take("the type of plate")?) } else { None };
    let mut links = Vec::new();
    while !words.is_done() {
        let effect = words.take("an effect")?;
        let door = square_in(scene, &mut words)?;
        scene.need_yellow_door(door).map_err(|cause| words.error(cause))?;
        links.push((effect, door));
    }
    Ok(Trigger { square, plate, links })
}

struct TurnSymbols {
    /// Whether `t` on the map is a trapdoor, and not tar.
    has_trapdoors: bool,
}

/// A symbol of the cut model, in either case.
fn as_in_cuts(symbol: char) -> Option<Cell> {
    Tile::from_symbol(symbol).map(Cell::from)
}

impl Alphabet for TurnSymbols {
    type Content = Cell;
    type Grid = Scene;
    const MAP_HINT: &str = "";
    const FLOOR_HINT: &str = "";

    fn bare_grid(width: usize, height: usize) -> Result<Scene, SetupError> {
        Scene::new(width, height)
    }

    /// Frozen: the cut model's symbols come first, but for `t`. So in format 1, `m` is mud and `g` is gel,
    /// whatever elements the turn model has.
    fn on_map(&self, symbol: char) -> Option<Cell> {
        if symbol == 't' && self.has_trapdoors {
            return Cell::from_symbol(symbol);
        }
        as_in_cuts(symbol).or_else(|| Cell::from_symbol(symbol))
    }

    fn on_floor(&self, symbol: char) -> Option<Cell> {
        Cell::from_symbol(symbol).or_else(|| as_in_cuts(symbol))
    }

    fn symbol(cell: Cell) -> char {
        cell.symbol()
    }

    fn is_covered(cell: Cell) -> bool {
        cell.thing.is_some()
    }

    fn have_same_ground(above: Cell, below: Cell) -> bool {
        above.ground == below.ground
    }

    fn laid_on(above: Cell, below: Cell) -> Cell {
        Cell { ground: below.ground, target: above.target || below.target, ..above }
    }
}
