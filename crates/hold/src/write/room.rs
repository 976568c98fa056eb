//! The record of a room, with those inside it.

use std::collections::{BTreeMap, HashSet};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use tarstuff_puzzle::Square;
use tarstuff_puzzle::turns::{Cell, Effect, Ground, PlateType, Scene, Thing, Trigger};

use super::{HEIGHT, WIDTH, monsters};
use crate::numbers::{item, link, marking, trigger};
use crate::regions::regions;
use crate::xml::text;

/// Where the game's editor puts a level's first room, each way.
const MIDDLE: i64 = 50;
const SQUARES_VERSION: u8 = 6;
const NO_OVERHEAD_LAYER: u8 = 0;
/// The first look of an obstacle, with the bits that say that it starts on this square.
const LONE_OBSTACLE: u8 = 0b1100_0001;
// As the game writes them for a room with no lights and no weather.
const STYLE: &str = "Badlands";
const NO_LIGHTS: &str = "Bf8AAP8AAP8AAP8AAMQAAA==";
const NO_WEATHER: &str = "BwAAAGNsb3VkcwAIAAAAAQAAAAAEAAAAZm9nAAUAAAAEAAAAAAAAAAMAAABsZgAIAAAAAQAAAAAGAAAAbGlnaHQABQAAAAQA\
    AAAAAAAACgAAAGxpZ2h0bmluZwAIAAAAAQAAAAAIAAAAb3V0c2lkZQAIAAAAAQAAAAAFAAAAcmFpbgAFAAAABAAAAAAAAAAEAAAAc2t5\
    AAYAAAACAAAAAAAFAAAAc25vdwAFAAAABAAAAAAAAAAJAAAAc3Vuc2hpbmUACAAAAAEAAAAA";

/// Where a room stands in its hold.
pub(super) struct Place {
    pub(super) level: usize,
    pub(super) id: usize,
    /// How many rooms it lies to the east and south of the level's first.
    pub(super) offset: (i32, i32),
    pub(super) is_required: bool,
    /// The entrance to which its stairs lead.
    pub(super) stairs_to: usize,
}

pub(super) fn record(scene: &Scene, place: &Place) -> String {
    let &Place { level, id, offset: (east, south), is_required, stairs_to } = place;
    let x = MIDDLE + i64::from(east);
    // The hundreds repeat the level.
    let y = 100 * level as i64 + MIDDLE + i64::from(south);
    let mut record = format!(
        "<Rooms LevelID='{level}' RoomX='{x}' RoomY='{y}' RoomID='{id}' RoomCols='{WIDTH}' RoomRows='{HEIGHT}' \
         StyleName='{}' IsRequired='{}' IsSecret='0' Squares='{}' TileLights='{NO_LIGHTS}' \
         ExtraVars='{NO_WEATHER}'>\r\n",
        text(STYLE),
        u8::from(is_required),
        BASE64_STANDARD.encode(squares(scene)),
    );
    record.extend(scene.triggers.iter().chain(&unlinked(scene)).map(orb));
    record.extend(scene.monsters.iter().map(|&monster| monsters::record(scene, monster)));
    record.extend(scene.squares().filter(|&square| has_scroll(scene[square])).map(scroll));
    record.extend(areas(scene, Ground::Stairs).iter().map(|stairs| exit(stairs, stairs_to)));
    record + "</Rooms>\r\n"
}

fn squares(scene: &Scene) -> Vec<u8> {
    let mut bytes = vec![SQUARES_VERSION];
    bytes.extend(runs(scene, |cell| [cell.ground.entry().numbers[0]]));
    bytes.extend(runs(scene, |cell| [cell.mark.map_or(marking::NONE, |mark| mark.entry().numbers[0])]));
    bytes.extend(runs(scene, item_and_parameter));
    bytes.push(NO_OVERHEAD_LAYER);
    bytes
}

