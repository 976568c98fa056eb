//! Builds the circuit of a room, with what its goal requires and what it costs.
//!
//! An input is left out where the others imply it. Chiefly, a square of floor that was cut lies beside
//! the player and is free, so the player can walk there. Far from walls, reach needs no facts at all.

use tarstuff_proof::format::Fact;
use tarstuff_puzzle::{Corner, Floor, Goal, Puzzle, Room, Square, Switcher};

use super::circuit::{Circuit, Logic};
use super::literal::{Lists, Var};
use super::masks::{clear_of, picked, stands};
use super::moves::Moves;
use super::part::Part;
use super::strikes::Stab;

/// The whole room as one part.
pub(super) fn wire(puzzle: &Puzzle, moves: &Moves) -> Part {
    let (room, goal) = (puzzle.room(), puzzle.goal());
    let mut wiring = Wiring::new(room, moves, goal == Goal::MostBabies);
    let corners: Vec<Corner> =
        room.squares().map(Corner).filter(|&corner| moves.shape(corner.0) & 0b0100 != 0).collect();
    let gone: Vec<Var> = corners.into_iter().map(|corner| wiring.var(Fact::gone(corner))).collect();
    let covered = room.tarstuff().map(|(square, _)| square);
    let to_free: Vec<Square> = match goal {
        Goal::Uncover | Goal::MostTargets => covered.filter(|&square| room[square].target).collect(),
        Goal::MostBabies => covered.filter(|&square| room[square].floor != Floor::Pit).collect(),
        Goal::LeastLeft => covered.collect(),
        _ => Vec::new(),
    };
    let freed: Vec<Var> = to_free.into_iter().map(|square| wiring.var(Fact::Free(square))).collect();
    let walked: Vec<Fact> =
        room.targets().filter(|_| goal == Goal::Reach).filter_map(|at| wiring.walk(at)).collect();
    let walked: Vec<Var> = walked.into_iter().map(|fact| wiring.var(fact)).collect();
    let circuit = wiring.finish();

    let is_paid = |at: Square| goal.counts_cuts() || goal == Goal::MostBabies && room[at].floor != Floor::Pit;
    let burnt = circuit.vars().filter(|&var| matches!(circuit.facts[var], Fact::Burnt(_)));
    let left = freed.iter().filter(|_| !goal.counts_cuts()).map(|free| free.is(false));
    let cost = circuit.cuts(is_paid).chain(burnt.map(|var| var.is(true))).chain(left).collect();
    let required = match goal {
        Goal::Clear => gone,
        Goal::Uncover => freed,
        _ => walked,
    };
    Part { circuit, required, cost, cap: None }
}

struct Wiring<'a> {
    room: &'a Room,
    moves: &'a Moves<'a>,
    counts_babies: bool,
    /// The switchers that can be used from the outset.
    at_hand: Vec<Switcher>,
    /// For each square of open floor, the first square of its region.
    regions: Vec<Option<Square>>,
    /// The regions that have an entrance.
    starts: Vec<Square>,
    /// One more than the variable of each fact so far, by its number.
    slots: Vec<u32>,
    facts: Vec<Fact>,
    numbers: Vec<u32>,
}

impl<'a> Wiring<'a> {
    fn new(room: &'a Room, moves: &'a Moves, counts_babies: bool) -> Self {
        let regions = if room.starts.is_empty() { Vec::new() } else { regions(room) };
        let mut starts: Vec<Square> =
            room.starts.iter().filter_map(|&start| regions[room.position(start)?]).collect();
        starts.sort_unstable();
        starts.dedup();
        let slots = vec![0; Fact::first_defined(room, moves.strikes.len()) as usize];
        let (at_hand, facts, numbers) = Default::default();
        let mut wiring = Self { room, moves, counts_babies, at_hand, regions, starts, slots, facts, numbers };
        let usable = room.switchers().filter(|&(at, _)| !room.needs_reach() || wiring.walk(at).is_none());
        let usable: Vec<Switcher> = usable.map(|(_, switcher)| switcher).collect();
        wiring.at_hand = Switcher::ALL.into_iter().filter(|switcher| usable.contains(switcher)).collect();
        wiring
    }

