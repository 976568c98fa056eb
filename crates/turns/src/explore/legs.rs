//! Picks what to try next from a state of the archive.

use fastrand::Rng;

use super::features::{hostile, stays_away};
use super::ingress::Ingress;
use super::itinerary::{Itinerary, Stop, Task, Weights, pick};
use super::outlook::Outlook;
use super::placements;
use super::roads::Roads;
use crate::rules::{Breed, Double, Gate, Input, Spot, State, Turn};

/// Tasks with their odds, of which one is drawn as they come.
struct Lottery<'a> {
    rng: &'a mut Rng,
    total: u32,
    drawn: Option<Stop>,
}

impl Lottery<'_> {
    fn enter(&mut self, odds: u32, stop: impl Into<Stop>) {
        self.total += odds;
        if odds > 0 && self.rng.u32(..self.total) < odds {
            self.drawn = Some(stop.into());
        }
    }

    /// Enters one of these, each with the moves that it is away. Near ones are likelier.
    fn enter_one(&mut self, odds: u32, stops: impl Iterator<Item = (Stop, u16)>) {
        let mut among = Lottery { rng: self.rng, total: 0, drawn: None };
        for (stop, moves) in stops {
            among.enter(1000 / (u32::from(moves) + 10) + 1, stop);
        }
        if let Some(stop) = among.drawn {
            self.enter(odds, stop);
        }
    }
}

/// The outlook must be of the turn's state.
pub(super) fn choose(roads: &Roads, turn: &Turn, outlook: &Outlook, rng: &mut Rng) -> Itinerary {
    let state = &turn.state;
    let mut stops = Vec::new();
    if state.condition.placing.is_some() {
        let spot = placements::choose(roads, turn, Some(outlook), rng);
        stops.extend(spot.map(|spot| Stop::from(Task::Give(Input::Place(spot)))));
    }
    let mut lottery = Lottery { rng, total: 0, drawn: None };
    enter_monsters(&mut lottery, roads, state, outlook);
    enter_squares(&mut lottery, roads, state, outlook);
    enter_doubles(&mut lottery, roads, state);
    enter_roaming(&mut lottery, roads, state, outlook);
    stops.extend(lottery.drawn);
    let last = stops.last().map(|stop| stop.task);
    if matches!(last, Some(Task::Visit(..))) && rng.u8(..3) == 0 {
        stops.push(Task::Linger(u32::MAX).into());
    }
    let mut weights = Weights::for_finding(rng);
    if matches!(last, Some(Task::Linger(_))) {
        weights.noise = pick(rng, &[8, 64, 256]);
    }
    let is_cutting = matches!(last, Some(Task::Cut(_)));
    Itinerary {
        stops,
        weights,
        keeps_to_plan: roads.plan.is_some_and(|plan| {
            plan.is_binding
                || (is_cutting || rng.bool())
                    && rng.u8(..4) > 0
                    && plan.headway(roads.layout, state).is_some()
        }),
        patience: pick(rng, &[8, 14, 32]),
        most_moves: pick(rng, &[30, 60, 120]),
    }
}

/// Whether it is a plain walk with no monster in reach, for which a wide beam would be wasted.
pub(super) fn is_a_stroll(itinerary: &Itinerary, state: &State, outlook: &Outlook) -> bool {
    let is_plain = |stop: &Stop| {
        stop.double.is_none()
            && matches!(stop.task, Task::Visit(..) | Task::Strike(_) | Task::Kill(_) | Task::Linger(_))
    };
    itinerary.stops.iter().all(is_plain)
        && state.counts.tarstuff == 0
        && hostile(state).all(|actor| outlook.walk_beside(actor.spot).is_none())
}

fn enter_monsters(lottery: &mut Lottery, roads: &Roads, state: &State, outlook: &Outlook) {
    let odds = if roads.problem.costs.must_kill || !state.green_toggled { 10 } else { 1 };
    let within_reach = |is_wanted: fn(Breed) -> bool| {
        let wanted = hostile(state).filter(move |actor| is_wanted(actor.breed));
        wanted.filter_map(|actor| Some((Task::Kill(actor.tag).into(), outlook.walk_beside(actor.spot)?)))
    };
    lottery.enter_one(4 * odds, within_reach(Breed::multiplies));
    lottery.enter_one(2 * odds, within_reach(stays_away));
    lottery.enter_one(2 * odds, within_reach(|breed| breed != Breed::Serpent));
    if within_reach(|breed| breed != Breed::Serpent).next().is_some() {
        lottery.enter(2 * odds, Task::Hunt);
    }
    // One that is out of reach may be lured.
    let out_of_reach = hostile(state)
        .filter(|actor| actor.breed == Breed::Serpent || outlook.walk_beside(actor.spot).is_none());
    lottery.enter_one(odds / 2, out_of_reach.map(|actor| (Task::Kill(actor.tag).into(), 0)));
}

