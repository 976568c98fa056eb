//! One inequality between facts, and why it holds.

use tarstuff_proof::blobs::{FollowUp, Landmarks, Link, Zone};

use super::field::{Cell, Fact, Field};

/// The true facts among `plus`, less those among `minus`, are at least the reason's need.
pub(super) struct Row {
    pub(super) plus: Vec<Fact>,
    pub(super) minus: Vec<Fact>,
    pub(super) reason: Reason,
}

/// An entry of the proof, without its weight.
pub(super) enum Reason {
    Zone { core: Vec<Cell>, more: Vec<Cell> },
    Link { from: Cell, to: Cell },
    FollowUp { pokes: Vec<Cell>, crowd: Vec<Cell> },
}

impl Reason {
    pub(super) fn need(&self) -> u8 {
        match self {
            Self::Zone { .. } => 1,
            Self::Link { .. } | Self::FollowUp { .. } => 0,
        }
    }

    /// How many squares its entry lists.
    pub(super) fn squares(&self) -> usize {
        match self {
            Self::Zone { core, more } => core.len() + more.len(),
            Self::Link { .. } => 2,
            Self::FollowUp { pokes, crowd } => pokes.len() + crowd.len(),
        }
    }

    pub(super) fn write(&self, field: &Field, weight: u32, proof: &mut Landmarks) {
        let squares = |cells: &[Cell]| cells.iter().map(|&cell| field.square(cell)).collect();
        match self {
            Self::Zone { core, more } => {
                proof.zones.push(Zone { core: squares(core), more: squares(more), weight });
            }
            &Self::Link { from, to } => {
                proof.links.push(Link { from: field.square(from), to: field.square(to), weight });
            }
            Self::FollowUp { pokes, crowd } => {
                proof.follow_ups.push(FollowUp { pokes: squares(pokes), crowd: squares(crowd), weight });
            }
        }
    }
}
