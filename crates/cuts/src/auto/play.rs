//! Makes choices on a circuit, one after another, and keeps track of what they open up.

use super::circuit::{Circuit, Logic};
use super::literal::{Lit, Var};
use super::part::Part;

#[derive(Clone)]
pub(super) struct Play<'a> {
    circuit: &'a Circuit,
    holds: Vec<bool>,
    /// How many more inputs each fact waits for.
    waiting: Vec<u16>,
    /// The choices whose inputs have come true, oldest first. Some may have been spoilt since.
    opened: Vec<Var>,
    made: Vec<Var>,
    todo: Vec<Var>,
}

/// Choices that meet a part's goal, in an order in which they can be made.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub(super) choices: Vec<Var>,
    pub(super) cost: u32,
}

impl<'a> Play<'a> {
    pub(super) fn new(circuit: &'a Circuit) -> Self {
        let waits = |var| if circuit.logic[var] == Logic::Any { 1 } else { circuit.inputs(var).len() as u16 };
        let waiting: Vec<u16> = circuit.vars().map(waits).collect();
        let opened = circuit.choices().filter(|&choice| waiting[choice] == 0).collect();
        Self {
            circuit,
            holds: vec![false; circuit.len()],
            waiting,
            opened,
            made: Vec::new(),
            todo: Vec::new(),
        }
    }

    /// Every choice that opens up is made, as if none spoilt another.
    pub(super) fn relaxed(circuit: &'a Circuit) -> Self {
        let mut play = Self::new(circuit);
        while let Some(&choice) = play.opened.get(play.made.len()) {
            play.make(choice);
        }
        play
    }

    /// Makes every wanted choice that opens up and is not spoilt.
    pub(super) fn of(circuit: &'a Circuit, wanted: impl Fn(Var) -> bool) -> Self {
        let (mut play, mut next) = (Self::new(circuit), 0);
        while let Some(&choice) = play.opened.get(next) {
            next += 1;
            if wanted(choice) && play.can_make(choice) {
                play.make(choice);
            }
        }
        play
    }

    pub(super) fn holds(&self, lit: Lit) -> bool {
        self.holds[lit.var()] == lit.is_positive()
    }

    pub(super) fn opened(&self) -> &[Var] {
        &self.opened
    }

    pub(super) fn can_make(&self, choice: Var) -> bool {
        self.waiting[choice] == 0 && !self.is_spoilt(choice)
    }

    /// Whether something that it would take is taken.
    pub(super) fn is_spoilt(&self, choice: Var) -> bool {
        self.circuit.takes(choice).any(|taken| self.holds[taken])
    }

    pub(super) fn made(&self) -> &[Var] {
        &self.made
    }

    pub(super) fn make(&mut self, choice: Var) {
        self.made.push(choice);
        self.todo.push(choice);
        while let Some(fact) = self.todo.pop() {
            self.holds[fact] = true;
            for &output in self.circuit.outputs(fact) {
                let Some(waiting) = self.waiting[output].checked_sub(1) else { continue };
                self.waiting[output] = waiting;
                match self.circuit.logic[output] {
                    _ if waiting > 0 => {}
                    Logic::Choice => self.opened.push(output),
                    Logic::All | Logic::Any => self.todo.push(output),
                }
            }
        }
    }

    pub(super) fn cost(&self, cost: &[Lit]) -> u32 {
        cost.iter().filter(|&&lit| self.holds(lit)).count() as u32
    }

    /// The choices made, if they meet the goal.
    pub(super) fn plan(&self, part: &Part) -> Option<Plan> {
        let is_met = part.required.iter().all(|&var| self.holds[var])
            && part.cap.as_ref().is_none_or(|cap| self.cost(&cap.cost) <= cap.most);
        is_met.then(|| Plan { choices: self.made.clone(), cost: self.cost(&part.cost) })
    }
}

impl Plan {
    /// The state of the circuit at its end.
    pub(super) fn play<'a>(&self, circuit: &'a Circuit) -> Play<'a> {
        let mut play = Play::new(circuit);
        self.choices.iter().for_each(|&choice| play.make(choice));
        play
    }
}
