//! The commands that can be given, and the order of events in each.

use tarstuff_puzzle::turns::Key;

use super::command::Input;
use super::layers::Layer;
use super::traits::SPAWN_PERIOD;
use super::turn::Turn;

impl Turn<'_> {
    /// Puts in `inputs` every command that the game would take now.
    pub(crate) fn list_inputs(&self, inputs: &mut Vec<Input>) {
        inputs.clear();
        if self.state.ending.is_some() {
            return;
        }
        if self.state.condition.placing.is_some() {
            inputs.extend(self.layout.spots().filter(|&spot| self.can_place(spot)).map(Input::Place));
            return;
        }
        inputs.extend(Key::ALL.map(Input::Press));
        inputs.extend(self.state.clones().map(|clone| Input::SwitchTo(clone.spot)));
    }

    /// Plays one command. Returns false, with nothing changed, if the game would not take it.
    pub(crate) fn play(&mut self, input: Input) -> bool {
        self.stabs.clear();
        if self.state.ending.is_some() {
            return false;
        }
        match (input, self.state.condition.placing) {
            (Input::Press(key), None) => {
                self.state.moves += 1;
                self.take_turn(key);
            }
            (Input::Place(spot), Some(double)) if self.can_place(spot) => {
                self.state.moves += 1;
                self.place(double, spot);
                self.settle();
            }
            (Input::SwitchTo(spot), None) if self.has_clone(spot) => {
                self.state.moves += 1;
                self.switch_to(spot);
            }
            (Input::Press(_) | Input::Place(_) | Input::SwitchTo(_), _) => return false,
        }
        self.bury();
        true
    }

    fn take_turn(&mut self, key: Key) {
        self.burning.clear();
        if self.layout.has.fire {
            self.burning.extend(self.state.layers.spots(Layer::Lit));
        }
        self.is_player_hit = false;
        let stepped = self.player_acts(key);
        if self.state.ending.is_some() {
            self.stabs.clear();
            return;
        }
        let is_half = self.state.condition.is_hasted && !self.state.condition.was_half_turn;
        self.state.condition.was_half_turn = is_half;
        if !is_half {
            self.state.turn += 1;
        }
        self.monsters_act(key, stepped);
        self.carry_out_stabs();
        if !is_half {
            self.time_passes();
        }
        self.settle();
    }

    /// What happens only in full turns.
    fn time_passes(&mut self) {
        self.burn();
        if self.state.turn.is_multiple_of(SPAWN_PERIOD) {
            self.grow();
        }
        self.release_plates();
    }

    /// The end of a turn, of a placement, and of entering.
    pub(super) fn settle(&mut self) {
        if self.layout.has.seep {
            self.kill_stranded_seep();
        }
        if self.state.ending.is_none() {
            self.check_green_gates();
        }
    }
}
