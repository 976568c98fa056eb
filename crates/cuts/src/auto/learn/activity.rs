//! Branches on the variables that took part in the latest dead ends (VSIDS).

use crate::auto::literal::Var;

const DECAY: f32 = 0.94;
const ABSENT: u32 = u32::MAX;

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
        let (heap, places) = (0..variables).map(|at| (Var::new(at), at as u32)).unzip();
        Self { scores: vec![0.0; variables], heap, places, step: 1.0 }
    }

    pub(super) fn add_variable(&mut self) {
        self.scores.push(0.0);
        self.places.push(ABSENT);
        self.release(Var::new(self.scores.len() - 1));
    }

    pub(super) fn bump(&mut self, var: Var) {
        self.scores[var] += self.step;
        if self.places[var] != ABSENT {
            self.rise(self.places[var] as usize, var);
        }
    }

    pub(super) fn decay(&mut self) {
        self.step /= DECAY;
        if self.step > 1e25 {
            self.scores.iter_mut().chain([&mut self.step]).for_each(|score| *score *= 1e-25);
        }
    }

    /// The variable can be branched on again.
    pub(super) fn release(&mut self, var: Var) {
        if self.places[var] == ABSENT {
            self.heap.push(var);
            self.rise(self.heap.len() - 1, var);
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
                self.sink(last);
            }
        }
    }

    fn put(&mut self, at: usize, var: Var) {
        (self.heap[at], self.places[var]) = (var, at as u32);
    }

    fn rise(&mut self, mut at: usize, var: Var) {
        while at > 0 && self.scores[self.heap[(at - 1) / 2]] < self.scores[var] {
            self.put(at, self.heap[(at - 1) / 2]);
            at = (at - 1) / 2;
        }
        self.put(at, var);
    }

    fn sink(&mut self, var: Var) {
        let mut at = 0;
        while let Some(&left) = self.heap.get(2 * at + 1) {
            let is_right =
                self.heap.get(2 * at + 2).is_some_and(|&right| self.scores[right] > self.scores[left]);
            let child = 2 * at + 1 + usize::from(is_right);
            if self.scores[self.heap[child]] <= self.scores[var] {
                break;
            }
            self.put(at, self.heap[child]);
            at = child;
        }
        self.put(at, var);
    }
}