/// One layer: each run is its length, and what its squares have.
fn runs<const N: usize>(scene: &Scene, tile: impl Fn(Cell) -> [u8; N]) -> Vec<u8> {
    let tiles: Vec<[u8; N]> = scene.squares().map(|square| tile(scene[square])).collect();
    let mut bytes = Vec::new();
    for run in tiles.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(u8::MAX.into())) {
        bytes.push(run.len() as u8);
        bytes.extend(run[0]);
    }
    bytes
}

fn item_and_parameter(cell: Cell) -> [u8; 2] {
    let Some(thing) = cell.thing else { return [item::NONE, 0] };
    let parameter = match cell.covered {
        Some(covered) => covered.entry().numbers[0],
        None if thing == Thing::Obstacle => LONE_OBSTACLE,
        None => thing.entry().parameters.first().copied().unwrap_or(0),
    };
    [thing.entry().numbers[0], parameter]
}

/// The game's editor keeps a record for an orb or a plate that does nothing, too.
fn unlinked(scene: &Scene) -> Vec<Trigger> {
    let has_orb = |square: Square| scene[square].thing == Some(Thing::Orb);
    let listed: HashSet<Square> = scene.triggers.iter().map(|trigger| trigger.square).collect();
    let mut triggers = Vec::new();
    for square in scene.squares().filter(|&square| has_orb(square) && !listed.contains(&square)) {
        triggers.push(Trigger { square, plate: None, links: Vec::new() });
    }
    for mut plate in areas(scene, Ground::Plate) {
        plate.retain(|&square| !has_orb(square));
        if let Some(&square) = plate.first()
            && !plate.iter().any(|square| listed.contains(square))
        {
            triggers.push(Trigger { square, plate: Some(PlateType::Multi), links: Vec::new() });
        }
    }
    triggers
}

fn orb(orb: &Trigger) -> String {
    let number = match orb.plate {
        None | Some(PlateType::Multi) => trigger::REUSABLE,
        Some(PlateType::Once) => trigger::SINGLE_USE,
        Some(PlateType::OnOff) => trigger::ON_OFF,
    };
    let agents: String = orb.links.iter().map(|&(effect, door)| agent(effect, door)).collect();
    format!("<Orbs Type='{number}' X='{}' Y='{}'>\r\n{agents}</Orbs>\r\n", orb.square.x, orb.square.y)
}

fn agent(effect: Effect, Square { x, y }: Square) -> String {
    let number = match effect {
        Effect::Toggle => link::TOGGLE,
        Effect::Open => link::OPEN,
        Effect::Close => link::CLOSE,
    };
    format!("<OrbAgents Type='{number}' X='{x}' Y='{y}'/>\r\n")
}

fn has_scroll(cell: Cell) -> bool {
    cell.covered.or(cell.thing) == Some(Thing::Scroll)
}

fn scroll(Square { x, y }: Square) -> String {
    format!("<Scrolls X='{x}' Y='{y}' Message='{}'/>\r\n", text("This scroll is blank."))
}

/// The game knows a staircase by the rectangle round it.
fn exit(stairs: &[Square], entrance: usize) -> String {
    let span = |along: fn(&Square) -> i32| {
        let all = || stairs.iter().map(along);
        (all().min().unwrap_or(0), all().max().unwrap_or(0))
    };
    let (left, right) = span(|square| square.x);
    let (top, bottom) = span(|square| square.y);
    format!(
        "<Exits EntranceID='{entrance}' Left='{left}' Right='{right}' Top='{top}' Bottom='{bottom}'/>\r\n"
    )
}

/// The squares of each stretch of this ground that is joined side to side.
fn areas(scene: &Scene, ground: Ground) -> Vec<Vec<Square>> {
    let squares: Vec<Square> = scene.squares().filter(|&square| scene[square].ground == ground).collect();
    let first_of = regions(&squares, |a, b| a.x == b.x || a.y == b.y);
    let mut areas: BTreeMap<Square, Vec<Square>> = BTreeMap::new();
    for square in squares {
        areas.entry(first_of[&square]).or_default().push(square);
    }
    areas.into_values().collect()
}
