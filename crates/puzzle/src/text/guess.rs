//! What has to be guessed about text as people type and paste it.

pub(super) mod fences;
pub(super) mod margin;
pub(super) mod model;
pub(super) mod slips;
pub(super) mod title;
