//! What the relaxation has to tell the primal heuristics.

use super::duals::{Duals, SCALE};
use crate::sets::log::Inequality;
use crate::sets::parts::Part;

#[derive(Default)]
pub(crate) struct Guide {
    /// The latest fractional play. It is empty until there is one.
    pub(crate) point: Vec<f32>,
    pub(crate) duals: Duals,
    /// The rows whose slack costs something, each with its dual value.
    pub(crate) rows: Vec<(Inequality, i64)>,
}

impl Guide {
    /// A guide that knows nothing but the cost.
    pub(crate) fn plain(part: &Part) -> Self {
        let facts = part.circuit.len();
        Self { point: vec![0.0; facts], duals: Duals::new(&part.cost, facts, SCALE), rows: Vec::new() }
    }
}
