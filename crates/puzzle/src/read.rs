//! Reads `.room` text.

mod blobs;
mod json;
mod title;
mod turns;

use std::fmt::Display;
use std::iter;
use std::str::FromStr;

use crate::symbol::PLAYER;
use crate::text::{excerpt, items, plain_name};
use crate::{AnyPuzzle, Overrides, Puzzle, Room, Setup, SetupError, Square, Tile};

pub use json::json_entries;

const KEYS: [&str; 13] = [
    "name", "goal", "swords", "stabs", "starts", "targets", "forbid", "solution", "game", "format", "map",
    "floor", "blobs",
];
/// A line takes far more memory than its text. The longest list of blobs, one to a line, needs fewer.
const MAX_LINES: usize = 200_000;
/// So does a list. One that names every square of the largest room is shorter.
const MAX_VALUE_KIB: usize = 1024;

/// What is wrong with `.room` text, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}{}: {cause}", column.map(|column| format!(", column {column}")).unwrap_or_default())]
#[non_exhaustive]
pub struct ReadError {
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1, when one symbol is at fault.
    pub column: Option<usize>,
    /// The cause, in words.
    pub cause: String,
}

/// One puzzle of a file, readable or not.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// Its first line, from 1.
    pub line: usize,
    /// Its name; empty if it has none.
    pub name: String,
    /// The puzzle, or why it could not be read.
    pub puzzle: Result<AnyPuzzle, ReadError>,
}

/// Reads every puzzle in a text. A bad one does not affect the others; a text with none is one bad entry.
pub fn read_puzzles(text: &str, overrides: &Overrides) -> Vec<Entry> {
    entries(text, overrides).collect()
}

/// Like [`read_puzzles`], but reads each puzzle only when it is asked for.
pub fn entries(text: &str, overrides: &Overrides) -> impl Iterator<Item = Entry> {
    let mut lines = (1..).zip(text.lines()).filter_map(Line::meaningful);
    let blocks = iter::from_fn(move || {
        let rest = lines.by_ref().skip_while(Line::is_separator);
        Some(gather(rest.take_while(|line| !line.is_separator())))
            .filter(|block| !block.as_ref().is_ok_and(Vec::is_empty))
    });
    let mut entries = blocks.filter_map(|block| match block {
        Ok(block) => read_entry(block, overrides),
        Err(error) => Some(Entry { line: error.line, name: String::new(), puzzle: Err(error) }),
    });
    let first = entries.next().unwrap_or_else(|| {
        let puzzle = Err(ReadError::on_line(1, "there is no puzzle here"));
        Entry { line: 1, name: String::new(), puzzle }
    });
    iter::once(first).chain(entries)
}

impl FromStr for Puzzle {
    type Err = ReadError;

    /// Reads text that holds exactly one room.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        match text.parse()? {
            AnyPuzzle::Cuts(puzzle) => Ok(puzzle),
            AnyPuzzle::Blobs(_) => Err(ReadError::on_line(1, "these are blobs; expected a room")),
            AnyPuzzle::Turns(_) => {
                Err(ReadError::on_line(1, "this room is of the turn model; expected the cut model"))
            }
        }
    }
}

impl FromStr for AnyPuzzle {
    type Err = ReadError;

    /// Reads text that holds exactly one puzzle.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut entries: Vec<Entry> = entries(text, &Overrides::default()).take(2).collect();
        match entries.get(1) {
            Some(second) => Err(ReadError::on_line(second.line, "a second puzzle starts here; expected one")),
            None => entries.swap_remove(0).puzzle,
        }
    }
}

impl FromStr for Setup {
    type Err = ReadError;

