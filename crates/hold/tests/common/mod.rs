//! Builds holds from drawn rooms.
#![allow(dead_code, reason = "each test file uses its own share")]

use std::io::Write;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use tarstuff_hold::{Assumptions, Hold};
use tarstuff_puzzle::{Overrides, Puzzle};

/// Ground, marking, item and parameter.
pub(crate) type Layers = [u8; 4];

pub(crate) const FLOOR: Layers = [1, 0, 0, 0];

pub(crate) fn gzip(xml: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(xml).unwrap();
    encoder.finish().unwrap()
}

pub(crate) fn text(name: &str) -> String {
    BASE64_STANDARD.encode(name.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>())
}

/// A room of level 1 at `x`, `y`, with id `100x + y`. Its rows are separated by spaces; `?` is `special`.
pub(crate) fn room((x, y): (i32, i32), map: &str, special: Layers, children: &str) -> String {
    let cell = |symbol| match symbol {
        '.' => FLOOR,
        '#' => [4, 0, 0, 0],
        '_' => [2, 0, 0, 0],
        'w' => [67, 0, 0, 0],
        'T' => [1, 0, 35, 0],
        '*' => [1, 0, 43, 0],
        'O' => [1, 0, 24, 0],
        'y' => [10, 0, 0, 0],
        '>' => [3, 0, 0, 0],
        'L' => [6, 0, 0, 0],
        'l' => [69, 0, 0, 0],
        'W' => [59, 0, 0, 0],
        'm' => [1, 0, 22, 0],
        'c' => [1, 0, 50, 0],
        '?' => special,
        _ => panic!("no tile for {symbol}"),
    };
    let cells: Vec<Layers> = map.split(' ').flat_map(str::chars).map(cell).collect();
    let mut squares = vec![5];
    squares.extend(cells.iter().flat_map(|cell| [1, cell[0]]));
    squares.extend(cells.iter().flat_map(|cell| [1, cell[1]]));
    squares.extend(cells.iter().flat_map(|cell| [1, cell[2], cell[3]]));
    let (id, rows, squares) = (100 * x + y, map.split(' ').count(), BASE64_STANDARD.encode(squares));
    let size = format!("RoomCols='{}' RoomRows='{rows}'", cells.len() / rows);
    format!(
        "<Rooms LevelID='1' RoomX='{x}' RoomY='1{y:02}' RoomID='{id}' {size} Squares='{squares}'>{children}</Rooms>\n"
    )
}

/// The main entrance, in the room at 5, 5.
pub(crate) fn entrance(x: i32, y: i32) -> String {
    format!("<Entrances RoomID='505' X='{x}' Y='{y}' IsMainEntrance='1'/>")
}

/// The records start on line 4.
pub(crate) fn xml(in_hold: &str, records: &str) -> String {
    let level = format!("<Levels LevelID='1' OrderIndex='1' NameMessage='{}'/>", text("Cellar"));
    format!("<drod Version='508'>\n<Holds>{in_hold}</Holds>\n{level}\n{records}</drod>\n")
}

pub(crate) fn hold(in_hold: &str, records: &str) -> Hold {
    Hold::read(&gzip(xml(in_hold, records).as_bytes())[..]).unwrap()
}

/// The puzzle of the room with the main entrance, or of the first room if there is none.
pub(crate) fn entrance_room(hold: &Hold, overrides: &Overrides) -> (Puzzle, Assumptions) {
    hold.rooms().find(|room| room.position() == "Entrance").unwrap().puzzle(overrides).unwrap()
}

/// `ExtraVars` for a character whose commands have these opcodes, and these values for `x` and `w`.
pub(crate) fn character(visible: bool, id: u32, commands: &[(u32, u32)]) -> String {
    let packed = |number: u32| {
        [28, 21, 14, 7, 0].map(|shift| (number >> shift) as u8 & 0x7F | if shift == 0 { 0x80 } else { 0 })
    };
    let command =
        |&(opcode, x)| [[opcode, x, 0, x, 0, 0, 0, 2].map(packed).concat(), b"A\0".to_vec()].concat();
    let script: Vec<u8> = commands.iter().flat_map(command).collect();
    let count = (commands.len() as u32).to_le_bytes();
    variables(&[
        ("Commands", &script),
        ("NumCommands", &count),
        ("id", &id.to_le_bytes()),
        ("visible", &[visible.into()]),
    ])
}

pub(crate) fn variables(values: &[(&str, &[u8])]) -> String {
    let length = |length: usize| (length as u32).to_le_bytes();
    let variable = |&(name, value): &(&str, &[u8])| {
        [&length(name.len() + 1), name.as_bytes(), &[0], &[7, 0, 0, 0], &length(value.len()), value].concat()
    };
    format!("ExtraVars='{}'", BASE64_STANDARD.encode(values.iter().flat_map(variable).collect::<Vec<_>>()))
}

/// A demo in the room at 5, 5 with these bytes for its commands, all of which it shows.
pub(crate) fn demo(attributes: &str, commands: &[u8]) -> String {
    let commands = BASE64_STANDARD.encode(commands);
    format!(
        "<SavedGames RoomID='505' Type='2' SavedGameID='1' Commands='{commands}' {attributes}/>\
         <Demos SavedGameID='1' EndTurnNo='99'/>"
    )
}
