//! One file a command, and one for each thing that commands share.

mod audit;
mod batch;
mod certificates;
mod check;
mod demos;
mod export;
mod export_hold;
mod help;
mod inputs;
mod keys;
mod render;
mod replay;
mod rooms;
mod shift;
mod solve;
mod survey;
mod values;
mod verify;

pub(crate) use audit::audit;
pub(crate) use batch::batch;
pub(crate) use check::check;
pub(crate) use export::export;
pub(crate) use help::{completions, man};
use inputs::{NO_TARSTUFF, for_each_input};
pub(crate) use keys::keys;
pub(crate) use render::render;
pub(crate) use replay::replay;
pub(crate) use rooms::rooms;
pub(crate) use solve::solve;
pub(crate) use survey::survey;
pub(crate) use values::values;
pub(crate) use verify::verify;
