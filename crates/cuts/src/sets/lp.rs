//! The linear relaxation of a part, and the cutting planes that tighten it.

pub(crate) mod cores;
mod flow;
pub(crate) mod local;
mod min_cut;
mod pdhg;
mod relaxation;
pub(crate) mod separation;
mod sliced;

pub(crate) use relaxation::{PackedRelaxation, Relaxation};