    /// Reads the one room of a text as it is drawn, even if it makes no puzzle yet, as in an editor.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut lines = gather((1..).zip(text.lines()).filter_map(Line::meaningful))?;
        let title = title::take(&mut lines);
        let first = *lines.first().ok_or_else(|| ReadError::on_line(1, "there is no puzzle here"))?;
        let block = Block::sort(&lines)?;
        block.refuse_long_values()?;
        let is_lost = |key: &str| key != "model" && turns::KEYS.contains(&key);
        if let Some((key, line)) = block.keys.iter().find(|(key, _)| is_lost(key)) {
            return Err(line.error(format!("{key} is only for the turn model")));
        }
        if block.is_turns(&Overrides::default())?
            && let Some((row, square, _)) = symbols(&block.map).find(|&(.., symbol)| symbol == 't')
        {
            return Err(row.error_at(square.x, "a trapdoor is only for the turn model"));
        }
        let name = block.value("name").map(|name| name.text).or(title).unwrap_or("").to_owned();
        Ok(Self { name, ..block.setup(first)? })
    }
}

impl ReadError {
    pub(crate) fn on_line(line: usize, cause: impl Display) -> Self {
        Self { line, column: None, cause: cause.to_string() }
    }
}

#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    /// The characters already dropped from its start.
    indent: usize,
    text: &'a str,
}

impl<'a> Line<'a> {
    fn meaningful((number, text): (usize, &'a str)) -> Option<Self> {
        let bare = text.trim();
        let skipped = bare.is_empty() || bare.starts_with(';') || bare.starts_with("```");
        (!skipped).then(|| Self { number, indent: 0, text: text.trim_end() })
    }

    fn is_separator(&self) -> bool {
        let bare = self.text.trim_start();
        bare.len() >= 3 && bare.chars().all(|c| c == '-')
    }

    fn key_and_value(self) -> Option<(String, Self)> {
        let (key, value) = self.text.split_once(':')?;
        Some((plain_name(key), Self { text: value.trim(), ..self }))
    }

    fn parse<T: FromStr<Err: Display>>(self) -> Result<T, ReadError> {
        self.text.parse().map_err(|cause| self.error(cause))
    }

    fn squares(self) -> Result<Vec<Square>, ReadError> {
        items(self.text).map(|item| item.parse().map_err(|cause| self.error(cause))).collect()
    }

    fn error(self, cause: impl Display) -> ReadError {
        ReadError::on_line(self.number, cause)
    }

    fn error_at(self, x: i32, cause: impl Display) -> ReadError {
        ReadError { column: Some(self.indent + x as usize + 1), ..self.error(cause) }
    }
}

/// The lines of one puzzle, sorted by what they are.
#[derive(Default)]
struct Block<'a> {
    keys: Vec<(String, Line<'a>)>,
    map: Vec<Line<'a>>,
    floor: Vec<Line<'a>>,
}

/// Uses up the lines of one puzzle, even if they are too many to keep.
fn gather<'a>(mut lines: impl Iterator<Item = Line<'a>>) -> Result<Vec<Line<'a>>, ReadError> {
    let kept: Vec<Line> = lines.by_ref().take(MAX_LINES + 1).collect();
    if kept.len() > MAX_LINES {
        lines.for_each(drop);
        return Err(kept[0].error(format!("this puzzle has more than {MAX_LINES} lines")));
    }
    Ok(kept)
}

/// `None` for a heading, which has nothing but a title.
fn read_entry(mut lines: Vec<Line>, overrides: &Overrides) -> Option<Entry> {
    let (line, title) = (lines.first()?.number, title::take(&mut lines));
    let name = lines.iter().filter_map(|line| line.key_and_value()).find(|(key, _)| key == "name");
    let (first, name) = (*lines.first()?, name.map(|(_, value)| value.text).or(title).unwrap_or(""));
    let puzzle = Block::sort(&lines).and_then(|block| block.puzzle(first, overrides));
    Some(Entry { line, name: name.to_owned(), puzzle: puzzle.map(|puzzle| puzzle.named(name)) })
}

