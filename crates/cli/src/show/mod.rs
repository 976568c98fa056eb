//! Text for people. Colour and bars appear only on a terminal.

pub(crate) mod audit;
mod batch;
pub(crate) mod blobs;
mod explanation;
mod game_room;
mod picture;
mod progress;
mod signs;
mod solution;
mod summary;
mod table;
mod text;
pub(crate) mod turn_audit;
pub(crate) mod turns;

pub(crate) use batch::BatchBar;
pub(crate) use explanation::explanation;
pub(crate) use game_room::game_room;
pub(crate) use progress::with_progress;
pub(crate) use solution::{before_and_after, room};
pub(crate) use summary::Summary;
pub(crate) use table::Table;
pub(crate) use text::{assumptions, heading, status, wrap};
