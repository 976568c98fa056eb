//! The stages from a puzzle as it is read to the one that was asked for: keys are played, the room goes over to
//! the cut model, and cuts are made. Most puzzles need none of them.

use tarstuff_puzzle::turns::MAX_TURNS;
use tarstuff_puzzle::{Model, Overrides};

use super::after::{self, After};
use super::in_cuts;
use super::puzzles::{BadInput, Input};
use super::selection::Selection;

impl Selection {
    /// How to read the files, so that [`Self::finish`] can do the rest.
    pub(super) fn for_reading(&self) -> Self {
        let mut reading = self.clone();
        match (self.keys_before(), self.wants_cuts()) {
            (Some(_), true) => {
                reading.overrides = self.on_the_way_to_cuts();
                reading.wants_game = false;
                reading.prefers_demos = false;
            }
            (Some(moves), false) => {
                reading.overrides.model = Some(Model::Turns);
                // The flag limits what remains.
                let in_all = |most: u32| moves.saturating_add(most as usize).min(MAX_TURNS as usize) as u32;
                reading.overrides.max_turns = self.overrides.max_turns.map(in_all);
            }
            (None, true) => reading.overrides.fallback = Some(Box::new(self.on_the_way_to_cuts())),
            (None, false) => {}
        }
        reading
    }

    /// Takes a puzzle as it was read through the stages that are asked for.
    pub fn finish(&self, input: Input) -> Result<Input, BadInput> {
        let mut input = after::check_own(input)?;
        let (keys, cuts) = match self.keys_before() {
            Some(_) => (self.after.as_ref(), None),
            None => (None, self.after.as_ref()),
        };
        if let Some(keys) = keys {
            input = keys.apply(input)?;
        }
        if self.wants_cuts() {
            input = in_cuts::relaxed(input, self)?;
        }
        if let Some(cuts) = cuts {
            input = cuts.apply(input)?;
        }
        Ok(input)
    }

    /// Whether a hold stands for its demos, since their first moves are to be played.
    pub(super) fn plays_demos(&self) -> bool {
        matches!(self.after, Some(After::Turns(_)))
    }

    fn keys_before(&self) -> Option<usize> {
        self.after.as_ref()?.moves()
    }

    fn wants_cuts(&self) -> bool {
        self.overrides.model == Some(Model::Cuts)
    }

    /// Swords and forbidden squares wait for the cut model, in which there is no limit on turns.
    fn on_the_way_to_cuts(&self) -> Overrides {
        let mut overrides = self.overrides.clone();
        overrides.model = Some(Model::Turns);
        overrides.swords = None;
        overrides.forbid.clear();
        overrides.max_turns = Some(MAX_TURNS);
        overrides
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_turns_before_a_puzzle_add_to_its_limit_up_to_the_most_that_there_can_be() {
        let limit_after = |moves| {
            let mut selection = Selection { after: Some(After::Turns(moves)), ..Selection::default() };
            selection.overrides.max_turns = Some(5);
            selection.for_reading().overrides.max_turns
        };
        assert_eq!(limit_after(3), Some(8));
        assert_eq!(limit_after(usize::MAX), Some(MAX_TURNS));
    }
}
