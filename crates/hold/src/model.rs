//! Turns a room of the game into a puzzle of the cut model.
//!
//! Every doubt is settled in the player's favour, so that any cuts that can be made in the
//! game can be made in the puzzle too, unless something is left out. That is why `impossible` carries over.

use tarstuff_puzzle::{Floor, Item, Overrides, Puzzle, Room, Setup, SetupError, Square};

use crate::contents::Contents;
use crate::tiles::{Crossings, Passage};
use crate::{Assumptions, HoldError, HoldRoom, extras, harmless, starts};

const SQUARES_NAMED: usize = 12;

impl HoldRoom<'_> {
    /// The room in the cut model. Its goal is `clear`, its targets are the trapdoors and plates under
    /// tarstuff, and its starts are all the ways in, unless the overrides say otherwise.
    pub fn puzzle(self, overrides: &Overrides) -> Result<(Puzzle, Assumptions), HoldError> {
        puzzle(self, self.contents()?, overrides)
    }
}

fn puzzle(
    source: HoldRoom,
    contents: &Contents,
    overrides: &Overrides,
) -> Result<(Puzzle, Assumptions), HoldError> {
    let mut assumptions = Assumptions::of_cuts();
    let has_monsters = !contents.monsters.is_empty() || !contents.serpents.is_empty();
    if has_monsters || contents.characters.iter().any(|character| character.visible) {
        assumptions.assume("monsters are gone");
    }
    assumptions.assume("babies are never in the way, and no sword or monster stops their birth");
    let mut room = lay_tiles(contents, &mut assumptions).map_err(HoldError::new)?;
    drop_unstable(&mut room, &mut assumptions);
    harmless::leave_out_the_rest(source.hold, contents, &mut assumptions);
    extras::arm(contents, overrides, &mut room, &mut assumptions);
    starts::place_player(source, contents, overrides, &mut room, &mut assumptions)?;
    extras::compare(contents, &room, &mut assumptions);

    let mut setup = Setup::new(room);
    setup.name = source.name();
    let mut overrides = overrides.clone();
    overrides.forbid.retain(|&square| extras::mimics(contents).all(|mimic| mimic != square));
    Ok((setup.into_puzzle(&overrides).map_err(HoldError::new)?, assumptions))
}

fn lay_tiles(contents: &Contents, assumptions: &mut Assumptions) -> Result<Room, SetupError> {
    let grid = &contents.grid;
    let crossings = Crossings::of(contents);
    let mut room = Room::new(grid.width as usize, grid.height as usize)?;
    for (square, cell) in grid.cells() {
        let tile = &mut room[square];
        tile.item = cell.kind().map(Item::Tarstuff).or(extras::item(cell));
        tile.target = cell.kind().is_some() && cell.is_trapdoor_or_plate();
        let passages = cell.passages().map(|passage| crossings.apply(passage));
        if passages.contains(&Passage::Blocked) {
            tile.floor = Floor::Wall;
        } else if matches!(passages[0], Passage::Pit | Passage::Water) {
            tile.floor = Floor::Pit;
        } else {
            for passage in passages {
                if let Passage::Granted(favour) = passage {
                    assumptions.assume(favour);
                }
            }
        }
    }
    Ok(room)
}

/// An unstable square encloses no corner, so the rest is cut alike with or without it. All it can do
/// is block the player or cover a target.
fn drop_unstable(room: &mut Room, assumptions: &mut Assumptions) {
    let unstable: Vec<Square> = room.unstable().collect();
    if unstable.is_empty() {
        return;
    }
    for &square in &unstable {
        room[square].item = None;
    }
    let mut named: Vec<String> = unstable.iter().take(SQUARES_NAMED).map(Square::to_string).collect();
    if unstable.len() > SQUARES_NAMED {
        named.push(format!("and {} more", unstable.len() - SQUARES_NAMED));
    }
    assumptions.assume(format!("the unstable tarstuff at {} is gone", named.join(" ")));
    assumptions.unstable = unstable;
}
