//! What each fact means, in terms of others.
//!
//! Cutting only ever takes corners and frees floor, so a fact that has come true stays true. Each
//! comes true no sooner than its inputs do; the `first` rule rests on that.

use std::cell::OnceCell;

use tarstuff_puzzle::{Corner, Floor, Item, Room, Square, Switcher};

use super::flaw::Flaw;
use super::linear::Linear;
use super::moves::{Moves, Stab, kind_of, taken};
use crate::trusted::format::Fact;
use crate::trusted::rules::{masked, shape};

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

/// One of the two inequalities that make up a fact's meaning.
#[derive(Clone, Copy)]
pub(super) enum Half {
    /// What must hold if it is true.
    Needs,
    /// What makes it true.
    Suffices,
}

/// The inequality `of_fact`·f + `of_sum`·S ≥ `at_least`.
struct Weights {
    of_fact: i64,
    of_sum: i64,
    at_least: i64,
}

#[derive(Clone)]
pub(crate) struct Gate {
    pub(crate) logic: Logic,
    pub(crate) inputs: Vec<u32>,
}

/// The facts of one room. A number that names nothing there is a fact that is never true.
pub(crate) struct Facts<'a> {
    pub(crate) room: &'a Room,
    pub(crate) moves: Moves<'a>,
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
                if let Some(at) = room.position(square)
                    && regions[at].is_none()
                    && room[square].is_walkable()
                {
                    regions[at] = Some(first);
                    todo.extend(square.neighbours());
                }
            }
        }
        let moves = Moves::new(room);
        let gates = vec![OnceCell::new(); Fact::first_defined(room, moves.strikes.len()) as usize];
        Self { room, moves, regions, gates }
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

    /// One half of a fact's meaning. Below, f is the fact, and S is the sum of its n inputs.
    pub(super) fn meaning(&self, fact: u32, half: Half) -> Result<Linear, Flaw> {
        let Gate { logic, inputs } = self.gate(fact).ok_or(Flaw::NoVariable(fact))?;
        let n = inputs.len() as i64;
        let Weights { of_fact, of_sum, at_least } = match (half, logic) {
            // S - n·f ≥ 0: if it is true, so are all its inputs.
            (Half::Needs, Logic::All | Logic::Choice) => Weights { of_sum: 1, of_fact: -n, at_least: 0 },
            // S - f ≥ 0: if it is true, so is some input.
            (Half::Needs, Logic::Any | Logic::One) => Weights { of_sum: 1, of_fact: -1, at_least: 0 },
            // f - S ≥ 1 - n: if all its inputs are true, so is it.
            (Half::Suffices, Logic::All) => Weights { of_fact: 1, of_sum: -1, at_least: 1 - n },
            // 0 ≥ 0: nothing makes the player choose it.
            (Half::Suffices, Logic::Choice) => Weights { of_fact: 0, of_sum: 0, at_least: 0 },
            // n·f - S ≥ 0: if some input is true, so is it.
            (Half::Suffices, Logic::Any) => Weights { of_fact: n, of_sum: -1, at_least: 0 },
            // f - S ≥ 0: the same, and no two inputs are true.
            (Half::Suffices, Logic::One) => Weights { of_fact: 1, of_sum: -1, at_least: 0 },
        };
        let terms = inputs.iter().map(|&input| (input, of_sum)).chain([(fact, of_fact)]);
        Linear::new(terms.collect(), at_least)
    }

    /// The cuts and strikes that stab this square, each with the mask that it takes there.
    pub(crate) fn stabs(&self, square: Square) -> impl Iterator<Item = (Fact, u8)> {
        let cuts = self.moves.masks(square).map(move |mask| (Fact::Cut(square, mask), mask));
        cuts.chain(self.moves.strikes_at(square).map(|(index, mask)| (Fact::Strike(index), mask)))
    }

    /// The fact that the player can walk to this square.
    pub(crate) fn walk(&self, square: Square) -> Fact {
        Fact::Walk(self.region(square).unwrap_or(square))
    }

    fn region(&self, square: Square) -> Option<Square> {
        self.regions[self.room.position(square)?]
    }

    /// Whether it is floor under tarstuff or a bomb.
    fn is_covered_floor(&self, square: Square) -> bool {
        self.room[square].floor == Floor::Open && !self.room[square].is_walkable()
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
                let swept = self.is_in_blast(corner).then_some(Fact::Swept(corner));
                (Logic::One, self.takers(corner, from).chain(swept).collect())
            }
            Fact::Cut(square, mask) if self.moves.masks(square).any(|can| can == mask) => {
                (Logic::Choice, self.needs((square, mask)).collect())
            }
            Fact::Strike(index) => {
                let stabs = self.moves.strikes.get(index as usize)?;
                (Logic::Choice, stabs.iter().flat_map(|&stab| self.needs(stab)).collect())
            }
            Fact::Stand(square, mask) => (
                Logic::Any,
                self.walks(square.neighbours().into_iter().filter(|&at| !stays(square, mask, at))),
            ),
            Fact::Free(square) if room.kind(square).is_some() => {
                (Logic::All, masked(square.corners(), shape(room, square)).map(Fact::gone).collect())
            }
            Fact::Walk(square) if self.is_covered_floor(square) => {
                let is_bomb = room[square].item == Some(Item::Bomb);
                let uncovered = if is_bomb { Fact::Hit(square) } else { Fact::Free(square) };
                (Logic::All, vec![uncovered, Fact::Near(square)])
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
            Fact::Swap(switcher) => {
                let tokens = room.switchers().filter(|&(_, it)| it == switcher).map(|(square, _)| square);
                let tokens: Vec<Square> = tokens.collect();
                if !tokens.is_empty() && !room.needs_reach() {
                    (Logic::All, Vec::new())
                } else {
                    (Logic::Any, [self.walks(tokens), vec![Fact::Detour(switcher)]].concat())
                }
            }
            Fact::Detour(switcher) => {
                (Logic::All, Switcher::ALL.into_iter().filter(|&it| it != switcher).map(Fact::Swap).collect())
            }
            _ => return self.blast_inputs(fact),
        })
    }

    /// A blast takes whatever is left, so every cut within it comes first. Its inputs say just that:
    /// before it, each corner that it touches has been cut or given up to it, and likewise each square.
    fn blast_inputs(&self, fact: Fact) -> Option<(Logic, Vec<Fact>)> {
        let blasts = |square| self.moves.blasts_at(square).iter().copied().map(Fact::Blast);
        Some(match fact {
            Fact::Blast(bomb) => {
                let covered =
                    self.moves.blasts.get(&bomb)?.iter().filter(|&&at| self.room.kind(at).is_some());
                let corners = covered.clone().flat_map(|&at| masked(at.corners(), shape(self.room, at)));
                (
                    Logic::Choice,
                    corners.map(Fact::Claimed).chain(covered.copied().map(Fact::Settled)).collect(),
                )
            }
            Fact::Hit(square) => (Logic::Any, blasts(square).collect()),
            Fact::Shaken(corner) => (Logic::Any, corner.squares().into_iter().flat_map(blasts).collect()),
            Fact::Spared(corner) if self.is_in_blast(corner) => (Logic::Choice, Vec::new()),
            Fact::Claimed(corner) => {
                (Logic::One, self.takers(corner, 0b1111).chain([Fact::Spared(corner)]).collect())
            }
            Fact::Swept(corner) => (Logic::All, vec![Fact::Spared(corner), Fact::Shaken(corner)]),
            Fact::Burnt(square) if self.can_burn(square) => (Logic::Choice, Vec::new()),
            Fact::Settled(square) => (Logic::Any, vec![Fact::Free(square), Fact::Burnt(square)]),
            _ => return None,
        })
    }

    pub(crate) fn can_burn(&self, square: Square) -> bool {
        self.room.kind(square).is_some() && !self.moves.blasts_at(square).is_empty()
    }

    fn is_in_blast(&self, corner: Corner) -> bool {
        self.room.encloses(corner) && corner.squares().into_iter().any(|square| self.can_burn(square))
    }

    /// The cuts and strikes that take a corner, and stab none of its squares outside the mask.
    fn takers(&self, corner: Corner, from: u8) -> impl Iterator<Item = Fact> {
        let taking = move |square| {
            self.stabs(square).filter(move |&(_, mask)| taken(&(square, mask)).any(|it| it == corner))
        };
        let is_inside = move |fact: &Fact| match *fact {
            Fact::Strike(index) => {
                let stabs = &self.moves.strikes[index as usize];
                masked(corner.squares(), !from).all(|outside| stabs.iter().all(|stab| stab.0 != outside))
            }
            _ => true,
        };
        masked(corner.squares(), from).flat_map(taking).map(|(fact, _)| fact).filter(is_inside)
    }

    /// Before a stab, its square's other corners went, and not from a square that was still covered.
    /// The player got there, and could turn the tarstuff into the kind that has this shape.
    fn needs(&self, (square, mask): Stab) -> impl Iterator<Item = Fact> {
        let from = move |corner: Corner| {
            (0..).zip(corner.squares()).map(|(bit, at)| u8::from(!stays(square, mask, at)) << bit).sum()
        };
        let others = masked(square.corners(), shape(self.room, square) & !mask);
        let stand = self.room.needs_reach().then_some(Fact::Stand(square, mask));
        let swap =
            self.room.kind(square).zip(kind_of(mask)).and_then(|(own, kind)| Switcher::between(own, kind));
        others.map(move |corner| Fact::Took(corner, from(corner))).chain(stand).chain(swap.map(Fact::Swap))
    }
}

/// Whether the square `at` is sure to hold tarstuff until this cut, because it touches a corner that the cut takes.
fn stays(cut: Square, mask: u8, at: Square) -> bool {
    masked(cut.corners(), mask).any(|corner| corner.squares().contains(&at))
}
