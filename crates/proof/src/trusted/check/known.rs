//! The variables whose values are known, and how inequalities force more of them.

use super::linear::Linear;

pub(super) struct Known {
    values: Vec<Option<bool>>,
    /// The known variables, oldest first.
    trail: Vec<u32>,
    contradictory: bool,
}

/// A moment to go back to.
pub(super) struct Moment {
    trail: usize,
    contradictory: bool,
}

impl Known {
    pub(super) fn new(variables: usize) -> Self {
        Self { values: vec![None; variables], trail: Vec::new(), contradictory: false }
    }

    pub(super) fn variables(&self) -> u32 {
        self.values.len() as u32
    }

    pub(super) fn add_variable(&mut self) -> u32 {
        let variable = self.variables();
        self.values.push(None);
        variable
    }

    pub(super) fn is_contradictory(&self) -> bool {
        self.contradictory
    }

    /// By how much the inequality holds if every unknown variable goes its way.
    pub(super) fn spare(&self, linear: &Linear) -> i64 {
        let counts = |&&(variable, weight): &&(u32, i64)| {
            self.values[variable as usize].unwrap_or(weight.is_positive())
        };
        linear.terms().iter().filter(counts).map(|(_, weight)| weight).sum::<i64>() - linear.at_least()
    }

    /// Notes a contradiction if the inequality cannot hold, and else fixes each variable that it cannot do without.
    pub(super) fn force(&mut self, linear: &Linear) {
        let spare = self.spare(linear);
        if spare < 0 {
            self.contradictory = true;
            return;
        }
        for &(variable, weight) in linear.terms() {
            if weight.abs() > spare && self.values[variable as usize].is_none() {
                self.values[variable as usize] = Some(weight.is_positive());
                self.trail.push(variable);
            }
        }
    }

    pub(super) fn moment(&self) -> Moment {
        Moment { trail: self.trail.len(), contradictory: self.contradictory }
    }

    /// Forgets all that was learnt since the moment, and returns whether it had come to a contradiction.
    pub(super) fn back_to(&mut self, moment: Moment) -> bool {
        for variable in self.trail.drain(moment.trail..) {
            self.values[variable as usize] = None;
        }
        std::mem::replace(&mut self.contradictory, moment.contradictory)
    }
}
