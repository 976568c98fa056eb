//! What each fact means, in terms of others.
//!
//! Cutting only ever takes corners and frees floor, so a fact that has come true stays true. Each
//! comes true no sooner than its inputs do; the `first` rule rests on that.

use std::cell::OnceCell;

use tarstuff_puzzle::{Corner, Floor, Room, Square};

use super::Flaw;
use super::linear::Linear;
use crate::format::Fact;
use crate::rules::{cuttable_shapes, shape};

/// How a fact follows from its inputs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Logic {
    /// True when all are.
    All,
    /// Up to the player, once all are true.
    Choice,
    /// True when any is.
    Any,
    /// True when any is, and no two are.
    One,
}

#[derive(Clone)]
pub(crate) struct Gate {
    pub(crate) logic: Logic,
    pub(crate) inputs: Vec<u32>,
}

/// The facts of one room. A number that names nothing there is a fact that is never true.
pub(crate) struct Facts<'a> {
    pub(crate) room: &'a Room,
    /// For each square of open floor, the first square of its region.
    regions: Vec<Option<Square>>,
    gates: Vec<OnceCell<Box<Gate>>>,
}

impl<'a> Facts<'a> {
    pub(crate) fn new(room: &'a Room) -> Self {
        let mut regions = vec![None; room.width() * room.height()];
        for first in room.squares() {
            let mut todo = vec![first];
            while let Some(square) = todo.pop() {
                if let Some(at) =
                    room.position(square).filter(|&at| regions[at].is_none() && room[square].is_walkable())
                {
                    regions[at] = Some(first);
                    todo.extend(square.neighbours());
                }
            }
        }
        Self { room, regions, gates: vec![OnceCell::new(); Fact::first_defined(room) as usize] }
    }

    /// One more than the highest number of a fact.
    pub(crate) fn len(&self) -> usize {
        self.gates.len()
    }

    pub(crate) fn number(&self, fact: Fact) -> u32 {
        fact.number(self.room)
    }

    /// `None` if the number is past the facts.
    pub(crate) fn gate(&self, number: u32) -> Option<&Gate> {
        Some(self.gates.get(number as usize)?.get_or_init(|| {
            let made = Fact::from_number(number, self.room).and_then(|fact| self.inputs(fact));
            let (logic, inputs) = made.unwrap_or((Logic::Any, Vec::new()));
            let mut inputs: Vec<u32> = inputs.into_iter().map(|input| self.number(input)).collect();
            inputs.sort_unstable();
            inputs.dedup();
            Box::new(Gate { logic, inputs })
        }))
    }

    /// One half of a fact's meaning: what it needs, or else what suffices for it.
    pub(super) fn meaning(&self, fact: u32, needs: bool) -> Result<Linear, Flaw> {
        let Gate { logic, inputs } = self.gate(fact).ok_or(Flaw::NoVariable(fact))?;
        let n = inputs.len() as i64;
        let (own, each, at_least) = match (logic, needs) {
            (Logic::All | Logic::Choice, true) => (-n, 1, 0),
            (Logic::Any | Logic::One, true) => (-1, 1, 0),
            (Logic::All, false) => (1, -1, 1 - n),
            (Logic::Choice, false) => (0, 0, 0),
            (Logic::Any, false) => (n, -1, 0),
            (Logic::One, false) => (1, -1, 0),
        };
        Linear::new(inputs.iter().map(|&input| (input, each)).chain([(fact, own)]).collect(), at_least)
    }

    /// The sets of corners that a cut on this square could ever take.
    pub(crate) fn masks(&self, square: Square) -> impl Iterator<Item = u8> {
        let enclosed = shape(self.room, square);
        let shapes = self.room.kind(square).map_or(&[][..], cuttable_shapes);
        shapes.iter().copied().filter(move |mask| mask & !enclosed == 0)
    }

    pub(crate) fn cuts(&self, square: Square) -> impl Iterator<Item = Fact> {
        self.masks(square).map(move |mask| Fact::Cut(square, mask))
    }

