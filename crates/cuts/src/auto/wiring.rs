//! Builds the circuit of a room, with what its goal requires and what it costs.
//!
//! An input is left out where the others imply it. Chiefly, a square of floor that was cut lies beside
//! the player and is free, so the player can walk there. Far from walls, reach needs no facts at all.

use tarstuff_proof::format::Fact;
use tarstuff_puzzle::{Corner, Floor, Goal, Kind, Puzzle, Room, Square};

use super::circuit::{Circuit, Logic};
use super::literal::{Lists, Var};
use super::part::Part;

/// The whole room as one part.
pub(super) fn wire(puzzle: &Puzzle) -> Part {
    let (room, goal) = (puzzle.room(), puzzle.goal());
    let mut wiring = Wiring::new(room);
    let corners: Vec<Corner> = room.squares().map(Corner).filter(|&corner| wiring.encloses(corner)).collect();
    let gone: Vec<Var> = corners.into_iter().map(|corner| wiring.var(Fact::gone(corner))).collect();
    let covered = room.tarstuff().map(|(square, _)| square);
    let to_free: Vec<Square> = match goal {
        Goal::Clear | Goal::Reach => Vec::new(),
        Goal::Uncover | Goal::MostTargets => covered.filter(|&square| room[square].target).collect(),
        Goal::MostBabies => covered.filter(|&square| room[square].floor != Floor::Pit).collect(),
        Goal::LeastLeft => covered.collect(),
    };
    let freed: Vec<Var> = to_free.into_iter().map(|square| wiring.var(Fact::Free(square))).collect();
    let walked: Vec<Fact> =
        room.targets().filter(|_| goal == Goal::Reach).filter_map(|at| wiring.walk(at)).collect();
    let walked: Vec<Var> = walked.into_iter().map(|fact| wiring.var(fact)).collect();
    let circuit = wiring.finish();

    let cuts = circuit.vars().filter(|&var| {
        circuit
            .square(var)
            .is_some_and(|at| goal.counts_cuts() || goal == Goal::MostBabies && room[at].floor != Floor::Pit)
    });
    let left = freed.iter().filter(|_| !goal.counts_cuts()).map(|free| free.is(false));
    let cost = cuts.map(|cut| cut.is(true)).chain(left).collect();
    let required = match goal {
        Goal::Clear => gone,
        Goal::Uncover => freed,
        _ => walked,
    };
    Part { circuit, required, cost, cap: None }
}

