//! Does a level's intended solution work, and is there a way round it?
//!
//! Here a *solution* meets the goal, and none of its cuts can be left out. For the goals that may stop
//! anywhere it is also optimal. Each question is a puzzle of its own for the engine, so each "no" has a
//! certificate. Every play that is found may answer other questions, which are then never asked.
//!
//! That is the cut model. [`audit_turns`] asks less of a room of the turn model.

mod attempt;
mod brief;
mod demo;
mod inquiry;
mod posed;
mod question;
mod report;
mod run;
mod survey;
mod turns;
mod variety;
mod witness;

pub use self::brief::Brief;
pub use self::demo::{cuts_of_commands, cuts_of_keys};
pub use self::question::{Question, Trick};
pub use self::report::{Audit, Finding, Verdict};
pub use self::run::audit;
pub use self::turns::{Hope, TurnAudit, TurnBrief, TurnFinding, audit_turns};
