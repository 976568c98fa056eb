//! The JSON objects that commands print and the service sends.

mod audit;
mod check;
mod error;
mod line;
mod result;
mod rooms;
mod survey;
mod turn_audit;
mod verify;

pub use audit::{AuditLine, Confirmation, Findings};
pub use check::CheckLine;
pub use error::ErrorLine;
pub use line::Line;
pub use result::{Furthest, ResultLine};
pub use rooms::{RoomLine, room_lines};
pub use survey::{Finding, FindingKind, Need, RoomTask, SurveyLine, Verdict, Way, Win};
pub use turn_audit::{Shown, TurnAuditLine};
pub use verify::{Played, VerifyLine};
