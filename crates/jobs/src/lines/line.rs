//! What work on one puzzle ends in.

use serde::Serialize;
use serde_json::Value;

use super::error::ErrorLine;
use super::result::ResultLine;
use super::survey::SurveyLine;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Line {
    Result(Box<ResultLine>),
    /// An [`AuditLine`](super::AuditLine) as it is printed, since nothing looks into one again.
    Audit(Value),
    Survey(Box<SurveyLine>),
    Error(ErrorLine),
}

impl Line {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every key of a line is text")
    }
}

impl From<ResultLine> for Line {
    fn from(result: ResultLine) -> Self {
        Self::Result(Box::new(result))
    }
}

impl From<SurveyLine> for Line {
    fn from(room: SurveyLine) -> Self {
        Self::Survey(Box::new(room))
    }
}
