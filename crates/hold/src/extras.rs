//! Mimics, switchers and bombs: what the cut model makes of them, and where it falls short.

use tarstuff_puzzle::turns::{Potion, Species, Thing};
use tarstuff_puzzle::{Floor, Item, Overrides, Room, Square};

use crate::Assumptions;
use crate::contents::Contents;
use crate::squares::Layers;

const MOST_SWORDS: usize = 4;
const BLAST_RANGE: i32 = 3;

/// The switcher or bomb on a square.
pub(crate) fn item(cell: Layers) -> Option<Item> {
    match cell.thing()? {
        Thing::Switcher(switcher) => Some(Item::Switcher(switcher)),
        Thing::Bomb => Some(Item::Bomb),
        _ => None,
    }
}

/// The squares of the mimics and their potions.
pub(crate) fn mimics(contents: &Contents) -> impl Iterator<Item = Square> {
    let potions =
        contents.grid.cells().filter(|(_, cell)| cell.thing() == Some(Thing::Potion(Potion::Mimic)));
    let mimics =
        contents.monsters.iter().filter(|placed| matches!(placed.species(), Some(Species::Mimic(_))));
    potions.map(|(square, _)| square).chain(mimics.map(|mimic| mimic.square))
}

/// Gives the room a sword for each mimic and mimic potion. A mimic may work in a chamber of its own,
/// and a potion puts one anywhere, so their swords are not limited to the player's reach.
pub(crate) fn arm(
    contents: &Contents,
    overrides: &Overrides,
    room: &mut Room,
    assumptions: &mut Assumptions,
) {
    let in_game = 1 + mimics(contents).count();
    let allowed = 1 + mimics(contents).filter(|at| !overrides.forbid.contains(at)).count();
    room.swords = overrides.swords.unwrap_or(allowed.min(MOST_SWORDS) as u8);
    if usize::from(room.swords) < in_game {
        assumptions.leave_out(if room.swords == 1 { "mimics" } else { "some of the mimics" });
    }
    if room.swords > 1 && in_game > 1 {
        room.stabs_anywhere = true;
        assumptions.assume(format!(
            "with the mimics there are {} swords, which can stab anywhere at once",
            room.swords
        ));
    }
}

/// Lists how the room's switchers and bombs differ from the game's.
pub(crate) fn compare(contents: &Contents, room: &Room, assumptions: &mut Assumptions) {
    if room.switchers().next().is_some() {
        assumptions.assume("a switcher in reach fires when the player wants, and only then");
    }
    if room.bombs().next().is_none() {
        return;
    }
    assumptions.assume("each bomb goes off when the player wants, and harms nobody");
    let is_in_range = |square: Square| {
        room.bombs().any(|bomb| (bomb.x - square.x).abs().max((bomb.y - square.y).abs()) <= BLAST_RANGE)
    };
    // A blast that is smaller or larger in the game leaves another shape, which may be the better one.
    let differs = |(square, cell): &(Square, Layers)| {
        cell.may_bend_a_blast() || cell.is_wall() != (room[*square].floor == Floor::Wall)
    };
    if contents.grid.cells().filter(differs).any(|(square, _)| is_in_range(square)) {
        assumptions.leave_out("what doors, arrows, orbs and obstacles do to a blast");
    }
    if room.swords > 2 {
        assumptions.leave_out("a blast between two stabs of one turn");
    }
}
