//! Makes choices on a circuit, one after another, and keeps track of what they open up.

use super::graph::{Circuit, Logic};
use super::literal::{Lit, Var};

#[derive(Clone)]
pub(crate) struct Playout<'a> {
    circuit: &'a Circuit,
    is_true: Vec<bool>,
    /// How many more inputs each fact waits for.
    waiting: Vec<u16>,
    /// The choices whose inputs have come true, oldest first. Some may have been spoilt since.
    opened: Vec<Var>,
    made: Vec<Var>,
    todo: Vec<Var>,
}

impl<'a> Playout<'a> {
    pub(crate) fn new(circuit: &'a Circuit) -> Self {
        Self {
            circuit,
            is_true: vec![false; circuit.len()],
            waiting: circuit.vars().map(|var| circuit.awaited(var)).collect(),
            opened: circuit.first_choices().collect(),
            made: Vec::new(),
            todo: Vec::new(),
        }
    }

    /// The delete relaxation: every choice that opens up is made, as if none spoilt another.
    pub(crate) fn relaxed(circuit: &'a Circuit) -> Self {
        let mut playout = Self::new(circuit);
        while let Some(&choice) = playout.opened.get(playout.made.len()) {
            playout.make_regardless(choice);
        }
        playout
    }

    /// Makes every wanted choice that opens up and is not spoilt.
    pub(crate) fn of(circuit: &'a Circuit, is_wanted: impl Fn(Var) -> bool) -> Self {
        let mut playout = Self::new(circuit);
        let mut next = 0;
        while let Some(&choice) = playout.opened.get(next) {
            next += 1;
            if is_wanted(choice) && playout.can_make(choice) {
                playout.make(choice);
            }
        }
        playout
    }

    pub(crate) fn is_true(&self, var: Var) -> bool {
        self.is_true[var]
    }

    pub(crate) fn holds(&self, lit: Lit) -> bool {
        self.is_true[lit.var()] == lit.is_positive()
    }

    pub(crate) fn opened(&self) -> &[Var] {
        &self.opened
    }

    pub(crate) fn made(&self) -> &[Var] {
        &self.made
    }

    pub(crate) fn can_make(&self, choice: Var) -> bool {
        self.waiting[choice] == 0 && !self.is_spoilt(choice)
    }

    /// Whether something that it would take is taken.
    pub(crate) fn is_spoilt(&self, choice: Var) -> bool {
        self.circuit.takes(choice).any(|taken| self.is_true[taken])
    }

    pub(crate) fn make(&mut self, choice: Var) {
        debug_assert!(!self.is_spoilt(choice), "no corner is taken twice");
        self.make_regardless(choice);
    }

    fn make_regardless(&mut self, choice: Var) {
        debug_assert_eq!(self.circuit.logic[choice], Logic::Choice);
        debug_assert_eq!(self.waiting[choice], 0, "a choice comes after all that it needs");
        self.made.push(choice);
        self.todo.push(choice);
        while let Some(fact) = self.todo.pop() {
            self.is_true[fact] = true;
            for &output in self.circuit.outputs(fact) {
                self.count_input_of(output);
            }
        }
    }

    fn count_input_of(&mut self, var: Var) {
        if self.waiting[var] == 0 {
            return;
        }
        self.waiting[var] -= 1;
        if self.waiting[var] > 0 {
            return;
        }
        match self.circuit.logic[var] {
            Logic::Choice => self.opened.push(var),
            Logic::All | Logic::Any => self.todo.push(var),
        }
    }

    pub(crate) fn cost(&self, cost: &[Lit]) -> u32 {
        cost.iter().filter(|&&lit| self.holds(lit)).count() as u32
    }
}
