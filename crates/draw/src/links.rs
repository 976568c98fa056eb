//! Which orb or plate works which door.

use tarstuff_puzzle::turns::{Effect, Scene};

use crate::path::line_through;
use crate::picture::Picture;
use crate::text::put;

impl Picture {
    /// Draws a line from each orb and plate to each of its doors, and a sign there for what it does.
    ///
    /// Each link is a group of the class `link`. Its `data-ends` are its two squares, and its `data-says` is
    /// the link in words.
    pub fn link(&mut self, scene: &Scene) {
        for trigger in &scene.triggers {
            let from = trigger.square;
            let device = if trigger.plate.is_some() { "plate" } else { "orb" };
            for &(effect, door) in &trigger.links {
                let verb = match effect {
                    Effect::Open => "opens",
                    Effect::Close => "closes",
                    Effect::Toggle => "toggles",
                };
                let says = format!("the {device} at {from} {verb} the door at {door}");
                let line = line_through(self.points([from, door]));
                put!(self.body, r#"<g class="link" data-ends="{from} {door}" data-says="{says}">"#);
                put!(
                    self.body,
                    r##"<polyline fill="none" stroke="#14b3c7" stroke-width=".7" stroke-dasharray="1.5 1.5" points="{line}"/>"##
                );
                self.lay(verb, [door]);
                self.body += "</g>";
            }
        }
    }
}
