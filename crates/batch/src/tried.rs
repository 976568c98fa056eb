//! What a batch needs of a line, whether that is a puzzle's result or a surveyed room's.

use serde::Serialize;
use serde::de::DeserializeOwned;
use tarstuff_jobs::input::Input;
use tarstuff_jobs::lines::{Line, ResultLine, SurveyLine};
use tarstuff_puzzle::{Claim, Status};
use tarstuff_solver::Limit;

pub(crate) trait Tried: Serialize + DeserializeOwned + Into<Line> {
    /// The line of an input that the batch never came to.
    fn untried(input: &Input) -> Self;
    fn status(&self) -> Status;
    fn claim(&self) -> Option<&Claim>;
    fn limit(&self) -> Option<Limit>;
    fn seconds(&mut self) -> &mut f64;
    fn certificate(&mut self) -> &mut Option<String>;
    /// Takes over what may have changed in the input while the question stayed the same.
    fn update(&mut self, input: &Input);
}

impl Tried for ResultLine {
    fn untried(input: &Input) -> Self {
        Self::untried(input)
    }

    fn status(&self) -> Status {
        self.claim.status
    }

    fn claim(&self) -> Option<&Claim> {
        Some(&self.claim)
    }

    fn limit(&self) -> Option<Limit> {
        self.limit
    }

    fn seconds(&mut self) -> &mut f64 {
        &mut self.seconds
    }

    fn certificate(&mut self) -> &mut Option<String> {
        &mut self.certificate
    }

    fn update(&mut self, input: &Input) {
        self.source.clone_from(&input.source);
        self.assumptions.clone_from(&input.assumptions);
    }
}

impl Tried for SurveyLine {
    fn untried(input: &Input) -> Self {
        Self::untried(input, input.dossier.as_deref().expect("every input of a survey has a dossier"))
    }

    fn status(&self) -> Status {
        self.status()
    }

    fn claim(&self) -> Option<&Claim> {
        None
    }

    fn limit(&self) -> Option<Limit> {
        self.limit
    }

    fn seconds(&mut self) -> &mut f64 {
        &mut self.seconds
    }

    fn certificate(&mut self) -> &mut Option<String> {
        &mut self.certificate
    }

    fn update(&mut self, input: &Input) {
        let Self { source, change, changes, .. } = Tried::untried(input);
        self.source = source;
        self.change = change;
        self.changes = changes;
    }
}
