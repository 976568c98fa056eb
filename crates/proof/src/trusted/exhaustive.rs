//! Checks a bound by trying every play, in a room that has few states.
//!
//! A *state* is the entrance, the corners that are enclosed and the bombs that are left. That settles the
//! tarstuff and where the player can walk. Switches are free and can be taken back, so a stab counts as legal
//! if it is so for any kind that the switchers in reach can make. Stabs that do not touch can be made one after
//! another instead. Each step takes something away, so the states can be visited from the fullest to the emptiest.

use std::collections::HashMap;

use tarstuff_puzzle::{Claim, Corner, Floor, Goal, Item, Kind, Puzzle, Room, Square, Switcher};

use super::refusal::Refusal;
use super::rules::{Position, blast, cuttable_shapes, shape};

/// A bit for each square: set if it has a bomb, or its south-east corner is enclosed.
type State = Vec<u64>;

/// Less is better, field by field.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    /// What a play has lost, in the goal's own terms.
    lost: u32,
    cuts: u32,
}

const MAX_STATES: u64 = 1 << 22;
/// The work of all visits together, in squares looked at.
const MAX_WORK: u64 = 1 << 29;
/// For one to four swords, the joined sets of stabs that can begin at one square.
const STAB_SETS: [u64; 4] = [1, 5, 25, 135];

/// The most states of this room that the checker visits. They are fewer where one state can take longer.
pub fn most_states(room: &Room) -> u64 {
    let area = (room.width() * room.height()) as u64;
    let stabs = room.tarstuff().count() as u64 * STAB_SETS[usize::from(room.swords) - 1];
    let bombs = room.bombs().count() as u64;
    let work = area + stabs * area.div_ceil(64) / 32 + 16 * bombs * bombs;
    MAX_STATES.min(MAX_WORK / work.max(1))
}

pub(super) fn check(puzzle: &Puzzle, claim: &Claim) -> Result<(), Refusal> {
    let room = puzzle.room();
    let mut search = Search {
        room,
        goal: puzzle.goal(),
        to_beat: to_beat(puzzle, claim)?,
        layers: Vec::new(),
        states_left: most_states(room),
    };
    Position::entrances(room).try_for_each(|(start, _)| search.visit_all(start))
}

/// The cost that the claim says no play stays under.
fn to_beat(puzzle: &Puzzle, claim: &Claim) -> Result<Cost, Refusal> {
    let room = puzzle.room();
    let Some(bound) = claim.bound else { return Ok(Cost { lost: u32::MAX, cuts: 0 }) };
    let cuts = claim.tie_break.map_or(0, |tie| tie.bound);
    if cuts > 0 && claim.value != claim.bound {
        return Err(refuse("it bounds a tie-break only where the value meets its bound".to_owned()));
    }
    let most = match puzzle.goal() {
        Goal::MostBabies => room.tarstuff().filter(|&(square, _)| room[square].floor != Floor::Pit).count(),
        Goal::MostTargets => room.targets().count(),
        _ => return Ok(Cost { lost: bound, cuts }),
    };
    Ok((most as u32).checked_sub(bound).map_or(Cost::default(), |lost| Cost { lost, cuts }))
}

fn refuse(cause: String) -> Refusal {
    Refusal::Claim(format!("trying every play does not show it: {cause}"))
}

struct Search<'a> {
    room: &'a Room,
    goal: Goal,
    to_beat: Cost,
    /// The states still to visit, by their number of bits, each with the least cost of getting there.
    layers: Vec<HashMap<State, Cost>>,
    states_left: u64,
}

/// One state, and what can be done in it.
struct Visit {
    position: Position,
    state: State,
    cost: Cost,
    cuttable: Vec<Square>,
}

