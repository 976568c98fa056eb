//! A solution of the cut model, and how much of it a room shows to be done.

use tarstuff_puzzle::{Corner, Kind, Square};

use crate::rules::{Item, Layer, Layout, Spot, State};

/// One cut, double stab or blast of a plan. Any turn that takes just these corners counts as making it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlanStep {
    /// The squares stabbed, or the bomb.
    pub squares: Vec<Square>,
    /// The corners that go.
    pub corners: Vec<Corner>,
}

/// How far the best attempts to follow a plan got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stuck {
    /// The most steps that any attempt made.
    pub made: usize,
    /// The most steps after which an attempt killed every monster and lived.
    pub survived: usize,
}

impl Stuck {
    pub(super) fn max(self, other: Self) -> Self {
        Self { made: self.made.max(other.made), survived: self.survived.max(other.survived) }
    }
}

/// A corner, as the four squares around it.
type Block = [Spot; 4];

struct Cut {
    spots: Vec<Spot>,
    corners: Vec<Block>,
}

pub(crate) struct Plan {
    cuts: Vec<Cut>,
    /// The corners that no cut takes.
    kept: Vec<Block>,
    in_order: bool,
    /// Whether a solution must make every cut. If not, the plan is only advice.
    pub(super) is_binding: bool,
}

/// How far a room has come along a plan.
pub(super) struct Headway {
    pub(super) made: usize,
    /// Where to go for the next cut.
    pub(super) next: Vec<Spot>,
}

impl Plan {
    pub(crate) fn new(layout: &Layout, steps: &[PlanStep], in_order: bool) -> Self {
        let cut = |step: &PlanStep| Cut {
            spots: step.squares.iter().map(|&square| layout.spot(square)).collect(),
            corners: step.corners.iter().map(|corner| layout.block(layout.spot(corner.0))).collect(),
        };
        let cuts: Vec<Cut> = steps.iter().filter(|step| !step.corners.is_empty()).map(cut).collect();
        let item = |spot: Spot| layout.sites[spot].item;
        let tarstuff = layout.spots().filter(|&spot| matches!(item(spot), Some(Item::Tarstuff(_))));
        let is_enclosed = |block: &Block| block.iter().all(|&spot| item(spot) == item(block[0]));
        let is_kept = |block: &Block| cuts.iter().all(|cut| !cut.corners.contains(block));
        let kept = tarstuff.map(|spot| layout.block(spot)).filter(is_enclosed).filter(is_kept).collect();
        Self { cuts, kept, in_order, is_binding: false }
    }

    pub(super) fn binding(self) -> Self {
        Self { is_binding: true, ..self }
    }

    /// Whether a solution may end with so many cuts made.
    pub(super) fn is_satisfied(&self, made: usize) -> bool {
        !self.is_binding || made == self.len()
    }

    pub(super) fn len(&self) -> usize {
        self.cuts.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.cuts.is_empty()
    }

    /// `None` if the room has left the plan.
    pub(super) fn headway(&self, layout: &Layout, state: &State) -> Option<Headway> {
        if !self.kept.iter().all(|corner| encloses(state, corner)) {
            return None;
        }
        let mut made = 0;
        let mut next = Vec::new();
        let mut needs_switch = false;
        for (number, cut) in self.cuts.iter().enumerate() {
            let left = cut.corners.iter().filter(|corner| encloses(state, corner)).count();
            let is_due = made == number || !self.in_order;
            if left == 0 && is_due {
                made += 1;
            } else if left < cut.corners.len() {
                return None;
            } else if !is_due {
                continue;
            } else if state.item(layout, cut.spots[0]) == Some(Item::Bomb) {
                next.extend(layout.spots().filter(|&spot| state.item(layout, spot) == Some(Item::Fuse)));
            } else if cut.has_its_shape(layout, state) {
                if state.is_cuttable(layout, cut.spots[0]) {
                    next.extend(&cut.spots);
                } else {
                    needs_switch = true;
                }
            }
        }
        if next.is_empty() && needs_switch {
            next.extend(
                layout.spots().filter(|&spot| matches!(layout.sites[spot].item, Some(Item::Switcher(_)))),
            );
        }
        Some(Headway { made, next })
    }
}

impl Cut {
    /// Whether its squares have no enclosed corners but those that it takes.
    fn has_its_shape(&self, layout: &Layout, state: &State) -> bool {
        let mut around = self.spots.iter().flat_map(|&spot| layout.blocks(spot));
        around.all(|corner| self.corners.contains(&corner) || !encloses(state, &corner))
    }
}

fn encloses(state: &State, corner: &Block) -> bool {
    Kind::ALL.into_iter().any(|kind| corner.iter().all(|&spot| state.layers.has(Layer::of(kind), spot)))
}