impl<'a> Block<'a> {
    fn sort(lines: &[Line<'a>]) -> Result<Self, ReadError> {
        let indent = margin(lines);
        let (mut block, mut in_floor) = (Self::default(), false);
        for &line in lines {
            let Some((key, value)) = line.key_and_value() else {
                let rows = if in_floor { &mut block.floor } else { &mut block.map };
                if title::lacks_colon(line.text) {
                    return Err(
                        line.error("is this a key or a title? Write it as in goal: clear, or name: My room")
                    );
                }
                rows.push(Line { indent, text: &line.text[indent..], ..line });
                continue;
            };
            if !KEYS.contains(&key.as_str()) && !turns::KEYS.contains(&key.as_str()) {
                return Err(line.error(format!(
                    "unknown key \"{}\"; the keys are {}, and for turns {}. Put name: before a title with a colon",
                    excerpt(&key),
                    KEYS.join(", "),
                    turns::KEYS.join(", ")
                )));
            }
            if block.value(&key).is_some() || key == "map" && !block.map.is_empty() {
                return Err(line.error(format!("a second {key} in one puzzle; is a --- missing?")));
            }
            if key == "map" || key == "floor" {
                if !value.text.is_empty() {
                    return Err(line.error(format!("the rows of the {key} start on the next line")));
                }
                in_floor = key == "floor";
            }
            block.keys.push((key, value));
        }
        Ok(block)
    }

    fn value(&self, wanted: &str) -> Option<Line<'a>> {
        self.keys.iter().find(|(key, _)| key == wanted).map(|(_, value)| *value)
    }

    fn puzzle(&self, first: Line, overrides: &Overrides) -> Result<AnyPuzzle, ReadError> {
        if let Some(format) = self.value("format").filter(|format| format.text != "1") {
            return Err(format.error("this version reads only format 1 of .room text"));
        }
        let is_blobs = match self.value("game") {
            None => self.looks_like_blobs(),
            Some(game) if game.text.eq_ignore_ascii_case("blobs") => true,
            Some(game) if game.text.eq_ignore_ascii_case("tarstuff") => false,
            Some(game) => {
                let found = excerpt(game.text);
                return Err(
                    game.error(format!("unknown game \"{found}\"; this version knows tarstuff and blobs"))
                );
            }
        };
        if is_blobs {
            return self.blobs(first, overrides).map(AnyPuzzle::Blobs);
        }
        self.refuse_long_values()?;
        if self.is_turns(overrides)? {
            return self.turn_puzzle(first, overrides).map(AnyPuzzle::Turns);
        }
        let puzzle = self.setup(first)?.into_puzzle(overrides);
        puzzle.map(AnyPuzzle::Cuts).map_err(|error| self.locate(&error, first))
    }

    fn refuse_long_values(&self) -> Result<(), ReadError> {
        match self.keys.iter().find(|(_, value)| value.text.len() > MAX_VALUE_KIB << 10) {
            Some((key, value)) => Err(value.error(format!("{key} is longer than {MAX_VALUE_KIB} KiB"))),
            None => Ok(()),
        }
    }

    fn setup(&self, first: Line) -> Result<Setup, ReadError> {
        if let Some(blobs) = self.value("blobs") {
            return Err(blobs.error("a room of tarstuff has no blobs; write game: blobs"));
        }
        let mut setup = Setup::new(self.room(first)?);
        if let Some(goal) = self.value("goal") {
            setup.goal = goal.parse()?;
        }
        if let Some(swords) = self.value("swords") {
            setup.room.swords =
                swords.parse().map_err(|_| swords.error("swords must be a number from 1 to 4"))?;
        }
        if let Some(stabs) = self.value("stabs") {
            if !stabs.text.eq_ignore_ascii_case("anywhere") {
                return Err(stabs.error("write stabs: anywhere, or leave the line out"));
            }
            setup.room.stabs_anywhere = true;
        }
        if let Some(starts) = self.value("starts") {
            if !setup.room.starts.is_empty() {
                return Err(starts.error("the map has an @ already; give either that or starts"));
            }
            setup.room.starts = starts.squares()?;
        }
        if let Some(targets) = self.value("targets") {
            setup.add_targets(&targets.squares()?).map_err(|cause| targets.error(cause))?;
        }
        if let Some(forbid) = self.value("forbid") {
            setup.forbid(&forbid.squares()?).map_err(|cause| forbid.error(cause))?;
        }
        setup.solution = self.value("solution").map(Line::parse).transpose()?;
        Ok(setup)
    }

