//! Clones stand still until the player switches to one.

use crate::rules::{Actor, Breed, Double, Layer, Spot, Turn};

const CLONE: Breed = Breed::Double(Double::Clone);

impl Turn<'_> {
    pub(in crate::rules) fn has_clone(&self, spot: Spot) -> bool {
        self.state.clones().any(|clone| clone.spot == spot)
    }

    /// The bodies that the player is not in keep their order by age, in the clones' places in the list.
    pub(in crate::rules) fn switch_to(&mut self, spot: Spot) {
        let state = &mut self.state;
        let left = Actor {
            facing: state.facing,
            is_warm: state.condition.is_warm,
            is_disarmed: state.condition.is_disarmed,
            ..Actor::new(state.player, CLONE)
        };
        let is_clone = |actor: &Actor| actor.breed == CLONE && actor.is_alive;
        let mut bodies: Vec<Actor> = state.doubles().copied().filter(is_clone).collect();
        bodies.insert(state.condition.older_clones.into(), left);
        let Some(older) = bodies.iter().position(|body| body.spot == spot) else { return };
        let entered = bodies.remove(older);
        for (place, body) in state.actors.iter_mut().filter(|actor| is_clone(actor)).zip(bodies) {
            *place = body;
        }
        state.layers.remove(Layer::Occupied, entered.spot);
        state.layers.insert(Layer::Occupied, left.spot);
        state.player = entered.spot;
        state.facing = entered.facing;
        state.condition.is_warm = entered.is_warm;
        state.condition.older_clones = older as u16;
    }
}
