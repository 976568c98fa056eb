//! Proves that a room cannot be won even if no monster ever hinders the player.
//!
//! No play leaves the player's [`Range`]. So the goal cannot be met if no way out or target lies in that, or if
//! a monster that only a sword can kill never comes beside it. The range says which elements it allows.

use std::fmt;

use tarstuff_puzzle::turns::catalogue::Element;
use tarstuff_puzzle::turns::{Direction, Ground, Monster};
use tarstuff_puzzle::{Goal, Square};

use super::range::{Power, Range};
use crate::cost::CostModel;
use crate::rules::{Actor, Breed, Layout, Spot, State, Terrain};

/// Why the goal cannot be met from a start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeadEnd {
    out_of_reach: OutOfReach,
    /// Of the doors and gates beside the player's range that never open, the one nearest to that.
    door: Option<(Square, Ground)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum OutOfReach {
    Monster(Monster),
    WaysOut,
    Targets,
}

impl DeadEnd {
    /// `tarstuff_stays` says that no play removes all tarstuff.
    pub(crate) fn of(layout: &Layout, costs: &CostModel, root: &State, tarstuff_stays: bool) -> Option<Self> {
        let mut range = Range::new(layout, root, tarstuff_stays);
        if range.power() == Power::MovesPlayer {
            return None;
        }
        let only_the_sword_kills =
            range.power() < Power::WorksAll && !layout.inventory.terrains.contains(&Terrain::Hot);
        let is_safe = |actor: &&Actor| dies_only_by_force(actor.breed) && !range.could_meet(**actor);
        if costs.must_kill
            && only_the_sword_kills
            && let Some(actor) = root.actors.iter().find(is_safe)
        {
            let monster = Monster { species: actor.species(), square: layout.square(actor.spot) };
            return Some(Self::new(OutOfReach::Monster(monster), &[actor.spot], &range, layout, root));
        }
        range.conquer();
        if range.power() == Power::MovesPlayer {
            return None;
        }
        let can_leave_from = |spot: Spot| {
            let has_stairs = layout.sites[spot].terrain == Terrain::Stairs;
            let is_open = Direction::ALL.into_iter().any(|step| layout.leads_out(spot, step));
            costs.may_leave_from(spot) && (has_stairs || is_open)
        };
        let mut reached = layout.spots().filter(|&spot| range.has(spot));
        let out_of_reach = match costs.goal {
            Goal::Win if !reached.any(can_leave_from) => OutOfReach::WaysOut,
            Goal::Reach if !costs.targets.iter().any(|&target| range.has(target)) => OutOfReach::Targets,
            _ => return None,
        };
        Some(Self::new(out_of_reach, &costs.destinations, &range, layout, root))
    }

    fn new(out_of_reach: OutOfReach, spots: &[Spot], range: &Range, layout: &Layout, root: &State) -> Self {
        let distance = |&door: &Spot| spots.iter().map(|&spot| layout.distance(door, spot)).min();
        let door = range.shut_doors().min_by_key(distance).filter(|_| !spots.is_empty());
        Self { out_of_reach, door: door.map(|door| (layout.square(door), root.terrain(layout, door).into())) }
    }
}

/// Whether it is hostile, keeps out of walls, and lives until a sword, a blast or a hot tile kills it.
fn dies_only_by_force(breed: Breed) -> bool {
    match breed {
        Breed::Mother(_)
        | Breed::Baby(_)
        | Breed::Roach
        | Breed::Queen
        | Breed::Egg
        | Breed::SleepingEye
        | Breed::AwakeEye
        | Breed::Wraithwing
        | Breed::Spider
        | Breed::Goblin
        | Breed::Brain
        | Breed::Golem => true,
        Breed::Serpent | Breed::Seep | Breed::Double(_) | Breed::Wubba | Breed::Rubble => false,
    }
}

impl fmt::Display for DeadEnd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.out_of_reach {
            OutOfReach::Monster(Monster { species, square }) => {
                write!(f, "no sword can ever reach the {species} at {square}")?;
            }
            OutOfReach::WaysOut => write!(f, "the player can never get to a way out")?,
            OutOfReach::Targets => write!(f, "the player can never get to a target")?,
        }
        match self.door {
            Some((square, ground)) => {
                write!(f, ", and the {} at {square} stays shut", Element::Ground(ground).entry().name)
            }
            None => Ok(()),
        }
    }
}
