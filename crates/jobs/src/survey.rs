//! Asks of a hold's room what the room itself asks: can it be won, from each way in, and only as intended?
//!
//! Each question is a puzzle of the turn model, and every route that is found answers all that it can. The line of
//! a room is worked out from the answers so far, which also brings up the questions that are still to be searched.

mod demos;
mod dependency;
mod dossier;
mod inquiry;
mod needless;
mod notebook;
mod run;
mod ways;

pub use self::dependency::Dependency;
pub use self::dossier::{Atlas, Change, Dossier, LevelMap, OwnDemo};
pub(crate) use self::run::survey;
