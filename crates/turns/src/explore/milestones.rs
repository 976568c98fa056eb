//! Turns a solution into an itinerary, and varies that, so that a beam can find a shorter way to do the same.

use fastrand::Rng;
use tarstuff_puzzle::Goal;

use super::features::{hostile, stays_away};
use super::itinerary::{MOVE, Stop, Task, pick};
use super::roads::Roads;
use crate::rules::{Actor, Breed, Bulk, Input, Item, Layer, Spot, State, Turn};

/// Something that a solution did.
#[derive(Clone, Copy)]
struct Milestone {
    stop: Stop,
    /// Where the player was.
    spot: Spot,
    role: Role,
    /// The hash of the doors after it.
    doors: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// The kill of a monster that comes by itself.
    Skirmish,
    Kill,
    Switch,
    /// What cannot be left out.
    Duty,
    Waypoint,
}

/// What every solution ends with, or with no milestones, all that it does.
pub(super) fn finale(roads: &Roads, rng: &mut Rng) -> Vec<Stop> {
    let costs = &roads.problem.costs;
    let mut tasks = Vec::new();
    if costs.goal == Goal::MostBabies
        && let Some(most) = costs.max_moves
    {
        tasks.push(Task::Cut(most * rng.u32(1..8) / 10));
    }
    if costs.must_kill {
        tasks.push(Task::HuntBreeders);
    }
    if costs.is_about_tarstuff() || roads.plan.is_some_and(|plan| plan.is_binding) {
        tasks.push(Task::Cut(costs.max_moves.map_or(u32::MAX, |most| most - most * rng.u32(..3) / 10)));
    }
    if costs.must_kill {
        tasks.push(Task::Hunt);
    }
    tasks.push(if roads.arrivals.is_empty() { Task::Linger(0) } else { Task::Arrive });
    tasks.into_iter().map(Stop::from).collect()
}

/// The stops of these commands from this state, with some left out or moved.
pub(super) fn varied(roads: &Roads, from: &State, inputs: &[Input], rng: &mut Rng) -> Vec<Stop> {
    let spacing = pick(rng, &[u32::MAX, u32::MAX, u32::MAX, 40, 12]);
    let mut milestones = record(roads, from, inputs, spacing);
    let kept_skirmishes = pick(rng, &[0, 0, 1, 4]);
    milestones.retain(|milestone| milestone.role != Role::Skirmish || rng.u8(..4) < kept_skirmishes);
    for _ in 0..pick(rng, &[0, 1, 1, 2, 4]) {
        mutate(roads, &mut milestones, rng);
    }
    let slack = pick(rng, &[4, 10, 30]);
    let mut stops: Vec<Stop> = milestones.iter().map(|milestone| milestone.stop).collect();
    for (stop, pair) in stops.iter_mut().zip(milestones.windows(2)) {
        if !matches!(stop.task, Task::Cut(_)) {
            stop.gain = MOVE * (slack + 3 * roads.layout.distance(pair[0].spot, pair[1].spot));
        }
    }
    stops.extend(finale(roads, rng));
    stops
}

fn mutate(roads: &Roads, milestones: &mut Vec<Milestone>, rng: &mut Rng) {
    if milestones.is_empty() {
        return;
    }
    let first = rng.usize(..milestones.len());
    let length = pick(rng, &[1, 1, 2, 3, 6, 12, 40]);
    let end = milestones.len().min(first + rng.usize(1..=length));
    match rng.u8(..6) {
        0 => leave_out(milestones, first..end),
        1 => {
            // What ends with the doors as they were may have been for nothing.
            let doors = milestones[first].doors;
            let last = milestones.iter().rposition(|milestone| milestone.doors == doors).unwrap_or(first);
            leave_out(milestones, first + 1..last + 1);
        }
        2 => milestones[first..end].reverse(),
        3 | 4 => {
            let moved: Vec<Milestone> = milestones.drain(first..end).collect();
            let detour =
                |&at: &usize| roads.layout.distance(milestones[at].spot, moved[0].spot) + rng.u32(..8);
            let nearest = (0..milestones.len()).min_by_key(detour);
            let near = nearest.map_or(0, |at| at + rng.usize(..2));
            milestones.splice(near..near, moved);
        }
        _ => nearest_first(roads, &mut milestones[first..]),
    }
}

