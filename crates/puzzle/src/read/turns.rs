//! Reads a room of the turn model.

use std::fmt::Display;

use super::{Block, Line, ReadError, refuse_lost_rows, size, symbols};
use crate::symbol::PLAYER;
use crate::text::{excerpt, items};
use crate::turns::{Cell, Direction, Mark, Monster, Scene, SceneError, Species, Start, Trigger, TurnPuzzle};
use crate::{Goal, Model, Overrides, Square, Tile};

/// All but the first mean something only in the turn model.
pub(super) const KEYS: [&str; 9] =
    ["model", "facing", "max-turns", "exits", "monsters", "arrows", "ortho", "orbs", "plates"];

impl Block<'_> {
    pub(super) fn is_turns(&self, overrides: &Overrides) -> Result<bool, ReadError> {
        let named = match self.value("model") {
            Some(model) if model.text.eq_ignore_ascii_case("turns") => Some(model),
            Some(model) if !model.text.eq_ignore_ascii_case("cuts") => {
                return Err(model.error(format!(
                    "unknown model \"{}\"; the models are cuts and turns",
                    excerpt(model.text)
                )));
            }
            _ => None,
        };
        // The cut model can do without a facing and a number of turns, but not without what is in the room.
        let element = KEYS[3..].iter().find_map(|key| self.value(key)).or(named);
        let has_goal = self
            .value("goal")
            .and_then(|goal| goal.parse().ok())
            .is_some_and(|goal| !Goal::OF_CUTS.contains(&goal));
        match (overrides.implied_model(), element) {
            (Some(Model::Cuts), Some(line)) => {
                Err(line.error("this room is of the turn model, and has no form in the cut model"))
            }
            (Some(model), _) => Ok(model == Model::Turns),
            (None, _) => Ok(element.is_some()
                || has_goal && overrides.goal.is_none()
                || KEYS[1..3].iter().any(|key| self.value(key).is_some())),
        }
    }

    pub(super) fn turn_puzzle(&self, first: Line, overrides: &Overrides) -> Result<TurnPuzzle, ReadError> {
        let mut scene = self.scene(first)?;
        for (key, line) in &self.keys {
            scene.read(key, *line)?;
        }
        if let Some(facing) = self.value("facing").map(Line::parse).transpose()? {
            scene.starts.iter_mut().for_each(|start| start.facing = facing);
        }
        scene.into_puzzle(overrides).map_err(|error| {
            let key = match error {
                SceneError::Crowded(_) => "monsters",
                SceneError::Missing(_, "orb") => "orbs",
                SceneError::Missing(..) => "plates",
                SceneError::Exit(_) => "exits",
                SceneError::MaxTurns(_) => "max-turns",
                _ => "goal",
            };
            self.value(key).unwrap_or(first).error(error)
        })
    }

    fn scene(&self, first: Line) -> Result<Scene, ReadError> {
        let top = self.map.first().ok_or_else(|| first.error("this puzzle has no map"))?;
        refuse_lost_rows(&self.map)?;
        let (width, height) = size(&self.map);
        let mut scene = Scene::new(width, height).map_err(|cause| top.error(cause))?;
        let minds_case = self.value("model").is_some_and(|model| model.text.eq_ignore_ascii_case("turns"));
        let cell = |symbol| {
            // Only `t` is in both: tar in the cut model, where case does not matter, and else a trapdoor.
            let (exact, plain) = (Cell::from_symbol(symbol), Tile::from_symbol(symbol).map(Cell::from));
            if minds_case { exact.or(plain) } else { plain.or(exact) }
        };
        for (row, square, symbol) in symbols(&self.map) {
            if symbol != PLAYER {
                scene[square] = cell(symbol)
                    .ok_or_else(|| row.error_at(square.x, format!("unknown symbol {symbol:?}")))?;
            } else if scene.starts.is_empty() {
                scene.starts = Start::facing_any_way(&[square]);
            } else {
                return Err(row.error_at(square.x, "a second player (list entrances under starts:)"));
            }
        }
        if let Some(key) = self.value("floor").filter(|_| size(&self.floor) != (width, height)) {
            let (across, down) = size(&self.floor);
            return Err(key.error(format!("the floor is {across}x{down}, but the map is {width}x{height}")));
        }
        for (row, square, symbol) in symbols(&self.floor) {
            let below =
                Cell::from_symbol(symbol).or_else(|| cell(symbol)).filter(|cell| cell.thing.is_none());
            let below = below.ok_or_else(|| row.error_at(square.x, format!("{symbol:?} is not a floor")))?;
            let above = scene[square];
            if above.thing.is_some()
                || above.ground == below.ground
                || scene.starts.first().is_some_and(|start| start.square == square)
            {
                scene[square] = Cell { ground: below.ground, target: above.target || below.target, ..above };
            } else if below != Cell::default() {
                let cause =
                    format!("the floor has '{symbol}' at {square}, where the map shows '{}'", above.symbol());
                return Err(row.error_at(square.x, cause));
            }
        }
        Ok(scene)
    }
}

