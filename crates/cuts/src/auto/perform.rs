//! Turns the parts' plans into steps that a player can make, with the switches that they need.

use tarstuff_proof::Position;
use tarstuff_proof::format::Fact;
use tarstuff_puzzle::{Action, Item, Room, Solution, Square, Step, Switcher};

use super::circuit::Circuit;
use super::literal::Var;
use super::masks::cut_as;
use super::play::{Plan, Play};
use super::strikes::Stab;

pub(super) fn perform(room: &Room, plans: &[(&Circuit, &Plan)]) -> Solution {
    let choices = |order: fn(&Circuit, &Plan) -> Vec<Var>| {
        plans
            .iter()
            .flat_map(move |&(circuit, plan)| order(circuit, plan).into_iter().map(move |var| (circuit, var)))
    };
    let as_made = choices(|_, plan| plan.choices.clone());
    if !room.has_extras() {
        return Solution::from_cuts(as_made.filter_map(|(circuit, var)| circuit.square(var)));
    }
    let entrance =
        { as_made }.find_map(
            |(circuit, var)| if let Fact::Start(square) = circuit.facts[var] { Some(square) } else { None },
        );
    let mut player = Player {
        position: Position::new(room, entrance.or(room.starts.first().copied())),
        steps: Vec::new(),
    };
    for (circuit, var) in choices(kind_by_kind) {
        match circuit.facts[var] {
            // A chain may have taken it already, and all that it would hit.
            Fact::Blast(bomb) if player.position.room()[bomb].item == Some(Item::Bomb) => {
                player.play(vec![Action::Bomb(bomb)])
            }
            _ => player.strike(circuit.stabs(var).collect()),
        }
    }
    player.steps.into_iter().collect()
}

/// The plan's choices in an order that keeps to one kind while it can, and so seldom switches.
fn kind_by_kind(circuit: &Circuit, plan: &Plan) -> Vec<Var> {
    let (whole, mut play) = (plan.play(circuit), Play::new(circuit));
    let kind = |choice| circuit.stabs(choice).next().and_then(|(_, mask)| cut_as(mask));
    let (mut ready, mut seen, mut last) = (Vec::new(), 0, None);
    loop {
        ready.extend(play.opened()[seen..].iter().filter(|choice| whole.holds(choice.is(true))));
        seen = play.opened().len();
        if ready.is_empty() {
            return play.made().to_vec();
        }
        let choice = ready.remove(
            ready.iter().position(|&choice| kind(choice).is_none_or(|kind| Some(kind) == last)).unwrap_or(0),
        );
        last = kind(choice).or(last);
        play.make(choice);
    }
}

struct Player {
    position: Position,
    steps: Vec<Step>,
}

impl Player {
    fn strike(&mut self, mut stabs: Vec<Stab>) {
        stabs.sort_by_key(|&(_, mask)| cut_as(mask).map(|kind| kind as u8));
        let switch = |pair: &[Stab]| Switcher::between(cut_as(pair[0].1)?, cut_as(pair[1].1)?);
        if stabs.windows(2).filter_map(switch).all(|switcher| self.position.can_use(switcher)) {
            let Some(&(first, _)) = stabs.first() else { return };
            self.switch_for(first);
            let rest = stabs.windows(2).flat_map(|pair| {
                switch(pair).map(Action::Switch).into_iter().chain([Action::Cut(pair[1].0)])
            });
            return self.play([Action::Cut(first)].into_iter().chain(rest).collect());
        }
        // The kinds are swapped by way of the third. With all three to be had, one sword cuts any edge.
        for (square, _) in stabs {
            self.switch_for(square);
            self.play(vec![Action::Cut(square)]);
        }
    }

    /// Turns the square into the kind that can be cut in its shape.
    fn switch_for(&mut self, square: Square) {
        let room = self.position.room();
        let shape =
            (0..).zip(square.corners()).map(|(side, corner)| u8::from(room.encloses(corner)) << side).sum();
        let Some((now, wanted)) = room.kind(square).zip(cut_as(shape)) else { return };
        let Some(direct) = Switcher::between(now, wanted) else { return };
        let mut route = vec![direct];
        if !self.position.can_use(direct) {
            route = Switcher::ALL.into_iter().filter(|&other| other != direct).collect();
            route.sort_by_key(|switcher| switcher.swap(now) == now);
        }
        route.into_iter().for_each(|switcher| self.play(vec![Action::Switch(switcher)]));
    }

    /// An illegal step is kept, so that the replay of the whole solution reports it.
    fn play(&mut self, actions: Vec<Action>) {
        if let Some(step) = Step::new(actions) {
            _ = self.position.play(&step);
            self.steps.push(step);
        }
    }
}
