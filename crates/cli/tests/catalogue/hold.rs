//! Writes a sample as a hold, by the catalogue's numbers.

use std::io::Write;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use tarstuff_puzzle::Square;
use tarstuff_puzzle::turns::catalogue::Element;
use tarstuff_puzzle::turns::{Monster, Scene, Species};

use crate::sample::{PLAYER, SERPENT};

/// A number and its parameter.
pub(crate) type Look = (u8, u8);

// The game's numbers for what is no element.
const SQUARES_FORMAT: u8 = 5;
const NORTH: u8 = 1;
const WEST: u8 = 3;
const NEW_EGG: u8 = 6;
const JOINS_SOUTH_AND_WEST: u8 = 28;
const TAIL_JOINS_NORTH: u8 = 31;

/// Every way in which a hold can have the element.
pub(crate) fn looks(element: Element) -> Vec<Look> {
    let entry = element.entry();
    let parameters = if entry.parameters.is_empty() { &[0] } else { entry.parameters };
    entry.numbers.iter().flat_map(|&number| parameters.iter().map(move |&it| (number, it))).collect()
}

/// One element has this look, and the others their first.
pub(crate) fn file(scene: &Scene, element: Element, look: Look) -> Vec<u8> {
    let look_of = |other| if other == element { look } else { looks(other)[0] };
    let cells = || scene.squares().map(|square| scene[square]);
    // Each layer is in runs, here of one square.
    let mut squares = vec![SQUARES_FORMAT];
    for cell in cells() {
        squares.extend([1, look_of(Element::Ground(cell.ground)).0]);
    }
    for cell in cells() {
        squares.extend([1, cell.mark.map_or(0, |mark| look_of(Element::Mark(mark)).0)]);
    }
    for cell in cells() {
        let (number, parameter) = cell.thing.map_or((0, 0), |thing| look_of(Element::Thing(thing)));
        squares.extend([1, number, parameter]);
    }
    let squares = BASE64_STANDARD.encode(squares);
    let monsters: String =
        scene.monsters.iter().map(|&it| monster(it, look_of(Element::Monster(it.species)).0)).collect();
    let Square { x, y } = PLAYER.square;
    let xml = format!(
        "<drod Version='508'>
        <Holds><Entrances RoomID='1' X='{x}' Y='{y}' O='{WEST}' IsMainEntrance='1'/></Holds>
        <Levels LevelID='1' OrderIndex='1'/>
        <Rooms LevelID='1' RoomID='1' RoomX='50' RoomY='150' RoomCols='{}' RoomRows='{}' Squares='{squares}'>
        {monsters}</Rooms></drod>",
        scene.width(),
        scene.height(),
    );
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(xml.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

fn monster(Monster { species, square }: Monster, number: u8) -> String {
    let placed = |number, Square { x, y }| format!("Type='{number}' X='{x}' Y='{y}'");
    let (orientation, pieces) = match species {
        Species::Egg(_) => (NEW_EGG, String::new()),
        Species::Serpent => {
            let neck = placed(JOINS_SOUTH_AND_WEST, SERPENT[1]);
            let tail = placed(TAIL_JOINS_NORTH, SERPENT[2]);
            (WEST, format!("<Pieces {tail}/><Pieces {neck}/>"))
        }
        _ => (NORTH, String::new()),
    };
    format!("<Monsters {} O='{orientation}'>{pieces}</Monsters>", placed(number, square))
}
