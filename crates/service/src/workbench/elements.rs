//! The route that lists what can be painted, and how each is written in `.room` text.

use axum::Json;
use serde::Serialize;
use tarstuff_puzzle::Tile;
use tarstuff_puzzle::turns::catalogue::Element;
use tarstuff_puzzle::turns::{Cell, Direction, DoorColour, Ground, Mark, Species, Thing};
use utoipa::ToSchema;

#[derive(Serialize, ToSchema)]
pub(super) struct Catalogue {
    /// From the ground up.
    elements: Vec<Listed>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Element)]
struct Listed {
    name: &'static str,
    /// `ground`, `mark`, `thing` or `monster`. A square has at most one of each.
    layer: &'static str,
    /// Its pattern is `url(#ts-TILE)`.
    tile: &'static str,
    /// What stands for it in a map.
    #[schema(value_type = Option<String>)]
    symbol: Option<char>,
    /// Without a symbol, the key that lists it.
    key: Option<&'static str>,
    /// What follows its square in that list, if not its facing.
    word: Option<String>,
    /// The ways that it may face.
    #[schema(value_type = Vec<String>)]
    facings: Vec<Direction>,
    /// Whether the cut model has it.
    is_in_cuts: bool,
    /// Whether a mirror can lie on it.
    can_be_covered: bool,
    /// Whether an orb or a plate can work it.
    is_door: bool,
}

/// Lists the elements of the game that a room may have
#[utoipa::path(get, path = "/api/v1/elements", tag = "workbench", responses((status = OK, description = "Each element", body = Catalogue)))]
pub(super) async fn elements() -> Json<Catalogue> {
    let mut elements: Vec<Listed> = Vec::new();
    for element in Element::all() {
        match elements.last_mut() {
            Some(last) if last.name == element.entry().name => last.facings.extend(element.pointing()),
            _ => elements.push(Listed::of(element)),
        }
    }
    Json(Catalogue { elements })
}

impl Listed {
    fn of(element: Element) -> Self {
        let entry = element.entry();
        let key = key(element);
        Self {
            name: entry.name,
            layer: match element {
                Element::Ground(_) => "ground",
                Element::Mark(_) => "mark",
                Element::Thing(_) => "thing",
                Element::Monster(_) => "monster",
            },
            tile: entry.picture,
            symbol: entry.symbol.filter(|_| key.is_none()),
            key,
            word: if let Element::Thing(Thing::Potion(potion)) = element {
                Some(potion.to_string())
            } else {
                None
            },
            facings: match element {
                Element::Monster(species) if Species::facing(species).is_some() => Direction::ALL.to_vec(),
                _ => Vec::from_iter(element.pointing()),
            },
            is_in_cuts: is_in_cuts(element),
            can_be_covered: matches!(element, Element::Thing(thing) if thing.can_be_covered()),
            is_door: matches!(
                element,
                Element::Ground(Ground::Open(DoorColour::Yellow) | Ground::Closed(DoorColour::Yellow))
            ),
        }
    }
}

fn key(element: Element) -> Option<&'static str> {
    match element {
        Element::Ground(Ground::Tunnel(_)) => Some("tunnels"),
        Element::Mark(Mark::Arrow(_)) => Some("arrows"),
        Element::Mark(Mark::Ortho) => Some("ortho"),
        Element::Thing(Thing::Potion(_)) => Some("potions"),
        Element::Thing(Thing::Mirror) => Some("mirrors"),
        Element::Monster(_) => Some("monsters"),
        Element::Ground(_) | Element::Mark(_) | Element::Thing(_) => None,
    }
}

/// Whether it comes back from the cut model as it went in.
fn is_in_cuts(element: Element) -> bool {
    let mut cell = Cell::default();
    match element {
        Element::Ground(ground) => cell.ground = ground,
        Element::Thing(thing) => cell.thing = Some(thing),
        Element::Mark(_) | Element::Monster(_) => return false,
    }
    Cell::from(Tile::from(cell)) == cell
}