impl Scene {
    fn read(&mut self, key: &str, line: Line) -> Result<(), ReadError> {
        let entries = || {
            line.text
                .split(';')
                .map(|entry| items(entry).collect::<Vec<_>>())
                .filter(|words| !words.is_empty())
                .map(|words| Words { line, words, next: 0 })
        };
        let mut words = Words { line, words: items(line.text).collect(), next: 0 };
        match key {
            "goal" => self.goal = line.parse()?,
            "solution" => self.solution = Some(line.parse()?),
            "max-turns" => {
                self.max_turns =
                    Some(line.parse().map_err(|_| line.error("max-turns must be a whole number"))?)
            }
            "targets" => self.add_targets(&line.squares()?).map_err(|cause| line.error(cause))?,
            "exits" => self.exits = Some(line.squares()?),
            "swords" | "stabs" if line.text != "1" => return Err(line.error(SceneError::Swords)),
            "forbid" => return Err(line.error(SceneError::Forbid)),
            "blobs" => return Err(line.error("a room of tarstuff has no blobs; write game: blobs")),
            "starts" if !self.starts.is_empty() => {
                return Err(line.error("the map has an @ already; give either that or starts"));
            }
            "starts" => {
                while !words.is_done() {
                    let square = words.square(self)?;
                    self.starts.extend(
                        words.maybe().map_or(Start::facing_any_way(&[square]), |facing| {
                            vec![Start { square, facing }]
                        }),
                    );
                }
            }
            "arrows" | "ortho" => {
                while !words.is_done() {
                    let square = words.square(self)?;
                    self[square].mark = Some(if key == "ortho" {
                        Mark::Ortho
                    } else {
                        Mark::Arrow(words.take("a direction")?)
                    });
                }
            }
            "monsters" => {
                self.monsters = entries().map(|words| words.monster(self)).collect::<Result<_, _>>()?
            }
            "orbs" | "plates" => {
                let triggers =
                    entries()
                        .map(|words| words.trigger(self, key == "plates"))
                        .collect::<Result<Vec<_>, _>>()?;
                self.triggers.extend(triggers);
            }
            _ => {}
        }
        Ok(())
    }
}

/// The words of a list, or of one of its entries.
struct Words<'a> {
    line: Line<'a>,
    words: Vec<String>,
    next: usize,
}

impl Words<'_> {
    fn is_done(&self) -> bool {
        self.next == self.words.len()
    }

    fn take<T: std::str::FromStr<Err: Display>>(&mut self, expected: &str) -> Result<T, ReadError> {
        let word = self
            .words
            .get(self.next)
            .ok_or_else(|| self.line.error(format!("{expected} is missing at the end of an entry")))?;
        self.next += 1;
        word.parse().map_err(|cause| self.line.error(cause))
    }

    /// The next word, if it reads as this.
    fn maybe<T: std::str::FromStr>(&mut self) -> Option<T> {
        let found = self.words.get(self.next)?.parse().ok()?;
        self.next += 1;
        Some(found)
    }

    fn square(&mut self, scene: &Scene) -> Result<Square, ReadError> {
        let square = self.take("a square")?;
        if scene.contains(square) { Ok(square) } else { Err(self.line.error(SceneError::Outside(square))) }
    }

    fn monster(mut self, scene: &Scene) -> Result<Monster, ReadError> {
        self.next = self.words.iter().take_while(|word| !word.contains(',')).count();
        let (name, square) = (self.words[..self.next].join(" "), self.square(scene)?);
        let facing: Option<Direction> = self.maybe();
        if let Some(more) = self.words.get(self.next) {
            return Err(self
                .line
                .error(format!("\"{}\" follows a monster; put a ; between two", excerpt(more))));
        }
        Ok(Monster {
            species: Species::named(&name, facing).map_err(|cause| self.line.error(cause))?,
            square,
        })
    }

    fn trigger(mut self, scene: &Scene, is_plate: bool) -> Result<Trigger, ReadError> {
        let square = self.square(scene)?;
        let (plate, mut links) = (is_plate.then(|| self.take("the type of plate")).transpose()?, Vec::new());
        while !self.is_done() {
            let (effect, door) = (self.take("an effect")?, self.square(scene)?);
            scene.need_yellow_door(door).map_err(|cause| self.line.error(cause))?;
            links.push((effect, door));
        }
        Ok(Trigger { square, plate, links })
    }
}
