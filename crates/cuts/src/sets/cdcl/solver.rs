//! Search over sets of cuts that learns a clause from each conflict.
//!
//! It branches on "this fact, or never". Every clause follows from those before it by propagation
//! alone, which is how the checker verifies it.

mod packing;

use tarstuff_proof::format::Cite;
use tarstuff_puzzle::Square;
use tarstuff_search::Budget;

use super::activity::Activity;
use super::analysis::{Analysis, Resolvent};
use super::linear;
use super::propagation::Propagator;
use super::restarts::Restarts;
use super::trail::{Conflict, Reason};
use crate::sets::circuit::{Circuit, Lit, Playout, Var, Window};
use crate::sets::log::{Inequality, Justification, ProofLog, Row};
use crate::sets::parts::{Part, Plan};
pub(crate) use packing::PackedSearch;

/// Mostly the headers of its lists of watches and occurrences, in arrays that double as variables are defined.
const BYTES_PER_VARIABLE: u64 = 280;
/// Two implications, and a share of a clause.
const BYTES_PER_WIRE: u64 = 24;
/// What sorting the implications takes for a moment.
const BUILDING_BYTES_PER_WIRE: u64 = 48;
const CONFLICTS_PER_LOOK_AT_BUDGET: u64 = 16;
/// Stands in for a lemma in a search that proves nothing.
const UNPROVEN: Justification = Justification::Given(Cite::GOAL);

/// How a search ended.
pub(crate) enum SearchResult {
    Found(Plan),
    /// One of these literals, each the opposite of an assumption, is true. With none, there is no play at all.
    Refuted(Vec<Lit>, Justification),
    /// With the search focused on a window: nothing in there is at odds with the assumptions.
    Consistent,
    Undecided,
}

#[derive(Clone)]
pub(crate) struct Cdcl<'a> {
    part: &'a Part,
    /// `None` in a search that only looks for plays, and proves nothing.
    log: Option<ProofLog>,
    numbers: Vec<u32>,
    /// Where in the room each variable lies, roughly.
    places: Vec<Square>,
    is_focused: bool,
    propagator: Propagator<'a>,
    activity: Activity,
    analysis: Analysis,
    restarts: Restarts,
    /// The value to try first for each variable.
    pub(crate) phases: Vec<bool>,
    /// How much of the trail is settled in the log.
    settled: usize,
    refutation: Option<Justification>,
    pub(crate) conflicts: u64,
}

/// A moment to which a search can be taken back.
pub(crate) struct Snapshot {
    variables: usize,
    trail: usize,
    clauses: usize,
    linear: usize,
}

impl<'a> Cdcl<'a> {
    pub(crate) fn new(part: &'a Part, log: Option<ProofLog>) -> Self {
        let circuit = &part.circuit;
        let mut cdcl = Self {
            part,
            log,
            numbers: circuit.numbers.clone(),
            places: circuit.vars().map(|var| circuit.place(var)).collect(),
            is_focused: false,
            propagator: Propagator::new(circuit),
            activity: Activity::new(circuit.len()),
            analysis: Analysis::new(circuit.len()),
            restarts: Restarts::default(),
            phases: vec![false; circuit.len()],
            settled: 0,
            refutation: None,
            conflicts: 0,
        };
        for var in &part.required {
            cdcl.fix(var.is(true));
        }
        if let Some(cap) = &part.cap {
            cdcl.add(&cap.row());
        }
        cdcl.settle();
        cdcl
    }

    /// What it takes to build a search on this circuit.
    pub(crate) fn bytes_to_build(circuit: &Circuit) -> u64 {
        circuit.bytes_at(BYTES_PER_VARIABLE, BYTES_PER_WIRE + BUILDING_BYTES_PER_WIRE)
    }

    /// What it takes to define so many variables, whose meanings have so many terms in all.
    pub(crate) fn bytes_to_define(variables: usize, terms: usize) -> u64 {
        BYTES_PER_VARIABLE * variables as u64 + linear::bytes_for(variables, terms + variables)
    }

