//! A solution of the cut model, and how much of it a room shows to be done.

use tarstuff_puzzle::turns::Thing;
use tarstuff_puzzle::{Corner, Kind, Square};

use crate::rules::{Layer, Spot, Stage, State};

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

pub(super) struct Plan {
    /// Each step's squares, and its corners by the spots to their north-west.
    steps: Vec<(Vec<Spot>, Vec<Spot>)>,
    /// The corners that no step takes.
    kept: Vec<Spot>,
    in_order: bool,
    /// Whether a solution must make every step. If not, the plan is only advice.
    pub(super) is_binding: bool,
}

impl Plan {
    pub(super) fn new(stage: &Stage, steps: &[PlanStep], in_order: bool) -> Self {
        let spots = |step: &PlanStep| {
            (
                step.squares.iter().map(|&square| stage.spot(square)).collect(),
                step.corners.iter().map(|corner| stage.spot(corner.0)).collect(),
            )
        };
        let steps: Vec<(Vec<Spot>, Vec<Spot>)> =
            steps.iter().filter(|step| !step.corners.is_empty()).map(spots).collect();
        let mut is_kept: Vec<bool> = (0..stage.cells.len())
            .map(|spot| {
                stage.cells[spot].kind().is_some_and(|kind| {
                    stage.block(spot).iter().all(|&it| stage.cells[it].kind() == Some(kind))
                })
            })
            .collect();
        steps.iter().flat_map(|(_, corners)| corners).for_each(|&corner| is_kept[corner] = false);
        Self {
            steps,
            kept: (0..is_kept.len()).filter(|&spot| is_kept[spot]).collect(),
            in_order,
            is_binding: false,
        }
    }

    pub(super) fn binding(self) -> Self {
        Self { is_binding: true, ..self }
    }

    pub(super) fn len(&self) -> usize {
        self.steps.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// How many steps are made, and where to go for the next. `None` if the room has left the plan.
    pub(super) fn progress(&self, stage: &Stage, state: &State) -> Option<(usize, Vec<Spot>)> {
        let encloses = |&corner: &Spot| {
            Kind::ALL
                .into_iter()
                .any(|kind| stage.block(corner).iter().all(|&it| state.has(Layer::of(kind), it)))
        };
        if !self.kept.iter().all(encloses) {
            return None;
        }
        let (mut made, mut ready, mut other_kind) = (0, Vec::new(), false);
        for (number, (squares, corners)) in self.steps.iter().enumerate() {
            let left = corners.iter().filter(|corner| encloses(corner)).count();
            if left == 0 && (made == number || !self.in_order) {
                made += 1;
            } else if left < corners.len() {
                return None;
            } else if made == number || !self.in_order {
                let has_shape = |&square: &Spot| {
                    stage
                        .blocks(square)
                        .iter()
                        .all(|block| corners.contains(&block[0]) || !encloses(&block[0]))
                };
                match state.thing(stage, squares[0]) {
                    Some(Thing::Bomb) => ready.extend(
                        (0..stage.cells.len()).filter(|&spot| state.thing(stage, spot) == Some(Thing::Fuse)),
                    ),
                    _ if !squares.iter().all(has_shape) => {}
                    _ if state.is_cuttable(stage, squares[0]) => ready.extend(squares),
                    _ => other_kind = true,
                }
            }
        }
        if ready.is_empty() && other_kind {
            ready.extend(
                (0..stage.cells.len())
                    .filter(|&spot| matches!(stage.cells[spot].thing, Some(Thing::Switcher(_)))),
            );
        }
        Some((made, ready))
    }
}
