//! What the explorer sees in a state: how much there is left to kill, and what kind of state it is.

use ahash::RandomState;

use super::roads::Roads;
use crate::rules::{Actor, Breed, Layer, State};

/// The same on every run, so that a search is too.
pub(super) const HASHER: RandomState = RandomState::with_seeds(1, 2, 3, 4);
/// What a monster that is no special trouble is worth, in moves.
pub(super) const SMALL_FRY: u32 = 3;
/// Each square by which a serpent has shrunk.
pub(super) const SERPENT_SQUARE: u32 = 3;

/// Roughly the moves that its death is worth.
pub(super) fn worth(breed: Breed) -> u32 {
    match breed {
        Breed::Mother(_) => 60,
        Breed::Queen => 45,
        Breed::Brain => 30,
        Breed::Serpent => 25,
        Breed::Goblin | Breed::Seep => 10,
        Breed::SleepingEye | Breed::Wraithwing => 6,
        Breed::Baby(_) | Breed::Roach | Breed::Egg | Breed::AwakeEye | Breed::Spider | Breed::Golem => {
            SMALL_FRY
        }
        Breed::Double(_) | Breed::Wubba | Breed::Rubble => 0,
    }
}

/// Whether it has to be sought out, since it never comes to the player.
pub(super) fn stays_away(breed: Breed) -> bool {
    matches!(breed, Breed::Mother(_) | Breed::Queen | Breed::Brain | Breed::SleepingEye)
}

pub(super) fn hostile(state: &State) -> impl Iterator<Item = &Actor> + Clone {
    state.actors.iter().filter(|actor| worth(actor.breed) > 0)
}

pub(super) fn serpent_squares(state: &State) -> u32 {
    state.bodies.iter().map(|body| body.len() as u32).sum()
}

/// The moves that the living monsters are worth. A crowd is hardly worse for being larger.
pub(super) fn load(state: &State) -> u32 {
    const CROWD: u32 = 20;
    let fry = hostile(state).filter(|actor| worth(actor.breed) == SMALL_FRY).count() as u32;
    let all: u32 = state.actors.iter().map(|actor| worth(actor.breed)).sum();
    all - fry.saturating_sub(CROWD) * (SMALL_FRY - 1) + SERPENT_SQUARE * serpent_squares(state)
}

/// Where a state belongs in the archive.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Signature {
    /// Which of the monsters that shape the room are alive, and how many doubles.
    pub(super) era: u64,
    /// That, and what has been opened, dropped, drunk and killed.
    pub(super) stage: u64,
    /// Where the player is, and the monsters whose places matter most.
    pub(super) position: u64,
}

impl Roads<'_> {
    /// A hash of the doors, the gates and the arrows.
    pub(super) fn doors_hash(&self, state: &State) -> u64 {
        let changed = state.layers.words(Layer::Changed).iter().zip(&self.door_mask);
        let mix = |hash: u64, (changed, doors): (&u64, &u64)| {
            (hash.rotate_left(23) ^ changed & doors).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        };
        changed.fold(state.arrows_turned.into(), mix)
    }

    /// Whether getting rid of tarstuff may be part of the task.
    pub(super) fn minds_tarstuff(&self) -> bool {
        self.has_black_gates || self.plan.is_some() || self.problem.costs.is_about_tarstuff()
    }

    /// The trapdoors that have fallen, where that opens no gate and so can only have cut off a way.
    pub(super) fn bridges_burnt(&self, state: &State) -> u32 {
        if self.has_red_gates { 0 } else { self.layout.trapdoors.len() as u32 - state.counts.trapdoors }
    }

    /// Roughly where the monsters are that may have to be lured, if they are few enough to keep track of.
    fn remote_monsters(&self, state: &State) -> u64 {
        const FEW: usize = 12;
        let has_queen = state.actors.iter().any(|actor| actor.breed == Breed::Queen);
        let tracked = hostile(state).filter(|actor| !has_queen || actor.breed == Breed::Queen);
        let side = match tracked.clone().count() {
            0..=3 => 3,
            4..=FEW => 5,
            _ => return 0,
        };
        let bit = |actor: &Actor| {
            let square = self.layout.square(actor.spot);
            1 << (HASHER.hash_one((square.x / side, square.y / side)) % 64)
        };
        tracked.filter(|actor| self.is_remote[actor.spot]).fold(0, |blocks, actor| blocks | bit(actor))
    }

    pub(super) fn signature(&self, state: &State) -> Signature {
        let count =
            |is: fn(Breed) -> bool| state.actors.iter().filter(|actor| is(actor.breed)).count() as u32;
        let serpents = count(|breed| breed == Breed::Serpent);
        // The first four make the era.
        let monsters = [
            rough(count(Breed::multiplies)),
            rough(count(|breed| breed == Breed::Brain)),
            serpents,
            count(Breed::is_double),
            rough(state.counts.hostile),
            rough(serpent_squares(state)),
        ];
        let trapdoors =
            if self.has_red_gates { fine(state.counts.trapdoors) } else { rough(self.bridges_burnt(state)) };
        let tarstuff = if self.minds_tarstuff() { fine(state.counts.tarstuff / 4) } else { 0 };
        let kinds =
            [Layer::Tar, Layer::Mud].map(|layer| state.layers.words(layer).iter().any(|&word| word != 0));
        let condition = state.condition;
        let potions = (condition.is_invisible, condition.is_hasted, condition.is_disarmed, condition.placing);
        let broken = self.breakables.iter().filter(|&&spot| state.layers.has(Layer::Changed, spot)).count();
        let spent = (state.layers.count(Layer::Spent), rough(broken as u32).min(5));
        let stage =
            HASHER.hash_one((self.doors_hash(state), monsters, trapdoors, tarstuff, kinds, potions, spent));
        Signature { era: HASHER.hash_one(&monsters[..4]), stage, position: self.position(state, serpents) }
    }

    /// Each figure is known only by its block, of a side that suits it.
    fn position(&self, state: &State, serpents: u32) -> u64 {
        // No wall fits between two squares of one 2x2 block.
        const PLAYER_SIDE: i32 = 2;
        const DOUBLE_SIDE: i32 = 3;
        const SERPENT_SIDE: i32 = 8;
        const FEW_SERPENTS: u32 = 2;
        let block = |spot, side: i32| {
            let square = self.layout.square(spot);
            (square.x / side, square.y / side)
        };
        let facing = state.condition.placing.map(|_| state.facing);
        let mut position = HASHER.hash_one((block(state.player, PLAYER_SIDE), facing));
        for actor in &state.actors {
            if actor.breed.is_double() {
                position = HASHER.hash_one((position, block(actor.spot, DOUBLE_SIDE)));
            } else if actor.breed == Breed::Serpent && serpents <= FEW_SERPENTS {
                position = HASHER.hash_one((position, block(actor.spot, SERPENT_SIDE)));
            }
        }
        position ^ self.remote_monsters(state)
    }
}

/// Small numbers as they are, and larger ones in steps of about a third.
fn rough(count: u32) -> u32 {
    if count <= 6 { count } else { (count * count).ilog2() + 2 }
}

/// The same in much smaller steps.
fn fine(count: u32) -> u32 {
    if count <= 16 { count } else { (16 * count).isqrt() }
}
