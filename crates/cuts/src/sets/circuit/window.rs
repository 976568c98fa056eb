//! A rectangle of the room, in which a search is to work.

use tarstuff_puzzle::Square;

#[derive(Clone, Copy)]
pub(crate) struct Window {
    centre: Square,
    half_width: f32,
    half_height: f32,
}

impl Window {
    /// A window of this area and of a random shape, near a square.
    pub(crate) fn random(near: Square, area: f32, random: &mut fastrand::Rng) -> Self {
        let centre = near.offset(random.i32(-2..=2), random.i32(-2..=2));
        let stretch = (1.6 * random.f32() - 0.8).exp();
        Self { centre, half_width: area.sqrt() * stretch / 2.0, half_height: area.sqrt() / stretch / 2.0 }
    }

    /// The same, with one more square on each side.
    pub(crate) fn with_margin(self) -> Self {
        Self { half_width: self.half_width + 1.0, half_height: self.half_height + 1.0, ..self }
    }

    pub(crate) fn contains(&self, square: Square) -> bool {
        let across = (square.x - self.centre.x).abs() as f32;
        let down = (square.y - self.centre.y).abs() as f32;
        across < self.half_width && down < self.half_height
    }
}
