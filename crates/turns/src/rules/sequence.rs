//! The commands that can be given, and the order of events in each.

use tarstuff_puzzle::turns::Key;

use super::command::Input;
use super::elements::SPAWN_PERIOD;
use super::layers::Layer;
use super::turn::Turn;

impl Turn<'_> {
    /// Puts in `inputs` every command that the game would take now.
    pub(crate) fn list_inputs(&self, inputs: &mut Vec<Input>) {
        inputs.clear();
        if self.state.ending.is_none() {
            inputs.extend(Key::ALL.map(Input::Press));
        }
    }

    /// Plays one command. Returns false, with nothing changed, if the game would not take it.
    pub(crate) fn play(&mut self, input: Input) -> bool {
        if self.state.ending.is_some() {
            return false;
        }
        self.state.moves += 1;
        self.stabs.clear();
        match input {
            Input::Press(key) => self.take_turn(key),
        }
        self.bury();
        true
    }

    fn take_turn(&mut self, key: Key) {
        self.burning.clear();
        if self.layout.has_fire {
            self.burning.extend(self.state.layers.spots(Layer::Lit));
        }
        let stepped = self.player_acts(key);
        if self.state.ending.is_some() {
            self.stabs.clear();
            return;
        }
        self.state.turn += 1;
        self.monsters_act(key, stepped);
        self.carry_out_stabs();
        self.burn();
        if self.state.turn.is_multiple_of(SPAWN_PERIOD) {
            self.grow();
        }
        self.release_plates();
        if self.state.ending.is_none() {
            self.check_green_gates();
        }
    }
}