    pub(crate) fn bytes(&self) -> u64 {
        let variables = BYTES_PER_VARIABLE * self.phases.len() as u64;
        let wires = self.part.circuit.bytes_at(0, BYTES_PER_WIRE);
        variables + wires + self.propagator.clauses.bytes() + self.propagator.linear.bytes()
    }

    /// A measure of the work done that is the same on every run.
    pub(crate) fn ticks(&self) -> u64 {
        self.propagator.ticks
    }

    /// Counts work that was done for this search by its caller.
    pub(crate) fn add_ticks(&mut self, ticks: u64) {
        self.propagator.ticks += ticks;
    }

    /// The log, with all that is fixed taken for granted. Panics in a search that proves nothing.
    pub(crate) fn log(&self) -> &ProofLog {
        self.log.as_ref().expect("only a search with a log is asked for lemmas")
    }

    /// What certificates call each variable.
    pub(crate) fn numbers(&self) -> &[u32] {
        &self.numbers
    }

    /// The variable's value, if it is the same in every play that is still possible.
    pub(crate) fn fixed(&self, var: Var) -> Option<bool> {
        self.propagator.trail.value(var.is(true))
    }

    /// Takes a literal as true with no proof: a premise, or a guess in a search that proves nothing.
    pub(crate) fn fix(&mut self, lit: Lit) {
        if self.propagator.trail.imply(lit, Reason::None).is_err() {
            self.refutation = Some(Justification::Given(Cite::GOAL));
        }
    }

    /// Opens a case within the present one, in which this literal is true.
    pub(crate) fn suppose(&mut self, lit: Lit) {
        let (inner, _) = self.log().suppose();
        self.log = Some(inner);
        self.fix(lit);
        self.settle();
    }

    /// A new variable that is true exactly when this holds. The search knows that it is true if so.
    pub(crate) fn define(&mut self, meaning: &Inequality) -> Var {
        let var = Var::new(self.numbers.len());
        let number = self.log.as_ref().map_or(0, |log| log.define(&self.numbers, meaning));
        self.numbers.push(number);
        self.places.push(self.middle_of(meaning));
        // Variables that `restore` gave up are used again.
        if self.phases.len() < self.numbers.len() {
            self.phases.push(false);
            self.propagator.add_variable();
            self.activity.add_variable();
            self.analysis.add_variable();
        }
        self.phases[var] = false;
        let why = Justification::Defined { number, needs: false };
        self.add(&Row { says: true_unless_broken(var, meaning), why });
        var
    }

    fn middle_of(&self, meaning: &Inequality) -> Square {
        let places = meaning.terms.iter().map(|&(var, _)| self.places[var]);
        let (x, y) = places.fold((0, 0), |(x, y), place| (x + place.x, y + place.y));
        let count = meaning.terms.len().max(1) as i32;
        Square::new((x + count / 2) / count, (y + count / 2) / count)
    }

    pub(crate) fn place(&self, var: Var) -> Square {
        self.places[var]
    }

    /// From here on it branches only within this window, or with none, everywhere.
    pub(crate) fn focus_on(&mut self, window: Option<Window>) {
        if window.is_none() && !self.is_focused {
            return;
        }
        self.is_focused = window.is_some();
        self.add_ticks(self.places.len() as u64);
        let is_inside = |&var: &Var| window.is_none_or(|window| window.contains(self.places[var]));
        self.activity.focus_on((0..self.places.len()).map(Var::new).filter(is_inside));
    }

    /// Adds an inequality, and returns its handle. Call `settle` before reading what is fixed.
    pub(crate) fn add(&mut self, row: &Row) -> usize {
        let handle = self.propagator.linear.len();
        if let Err(conflict) = self.propagator.linear.add(row, &mut self.propagator.trail) {
            self.refute(conflict);
        }
        handle
    }

    /// Forgets an inequality that a stronger one has replaced.
    pub(crate) fn retire(&mut self, handle: usize) {
        self.settle();
        self.propagator.linear.retire(handle);
    }