    fn room(&self, first: Line) -> Result<Room, ReadError> {
        let top = self.map.first().ok_or_else(|| first.error("this puzzle has no map"))?;
        refuse_lost_rows(&self.map)?;
        let (width, height) = size(&self.map);
        let mut room = Room::new(width, height).map_err(|cause| top.error(cause))?;
        for (row, square, symbol) in symbols(&self.map) {
            if symbol != PLAYER {
                room[square] = Tile::from_symbol(symbol).ok_or_else(|| {
                    row.error_at(
                        square.x,
                        format!("unknown symbol {symbol:?}; a map has . # _ x @ T M G 1 2 3 *"),
                    )
                })?;
            } else if let Some(other) = room.starts.first() {
                let cause =
                    format!("a second player; the first is at {other} (list entrances under starts:)");
                return Err(row.error_at(square.x, cause));
            } else {
                room.starts.push(square);
            }
        }
        if let Some(key) = self.value("floor") {
            let (across, down) = size(&self.floor);
            if (across, down) != (width, height) {
                return Err(
                    key.error(format!("the floor is {across}x{down}, but the map is {width}x{height}"))
                );
            }
            self.lay_floor(&mut room)?;
        }
        Ok(room)
    }

    fn lay_floor(&self, room: &mut Room) -> Result<(), ReadError> {
        for (row, square, symbol) in symbols(&self.floor) {
            let below = Tile::from_symbol(symbol).filter(|tile| tile.item.is_none()).ok_or_else(|| {
                row.error_at(square.x, format!("{symbol:?} is not a floor; a floor has . # _ x"))
            })?;
            let above = room[square];
            if above.item.is_some() || room.starts.contains(&square) {
                room[square] = Tile { item: above.item, ..below };
            } else if above.floor == below.floor {
                room[square].target |= below.target;
            } else if below != Tile::default() {
                let cause =
                    format!("the floor has '{symbol}' at {square}, where the map shows '{}'", above.symbol());
                return Err(row.error_at(square.x, cause));
            }
        }
        Ok(())
    }

    /// Points at the symbol or the key that an error is about.
    fn locate(&self, error: &SetupError, first: Line) -> ReadError {
        let key = match *error {
            SetupError::Unstable(square, _) => return self.map[square.y as usize].error_at(square.x, error),
            SetupError::BlockedStart(_) => "starts",
            SetupError::Swords(_) => "swords",
            SetupError::NoTargets(_) | SetupError::NoPlayer | SetupError::TurnGoal(_) => "goal",
            SetupError::NothingToForbid(_) | SetupError::Size { .. } | SetupError::TargetOutside(_) => "map",
        };
        self.value(key).unwrap_or(first).error(error)
    }
}

/// The spaces before each row that are not floor: those that all rows share alike, or else all lines.
fn margin(lines: &[Line]) -> usize {
    let indent = |line: &Line| line.text.bytes().take_while(|byte| b" \t".contains(byte)).count();
    let mut rows = lines.iter().filter(|line| !line.text.contains(':')).map(indent);
    let shared = rows.next().filter(|&first| rows.all(|other| other == first));
    shared.or_else(|| lines.iter().map(indent).min()).unwrap_or(0)
}

/// Blank lines are skipped, but where spaces stand for floor, a blank line may have been meant as a row.
fn refuse_lost_rows(rows: &[Line]) -> Result<(), ReadError> {
    match rows.windows(2).find(|pair| pair[1].number > pair[0].number + 1) {
        Some(pair) if rows.iter().any(|row| row.text.contains(' ')) => Err(ReadError::on_line(
            pair[0].number + 1,
            "is this a row of floor? The map draws floor with spaces; draw it with . instead",
        )),
        _ => Ok(()),
    }
}

fn size(rows: &[Line]) -> (usize, usize) {
    (rows.iter().map(|row| row.text.chars().count()).max().unwrap_or(0), rows.len())
}

fn symbols<'a>(rows: &[Line<'a>]) -> impl Iterator<Item = (Line<'a>, Square, char)> {
    (0..)
        .zip(rows)
        .flat_map(|(y, &row)| (0..).zip(row.text.chars()).map(move |(x, c)| (row, Square::new(x, y), c)))
}
