//! An audit in the turn model: the intended keys against the best that can be found.
//!
//! Few searches finish in this model. So a play that is found settles a question, but a search that finds none
//! settles it only if it has ruled out every play.

mod inquiry;
mod report;
mod run;

pub use self::report::{Hope, TurnAudit, TurnBrief, TurnFinding};
pub use self::run::audit_turns;
