//! The room as a map without monsters: where one can step, at what cost, and what opens which door.

use tarstuff_puzzle::turns::{Direction, Effect};
use tarstuff_search::Cost;

use super::ingress::Ingress;
use super::plan::Plan;
use crate::problem::Problem;
use crate::rules::{Bulk, Footing, Gate, Grid, Item, Layout, Spot, State, Terrain, Zone};

pub(super) struct Roads<'a> {
    pub(super) problem: &'a Problem,
    pub(super) layout: &'a Layout,
    /// Cuts that meet the goal in the cut model.
    pub(super) plan: Option<&'a Plan>,
    /// For each turning of the arrows and each spot, a bit for each step within the room that marks and walls allow.
    steps: Vec<Grid<u8>>,
    /// For the spots where that never changes.
    pub(super) fixed_ingresses: Grid<Option<Ingress>>,
    /// From where to where.
    pub(super) tunnels: Vec<(Spot, Spot)>,
    /// The squares of the yellow doors and the gates, as the words of a layer.
    pub(super) door_mask: Vec<u64>,
    pub(super) switches: Vec<Switch>,
    /// Where the last step of a walk begins or ends, with the steps that are then left.
    pub(super) arrivals: Vec<(Spot, u16)>,
    /// Where standing does something: potions, tokens and fuses.
    pub(super) pickups: Vec<Spot>,
    /// What a sword can break or push.
    pub(super) breakables: Vec<Spot>,
    /// The squares that the player cannot walk to from any start, until something opens.
    pub(super) is_remote: Grid<bool>,
    pub(super) has_red_gates: bool,
    pub(super) has_black_gates: bool,
    /// Whether monsters can die, and orbs fire, out of every sword's reach.
    pub(super) has_hazards: bool,
}

/// An orb or a plate.
pub(super) struct Switch {
    pub(super) spots: Vec<Spot>,
    pub(super) is_orb: bool,
    /// The squares of the doors that it can open.
    pub(super) opens: Vec<Spot>,
}

impl<'a> Roads<'a> {
    pub(super) fn new(problem: &'a Problem, plan: Option<&'a Plan>) -> Self {
        let layout = &problem.layout;
        let items = &layout.inventory.items;
        let spots_with = |has: &dyn Fn(Spot) -> bool| layout.spots().filter(|&spot| has(spot)).collect();
        let item = |spot: Spot| layout.sites[spot].item;
        let terrain = |spot: Spot| layout.sites[spot].terrain;
        let has_gates = |gate| layout.inventory.terrains.iter().any(|terrain| terrain.gate() == Some(gate));
        let turnings = if layout.inventory.turns_arrows() { 8 } else { 1 };
        Self {
            problem,
            layout,
            plan,
            steps: (0..turnings).map(|turned| steps(layout, turned)).collect(),
            fixed_ingresses: Ingress::all_fixed(layout),
            tunnels: layout.tunnels().collect(),
            door_mask: layout.mask(|spot| terrain(spot).is_door() || terrain(spot).gate().is_some()),
            switches: switches(layout),
            arrivals: arrivals(problem),
            pickups: spots_with(&|spot| {
                item(spot).is_some_and(|item| matches!(item.bulk(), Bulk::Flat | Bulk::Potion))
                    && !layout.sites[spot].is_forbidden
            }),
            breakables: spots_with(&|spot| {
                terrain(spot).footing() == Footing::Brittle || layout.sites[spot].has_mirror
            }),
            is_remote: remote(problem),
            has_red_gates: has_gates(Gate::Red),
            has_black_gates: has_gates(Gate::Black),
            has_hazards: items.contains(&Item::Bomb) || layout.inventory.terrains.contains(&Terrain::Hot),
        }
    }

    /// What a solution that stops here costs, if it is one.
    pub(super) fn cost(&self, state: &State) -> Option<Cost> {
        let has_made_its_cuts = |plan: &Plan| {
            plan.headway(self.layout, state).is_some_and(|headway| plan.is_satisfied(headway.made))
        };
        self.problem
            .costs
            .cost(state)
            .filter(|_| self.plan.is_none_or(|plan| !plan.is_binding || has_made_its_cuts(plan)))
    }

    /// For each spot, a bit for each step from it that the marks allow now.
    pub(super) fn steps(&self, state: &State) -> &Grid<u8> {
        &self.steps[usize::from(state.arrows_turned)]
    }
}

/// Each direction that has its bit set.
pub(super) fn directions(mut bits: u8) -> impl Iterator<Item = Direction> {
    std::iter::from_fn(move || {
        let direction = *Direction::ALL.get(bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(direction)
    })
}

fn steps(layout: &Layout, turned: u8) -> Grid<u8> {
    layout.map(|spot| {
        let is_allowed = |&step: &Direction| {
            layout.is_inside(spot)
                && layout.is_inside(layout.next(spot, step))
                && layout.sites[layout.next(spot, step)].terrain != Terrain::Wall
                && layout.allows_step(spot, step, turned)
        };
        Direction::ALL.into_iter().filter(is_allowed).map(|step| 1 << step as u8).sum()
    })
}

fn remote(problem: &Problem) -> Grid<bool> {
    let layout = &problem.layout;
    let state = &problem.roots[0];
    let mut is_remote = layout.filled(true);
    let mut todo: Vec<Spot> = problem.roots.iter().map(|root| root.player).collect();
    while let Some(spot) = todo.pop() {
        if std::mem::take(&mut is_remote[spot]) {
            let steps = Direction::ALL.into_iter().filter(|&step| state.allows_step(layout, spot, step));
            let next = steps.map(|step| layout.next(spot, step));
            todo.extend(next.filter(|&next| Ingress::of(layout, state, next) != Ingress::Shut));
        }
    }
    is_remote
}

fn switches(layout: &Layout) -> Vec<Switch> {
    let switch = |spots: Vec<Spot>, is_orb, links: &[(Effect, Spot)]| {
        let opening = links.iter().filter(|(effect, _)| *effect != Effect::Close);
        Switch { spots, is_orb, opens: opening.flat_map(|&(_, door)| layout.whole_door(door)).collect() }
    };
    let orbs = layout.orbs.iter().map(|(orb, links)| switch(vec![*orb], true, links));
    let plates = layout.plates.iter().map(|plate| switch(plate.spots.clone(), false, &plate.links));
    let is_allowed = |switch: &Switch| switch.spots.iter().all(|&spot| !layout.sites[spot].is_forbidden);
    orbs.chain(plates).filter(is_allowed).collect()
}

fn arrivals(problem: &Problem) -> Vec<(Spot, u16)> {
    let layout = &problem.layout;
    let mut arrivals = Vec::new();
    for &destination in &problem.costs.destinations {
        if layout.sites[destination].zone == Zone::Inside {
            arrivals.push((destination, 0));
            continue;
        }
        arrivals.extend(layout.edge_before(destination).map(|edge| (edge, 1)));
    }
    arrivals
}