impl Search<'_> {
    fn visit_all(&mut self, start: Option<Square>) -> Result<(), Refusal> {
        let room = self.room;
        let mut first = vec![0; (room.width() * room.height()).div_ceil(64)];
        for (at, square) in room.squares().enumerate() {
            let is_set = room.encloses(Corner(square)) || room[square].item == Some(Item::Bomb);
            first[at / 64] |= u64::from(is_set) << (at % 64);
        }
        self.layers = vec![HashMap::new(); bits(&first) + 1];
        self.reach(&first, Cost::default())?;
        while let Some(layer) = self.layers.pop() {
            for (state, cost) in layer {
                let position = Position::new(&self.room_in(&state), start);
                self.visit(&Visit { cuttable: cuttable(&position), position, state, cost })?;
            }
        }
        Ok(())
    }

    fn room_in(&self, state: &State) -> Room {
        let has = |square: Square| {
            self.room.position(square).is_some_and(|at| state[at / 64] >> (at % 64) & 1 == 1)
        };
        let is_enclosed = |corner: Corner| has(corner.0) && self.room.encloses(corner);
        let mut room = self.room.clone();
        for square in self.room.squares() {
            room[square].item.take_if(|item| match item {
                Item::Tarstuff(_) => !square.corners().into_iter().any(is_enclosed),
                Item::Bomb => !has(square),
                Item::Switcher(_) => false,
            });
        }
        room
    }

    fn visit(&mut self, visit: &Visit) -> Result<(), Refusal> {
        let room = visit.position.room();
        let Cost { lost, cuts } = visit.cost;
        let final_cost = self.lost_by_stopping(&visit.position).map(|more| Cost { lost: lost + more, cuts });
        if final_cost.is_some_and(|cost| cost < self.to_beat) {
            return Err(refuse(format!("a play with {cuts} cuts does better")));
        }
        for first in 0..visit.cuttable.len() {
            self.stab(visit, &mut vec![visit.cuttable[first]], &visit.cuttable[first + 1..])?;
        }
        for bomb in room.bombs() {
            let hit: Vec<Square> = blast(room, bomb).into_iter().collect();
            if !hit.iter().any(|&square| room.has_forbidden_bomb(square)) {
                self.step(visit, &hit, 0)?;
            }
        }
        Ok(())
    }

    /// Makes these stabs, and each joined set of stabs that adds some of the others to them.
    fn stab(&mut self, visit: &Visit, stabs: &mut Vec<Square>, others: &[Square]) -> Result<(), Refusal> {
        self.step(visit, stabs, stabs.len() as u32)?;
        if stabs.len() >= usize::from(self.room.swords) {
            return Ok(());
        }
        let mut untried = others.to_vec();
        let touches = |a: Square, b: Square| (a.x - b.x).abs() <= 1 && (a.y - b.y).abs() <= 1;
        while let Some(at) = untried.iter().position(|&other| stabs.iter().any(|&stab| touches(stab, other)))
        {
            stabs.push(untried.swap_remove(at));
            self.stab(visit, stabs, &untried)?;
            stabs.pop();
        }
        Ok(())
    }

    /// Takes away what is on these squares, by so many cuts.
    fn step(&mut self, visit: &Visit, struck: &[Square], cuts: u32) -> Result<(), Refusal> {
        let room = visit.position.room();
        let mut state = visit.state.clone();
        let mut lost = if self.goal.counts_cuts() { cuts } else { 0 };
        for &square in struck {
            let corners = square.corners().into_iter().filter(|&corner| room.encloses(corner));
            // The square's own bit may stand for a bomb.
            let cleared = corners.map(|Corner(named)| named).chain([square]);
            for at in cleared.filter_map(|gone| room.position(gone)) {
                state[at / 64] &= !(1 << (at % 64));
            }
            lost += u32::from(self.goal == Goal::MostBabies && is_baby_to_be(room, square));
        }
        self.reach(&state, Cost { lost: visit.cost.lost + lost, cuts: visit.cost.cuts + cuts })
    }

    fn reach(&mut self, state: &State, cost: Cost) -> Result<(), Refusal> {
        // Costs only grow.
        if cost >= self.to_beat {
            return Ok(());
        }
        let layer = &mut self.layers[bits(state)];
        if let Some(known) = layer.get_mut(state) {
            *known = cost.min(*known);
            return Ok(());
        }
        let too_many = || refuse(format!("there are more than {} states", most_states(self.room)));
        self.states_left = self.states_left.checked_sub(1).ok_or_else(too_many)?;
        layer.insert(state.clone(), cost);
        Ok(())
    }

    /// `None` if the goal is not met here.
    fn lost_by_stopping(&self, position: &Position) -> Option<u32> {
        let room = position.room();
        let covered_targets = || room.targets().filter(|&target| room.kind(target).is_some()).count();
        let lost = match self.goal {
            Goal::Clear => room.tarstuff().next().is_none().then_some(0)?,
            Goal::Uncover => (covered_targets() == 0).then_some(0)?,
            Goal::Reach => room.targets().all(|target| position.can_walk_to(target)).then_some(0)?,
            Goal::MostBabies => room.squares().filter(|&square| is_baby_to_be(room, square)).count(),
            Goal::LeastLeft => room.tarstuff().count(),
            Goal::MostTargets => covered_targets(),
            _ => unreachable!("a puzzle has a goal of the cut model"),
        };
        Some(lost as u32)
    }
}

fn bits(state: &State) -> usize {
    state.iter().map(|word| word.count_ones() as usize).sum()
}

fn is_baby_to_be(room: &Room, square: Square) -> bool {
    room.kind(square).is_some() && room[square].floor != Floor::Pit
}

/// The squares that can be cut, with or without switches.
fn cuttable(position: &Position) -> Vec<Square> {
    let room = position.room();
    let switchers: Vec<Switcher> = Switcher::ALL.into_iter().filter(|&it| position.can_use(it)).collect();
    let can_become = |own: Kind, kind: Kind| {
        own == kind || switchers.len() > 1 || switchers.iter().any(|switcher| switcher.swap(own) == kind)
    };
    let can_be_cut = |&(square, own): &(Square, Kind)| {
        let shape = shape(room, square);
        let fits =
            Kind::ALL.into_iter().any(|kind| can_become(own, kind) && cuttable_shapes(kind).contains(&shape));
        fits && !room[square].forbidden && (!position.needs_reach() || position.is_beside_player(square))
    };
    room.tarstuff().filter(can_be_cut).map(|(square, _)| square).collect()
}