    fn var(&mut self, fact: Fact) -> Var {
        let number = fact.number(self.room);
        if self.slots[number as usize] == 0 {
            self.facts.push(fact);
            self.numbers.push(number);
            self.slots[number as usize] = self.facts.len() as u32;
        }
        Var::new(self.slots[number as usize] as usize - 1)
    }

    fn finish(mut self) -> Circuit {
        if self.starts.len() > 1 {
            self.var(Fact::Entered);
        }
        let (mut logic, mut inputs, mut wanted, mut vars) =
            (Vec::new(), Lists::new(), Vec::new(), Vec::new());
        while let Some(&fact) = self.facts.get(logic.len()) {
            logic.push(self.inputs(fact, &mut wanted));
            vars.extend(wanted.drain(..).map(|input| self.var(input)));
            vars.sort_unstable();
            vars.dedup();
            inputs.push(vars.drain(..));
        }
        Circuit::new(self.facts, self.numbers, logic, inputs, self.moves.strikes.clone())
    }

    fn inputs(&self, fact: Fact, inputs: &mut Vec<Fact>) -> Logic {
        match fact {
            Fact::Took(corner, from) => {
                self.moves.add_takers(corner, from, inputs);
                inputs.extend(self.moves.is_in_blast(corner).then_some(Fact::Swept(corner)));
                Logic::Any
            }
            Fact::Cut(square, mask) => {
                self.add_needs((square, mask), inputs);
                Logic::Choice
            }
            Fact::Strike(index) => {
                self.moves.strikes.get(index as usize).iter().for_each(|&stab| self.add_needs(stab, inputs));
                Logic::Choice
            }
            Fact::Free(square) => {
                inputs.extend(self.moves.corners(square).map(Fact::gone));
                Logic::All
            }
            Fact::Walk(square) if self.is_floor(square) && !self.room[square].is_walkable() => {
                let is_in_reach = self.moves.corners(square).any(|corner| self.leads_there(corner, 0b1111))
                    || square.neighbours().iter().any(|&at| self.walk(at).is_none());
                inputs.push(if self.room.kind(square).is_some() {
                    Fact::Free(square)
                } else {
                    Fact::Hit(square)
                });
                inputs.extend((!is_in_reach).then_some(Fact::Near(square)));
                Logic::All
            }
            Fact::Walk(first) => {
                let members =
                    self.room.squares().zip(&self.regions).filter(|(_, region)| **region == Some(first));
                let shore =
                    members.flat_map(|(at, _)| at.neighbours()).filter(|&at| !self.room[at].is_walkable());
                inputs.extend(
                    self.walks(shore).chain(self.starts.contains(&first).then_some(Fact::Start(first))),
                );
                Logic::Any
            }
            Fact::Stand(square, mask) => {
                inputs.extend(self.walks(stands(square, mask)));
                Logic::Any
            }
            Fact::Near(square) => {
                inputs.extend(self.walks(square.neighbours().into_iter()));
                Logic::Any
            }
            Fact::Entered => {
                inputs.extend(self.starts.iter().copied().map(Fact::Start));
                Logic::Any
            }
            Fact::Swap(switcher) => {
                let tokens =
                    self.room.switchers().filter(|&(_, it)| it == switcher).map(|(square, _)| square);
                inputs.extend(self.walks(tokens).chain([Fact::Detour(switcher)]));
                Logic::Any
            }
            Fact::Detour(switcher) => {
                inputs.extend(
                    Switcher::ALL.into_iter().filter(|&it| it != switcher).filter_map(|it| self.swap(it)),
                );
                Logic::All
            }
            _ => self.blast_inputs(fact, inputs),
        }
    }