    /// The fact that the player can walk to this square.
    pub(crate) fn walk(&self, square: Square) -> Fact {
        Fact::Walk(self.region(square).unwrap_or(square))
    }

    fn region(&self, square: Square) -> Option<Square> {
        self.regions[self.room.position(square)?]
    }

    fn is_covered_floor(&self, square: Square) -> bool {
        self.room.kind(square).is_some() && self.room[square].floor == Floor::Open
    }

    fn walks(&self, squares: impl IntoIterator<Item = Square>) -> Vec<Fact> {
        let floor = squares.into_iter().filter(|&square| self.room[square].floor == Floor::Open);
        floor.map(|square| self.walk(square)).collect()
    }

    fn start_regions(&self) -> impl Iterator<Item = Square> {
        self.room.starts.iter().filter_map(|&start| self.region(start))
    }

    fn inputs(&self, fact: Fact) -> Option<(Logic, Vec<Fact>)> {
        let room = self.room;
        Some(match fact {
            Fact::Took(corner, from) => {
                let cuts = masked(corner.squares(), from).flat_map(|square| {
                    let takes = move |mask: &u8| masked(square.corners(), *mask).any(|taken| taken == corner);
                    self.masks(square).filter(takes).map(move |mask| Fact::Cut(square, mask))
                });
                (Logic::One, cuts.collect())
            }
            Fact::Cut(square, mask) if self.masks(square).any(|can| can == mask) => {
                // Its other corners went first, and not from a square that was still covered.
                let from = |corner: Corner| {
                    (0..)
                        .zip(corner.squares())
                        .map(|(bit, at)| u8::from(!stays(square, mask, at)) << bit)
                        .sum()
                };
                let others = masked(square.corners(), shape(room, square) & !mask);
                let stand = (!room.starts.is_empty()).then_some(Fact::Stand(square, mask));
                (Logic::Choice, others.map(|corner| Fact::Took(corner, from(corner))).chain(stand).collect())
            }
            Fact::Stand(square, mask) => (
                Logic::Any,
                self.walks(square.neighbours().into_iter().filter(|&at| !stays(square, mask, at))),
            ),
            Fact::Free(square) if room.kind(square).is_some() => {
                (Logic::All, masked(square.corners(), shape(room, square)).map(Fact::gone).collect())
            }
            Fact::Walk(square) if self.is_covered_floor(square) => {
                (Logic::All, vec![Fact::Free(square), Fact::Near(square)])
            }
            Fact::Walk(first) if self.region(first) == Some(first) => {
                let members = room.squares().filter(|&square| self.region(square) == Some(first));
                let shore = members.flat_map(Square::neighbours).filter(|&near| self.is_covered_floor(near));
                let start = self.start_regions().find(|&region| region == first).map(Fact::Start);
                (Logic::Any, shore.map(Fact::Walk).chain(start).collect())
            }
            Fact::Near(square) => (Logic::Any, self.walks(square.neighbours())),
            Fact::Start(first) if self.start_regions().any(|region| region == first) => {
                let is_only = self.start_regions().all(|region| region == first);
                (if is_only { Logic::All } else { Logic::Choice }, Vec::new())
            }
            Fact::Entered => (Logic::One, self.start_regions().map(Fact::Start).collect()),
            _ => return None,
        })
    }
}

/// The members of a clockwise four that a mask picks.
pub(crate) fn masked<T>(four: [T; 4], mask: u8) -> impl Iterator<Item = T> {
    (0..).zip(four).filter(move |(bit, _)| mask >> bit & 1 == 1).map(|(_, member)| member)
}

/// Whether the square `at` is sure to hold tarstuff until this cut, because it touches a corner that the cut takes.
fn stays(cut: Square, mask: u8, at: Square) -> bool {
    masked(cut.corners(), mask).any(|corner| corner.squares().contains(&at))
}
