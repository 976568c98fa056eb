//! Turns the parts' plans into steps that a player can make, with the switches that they need.

use tarstuff_proof::Position;
use tarstuff_proof::format::Fact;
use tarstuff_puzzle::{Action, Item, Kind, Room, Solution, Square, Step, Switcher};

use crate::sets::circuit::{Circuit, Playout, Stab, Var};
use crate::sets::parts::Plan;
use crate::shapes::cut_as;

pub(super) fn perform(room: &Room, plans: &[(&Circuit, Plan)]) -> Solution {
    let mut choices =
        plans.iter().flat_map(|(circuit, plan)| plan.choices.iter().map(move |&var| (circuit, var)));
    if !room.has_extras() {
        return Solution::from_cuts(choices.filter_map(|(circuit, var)| circuit.square(var)));
    }
    let chosen_start = choices.find_map(|(circuit, var)| match circuit.facts[var] {
        Fact::Start(square) => Some(square),
        _ => None,
    });
    let start = chosen_start.or(room.starts.first().copied());
    let mut player = Player { position: Position::new(room, start), steps: Vec::new() };
    for (circuit, plan) in plans {
        for choice in kind_by_kind(circuit, plan) {
            match circuit.facts[choice] {
                Fact::Blast(bomb) => player.set_off(bomb),
                _ => player.strike(circuit.stabs(choice).collect()),
            }
        }
    }
    player.steps.into_iter().collect()
}

/// The plan's choices in an order that keeps to one kind while it can, and so seldom switches.
fn kind_by_kind(circuit: &Circuit, plan: &Plan) -> Vec<Var> {
    let is_planned = circuit.flags(plan.choices.iter().copied());
    let kind_of = |choice| circuit.stabs(choice).next().and_then(kind_cut);
    let mut playout = Playout::new(circuit);
    let mut ready: Vec<Var> = Vec::new();
    let mut seen = 0;
    let mut last_kind = None;
    loop {
        ready.extend(playout.opened()[seen..].iter().filter(|&&choice| is_planned[choice]));
        seen = playout.opened().len();
        if ready.is_empty() {
            return playout.made().to_vec();
        }
        let needs_no_switch = |&choice: &Var| kind_of(choice).is_none_or(|kind| Some(kind) == last_kind);
        let next = ready.iter().position(needs_no_switch).unwrap_or(0);
        let choice = ready.remove(next);
        last_kind = kind_of(choice).or(last_kind);
        playout.make(choice);
    }
}

fn kind_cut((_, shape): Stab) -> Option<Kind> {
    cut_as(shape)
}

struct Player {
    position: Position,
    steps: Vec<Step>,
}

impl Player {
    fn set_off(&mut self, bomb: Square) {
        // A chain may have taken it already, and all that it would hit.
        if self.position.room()[bomb].item == Some(Item::Bomb) {
            self.play(vec![Action::Bomb(bomb)]);
        }
    }

    fn strike(&mut self, mut stabs: Vec<Stab>) {
        stabs.sort_by_key(|&stab| kind_cut(stab).map(|kind| kind as u8));
        let Some(&(first, _)) = stabs.first() else { return };
        if let Some(actions) = self.in_one_step(&stabs) {
            self.switch_for(first);
            self.play(actions);
            return;
        }
        // The kinds are swapped by way of the third. With all three to be had, one sword cuts any edge.
        for (square, _) in stabs {
            self.switch_for(square);
            self.play(vec![Action::Cut(square)]);
        }
    }

    /// The stabs with a switch between each two kinds, unless one of those switchers is out of reach.
    fn in_one_step(&self, stabs: &[Stab]) -> Option<Vec<Action>> {
        let mut actions = Vec::new();
        let mut last_kind = None;
        for &stab @ (square, _) in stabs {
            let kind = kind_cut(stab)?;
            if let Some(switcher) = last_kind.and_then(|last| Switcher::between(last, kind)) {
                if !self.position.can_use(switcher) {
                    return None;
                }
                actions.push(Action::Switch(switcher));
            }
            actions.push(Action::Cut(square));
            last_kind = Some(kind);
        }
        Some(actions)
    }

    /// Turns the square into the kind that can be cut in its shape.
    fn switch_for(&mut self, square: Square) {
        let room = self.position.room();
        let Some(present) = room.kind(square) else { return };
        let Some(wanted) = cut_as(shape(room, square)) else { return };
        let Some(direct) = Switcher::between(present, wanted) else { return };
        let mut route = vec![direct];
        if !self.position.can_use(direct) {
            route = Switcher::ALL.into_iter().filter(|&other| other != direct).collect();
            // The one that changes the present kind comes first.
            route.sort_by_key(|switcher| switcher.swap(present) == present);
        }
        for switcher in route {
            self.play(vec![Action::Switch(switcher)]);
        }
    }

    /// An illegal step is kept, so that the replay of the whole solution reports it.
    fn play(&mut self, actions: Vec<Action>) {
        if let Some(step) = Step::new(actions) {
            _ = self.position.play(&step);
            self.steps.push(step);
        }
    }
}

fn shape(room: &Room, square: Square) -> u8 {
    let enclosed = square.corners().into_iter().enumerate().filter(|&(_, corner)| room.encloses(corner));
    enclosed.map(|(side, _)| 1 << side).sum()
}