fn enter_squares(lottery: &mut Lottery, roads: &Roads, state: &State, outlook: &Outlook) {
    let layout = roads.layout;
    let costs = &roads.problem.costs;
    let visit =
        |spot: Spot| Some((Task::Visit(spot, None).into(), outlook.walk(spot).filter(|&moves| moves > 0)?));
    let strike = |spot: Spot| Some((Task::Strike(spot).into(), outlook.walk_beside(spot)?));
    let switches = roads.switches.iter().filter_map(|switch| {
        if switch.is_orb { strike(switch.spots[0]) } else { switch.spots.iter().copied().find_map(visit) }
    });
    lottery.enter_one(if outlook.needs_doors() { 60 } else { 15 }, switches);
    let pickups = roads.pickups.iter().copied().filter(|&spot| state.item(layout, spot).is_some());
    lottery.enter_one(15, pickups.filter_map(visit));
    let standing =
        roads.breakables.iter().copied().filter(|&spot| Ingress::of(layout, state, spot) != Ingress::FREE);
    lottery.enter_one(if outlook.needs_doors() { 12 } else { 3 }, standing.filter_map(strike));
    if roads.has_red_gates && state.counts.trapdoors > 0 {
        lottery.enter(if outlook.gates.contains(&Gate::Red) { 60 } else { 5 }, Task::DropTrapdoors);
    }
    if roads.minds_tarstuff() && state.counts.tarstuff > 0 {
        let is_needed = outlook.gates.contains(&Gate::Black) || costs.is_about_tarstuff();
        lottery.enter(if is_needed { 80 } else { 10 }, Task::Cut(u32::MAX));
    }
    if roads.arrivals.iter().any(|&(spot, _)| outlook.walk(spot).is_some())
        && (!costs.must_kill || state.counts.hostile == 0)
    {
        lottery.enter(200, Task::Arrive);
    }
}

/// Steers a mimic to something that it can strike or step on, or switches to a clone.
fn enter_doubles(lottery: &mut Lottery, roads: &Roads, state: &State) {
    let layout = roads.layout;
    let doubles = state.doubles().count() as u32;
    for (number, double) in state.doubles().enumerate() {
        if double.breed == Breed::Double(Double::Clone) {
            lottery.enter(10, Task::Give(Input::SwitchTo(double.spot)));
        }
        if double.breed != Breed::Double(Double::Mimic) {
            continue;
        }
        let for_mimic = |task: Task, spot| {
            (Stop { double: Some(number), ..task.into() }, 3 * layout.distance(double.spot, spot) as u16)
        };
        let prey = hostile(state).map(|actor| for_mimic(Task::Kill(actor.tag), actor.spot));
        let switches = roads.switches.iter().map(|switch| {
            let spot = switch.spots[0];
            for_mimic(if switch.is_orb { Task::Strike(spot) } else { Task::Visit(spot, None) }, spot)
        });
        let trapdoors = layout
            .trapdoors
            .iter()
            .filter(|&&spot| roads.has_red_gates && state.terrain(layout, spot).is_trapdoor());
        lottery.enter_one(30 / doubles + 1, prey);
        lottery.enter_one(30 / doubles + 1, switches);
        lottery.enter_one(30 / doubles + 1, trapdoors.map(|&spot| for_mimic(Task::Visit(spot, None), spot)));
    }
}

/// What finds the things that no other task thinks of.
fn enter_roaming(lottery: &mut Lottery, roads: &Roads, state: &State, outlook: &Outlook) {
    let has_serpent = state.actors.iter().any(|actor| actor.breed == Breed::Serpent);
    let odds = if has_serpent { 30 } else { 10 };
    let spots = roads.layout.spots();
    // A monster that is out of reach may have to be lured from far away.
    let has_stray = hostile(state).any(|actor| outlook.walk_beside(actor.spot).is_none());
    let minds_distance = !has_stray || lottery.rng.bool();
    let visit = |spot| {
        let moves = outlook.walk(spot)?;
        Some((Task::Visit(spot, None).into(), if minds_distance { moves } else { 0 }))
    };
    lottery.enter_one(2 * odds, spots.filter_map(visit));
    lottery.enter(odds, Task::Linger(u32::MAX));
}
