//! Finds solutions and shortens them. Nothing here proves anything.
//!
//! Finding is an archive search, after Go-Explore (Ecoffet and others, 2019) and FESS (Shoham and Schaeffer,
//! 2020): it keeps the best state of each kind, and from one of them plays a short leg towards some task.
//! Shortening is a large neighbourhood search over the order of a solution's tasks. Both play by one beam.

mod archive;
mod beam;
mod features;
mod fields;
mod follow;
mod frontier;
mod ingress;
mod itinerary;
mod legs;
mod milestones;
mod outlook;
mod placements;
mod plan;
mod rating;
mod roads;
mod rota;
mod scoring;
mod shortfall;
mod team;
mod trapdoors;
mod trim;
mod worker;

pub use follow::{follow, walk_out};
pub(crate) use plan::Plan;
pub use plan::{PlanStep, Stuck};
pub(crate) use shortfall::shortfall;
pub(crate) use team::{Team, Until};
