//! Says what a play that is no solution has done, and what it has left.

use std::collections::VecDeque;

use tarstuff_puzzle::Goal;
use tarstuff_puzzle::turns::catalogue::Element;
use tarstuff_puzzle::turns::{Direction, Species};

use super::features::hostile;
use super::ingress::Ingress;
use crate::problem::Problem;
use crate::rules::{Breed, Grid, Layout, Spot, State, Terrain};

/// So many groups of monsters are named.
const MOST_GROUPS: usize = 3;

/// What lies between the player and a square.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Access {
    Open,
    /// The first shut door or gate on the way.
    Behind(Spot),
    CutOff,
}

/// Monsters of one kind with the same access.
struct Group {
    species: Species,
    access: Access,
    first: Spot,
    count: usize,
}

/// A sentence without its full stop, about a play from `root` to `end`.
pub(crate) fn shortfall(problem: &Problem, root: &State, end: &State) -> String {
    let access = access(&problem.layout, end);
    let left = if problem.costs.must_kill && end.counts.hostile > 0 {
        monsters_left(&problem.layout, end, &access)
    } else {
        task_left(problem, end, &access)
    };
    match achievement(root, end) {
        Some(done) => format!("{done}, but {left}"),
        None => left,
    }
}

fn achievement(root: &State, end: &State) -> Option<String> {
    let is_wiped_out = |is: fn(Breed) -> bool| {
        let has = |state: &State| state.actors.iter().any(|actor| is(actor.breed));
        has(root) && !has(end)
    };
    if is_wiped_out(Breed::is_hostile) {
        return Some("every monster is dead".to_owned());
    }
    let kinds = [
        ("mothers", is_wiped_out(|breed| matches!(breed, Breed::Mother(_)))),
        ("queens", is_wiped_out(|breed| breed == Breed::Queen)),
        ("brains", is_wiped_out(|breed| breed == Breed::Brain)),
        ("serpents", is_wiped_out(|breed| breed == Breed::Serpent)),
    ];
    let dead: Vec<&str> = kinds.into_iter().filter(|&(_, is_dead)| is_dead).map(|(name, _)| name).collect();
    if !dead.is_empty() {
        return Some(format!("the {} are dead", dead.join(" and ")));
    }
    let fewer = root.counts.hostile.saturating_sub(end.counts.hostile);
    (fewer > 0)
        .then(|| format!("the monsters are down from {} to {}", root.counts.hostile, end.counts.hostile))
}

fn monsters_left(layout: &Layout, end: &State, access: &Grid<Access>) -> String {
    let mut groups: Vec<Group> = Vec::new();
    for actor in hostile(end) {
        let species = actor.species().listed();
        let access = layout.around(actor.spot).into_iter().map(|near| access[near]).min();
        let access = access.unwrap_or(Access::CutOff);
        match groups.iter_mut().find(|group| group.species == species && group.access == access) {
            Some(group) => group.count += 1,
            None => groups.push(Group { species, access, first: actor.spot, count: 1 }),
        }
    }
    // Those in the open are no news while others are out of reach.
    let is_shut_in = groups.iter().any(|group| group.access != Access::Open);
    groups.retain(|group| !is_shut_in || group.access != Access::Open);
    groups.sort_by_key(|group| !Breed::of(group.species).multiplies());
    let mut named: Vec<String> =
        groups.iter().take(MOST_GROUPS).map(|group| group.name(layout, end)).collect();
    if groups.len() > MOST_GROUPS {
        named.push("others".to_owned());
    }
    format!("no way was found to {}{}", if is_shut_in { "" } else { "kill " }, named.join(", or "))
}

impl Group {
    fn name(&self, layout: &Layout, end: &State) -> String {
        let monsters = match self.count {
            1 => format!("the {}", self.species),
            count => format!("the {count} {}", plural(self.species)),
        };
        let first = layout.square(self.first);
        match (self.access, self.count) {
            (Access::Behind(door), _) => format!("{monsters} behind {}", name_of_door(layout, end, door)),
            (_, 1) => format!("{monsters} at {first}"),
            _ => format!("{monsters}, one of them at {first}"),
        }
    }
}

fn plural(species: Species) -> String {
    let name = species.to_string();
    match (name.strip_suffix("baby"), name.ends_with("ch")) {
        (Some(kind), _) => format!("{kind}babies"),
        (None, true) => name + "es",
        (None, false) => name + "s",
    }
}

fn name_of_door(layout: &Layout, end: &State, door: Spot) -> String {
    let name = Element::Ground(end.terrain(layout, door).into()).entry().name;
    format!("the {name} at {}", layout.square(door))
}

fn task_left(problem: &Problem, end: &State, access: &Grid<Access>) -> String {
    let Problem { layout, costs, .. } = problem;
    let inside = |&spot: &Spot| if layout.is_inside(spot) { Some(spot) } else { layout.edge_before(spot) };
    let barred = match costs.destinations.iter().filter_map(inside).map(|spot| access[spot]).min() {
        Some(Access::Behind(door)) => format!(" past {}", name_of_door(layout, end, door)),
        _ => String::new(),
    };
    match costs.goal {
        Goal::Win => format!("no way out was found{barred}"),
        Goal::Reach => format!("no way to a target was found{barred}"),
        Goal::Uncover => format!("the targets still covered number {}", costs.covered(end)),
        _ => format!("the squares of tarstuff left number {}", end.counts.tarstuff),
    }
}

/// Floods the open squares first, and then goes on through the doors in the order in which it met them.
fn access(layout: &Layout, end: &State) -> Grid<Access> {
    let mut access = layout.filled(Access::CutOff);
    let mut todo = VecDeque::from([(end.player, Access::Open)]);
    while let Some((spot, how)) = todo.pop_front() {
        if access[spot] != Access::CutOff {
            continue;
        }
        access[spot] = how;
        let steps = Direction::ALL.into_iter().filter(|&step| end.allows_step(layout, spot, step));
        let tunnels = layout.tunnel_from(spot);
        for next in steps.map(|step| layout.next(spot, step)).chain(tunnels) {
            if matches!(end.terrain(layout, next), Terrain::ClosedDoor | Terrain::ClosedGate(_)) {
                todo.push_back((next, if how == Access::Open { Access::Behind(next) } else { how }));
            } else if Ingress::of(layout, end, next) != Ingress::Shut {
                todo.push_front((next, how));
            }
        }
    }
    access
}