fn leave_out(milestones: &mut Vec<Milestone>, range: std::ops::Range<usize>) {
    let kept: Vec<Milestone> = milestones[range.clone()]
        .iter()
        .copied()
        .filter(|milestone| matches!(milestone.role, Role::Kill | Role::Duty))
        .collect();
    milestones.splice(range, kept);
}

/// Orders the kills up to the next other milestone as a nearest-neighbour tour.
fn nearest_first(roads: &Roads, milestones: &mut [Milestone]) {
    let is_kill = |milestone: &&Milestone| matches!(milestone.role, Role::Kill | Role::Skirmish);
    let kills = 1 + milestones.iter().skip(1).take_while(is_kill).count();
    for at in 1..kills {
        let here = milestones[at - 1].spot;
        if let Some(nearest) =
            (at..kills).min_by_key(|&other| roads.layout.distance(here, milestones[other].spot))
        {
            milestones.swap(at, nearest);
        }
    }
}

/// There is a waypoint after each `spacing` moves in which nothing happened.
fn record(roads: &Roads, from: &State, inputs: &[Input], spacing: u32) -> Vec<Milestone> {
    let mut turn = Turn::resume(roads.layout, from.clone());
    let mut before = from.clone();
    let mut milestones = Vec::new();
    let mut quiet = 0;
    for &input in inputs {
        before.clone_from(&turn.state);
        turn.play(input);
        let after = &turn.state;
        let mut events = kills(roads, &before, after);
        events.extend(deed(roads, &before, after, input));
        quiet += 1;
        if quiet >= spacing && events.is_empty() {
            events.push((Task::Visit(after.player, None).into(), Role::Waypoint));
        }
        for (stop, role) in events {
            milestones.push(Milestone { stop, spot: after.player, role, doors: roads.doors_hash(after) });
            if role != Role::Skirmish {
                quiet = 0;
            }
        }
    }
    milestones
}

fn kills(roads: &Roads, before: &State, after: &State) -> Vec<(Stop, Role)> {
    let dead =
        hostile(before).filter(|actor| actor.tag > 0 && hostile(after).all(|other| other.tag != actor.tag));
    let stop = |actor: &Actor| {
        if actor.breed == Breed::Serpent {
            return (Task::Visit(after.player, None).into(), Role::Waypoint);
        }
        let double =
            after.doubles().position(|double| roads.layout.next(double.spot, double.facing) == actor.spot);
        let role = if stays_away(actor.breed) || double.is_some() { Role::Kill } else { Role::Skirmish };
        (Stop { double, ..Task::Kill(actor.tag).into() }, role)
    };
    dead.map(stop).collect()
}

/// What a command did besides killing.
fn deed(roads: &Roads, before: &State, after: &State, input: Input) -> Option<(Stop, Role)> {
    let layout = roads.layout;
    if !matches!(input, Input::Press(_)) {
        return Some((Task::Give(input).into(), Role::Duty));
    }
    if after.condition.placing.is_some() {
        return Some((Task::Visit(after.player, Some(after.facing)).into(), Role::Duty));
    }
    if roads.has_black_gates && before.counts.tarstuff > 0 && after.counts.tarstuff == 0 {
        return Some((Task::Cut(u32::MAX).into(), Role::Duty));
    }
    let doubles =
        after.doubles().enumerate().map(|(number, double)| (Some(number), double.spot, double.facing));
    let doors_moved = roads.doors_hash(before) != roads.doors_hash(after);
    for (double, spot, facing) in [(None, after.player, after.facing)].into_iter().chain(doubles) {
        let sword = layout.next(spot, facing);
        let is_new = spot != before.player && before.doubles().all(|other| other.spot != spot);
        let presses = doors_moved
            && layout.plate_start(spot).is_some_and(|plate| !before.layers.has(Layer::Down, plate));
        let picks_up =
            before.item(layout, spot).is_some_and(|item| matches!(item.bulk(), Bulk::Flat | Bulk::Potion));
        let drops = roads.has_red_gates && after.terrain(layout, spot).is_trapdoor();
        let task = if doors_moved && after.item(layout, sword) == Some(Item::Orb) {
            Task::Strike(sword)
        } else if is_new && (presses || picks_up || drops) {
            Task::Visit(spot, None)
        } else {
            continue;
        };
        return Some((Stop { double, ..task.into() }, Role::Switch));
    }
    None
}
