//! One piece of work on one puzzle, in a form that can be sent to another process or machine.

use std::sync::Mutex;
use std::time::Instant;

use serde::{Deserialize, Serialize};
use tarstuff_solver::audit::{audit, audit_turns};
use tarstuff_solver::{Answer, Checkpoint, InternalError, Options, Progress, resume};

use crate::input::Input;
use crate::intent::{Briefing, Intent};
use crate::lines::{AuditLine, ErrorLine, Line, ResultLine, TurnAuditLine};
use crate::settings::Settings;
use crate::survey::survey;
use crate::words;

/// The job database stores these as JSON, so a new field needs a default.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Order {
    pub input: Input,
    pub settings: Settings,
    pub task: Task,
    /// Where earlier work on this puzzle ended. It travels beside the JSON.
    #[serde(skip)]
    pub checkpoint: Option<Vec<u8>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Task {
    Solve,
    Audit(Intent),
    /// The input must have a dossier.
    Survey,
}

/// What is heard while an order runs.
#[derive(Clone, Debug, bincode::Encode, bincode::Decode)]
pub enum Event {
    Progress { value: Option<u32>, bound: Option<u32> },
    Checkpoint(Vec<u8>),
    Warning(String),
}

#[derive(Clone, Debug)]
pub struct Done {
    pub line: Line,
    /// It has been checked.
    pub certificate: Option<Vec<u8>>,
    /// Present if the puzzle is still undecided.
    pub checkpoint: Option<Vec<u8>>,
}

impl From<Line> for Done {
    fn from(line: Line) -> Self {
        Self { line, certificate: None, checkpoint: None }
    }
}

impl Task {
    /// Reads the line that this task ended in elsewhere.
    pub fn read_line(&self, json: &str) -> serde_json::Result<Line> {
        if let Ok(error) = serde_json::from_str(json) {
            return Ok(Line::Error(error));
        }
        match self {
            Self::Solve => serde_json::from_str(json).map(Line::Result),
            Self::Audit(_) => serde_json::from_str(json).map(Line::Audit),
            Self::Survey => serde_json::from_str(json).map(Line::Survey),
        }
    }
}

impl Order {
    /// To solve the puzzle, or to survey the room if it has a dossier.
    pub fn new(mut input: Input, settings: Settings) -> Self {
        // No worker draws.
        input.game_room = None;
        let task = if input.dossier.is_some() { Task::Survey } else { Task::Solve };
        Self { input, settings, task, checkpoint: None }
    }

    /// Does the work in this process. `options` has what the settings do not cover.
    pub(crate) fn carry_out(&self, options: Options, tell: &(dyn Fn(Event) + Sync)) -> Done {
        let options = self.settings.replace_in(options);
        let done = match &self.task {
            Task::Solve => self.solve(&options, tell),
            Task::Audit(intent) => self.audit(intent, &options),
            Task::Survey => survey(&self.input, self.checkpoint.as_deref(), &options, tell),
        };
        done.unwrap_or_else(|error| Line::Error(error).into())
    }

    fn solve(&self, options: &Options, tell: &(dyn Fn(Event) + Sync)) -> Result<Done, ErrorLine> {
        let began = Instant::now();
        let input = &self.input;
        let latest = Mutex::new(None);
        let on_progress =
            |progress: Progress| tell(Event::Progress { value: progress.value, bound: progress.bound });
        let on_checkpoint = |bytes: Vec<u8>| {
            tell(Event::Checkpoint(bytes.clone()));
            *latest.lock().expect("no thread panics with the lock held") = Some(bytes);
        };
        let solve_from = |from| resume(from, &input.puzzle, options, &on_progress, &on_checkpoint);
        let answer = self.resume_or_restart(options, solve_from, tell);
        let mut answer = answer.map_err(|bug| ErrorLine::fault(input, bug))?;
        words::add_caveat(&mut answer, input);

        let mut certificate = None;
        if let Some(proven) = &answer.certificate {
            let mut bytes = Vec::new();
            proven.write(&mut bytes).map_err(|error| ErrorLine::fault(input, error))?;
            certificate = Some(bytes);
        }
        let latest = latest.into_inner().expect("no thread panics with the lock held");
        let checkpoint = if answer.claim.status.is_decided() { None } else { latest };
        let line = ResultLine::new(input, &answer, began.elapsed());
        Ok(Done { line: line.into(), certificate, checkpoint })
    }

    /// A checkpoint that is of no use costs only the work that it held.
    fn resume_or_restart(
        &self,
        options: &Options,
        solve_from: impl Fn(Checkpoint) -> Result<Answer, InternalError>,
        tell: &dyn Fn(Event),
    ) -> Result<Answer, InternalError> {
        if let Some(bytes) = &self.checkpoint {
            let cause = match Checkpoint::read(bytes, &self.input.puzzle, options).map(&solve_from) {
                Ok(Ok(answer)) => return Ok(answer),
                Ok(Err(bug)) => format!("the checkpoint led to an {bug}"),
                Err(unreadable) => unreadable.to_string(),
            };
            tell(Event::Warning(format!("{}: {cause}; starting afresh", self.input.source)));
        }
        solve_from(Checkpoint::default())
    }

    fn audit(&self, intent: &Intent, options: &Options) -> Result<Done, ErrorLine> {
        let began = Instant::now();
        let input = &self.input;
        let (briefing, from) = intent.brief(input).map_err(|bad| ErrorLine::new(&bad))?;
        let fault = |bug| ErrorLine::fault(input, bug);
        let printed = match briefing {
            Briefing::Cuts(puzzle, brief) => {
                let audit = audit(puzzle, &brief, options).map_err(fault)?;
                serde_json::to_value(AuditLine::new(input, &audit, from, began.elapsed()))
            }
            Briefing::Turns(puzzle, brief) => {
                let audit = audit_turns(puzzle, &brief, options).map_err(fault)?;
                serde_json::to_value(TurnAuditLine::new(input, puzzle, &audit, from, began.elapsed()))
            }
        };
        Ok(Line::Audit(printed.map_err(|error| ErrorLine::fault(input, error))?).into())
    }
}