struct Wiring<'a> {
    room: &'a Room,
    /// For each square, its enclosed corners as a mask.
    shapes: Vec<u8>,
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
    fn new(room: &'a Room) -> Self {
        let mut shapes = vec![0; room.width() * room.height()];
        for corner in room.squares().map(Corner).filter(|&corner| room.encloses(corner)) {
            // The square to a corner's north-west sees it to the south-east, two steps round.
            for (side, at) in
                corner.squares().into_iter().filter_map(|square| room.position(square)).enumerate()
            {
                shapes[at] |= 1 << ((side + 2) % 4);
            }
        }
        let regions = if room.starts.is_empty() { Vec::new() } else { regions(room) };
        let mut starts: Vec<Square> =
            room.starts.iter().filter_map(|&start| regions[room.position(start)?]).collect();
        starts.sort_unstable();
        starts.dedup();
        let slots = vec![0; Fact::first_defined(room) as usize];
        Self { room, shapes, regions, starts, slots, facts: Vec::new(), numbers: Vec::new() }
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
        Circuit::new(self.facts, self.numbers, logic, inputs)
    }

    fn inputs(&self, fact: Fact, inputs: &mut Vec<Fact>) -> Logic {
        match fact {
            Fact::Took(corner, from) => {
                for (side, square) in picked(corner.squares(), from) {
                    let taking = self.masks(square).filter(|mask| mask >> ((side + 2) % 4) & 1 == 1);
                    inputs.extend(taking.map(|mask| Fact::Cut(square, mask)));
                }
                Logic::Any
            }
            Fact::Cut(square, mask) => {
                let mut is_in_reach = self.starts.is_empty();
                for (side, corner) in picked(square.corners(), self.shape(square) & !mask) {
                    let from = clear_of(side, mask);
                    is_in_reach |= picked(corner.squares(), from).all(|(_, at)| self.is_floor(at));
                    inputs.push(Fact::Took(corner, from));
                }
                if !is_in_reach && stands(square, mask).all(|at| self.walk(at).is_some()) {
                    inputs.push(Fact::Stand(square, mask));
                }
                Logic::Choice
            }
            Fact::Free(square) => {
                inputs.extend(self.corners(square).map(Fact::gone));
                Logic::All
            }
            Fact::Walk(square) if self.room.kind(square).is_some() && self.is_floor(square) => {
                let is_in_reach =
                    self.corners(square).any(|corner| corner.squares().iter().all(|&at| self.is_floor(at)))
                        || square.neighbours().iter().any(|&at| self.walk(at).is_none());
                inputs.push(Fact::Free(square));
                inputs.extend((!is_in_reach).then_some(Fact::Near(square)));
                Logic::All
            }
            Fact::Walk(first) => {
                let members =
                    self.room.squares().zip(&self.regions).filter(|(_, region)| **region == Some(first));
                let shore =
                    members.flat_map(|(at, _)| at.neighbours()).filter(|&at| self.room.kind(at).is_some());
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
            _ => Logic::Choice,
        }
    }

    fn shape(&self, square: Square) -> u8 {
        self.room.position(square).map_or(0, |at| self.shapes[at])
    }

    fn encloses(&self, corner: Corner) -> bool {
        self.shape(corner.0) & 0b0100 != 0
    }

    fn corners(&self, square: Square) -> impl Iterator<Item = Corner> {
        picked(square.corners(), self.shape(square)).map(|(_, corner)| corner)
    }

    /// The sets of corners that a cut here could take: each turn of its kind's shapes that fits.
    fn masks(&self, square: Square) -> impl Iterator<Item = u8> {
        let shapes: &[(u8, usize)] = match self.room.kind(square) {
            Some(Kind::Tar) => &[(0b0011, 4)],
            Some(Kind::Mud) => &[(0b0001, 4)],
            Some(Kind::Gel) => &[(0b0111, 4), (0b0101, 2)],
            None => &[],
        };
        let enclosed = self.shape(square);
        let turned = shapes.iter().flat_map(|&(mask, turns)| (0..turns).map(move |steps| turn(mask, steps)));
        turned.filter(move |mask| mask & !enclosed == 0)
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

/// The members of a clockwise four that a mask picks, each with its side.
fn picked<T>(four: [T; 4], mask: u8) -> impl Iterator<Item = (usize, T)> {
    four.into_iter().enumerate().filter(move |(side, _)| mask >> side & 1 == 1)
}

/// A mask turned clockwise.
fn turn(mask: u8, steps: usize) -> u8 {
    (mask << steps | mask >> (4 - steps)) & 0b1111
}

/// The squares round the corner on this side of a cut that touch no corner which the cut takes.
/// The far square never does, and each flanking one shares the next corner round.
fn clear_of(side: usize, taken: u8) -> u8 {
    let flanks = turn(0b1010, side);
    1 << side | flanks & !taken
}

/// The neighbours from which a cut can be made: those that touch no corner which it takes.
fn stands(square: Square, taken: u8) -> impl Iterator<Item = Square> {
    const TOUCHED: [u8; 8] = [0b0001, 0b0011, 0b0010, 0b1001, 0b0110, 0b1000, 0b1100, 0b0100];
    square
        .neighbours()
        .into_iter()
        .zip(TOUCHED)
        .filter(move |(_, touched)| touched & taken == 0)
        .map(|(at, _)| at)
}
