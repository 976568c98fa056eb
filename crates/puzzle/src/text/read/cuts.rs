//! Reads a room of the cut model.

use crate::text::block::Block;
use crate::text::error::ReadError;
use crate::text::guess::{model, slips};
use crate::text::keys;
use crate::text::layers::{self, Alphabet};
use crate::text::line::{TextLine, symbols};
use crate::{Model, Overrides, Puzzle, Room, Setup, SetupError, Tile};

pub(super) fn puzzle(block: &Block, overrides: &Overrides) -> Result<Puzzle, ReadError> {
    setup(block)?.into_puzzle(overrides).map_err(|error| locate(block, &error))
}

/// The room as drawn, for an editor. It refuses what the editor would lose.
pub(super) fn draft(block: &Block) -> Result<Setup, ReadError> {
    block.refuse_long_values()?;
    if let Some((key, line)) = block.keys.iter().find(|(key, _)| keys::is_only_for_turns(key)) {
        return Err(line.error(format!("{key} is only for the turn model")));
    }
    if model::of_room(block, &Overrides::default())? == Model::Turns
        && let Some((row, square, _)) = symbols(&block.map).find(|&(.., symbol)| symbol == 't')
    {
        return Err(row.error_at(square.x, "a trapdoor is only for the turn model"));
    }
    setup(block)
}

fn setup(block: &Block) -> Result<Setup, ReadError> {
    if let Some(blobs) = block.value("blobs") {
        return Err(blobs.error("a room of tarstuff has no blobs; write game: blobs"));
    }
    let (mut room, player) = layers::read(block, &CutSymbols)?;
    room.starts.extend(player);
    let mut setup = Setup::new(room);
    if let Some(goal) = block.value("goal") {
        setup.goal = goal.parse()?;
    }
    if let Some(swords) = block.value("swords") {
        setup.room.swords =
            swords.parse().map_err(|_| swords.error("swords must be a number from 1 to 4"))?;
    }
    if let Some(stabs) = block.value("stabs") {
        if !stabs.text.eq_ignore_ascii_case("anywhere") {
            return Err(stabs.error("write stabs: anywhere, or leave the line out"));
        }
        setup.room.stabs_anywhere = true;
    }
    if let Some(starts) = block.value("starts") {
        if !setup.room.starts.is_empty() {
            return Err(starts.error("the map has an @ already; give either that or starts"));
        }
        setup.room.starts = starts.squares()?;
    }
    if let Some(targets) = block.value("targets") {
        setup.add_targets(&targets.squares()?).map_err(|cause| targets.error(cause))?;
    }
    if let Some(forbid) = block.value("forbid") {
        setup.forbid(&forbid.squares()?).map_err(|cause| forbid.error(cause))?;
    }
    setup.solution = block.value("solution").map(TextLine::parse).transpose()?;
    Ok(setup)
}

/// Points at the symbol or the key that an error is about.
fn locate(block: &Block, error: &SetupError) -> ReadError {
    let key = match *error {
        SetupError::Unstable(square, _) => {
            let row = block.map[square.y as usize];
            return slips::spaced_out(&block.map).unwrap_or_else(|| row.error_at(square.x, error));
        }
        SetupError::BlockedStart(_) => "starts",
        SetupError::Swords(_) => "swords",
        SetupError::NoTargets(_) | SetupError::NoPlayer | SetupError::TurnGoal(_) => "goal",
        SetupError::NothingToForbid(_) | SetupError::Size { .. } | SetupError::TargetOutside(_) => "map",
    };
    block.line_of(key).error(error)
}

struct CutSymbols;

impl Alphabet for CutSymbols {
    type Content = Tile;
    type Grid = Room;
    const MAP_HINT: &str = "; a map has . # _ x @ T M G 1 2 3 *";
    const FLOOR_HINT: &str = "; a floor has . # _ x";

    fn bare_grid(width: usize, height: usize) -> Result<Room, SetupError> {
        Room::new(width, height)
    }

    fn on_map(&self, symbol: char) -> Option<Tile> {
        Tile::from_symbol(symbol)
    }

    fn on_floor(&self, symbol: char) -> Option<Tile> {
        Tile::from_symbol(symbol)
    }

    fn symbol(tile: Tile) -> char {
        tile.symbol()
    }

    fn is_covered(tile: Tile) -> bool {
        tile.item.is_some()
    }

    fn have_same_ground(above: Tile, below: Tile) -> bool {
        above.floor == below.floor
    }

    fn laid_on(above: Tile, below: Tile) -> Tile {
        Tile { floor: below.floor, target: above.target || below.target, ..above }
    }
}