    /// A blast takes all that is left, so it waits until each corner in it has been cut or given up to it.
    /// Where babies count, so it does for each square.
    fn blast_inputs(&self, fact: Fact, inputs: &mut Vec<Fact>) -> Logic {
        let (logic, wanted) = match fact {
            Fact::Blast(bomb) => {
                let corners = self.moves.hit_by(bomb).flat_map(|square| self.moves.corners(square));
                let squares = self
                    .moves
                    .hit_by(bomb)
                    .filter(|&at| self.counts_babies && self.room[at].floor != Floor::Pit);
                (Logic::Choice, corners.map(Fact::Claimed).chain(squares.map(Fact::Settled)).collect())
            }
            Fact::Hit(square) => (Logic::Any, self.moves.blasts_at(square).collect()),
            Fact::Shaken(corner) => {
                (Logic::Any, corner.squares().into_iter().flat_map(|at| self.moves.blasts_at(at)).collect())
            }
            Fact::Claimed(corner) => {
                self.moves.add_takers(corner, 0b1111, inputs);
                (Logic::Any, vec![Fact::Spared(corner)])
            }
            Fact::Swept(corner) => (Logic::All, vec![Fact::Spared(corner), Fact::Shaken(corner)]),
            Fact::Settled(square) => (Logic::Any, vec![Fact::Free(square), Fact::Burnt(square)]),
            _ => (Logic::Choice, Vec::new()),
        };
        inputs.extend(wanted);
        logic
    }

    /// What must come before a stab: its other corners are gone, the player is there, and the kind fits.
    fn add_needs(&self, (square, mask): Stab, inputs: &mut Vec<Fact>) {
        let mut is_in_reach = !self.room.needs_reach();
        for (side, corner) in picked(square.corners(), self.moves.shape(square) & !mask) {
            let from = clear_of(side, mask);
            is_in_reach = is_in_reach || self.leads_there(corner, from);
            inputs.push(Fact::Took(corner, from));
        }
        if !is_in_reach && stands(square, mask).all(|at| self.walk(at).is_some()) {
            inputs.push(Fact::Stand(square, mask));
        }
        inputs.extend(self.moves.swap_for((square, mask)).and_then(|switcher| self.swap(switcher)));
    }

    /// Whether taking a corner from one of the masked squares means that the player can walk there.
    fn leads_there(&self, corner: Corner, from: u8) -> bool {
        self.room.needs_reach()
            && !self.moves.is_in_blast(corner)
            && picked(corner.squares(), from).all(|(_, at)| self.is_floor(at))
    }

    /// The fact that these kinds can be swapped, or `None` if that is so from the outset.
    fn swap(&self, switcher: Switcher) -> Option<Fact> {
        (self.at_hand.len() < 2 && !self.at_hand.contains(&switcher)).then_some(Fact::Swap(switcher))
    }

    fn is_floor(&self, square: Square) -> bool {
        self.room[square].floor == Floor::Open
    }

    /// The fact that the player can walk here, or `None` if that is so from the outset.
    fn walk(&self, square: Square) -> Option<Fact> {
        let region = self.room.position(square).and_then(|at| self.regions[at]);
        (region.as_slice() != self.starts).then_some(Fact::Walk(region.unwrap_or(square)))
    }

    fn walks(&self, squares: impl Iterator<Item = Square>) -> impl Iterator<Item = Fact> {
        squares.filter(|&at| self.is_floor(at)).filter_map(|at| self.walk(at))
    }
}

fn regions(room: &Room) -> Vec<Option<Square>> {
    let (mut regions, mut todo) = (vec![None; room.width() * room.height()], Vec::new());
    for first in room.squares() {
        todo.push(first);
        while let Some(square) = todo.pop() {
            if let Some(at) =
                room.position(square).filter(|&at| regions[at].is_none() && room[square].is_walkable())
            {
                regions[at] = Some(first);
                todo.extend(square.neighbours());
            }
        }
    }
    regions
}
