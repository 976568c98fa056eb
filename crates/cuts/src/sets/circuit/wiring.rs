//! Builds the circuit of a room, with what its goal requires and what it costs.
//!
//! An input is left out where the others imply it. Chiefly, a square of floor that was cut lies beside
//! the player and is free, so the player can walk there. Far from walls, reach needs no facts at all.

use tarstuff_proof::format::Fact;
use tarstuff_puzzle::{Corner, Floor, Goal, Puzzle, Room, Square, Switcher};
use tarstuff_search::{Limit, Reservation};

use super::graph::{Circuit, Logic};
use super::lists::Lists;
use super::literal::{Lit, Var};
use super::masks::{ALL_FOUR, clear_of, picked, stands};
use super::moves::Moves;
use super::strikes::Stab;

/// What the circuit, its parts, one copy of them and the root heuristics hold, for each fact and each input.
const BYTES_PER_FACT: u64 = 160;
const BYTES_PER_WIRE: u64 = 24;
/// A circuit of up to this size is built under any limit, so that an ordinary room always gets a first answer.
const ALWAYS_ALLOWED_BYTES: u64 = 8 << 20;
const FACTS_PER_PAYMENT: usize = 256;

/// A room's circuit, and its goal in terms of it.
pub(crate) struct WiredRoom {
    pub(crate) circuit: Circuit,
    pub(crate) required: Vec<Var>,
    /// Each literal that is true costs 1. A strike is here once for each stab.
    pub(crate) cost: Vec<Lit>,
}

/// Wires the whole room, and pays for it from `memory` on the way.
pub(crate) fn wire(puzzle: &Puzzle, moves: &Moves, memory: &mut Reservation) -> Result<WiredRoom, Limit> {
    let room = puzzle.room();
    let goal = puzzle.goal();
    let mut wiring = Wiring::new(room, moves, goal == Goal::MostBabies);
    let corners = room.squares().map(Corner).filter(|&corner| room.encloses(corner));
    let gone = wiring.vars(corners.map(Fact::gone));
    let freed = wiring.vars(squares_to_free(puzzle).into_iter().map(Fact::Free));
    let mut to_walk = Vec::new();
    if goal == Goal::Reach {
        to_walk.extend(room.targets().filter_map(|target| wiring.walk(target)));
    }
    let walked = wiring.vars(to_walk);
    let circuit = wiring.finish(memory)?;

    let cost = cost(puzzle, &circuit, &freed);
    let required = match goal {
        Goal::Clear => gone,
        Goal::Uncover => freed,
        _ => walked,
    };
    Ok(WiredRoom { circuit, required, cost })
}

/// The squares of tarstuff that the goal asks for, or gains by.
fn squares_to_free(puzzle: &Puzzle) -> Vec<Square> {
    let room = puzzle.room();
    let covered = room.tarstuff().map(|(square, _)| square);
    match puzzle.goal() {
        Goal::Uncover | Goal::MostTargets => covered.filter(|&square| room[square].target).collect(),
        Goal::MostBabies => covered.filter(|&square| room[square].floor != Floor::Pit).collect(),
        Goal::LeastLeft => covered.collect(),
        _ => Vec::new(),
    }
}

