//! The room as it stands where a puzzle begins.

use std::borrow::Cow;

use tarstuff_puzzle::Overrides;
use tarstuff_puzzle::turns::{Potion, Scene, Species, Thing};
use tarstuff_turns::Play;

/// The room after the commands that were played already, with the player's places then as its starts. It has all
/// that the cut model needs, and not enough to play on with keys.
///
/// `None` if those commands leave different rooms from different starts.
pub(super) fn as_it_stands(scene: &Scene) -> Option<Cow<'_, Scene>> {
    if scene.after.is_empty() {
        return Some(Cow::Borrowed(scene));
    }
    let puzzle = scene.clone().into_puzzle(&Overrides::default()).ok()?;
    let mut rooms = scene.starts.iter().map(|&start| snapshot(scene, &Play::new(&puzzle, start)));
    let mut standing = rooms.next()?;
    for other in rooms {
        if !have_the_same(&standing, &other) {
            return None;
        }
        standing.starts.extend(other.starts);
    }
    Some(Cow::Owned(standing))
}

fn snapshot(designed: &Scene, play: &Play) -> Scene {
    let mut scene = designed.clone();
    for square in designed.squares() {
        scene[square] = play.cell(square);
    }
    scene.after.clear();
    scene.starts = vec![play.player()];
    scene.monsters = play.monsters().collect();
    scene.bodies = play.bodies().collect();
    // A double that is still to be placed counts as its potion.
    if let Some(double) = play.placing() {
        scene[play.player().square].thing = Some(Thing::Potion(potion_for(double)));
    }
    scene
}

fn potion_for(double: Species) -> Potion {
    match double {
        Species::Clone(_) => Potion::Clone,
        Species::Decoy(_) => Potion::Decoy,
        _ => Potion::Mimic,
    }
}

/// The cut model does not mind where a monster stands, or which way it faces.
fn have_the_same(one: &Scene, other: &Scene) -> bool {
    let species = |scene: &Scene| -> Vec<Species> {
        scene.monsters.iter().map(|monster| monster.species.listed()).collect()
    };
    one.squares().all(|square| one[square] == other[square]) && species(one) == species(other)
}
