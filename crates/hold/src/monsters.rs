//! A room's monsters, as the turn model has them.

use std::collections::HashMap;

use tarstuff_puzzle::Square;
use tarstuff_puzzle::turns::Direction::{self, E, N, NW, S, SW, W};
use tarstuff_puzzle::turns::{Monster, Scene, Species};

use crate::contents::{Contents, Placed};
use crate::numbers::item;
use crate::{Assumptions, names};

/// The way that an egg faces at each age.
pub(crate) const EGG_FACINGS: [Direction; 4] = [SW, W, NW, N];
/// The sides on which each type of a serpent's piece joins others. The last four are tails.
pub(crate) const JOINTS: [&[Direction]; 10] =
    [&[E, W], &[N, S], &[S, E], &[S, W], &[N, E], &[N, W], &[N], &[E], &[S], &[W]];
const BROKEN: &str = "serpents whose pieces do not join up";

/// A conquered room has no hostile monsters.
pub(crate) fn add(contents: &Contents, is_conquered: bool, scene: &mut Scene, lacking: &mut Assumptions) {
    let mut pieces: HashMap<Square, i64> = contents.pieces.iter().copied().collect();
    for placed in &contents.monsters {
        let Some(listed) = placed.species() else {
            lacking.omit(names::monster(placed.kind));
            continue;
        };
        if is_conquered && listed.is_hostile() {
            continue;
        }
        let Some(species) = posed(listed, placed.facing) else {
            lacking.omit(&format!("{listed}s that face no way that they can"));
            continue;
        };
        if species == Species::Serpent {
            let Some(body) = take_body(placed, &mut pieces) else {
                lacking.omit(BROKEN);
                continue;
            };
            scene.bodies.push(body);
        }
        scene.monsters.push(Monster { species, square: placed.square });
    }
    if !pieces.is_empty() && !is_conquered {
        lacking.omit(BROKEN);
    }
    let has = |wanted| scene.monsters.iter().any(|monster| monster.species == wanted);
    if has(Species::Seep) && has(Species::Brain) {
        lacking.omit("seep in a room with a brain");
        scene.monsters.retain(|monster| monster.species != Species::Seep);
    }
}

/// The monster with its facing, or with the age that the game keeps in its place.
fn posed(species: Species, facing: Option<Direction>) -> Option<Species> {
    match species {
        Species::Egg(_) => {
            EGG_FACINGS.iter().position(|&it| Some(it) == facing).map(|age| Species::Egg(age as u8))
        }
        _ if species.facing().is_some() => Some(species.turned_to(facing?)),
        _ => Some(species),
    }
}

/// The squares from the head to the tail. The neck is behind the head, and each piece points to the next.
fn take_body(head: &Placed, pieces: &mut HashMap<Square, i64>) -> Option<Vec<Square>> {
    let mut body = vec![head.square];
    let mut square = head.square;
    let mut onward = head.facing?.turned(4);
    loop {
        let (dx, dy) = onward.step();
        square = Square::new(square.x.checked_add(dx)?, square.y.checked_add(dy)?);
        let joints = joints(pieces.remove(&square)?)?;
        let back = onward.turned(4);
        if !joints.contains(&back) {
            return None;
        }
        body.push(square);
        match joints.iter().find(|&&side| side != back) {
            Some(&side) => onward = side,
            None => return Some(body),
        }
    }
}

fn joints(piece: i64) -> Option<&'static [Direction]> {
    let index = u8::try_from(piece).ok()?.checked_sub(item::FIRST_SERPENT_PIECE)?;
    JOINTS.get(usize::from(index)).copied()
}
