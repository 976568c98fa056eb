//! A rectangle of the room, in which a search is to work.

use tarstuff_puzzle::Square;

const LEAST_AREA: f32 = 16.0;
const MOST_AREA: f32 = 1e5;
/// How far a window's centre may lie from the square that it is drawn for.
const MOST_SHIFT: i32 = 2;
/// The natural logarithm of the most by which a window is wider or narrower than a square one.
const MOST_LOG_STRETCH: f32 = 0.8;

/// How many squares the next window has. A search tunes it to what it can finish.
#[derive(Clone, Copy)]
pub(crate) struct WindowSize {
    area: f32,
}

impl WindowSize {
    pub(crate) const fn new(area: f32) -> Self {
        Self { area }
    }

    pub(crate) fn scale(&mut self, factor: f32) {
        self.area = (self.area * factor).clamp(LEAST_AREA, MOST_AREA);
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Window {
    centre: Square,
    half_width: f32,
    half_height: f32,
}

impl Window {
    /// A window of this size and of a random shape, near a square.
    pub(crate) fn random(near: Square, size: WindowSize, random: &mut fastrand::Rng) -> Self {
        let centre = near.offset(random.i32(-MOST_SHIFT..=MOST_SHIFT), random.i32(-MOST_SHIFT..=MOST_SHIFT));
        let stretch = (2.0 * MOST_LOG_STRETCH * random.f32() - MOST_LOG_STRETCH).exp();
        let side = size.area.sqrt();
        Self { centre, half_width: side * stretch / 2.0, half_height: side / stretch / 2.0 }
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