/// The cuts if the goal counts them, or else the squares that stay. A baby is also lost to a cut or a blast.
fn cost(puzzle: &Puzzle, circuit: &Circuit, freed: &[Var]) -> Vec<Lit> {
    let goal = puzzle.goal();
    let loses_a_baby = |square: Square| goal == Goal::MostBabies && puzzle.room()[square].floor != Floor::Pit;
    let mut cost: Vec<Lit> = circuit.cuts(|square| goal.counts_cuts() || loses_a_baby(square)).collect();
    let burnt = circuit.vars().filter(|&var| matches!(circuit.facts[var], Fact::Burnt(_)));
    cost.extend(burnt.map(|var| var.is(true)));
    if !goal.counts_cuts() {
        cost.extend(freed.iter().map(|free| free.is(false)));
    }
    cost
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
        let region_of = |&start: &Square| regions[room.position(start)?];
        let mut starts: Vec<Square> = room.starts.iter().filter_map(region_of).collect();
        starts.sort_unstable();
        starts.dedup();
        let mut wiring = Self {
            room,
            moves,
            counts_babies,
            at_hand: Vec::new(),
            regions,
            starts,
            slots: vec![0; Fact::first_defined(room, moves.strikes.len()) as usize],
            facts: Vec::new(),
            numbers: Vec::new(),
        };
        wiring.at_hand = Switcher::ALL.into_iter().filter(|&switcher| wiring.is_at_hand(switcher)).collect();
        wiring
    }

    fn is_at_hand(&self, switcher: Switcher) -> bool {
        self.tokens(switcher).any(|token| !self.room.needs_reach() || self.walk(token).is_none())
    }

    fn tokens(&self, switcher: Switcher) -> impl Iterator<Item = Square> {
        self.room.switchers().filter(move |&(_, it)| it == switcher).map(|(square, _)| square)
    }

    /// The variable of a fact, which is added if it is new.
    fn var(&mut self, fact: Fact) -> Var {
        let number = fact.number(self.room);
        let slot = &mut self.slots[number as usize];
        if *slot == 0 {
            self.facts.push(fact);
            self.numbers.push(number);
            *slot = self.facts.len() as u32;
        }
        Var::new(*slot as usize - 1)
    }

    fn vars(&mut self, facts: impl IntoIterator<Item = Fact>) -> Vec<Var> {
        facts.into_iter().map(|fact| self.var(fact)).collect()
    }

    /// Gives each fact its inputs, which may be new facts in turn.
    fn finish(mut self, memory: &mut Reservation) -> Result<Circuit, Limit> {
        if self.starts.len() > 1 {
            self.var(Fact::Entered);
        }
        let mut logic = Vec::new();
        let mut inputs = Lists::new();
        let mut input_facts = Vec::new();
        let mut input_vars = Vec::new();
        while let Some(&fact) = self.facts.get(logic.len()) {
            logic.push(self.add_inputs(fact, &mut input_facts));
            input_vars.extend(input_facts.drain(..).map(|input| self.var(input)));
            input_vars.sort_unstable();
            input_vars.dedup();
            inputs.push(input_vars.drain(..));
            if logic.len().is_multiple_of(FACTS_PER_PAYMENT) {
                pay(memory, self.facts.len(), inputs.size())?;
            }
        }
        pay(memory, self.facts.len(), inputs.size())?;
        Ok(Circuit::new(self.facts, self.numbers, logic, inputs, self.moves.strikes.clone()))
    }

    /// Adds the inputs of a fact, and returns how it follows from them.
    fn add_inputs(&self, fact: Fact, inputs: &mut Vec<Fact>) -> Logic {
        match fact {
            Fact::Took(corner, from) => {
                self.moves.add_takers(corner, from, inputs);
                if self.moves.is_in_blast(corner) {
                    inputs.push(Fact::Swept(corner));
                }
                Logic::Any
            }
            Fact::Cut(square, mask) => {
                self.add_needs((square, mask), inputs);
                Logic::Choice
            }
            Fact::Strike(index) => {
                for &stab in self.moves.strikes.get(index as usize) {
                    self.add_needs(stab, inputs);
                }
                Logic::Choice
            }
            Fact::Free(square) => {
                inputs.extend(self.moves.corners(square).map(Fact::gone));
                Logic::All
            }
            Fact::Walk(square) if self.is_floor(square) && !self.room[square].is_walkable() => {
                self.add_way_onto_covered(square, inputs);
                Logic::All
            }
            Fact::Walk(first) => {
                self.add_ways_into_region(first, inputs);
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
                inputs.extend(self.walks(self.tokens(switcher)));
                inputs.push(Fact::Detour(switcher));
                Logic::Any
            }
            Fact::Detour(switcher) => {
                let others = Switcher::ALL.into_iter().filter(|&other| other != switcher);
                inputs.extend(others.filter_map(|other| self.swap(other)));
                Logic::All
            }
            Fact::Start(_) | Fact::Spared(_) | Fact::Burnt(_) => Logic::Choice,
            _ => self.add_blast_inputs(fact, inputs),
        }
    }

    /// A blast takes all that is left, so it waits until each corner in it has been cut or given up to it.
    /// Where babies count, so it does for each square.
    fn add_blast_inputs(&self, fact: Fact, inputs: &mut Vec<Fact>) -> Logic {
        match fact {
            Fact::Blast(bomb) => {
                let corners = self.moves.hit_by(bomb).flat_map(|square| self.moves.corners(square));
                inputs.extend(corners.map(Fact::Claimed));
                if self.counts_babies {
                    let squares = self.moves.hit_by(bomb).filter(|&at| self.room[at].floor != Floor::Pit);
                    inputs.extend(squares.map(Fact::Settled));
                }
                Logic::Choice
            }
            Fact::Hit(square) => {
                inputs.extend(self.moves.blasts_at(square));
                Logic::Any
            }
            Fact::Shaken(corner) => {
                inputs.extend(corner.squares().into_iter().flat_map(|square| self.moves.blasts_at(square)));
                Logic::Any
            }
            Fact::Claimed(corner) => {
                self.moves.add_takers(corner, ALL_FOUR, inputs);
                inputs.push(Fact::Spared(corner));
                Logic::Any
            }
            Fact::Swept(corner) => {
                inputs.extend([Fact::Spared(corner), Fact::Shaken(corner)]);
                Logic::All
            }
            Fact::Settled(square) => {
                inputs.extend([Fact::Free(square), Fact::Burnt(square)]);
                Logic::Any
            }
            _ => unreachable!("only the wiring makes facts, and it makes no {fact:?}"),
        }
    }

    /// Floor under tarstuff or a bomb must be bared, and the player must get next to it.
    fn add_way_onto_covered(&self, square: Square, inputs: &mut Vec<Fact>) {
        let is_tarstuff = self.room.kind(square).is_some();
        inputs.push(if is_tarstuff { Fact::Free(square) } else { Fact::Hit(square) });
        let is_in_reach = self.moves.corners(square).any(|corner| self.leads_there(corner, ALL_FOUR))
            || square.neighbours().iter().any(|&neighbour| self.walk(neighbour).is_none());
        if !is_in_reach {
            inputs.push(Fact::Near(square));
        }
    }

    /// A region of open floor is entered from its shore, or by an entrance of its own.
    fn add_ways_into_region(&self, first: Square, inputs: &mut Vec<Fact>) {
        let members = self.room.squares().zip(&self.regions).filter(|(_, region)| **region == Some(first));
        let around = members.flat_map(|(member, _)| member.neighbours());
        inputs.extend(self.walks(around.filter(|&square| !self.room[square].is_walkable())));
        if self.starts.contains(&first) {
            inputs.push(Fact::Start(first));
        }
    }

    /// What must come before a stab: its other corners are gone, the player is there, and the kind fits.
    fn add_needs(&self, (square, mask): Stab, inputs: &mut Vec<Fact>) {
        debug_assert_eq!(mask & !self.moves.shape(square), 0, "a stab takes only enclosed corners");
        let mut is_in_reach = !self.room.needs_reach();
        for (side, corner) in picked(square.corners(), self.moves.shape(square) & !mask) {
            let from = clear_of(side, mask);
            is_in_reach = is_in_reach || self.leads_there(corner, from);
            inputs.push(Fact::Took(corner, from));
        }
        if !is_in_reach && stands(square, mask).all(|stand| self.walk(stand).is_some()) {
            inputs.push(Fact::Stand(square, mask));
        }
        if let Some(switcher) = self.moves.swap_for((square, mask)) {
            inputs.extend(self.swap(switcher));
        }
    }

    /// Whether taking a corner from one of the masked squares means that the player can walk there.
    fn leads_there(&self, corner: Corner, from: u8) -> bool {
        self.room.needs_reach()
            && !self.moves.is_in_blast(corner)
            && picked(corner.squares(), from).all(|(_, square)| self.is_floor(square))
    }

    /// The fact that these kinds can be swapped, or `None` if that is so from the outset.
    fn swap(&self, switcher: Switcher) -> Option<Fact> {
        let is_given = self.at_hand.len() > 1 || self.at_hand.contains(&switcher);
        if is_given { None } else { Some(Fact::Swap(switcher)) }
    }

    fn is_floor(&self, square: Square) -> bool {
        self.room[square].floor == Floor::Open
    }

    /// The fact that the player can walk here, or `None` if that is so from the outset.
    fn walk(&self, square: Square) -> Option<Fact> {
        let region = self.room.position(square).and_then(|at| self.regions[at]);
        let is_the_only_start = region.as_slice() == self.starts;
        if is_the_only_start { None } else { Some(Fact::Walk(region.unwrap_or(square))) }
    }

    fn walks(&self, squares: impl Iterator<Item = Square>) -> impl Iterator<Item = Fact> {
        squares.filter(|&square| self.is_floor(square)).filter_map(|square| self.walk(square))
    }
}

fn pay(memory: &mut Reservation, facts: usize, wires: usize) -> Result<(), Limit> {
    let bytes = BYTES_PER_FACT * facts as u64 + BYTES_PER_WIRE * wires as u64;
    let paid = memory.resize(bytes);
    if bytes <= ALWAYS_ALLOWED_BYTES { Ok(()) } else { paid }
}

/// For each square of open floor, the first square of its region. Certificates name regions by that.
fn regions(room: &Room) -> Vec<Option<Square>> {
    let mut regions = vec![None; room.width() * room.height()];
    let mut todo = Vec::new();
    for first in room.squares() {
        todo.push(first);
        while let Some(square) = todo.pop() {
            let Some(at) = room.position(square) else { continue };
            if regions[at].is_none() && room[square].is_walkable() {
                regions[at] = Some(first);
                todo.extend(square.neighbours());
            }
        }
    }
    regions
}
