//! A puzzle that begins in the middle of a visit.
//!
//! A room as drawn cannot say how near the next growth is, or which fuses burn. So the scene stays as it was
//! designed, and carries the commands that lead on from there.

use super::{Command, Scene, Start, TurnPuzzle};
use crate::Solution;

impl TurnPuzzle {
    /// What is left to do after these commands. Only the rules can tell from which of its starts they can be
    /// played, and there must be at least one.
    #[doc(hidden)]
    pub fn after(&self, commands: &[Command], starts: Vec<Start>) -> Self {
        let mut scene = self.scene().clone();
        assert!(!starts.is_empty() && starts.iter().all(|start| scene.starts.contains(start)));
        scene.starts = starts;
        scene.after.extend(commands);
        scene.max_turns = scene.max_turns.map(|most| most.saturating_sub(commands.len() as u32));
        scene.solution =
            scene.solution.and_then(|own| own.after(&Solution::from_commands(commands.to_vec())));
        Self(scene)
    }

    /// The puzzle from the moment of entering, with no limit on its turns. Its own keys, if it has any, are
    /// those of the whole visit.
    #[doc(hidden)]
    pub fn rewound(&self) -> Self {
        let scene = self.scene();
        let rest = scene.solution.as_ref().and_then(Solution::commands);
        let solution = rest.map(|rest| Solution::from_commands(scene.whole_visit(&rest)));
        let mut rewound = scene.clone();
        rewound.after.clear();
        rewound.max_turns = None;
        rewound.solution = solution;
        Self(rewound)
    }
}

impl Scene {
    /// The commands that were played before the puzzle begins, and then these.
    #[doc(hidden)]
    pub fn whole_visit(&self, rest: &[Command]) -> Vec<Command> {
        [&self.after, rest].concat()
    }
}
