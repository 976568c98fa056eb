//! All that is in a room, by the names of the catalogue, so that an editor needs no reader of `.room` text.

use serde::Serialize;
use tarstuff_puzzle::turns::catalogue::Element;
use tarstuff_puzzle::turns::{Cell, Direction, Ground, Monster, Scene, Species, Trigger};
use tarstuff_puzzle::{Room, Square};
use utoipa::ToSchema;

#[derive(Default, Serialize, ToSchema)]
pub(super) struct Layout {
    width: usize,
    height: usize,
    /// All but bare floor, each square from the ground up. The monsters come last, in the order in which they move.
    pieces: Vec<Piece>,
    starts: Vec<Entrance>,
    #[schema(value_type = Vec<String>)]
    targets: Vec<Square>,
    #[schema(value_type = Vec<String>)]
    forbid: Vec<Square>,
    /// The orbs and plates that do something.
    triggers: Vec<Wiring>,
    /// The squares just outside onto which the player can leave, if the room lists them.
    #[schema(value_type = Option<Vec<String>>)]
    exits: Option<Vec<Square>>,
    leave_by: Vec<String>,
    max_turns: Option<u32>,
    swords: u8,
    stabs_anywhere: bool,
}

#[derive(Serialize, ToSchema)]
struct Piece {
    /// As `elements` lists it, or `blob`.
    name: &'static str,
    #[schema(value_type = String)]
    square: Square,
    #[schema(value_type = Option<String>)]
    #[serde(skip_serializing_if = "Option::is_none")]
    facing: Option<Direction>,
    /// Of an egg.
    #[serde(skip_serializing_if = "Option::is_none")]
    age: Option<u8>,
    /// Of a serpent, from its neck to its tail.
    #[schema(value_type = Option<Vec<String>>)]
    #[serde(skip_serializing_if = "Option::is_none")]
    body: Option<Vec<Square>>,
}

#[derive(Serialize, ToSchema)]
struct Entrance {
    #[schema(value_type = String)]
    square: Square,
    /// With none, the player may face any way.
    #[schema(value_type = Vec<String>)]
    facings: Vec<Direction>,
}

#[derive(Serialize, ToSchema)]
struct Wiring {
    #[schema(value_type = String)]
    square: Square,
    /// `multi`, `onoff` or `once`; null for an orb.
    plate: Option<String>,
    links: Vec<Link>,
}

#[derive(Serialize, ToSchema)]
struct Link {
    /// `open`, `close` or `toggle`.
    effect: String,
    #[schema(value_type = String)]
    door: Square,
}

impl Layout {
    pub(super) fn of_room(room: &Room) -> Self {
        Self {
            width: room.width(),
            height: room.height(),
            pieces: room.squares().flat_map(|square| Piece::all_on(square, room[square].into())).collect(),
            starts: room.starts.iter().map(|&square| Entrance { square, facings: Vec::new() }).collect(),
            targets: room.targets().collect(),
            forbid: room.squares().filter(|&square| room[square].forbidden).collect(),
            swords: room.swords,
            stabs_anywhere: room.stabs_anywhere,
            ..Self::default()
        }
    }

    pub(super) fn of_scene(scene: &Scene) -> Self {
        let tiles = scene.squares().flat_map(|square| Piece::all_on(square, scene[square]));
        let monsters = scene.monsters.iter().map(|&monster| Piece::monster(monster, scene));
        Self {
            width: scene.width(),
            height: scene.height(),
            pieces: tiles.chain(monsters).collect(),
            starts: entrances(scene),
            targets: scene.squares().filter(|&square| scene[square].target).collect(),
            forbid: scene.forbidden.clone(),
            triggers: scene.triggers.iter().map(Wiring::of).collect(),
            exits: scene.exits.clone(),
            leave_by: scene.leave_by.iter().map(ToString::to_string).collect(),
            max_turns: scene.max_turns,
            swords: 1,
            stabs_anywhere: false,
        }
    }

    pub(super) fn of_blobs(blobs: &[Square], (width, height): (usize, usize)) -> Self {
        let pieces = blobs.iter().map(|&square| Piece::plain("blob", square)).collect();
        Self { width, height, pieces, swords: 1, ..Self::default() }
    }
}

fn entrances(scene: &Scene) -> Vec<Entrance> {
    let mut starts = scene.starts.clone();
    starts.sort_unstable();
    starts.dedup();
    let mut entrances = Vec::new();
    for ways in starts.chunk_by(|a, b| a.square == b.square) {
        let faces_any_way = ways.len() == Direction::ALL.len();
        let facings = if faces_any_way { Vec::new() } else { ways.iter().map(|way| way.facing).collect() };
        entrances.push(Entrance { square: ways[0].square, facings });
    }
    entrances
}

impl Piece {
    fn plain(name: &'static str, square: Square) -> Self {
        Self { name, square, facing: None, age: None, body: None }
    }

    fn all_on(square: Square, cell: Cell) -> impl Iterator<Item = Self> {
        let elements = cell.elements().filter(|&element| element != Element::Ground(Ground::Floor));
        elements.map(move |element| Self {
            facing: element.pointing(),
            ..Self::plain(element.entry().name, square)
        })
    }

    fn monster(Monster { species, square }: Monster, scene: &Scene) -> Self {
        Self {
            facing: species.facing(),
            age: if let Species::Egg(age) = species { Some(age) } else { None },
            body: scene.body(square).map(|body| body[1..].to_vec()),
            ..Self::plain(species.entry().name, square)
        }
    }
}

impl Wiring {
    fn of(trigger: &Trigger) -> Self {
        let links = trigger.links.iter().map(|&(effect, door)| Link { effect: effect.to_string(), door });
        Self {
            square: trigger.square,
            plate: trigger.plate.map(|plate| plate.to_string()),
            links: links.collect(),
        }
    }
}
