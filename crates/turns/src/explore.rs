//! Finds solutions and shortens them. Nothing here proves anything.

mod beam;
mod follow;
mod guide;
mod plan;
mod trim;

pub(crate) use beam::Beam;
pub use follow::{follow, walk_out};
pub(crate) use guide::{Guide, Weights};
pub(crate) use plan::Plan;
pub use plan::{PlanStep, Stuck};
pub(crate) use trim::trim;