    /// Draws every conclusion that needs no branching.
    pub(crate) fn settle(&mut self) {
        if self.refutation.is_none()
            && let Err(conflict) = self.propagator.propagate()
        {
            self.refute(conflict);
        }
        self.log_settled();
    }

    pub(crate) fn snapshot(&mut self) -> Snapshot {
        self.settle();
        Snapshot {
            variables: self.numbers.len(),
            trail: self.propagator.trail.lits().len(),
            clauses: self.propagator.clauses.len(),
            linear: self.propagator.linear.len(),
        }
    }

    /// Forgets all that was fixed, added and learnt since the snapshot.
    pub(crate) fn restore(&mut self, snapshot: &Snapshot) {
        debug_assert!(self.log.is_none(), "a log cannot take back what it takes for granted");
        self.unassign_from(snapshot.trail);
        self.numbers.truncate(snapshot.variables);
        self.places.truncate(snapshot.variables);
        self.propagator.clauses.truncate(snapshot.clauses);
        self.propagator.linear.truncate(snapshot.linear);
        self.propagator.unfounded.forget_from(0);
        self.settled = snapshot.trail;
        self.refutation = None;
    }

    /// Looks for a play in which the assumptions hold, for about `effort` ticks. None may be fixed false.
    pub(crate) fn solve(&mut self, assumptions: &[Lit], effort: u64, budget: &Budget) -> SearchResult {
        self.settle();
        let result = self.search(assumptions, self.ticks() + effort, budget);
        self.backtrack(0);
        result
    }

    fn level(&self) -> usize {
        self.propagator.trail.level()
    }

    fn search(&mut self, assumptions: &[Lit], last_tick: u64, budget: &Budget) -> SearchResult {
        // All the assumptions share one level.
        let base_level = if assumptions.is_empty() { 0 } else { 1 };
        loop {
            if let Some(why) = &self.refutation {
                return SearchResult::Refuted(Vec::new(), why.clone());
            }
            if self.level() < base_level
                && let Some(refuted) = self.assume(assumptions)
            {
                return refuted;
            }
            if let Err(conflict) = self.propagator.propagate() {
                self.conflicts += 1;
                if self.level() == base_level {
                    return self.blame_assumptions(conflict);
                }
                self.learn_from(conflict);
                let is_time_to_look = self.conflicts.is_multiple_of(CONFLICTS_PER_LOOK_AT_BUDGET);
                if self.ticks() > last_tick || (is_time_to_look && budget.exceeded().is_some()) {
                    return SearchResult::Undecided;
                }
            } else if self.level() > base_level && self.restarts.is_due() {
                self.restarts.note_restart();
                self.backtrack(base_level);
                self.propagator.clauses.reduce_if_due(&self.propagator.trail);
            } else if let Some(var) = self.next_decision() {
                self.propagator.trail.open_level();
                self.propagator.trail.assign(var.is(self.phases[var]), Reason::None);
            } else if self.is_focused {
                return SearchResult::Consistent;
            } else {
                let playout = Playout::of(&self.part.circuit, |choice| self.fixed(choice) == Some(true));
                let plan = self.part.plan(&playout).expect("founded choices can all be made");
                return SearchResult::Found(plan);
            }
        }
    }

    /// Opens the level of the assumptions, unless the search has learnt that one of them is false.
    fn assume(&mut self, assumptions: &[Lit]) -> Option<SearchResult> {
        if let Some(&lost) = assumptions.iter().find(|&&lit| self.propagator.trail.is_false(lit)) {
            let why = self.lemma(&[!lost], Vec::new(), Reason::None);
            return Some(SearchResult::Refuted(vec![!lost], why));
        }
        self.propagator.trail.open_level();
        for &lit in assumptions {
            self.fix(lit);
        }
        None
    }

    fn next_decision(&mut self) -> Option<Var> {
        let trail = &self.propagator.trail;
        if trail.lits().len() == self.phases.len() {
            return None;
        }
        self.activity.most_active(|var| trail.value(var.is(true)).is_none())
    }

