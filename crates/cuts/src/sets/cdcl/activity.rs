//! Branches on the variables that took part in the latest conflicts (VSIDS).

use crate::sets::circuit::Var;

const DECAY: f32 = 0.94;
/// Once a bump is this large, everything is scaled down.
const LARGEST_STEP: f32 = 1e25;
const RESCALE: f32 = 1e-25;
/// The place of a variable that is not in the heap, and of one that is not to come back into it.
const ABSENT: u32 = u32::MAX;
const BARRED: u32 = u32::MAX - 1;

/// A binary heap that knows where each variable is, so that its score can rise in place.
#[derive(Clone)]
pub(super) struct Activity {
    scores: Vec<f32>,
    heap: Vec<Var>,
    places: Vec<u32>,
    step: f32,
}

impl Activity {
    pub(super) fn new(variables: usize) -> Self {
        Self {
            scores: vec![0.0; variables],
            heap: (0..variables).map(Var::new).collect(),
            places: (0..variables as u32).collect(),
            step: 1.0,
        }
    }

    pub(super) fn add_variable(&mut self) {
        self.scores.push(0.0);
        self.places.push(ABSENT);
        self.release(Var::new(self.scores.len() - 1));
    }

    pub(super) fn bump(&mut self, var: Var) {
        self.scores[var] += self.step;
        if self.places[var] < BARRED {
            self.sift_up(self.places[var] as usize, var);
        }
    }

    /// Later bumps grow, which is the same as earlier ones fading.
    pub(super) fn decay(&mut self) {
        self.step /= DECAY;
        if self.step > LARGEST_STEP {
            self.step *= RESCALE;
            for score in &mut self.scores {
                *score *= RESCALE;
            }
        }
    }

    /// The variable can be branched on again, if it is in focus.
    pub(super) fn release(&mut self, var: Var) {
        if self.places[var] == ABSENT {
            self.heap.push(var);
            self.sift_up(self.heap.len() - 1, var);
        }
    }

    /// From here on, only these variables are branched on.
    pub(super) fn focus_on(&mut self, vars: impl Iterator<Item = Var>) {
        self.heap.clear();
        self.places.fill(BARRED);
        for var in vars {
            self.places[var] = ABSENT;
            self.release(var);
        }
    }

    pub(super) fn most_active(&mut self, is_open: impl Fn(Var) -> bool) -> Option<Var> {
        loop {
            let top = *self.heap.first()?;
            if is_open(top) {
                return Some(top);
            }
            let last = self.heap.pop()?;
            self.places[top] = ABSENT;
            if last != top {
                self.sift_down(last);
            }
        }
    }

    fn put(&mut self, at: usize, var: Var) {
        self.heap[at] = var;
        self.places[var] = at as u32;
    }

    fn score_at(&self, at: usize) -> f32 {
        self.scores[self.heap[at]]
    }

    fn sift_up(&mut self, mut at: usize, var: Var) {
        while at > 0 {
            let parent = (at - 1) / 2;
            if self.score_at(parent) >= self.scores[var] {
                break;
            }
            self.put(at, self.heap[parent]);
            at = parent;
        }
        self.put(at, var);
    }

    /// Puts a variable in the place of the top one.
    fn sift_down(&mut self, var: Var) {
        let mut at = 0;
        while 2 * at + 1 < self.heap.len() {
            let left = 2 * at + 1;
            let right = left + 1;
            let is_right_higher = right < self.heap.len() && self.score_at(right) > self.score_at(left);
            let child = if is_right_higher { right } else { left };
            if self.score_at(child) <= self.scores[var] {
                break;
            }
            self.put(at, self.heap[child]);
            at = child;
        }
        self.put(at, var);
    }
}
