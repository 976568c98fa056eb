//! What a survey found out about one room.

use serde::{Deserialize, Serialize};
use tarstuff_hold::Assumptions;
use tarstuff_puzzle::turns::{Direction, Start};
use tarstuff_puzzle::{Solution, Square, Status};
use tarstuff_solver::Limit;
use tarstuff_turns::Route;

use super::result::{Furthest, limit_by_name};
use crate::input::Input;
use crate::survey::{Change, Dossier};
use crate::words;

/// Survey folders and the job database store these, so a new field needs a default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SurveyLine {
    pub name: String,
    pub level: String,
    pub room: String,
    pub source: String,
    pub task: RoomTask,
    pub verdict: Verdict,
    /// The verdict as a sentence.
    pub reason: String,
    /// For `unsupported`, what the turn model lacks.
    pub elements: Vec<String>,
    #[serde(flatten)]
    pub win: Win,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub furthest: Option<Furthest>,
    pub ways_in: Vec<Way>,
    pub dependencies: Vec<Need>,
    pub findings: Vec<Finding>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub change: Option<Change>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<String>,
    /// `None` once more time could change nothing.
    #[serde(with = "limit_by_name")]
    pub limit: Option<Limit>,
    pub seconds: f64,
    /// That of the first finding `gate-never-opens`.
    pub certificate: Option<String>,
    #[serde(flatten)]
    pub assumptions: Option<Assumptions>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum RoomTask {
    Conquer,
    Cross,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Verdict {
    Beaten,
    Unbeatable,
    Open,
    Unsupported,
}

/// The shortest win found, or nulls.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Win {
    pub value: Option<u32>,
    pub solution: Option<Solution>,
    pub start: Option<Square>,
    pub facing: Option<Direction>,
    pub demo: Option<String>,
    /// Whether it needs the blue gates as they are in a complete level. No demo can say so.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub needs_level_complete: bool,
}

/// A way in, or one of its ways out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Way {
    pub squares: Vec<Square>,
    pub verdict: Verdict,
    #[serde(flatten)]
    pub win: Win,
    /// Of a way into a room that is to be crossed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ways_out: Vec<Way>,
}

/// Something that works only once tarstuff is gone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Need {
    /// Whether the game lets that tarstuff be removed, if that is known.
    pub possible: Option<bool>,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub kind: FindingKind,
    pub text: String,
    /// Whether it is likely to be a fault, and not only worth knowing.
    pub worry: bool,
    pub squares: Vec<Square>,
    #[serde(flatten)]
    pub win: Win,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub certificate: Option<String>,
}

/// The worst comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum FindingKind {
    DemoBroken,
    WinBroken,
    GateNeverOpens,
    DeadWayOut,
    DeadWayIn,
    Needless,
    DemoBeaten,
}

impl SurveyLine {
    /// What is known before any search.
    pub fn untried(input: &Input, dossier: &Dossier) -> Self {
        Self {
            name: input.puzzle.name().to_owned(),
            level: dossier.level.clone(),
            room: dossier.room.clone(),
            source: input.source.clone(),
            task: if dossier.has_monsters { RoomTask::Conquer } else { RoomTask::Cross },
            verdict: Verdict::Open,
            reason: "The survey ended before this room was tried.".to_owned(),
            elements: Vec::new(),
            win: Win::default(),
            furthest: None,
            ways_in: Vec::new(),
            dependencies: Vec::new(),
            findings: dossier.demos.iter().filter_map(|demo| demo.as_broken()).collect(),
            change: dossier.change,
            changes: dossier.changes.clone(),
            limit: Some(Limit::Interrupt),
            seconds: 0.0,
            certificate: None,
            assumptions: input.assumptions.clone(),
        }
    }

    /// As a schedule sees it: a decided room gets no more time.
    pub fn status(&self) -> Status {
        match (self.verdict, self.limit) {
            (Verdict::Beaten, None) => Status::Optimal,
            (Verdict::Beaten, Some(_)) => Status::Feasible,
            (_, None) => Status::Impossible,
            (_, Some(_)) => Status::Unknown,
        }
    }

    /// Why its wins may fail in the game, if they may.
    pub fn caveat(&self) -> Option<String> {
        words::caveat(Status::Feasible, self.assumptions.as_ref()).filter(|_| self.verdict == Verdict::Beaten)
    }

    /// Gives the room's certificate to the finding that it proves.
    pub fn cite_certificate(&mut self) {
        if let Some(finding) = self.findings.iter_mut().find(|it| it.kind == FindingKind::GateNeverOpens) {
            finding.certificate.clone_from(&self.certificate);
        }
    }

    pub fn has(&self, kind: FindingKind) -> bool {
        self.findings.iter().any(|finding| finding.kind == kind)
    }

    /// The room's own first.
    pub fn wins_mut(&mut self) -> Vec<&mut Win> {
        let mut wins = vec![&mut self.win];
        for way_in in &mut self.ways_in {
            wins.push(&mut way_in.win);
            wins.extend(way_in.ways_out.iter_mut().map(|way_out| &mut way_out.win));
        }
        wins.extend(self.findings.iter_mut().map(|finding| &mut finding.win));
        wins
    }
}

impl Win {
    pub(crate) fn of(route: &Route) -> Self {
        Self {
            value: Some(route.commands.len() as u32),
            solution: Some(route.solution()),
            start: Some(route.start.square),
            facing: Some(route.start.facing),
            ..Self::default()
        }
    }

    pub fn route(&self) -> Option<Route> {
        Some(Route::new(
            Start { square: self.start?, facing: self.facing? },
            self.solution.as_ref()?.commands()?,
        ))
    }
}

impl Finding {
    pub(crate) fn worry(kind: FindingKind, text: String) -> Self {
        Self { kind, text, worry: true, squares: Vec::new(), win: Win::default(), certificate: None }
    }
}
