//! The HTTP interface.

mod about;
mod answers;
mod app;
mod counters;
mod events;
mod fields;
mod guard;
mod holds;
mod intake;
mod jobs;
mod lane;
mod limits;
mod metrics;
mod problem;
mod request;
mod router;
mod submit;
mod upload;

pub(crate) use self::app::App;
pub(crate) use self::guard::Guard;
pub(crate) use self::holds::LABEL as HOLD_LABEL;
pub(crate) use self::jobs::{puzzle_count, stored_order};
pub(crate) use self::lane::Lane;
pub(crate) use self::limits::Limits;
pub(crate) use self::problem::Problem;
pub(crate) use self::request::decoded;
pub(crate) use self::router::router;
pub(crate) use self::upload::Upload;
