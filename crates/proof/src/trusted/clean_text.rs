//! Reads the clean `.room` text that certificates are written with. It guesses nothing.
//!
//! Keys stand in one order, words and numbers have one spelling, and rows are full. Any other text is `None`.

use std::fmt::Display;
use std::iter::Peekable;
use std::str::{FromStr, Split};

use tarstuff_puzzle::{
    AnyPuzzle, BlobPuzzle, Floor, Item, Kind, Overrides, Puzzle, Room, Setup, Solution, Square, Switcher,
};

pub(crate) fn read(text: &str) -> Option<AnyPuzzle> {
    let mut lines = Lines(text.strip_suffix('\n')?.split('\n').peekable());
    let name = lines.value("name").unwrap_or("");
    let puzzle: AnyPuzzle =
        if lines.take("game: blobs") { blobs(&mut lines)?.into() } else { room(&mut lines)?.into() };
    lines.is_done().then(|| puzzle.named(name))
}

fn room(lines: &mut Lines) -> Option<Puzzle> {
    let goal = exact(lines.value("goal")?)?;
    let swords = exact(lines.value("swords").unwrap_or("1"))?;
    let stabs_anywhere = lines.take("stabs: anywhere");
    let starts = lines.value("starts");
    let targets = squares(lines.value("targets").unwrap_or(""))?;
    let forbidden = squares(lines.value("forbid").unwrap_or(""))?;
    let solution = solution(lines)?;

    let mut room = layers(lines)?;
    room.swords = swords;
    room.stabs_anywhere = stabs_anywhere;
    if let Some(starts) = starts {
        require(room.starts.is_empty())?;
        room.starts = squares(starts)?;
    }
    for target in targets {
        require(room.position(target).is_some())?;
        room[target].target = true;
    }
    for square in forbidden {
        require(room[square].item.is_some())?;
        room[square].forbidden = true;
    }
    let mut setup = Setup::new(room);
    setup.goal = goal;
    setup.solution = solution;
    setup.into_puzzle(&Overrides::default()).ok()
}

/// The map, and the floor if there is one.
fn layers(lines: &mut Lines) -> Option<Room> {
    let map = lines.layer("map:")?;
    let floor = if lines.is_done() { None } else { Some(lines.layer("floor:")?) };
    require(floor.as_ref().is_none_or(|floor| (floor.width, floor.height) == (map.width, map.height)))?;
    let mut room = Room::new(map.width, map.height).ok()?;
    for (index, square) in room.squares().enumerate() {
        let above = map.symbols[index];
        let below = floor.as_ref().map(|floor| floor.symbols[index]);
        if above == b'@' {
            require(room.starts.is_empty())?;
            room.starts.push(square);
        }
        room[square].item = item(above);
        let ground = if above == b'@' || room[square].item.is_some() {
            below.unwrap_or(b'.')
        } else {
            require(below.is_none_or(|below| below == above))?;
            above
        };
        match ground {
            b'.' => {}
            b'x' => room[square].target = true,
            b'#' => room[square].floor = Floor::Wall,
            b'_' => room[square].floor = Floor::Pit,
            _ => return None,
        }
    }
    Some(room)
}

fn item(symbol: u8) -> Option<Item> {
    match symbol {
        b'T' => Some(Item::Tarstuff(Kind::Tar)),
        b'M' => Some(Item::Tarstuff(Kind::Mud)),
        b'G' => Some(Item::Tarstuff(Kind::Gel)),
        b'1' => Some(Item::Switcher(Switcher::TarMud)),
        b'2' => Some(Item::Switcher(Switcher::TarGel)),
        b'3' => Some(Item::Switcher(Switcher::GelMud)),
        b'*' => Some(Item::Bomb),
        _ => None,
    }
}

fn blobs(lines: &mut Lines) -> Option<BlobPuzzle> {
    require(lines.take("goal: clear"))?;
    let solution = solution(lines)?;
    let puzzle = match lines.value("blobs") {
        Some(list) => BlobPuzzle::new(squares(list)?).ok()?,
        None => drawn_blobs(&lines.layer("map:")?)?,
    };
    Some(puzzle.with_solution(solution))
}

fn drawn_blobs(map: &Layer) -> Option<BlobPuzzle> {
    require(map.symbols.iter().all(|symbol| b".O".contains(symbol)))?;
    let indices = (0..map.symbols.len()).filter(|&index| map.symbols[index] == b'O');
    let blobs = indices.map(|index| Square::new((index % map.width) as i32, (index / map.width) as i32));
    Some(BlobPuzzle::new(blobs).ok()?.drawn_on(map.width, map.height))
}

/// The puzzle's own solution, if it has one.
fn solution(lines: &mut Lines) -> Option<Option<Solution>> {
    let Some(text) = lines.value("solution") else { return Some(None) };
    require(text.split(' ').count() <= BlobPuzzle::MAX_MOVES)?;
    exact(text).map(Some)
}

fn squares(list: &str) -> Option<Vec<Square>> {
    if list.is_empty() {
        return Some(Vec::new());
    }
    require(list.split(' ').count() <= BlobPuzzle::MAX_BLOBS)?;
    list.split(' ').map(exact).collect()
}

/// A value that is spelt just as it would be written.
fn exact<T: FromStr + Display>(text: &str) -> Option<T> {
    text.parse().ok().filter(|value: &T| value.to_string() == text)
}

fn require(holds: bool) -> Option<()> {
    holds.then_some(())
}

/// A full rectangle of symbols, in reading order.
struct Layer {
    width: usize,
    height: usize,
    symbols: Vec<u8>,
}

/// The lines not yet read.
struct Lines<'a>(Peekable<Split<'a, char>>);

impl<'a> Lines<'a> {
    fn is_done(&mut self) -> bool {
        self.0.peek().is_none()
    }

    /// Takes the next line if it is this one.
    fn take(&mut self, line: &str) -> bool {
        self.0.next_if_eq(&line).is_some()
    }

    /// Takes the next line if it has this key.
    fn value(&mut self, key: &str) -> Option<&'a str> {
        let value = self.0.peek()?.strip_prefix(key)?.strip_prefix(": ")?;
        self.0.next();
        Some(value)
    }

    /// Takes a heading, and the rows up to `floor:` or the end.
    fn layer(&mut self, heading: &str) -> Option<Layer> {
        require(self.take(heading))?;
        let mut layer = Layer { width: self.0.peek()?.len(), height: 0, symbols: Vec::new() };
        while let Some(row) = self.0.next_if(|&row| row != "floor:") {
            require(row.len() == layer.width)?;
            layer.symbols.extend(row.bytes());
            layer.height += 1;
        }
        let sides = 1..=BlobPuzzle::MAX_MAP_SIDE;
        require(sides.contains(&layer.width) && sides.contains(&layer.height))?;
        Some(layer)
    }
}