    /// Learns a clause, and jumps back to where it forces its first literal.
    fn learn_from(&mut self, conflict: Conflict) {
        let Resolvent { lits, resolved } =
            self.analysis.first_uip(conflict, &mut self.propagator, &mut self.activity);
        let level_of = |lit: &Lit| self.propagator.trail.entry(lit.var()).level;
        let glue = lits.chunk_by(|a, b| level_of(a) == level_of(b)).count() as u32;
        let assertion_level = lits.get(1).map_or(0, level_of);
        let why = self.lemma(&lits, resolved, conflict.reason);

        self.restarts.note_clause(glue);
        self.activity.decay();
        self.backtrack(assertion_level as usize);
        if let [unit] = lits[..] {
            if let Some(log) = &mut self.log {
                log.rely_on(why);
            }
            self.propagator.trail.assign(unit, Reason::None);
            self.settle();
        } else {
            let clause = self.propagator.clauses.add(&lits, glue, why);
            self.propagator.trail.assign(lits[0], Reason::Clause(clause));
        }
    }

    /// The result of a conflict that no decision led to.
    fn blame_assumptions(&mut self, conflict: Conflict) -> SearchResult {
        if self.level() == 0 {
            self.refute(conflict);
            return SearchResult::Refuted(Vec::new(), self.refutation.clone().expect("just refuted"));
        }
        let Resolvent { lits, resolved } = self.analysis.core(conflict, &mut self.propagator);
        let why = self.lemma(&lits, resolved, conflict.reason);
        SearchResult::Refuted(lits, why)
    }

    fn refute(&mut self, conflict: Conflict) {
        if self.refutation.is_none() {
            self.log_settled();
            self.refutation = Some(self.lemma(&[], Vec::new(), conflict.reason));
        }
    }

    /// The lemma for a clause, from the reasons of the variables resolved on the way to a broken one.
    fn lemma(&mut self, clause: &[Lit], mut resolved: Vec<Var>, broken: Reason) -> Justification {
        let Some(log) = &self.log else { return UNPROVEN };
        let trail = &self.propagator.trail;
        resolved.sort_unstable_by_key(|&var| trail.entry(var).position);
        let reasons = resolved.iter().map(|&var| trail.entry(var).reason).chain([broken]).collect();
        let by = self.propagator.justify(reasons, &self.numbers, log);
        log.clause(&self.numbers, clause, by)
    }

    /// Tells the log of the variables that have been fixed since it last heard.
    fn log_settled(&mut self) {
        let trail = &self.propagator.trail;
        debug_assert_eq!(trail.level(), 0, "what rests on a decision is not settled");
        let fresh = &trail.lits()[self.settled..];
        self.settled = trail.lits().len();
        if let Some(log) = &mut self.log
            && !fresh.is_empty()
        {
            let reasons = fresh.iter().map(|lit| trail.entry(lit.var()).reason).collect();
            let by = self.propagator.justify(reasons, &self.numbers, log);
            log.rely_on(log.settle(by));
        }
    }

    fn backtrack(&mut self, level: usize) {
        if let Some(start) = self.propagator.trail.close_levels_above(level) {
            self.unassign_from(start);
            self.propagator.unfounded.forget_from(start);
        }
    }

    fn unassign_from(&mut self, start: usize) {
        while let Some(lit) = self.propagator.pop_to(start) {
            self.phases[lit.var()] = lit.is_positive();
            self.activity.release(lit.var());
        }
    }
}

/// That the variable is true, or else the meaning is broken. Its weight makes up for any sum.
fn true_unless_broken(var: Var, meaning: &Inequality) -> Inequality {
    let highest: i64 = meaning.terms.iter().map(|&(_, weight)| weight.max(0)).sum();
    let big_weight = (highest - meaning.at_least + 1).max(0);
    let negated = meaning.terms.iter().map(|&(var, weight)| (var, -weight));
    Inequality { terms: negated.chain([(var, big_weight)]).collect(), at_least: 1 - meaning.at_least }
}
