//! Restarts when the learnt clauses have lately had more glue than usual, which suggests poor early decisions.

const FEWEST_CONFLICTS: u32 = 40;
const MOST_CONFLICTS: u32 = 600;
/// How much worse than usual the recent clauses must be.
const MARGIN: f32 = 1.1;
/// The clauses that each moving average spans.
const RECENT_SPAN: f32 = 24.0;
const USUAL_SPAN: f32 = 1000.0;

#[derive(Clone, Default)]
pub(super) struct Restarts {
    recent_glue: f32,
    usual_glue: f32,
    /// Since the last restart.
    conflicts: u32,
}

impl Restarts {
    pub(super) fn note_clause(&mut self, glue: u32) {
        self.recent_glue += (glue as f32 - self.recent_glue) / RECENT_SPAN;
        self.usual_glue += (glue as f32 - self.usual_glue) / USUAL_SPAN;
        self.conflicts += 1;
    }

    pub(super) fn is_due(&self) -> bool {
        let is_worse = self.recent_glue > MARGIN * self.usual_glue;
        self.conflicts >= if is_worse { FEWEST_CONFLICTS } else { MOST_CONFLICTS }
    }

    pub(super) fn note_restart(&mut self) {
        self.conflicts = 0;
    }
}
