//! Rows about a corner and its neighbours, which tie a fractional play to the order of the cuts.
//!
//! Each is derived from the meanings of the facts, so they allow every element that is wired.

use ahash::HashMap;
use tarstuff_proof::format::Fact;
use tarstuff_puzzle::{Corner, Square};
use tarstuff_search::{Budget, Limit, Reservation};

use super::relaxation::Relaxation;
use crate::sets::bounds::landmarks::landmark;
use crate::sets::circuit::{ALL_FOUR, Circuit, Lit, Logic, Var};
use crate::sets::log::{Inequality, Justification, ProofLog, Row};
use crate::sets::parts::Part;

/// All local rows of a part. They are paid for one by one, until they are handed over.
pub(crate) fn rows(part: &Part, log: &ProofLog, budget: &Budget) -> Result<Vec<Row>, Limit> {
    let circuit = &part.circuit;
    let local = Local::new(part, log);
    let mut rows = Vec::new();
    let mut memory = Reservation::empty(budget);
    let mut add = |row: Row| {
        budget.check()?;
        memory.resize(memory.bytes() + Relaxation::bytes_for(1, row.says.terms.len()))?;
        rows.push(row);
        Ok(())
    };
    for var in circuit.vars() {
        for row in local.meaning_of(var) {
            add(row)?;
        }
    }
    for cuts in unpaid_cuts_by_square(part) {
        if let Some(row) = local.cut_once(&cuts) {
            add(row)?;
        }
    }
    for middle in circuit.vars() {
        for row in (0..4).filter_map(|side| local.crowding(middle, side)) {
            add(row)?;
        }
    }
    Ok(rows)
}

/// The cuts that cost nothing while others do. A cost keeps the relaxation from cutting one square in
/// several ways, and these need a row for that.
fn unpaid_cuts_by_square(part: &Part) -> Vec<Vec<Var>> {
    if !part.charges_for_choices() {
        return Vec::new();
    }
    let circuit = &part.circuit;
    let is_paid = circuit.flags(part.cost.iter().map(|lit| lit.var()));
    let mut unpaid: Vec<(Square, Var)> = Vec::new();
    for var in circuit.vars().filter(|&var| !is_paid[var]) {
        if let Fact::Cut(square, _) = circuit.facts[var] {
            unpaid.push((square, var));
        }
    }
    unpaid.sort_unstable();
    let squares = unpaid.chunk_by(|a, b| a.0 == b.0);
    squares.map(|cuts| cuts.iter().map(|&(_, cut)| cut).collect()).collect()
}

struct Local<'a> {
    circuit: &'a Circuit,
    log: &'a ProofLog,
    is_at_stake: Vec<bool>,
    /// The variables of the corners, and of the squares at stake.
    vars: HashMap<Fact, Var>,
}

impl<'a> Local<'a> {
    fn new(part: &'a Part, log: &'a ProofLog) -> Self {
        let circuit = &part.circuit;
        let is_at_stake = circuit.flags(part.squares_at_stake());
        let listed = circuit.vars().filter(|&var| circuit.is_corner(var) || is_at_stake[var]);
        let vars = listed.map(|var| (circuit.facts[var], var)).collect();
        Self { circuit, log, is_at_stake, vars }
    }

    fn needs(&self, fact: Var) -> Justification {
        Justification::needs(self.circuit, fact)
    }

    fn suffices(&self, fact: Var) -> Justification {
        Justification::suffices(self.circuit, fact)
    }

    fn clause(&self, any: &[Lit], by: Vec<Justification>) -> Justification {
        self.log.clause(&self.circuit.numbers, any, by)
    }

    fn sum(&self, of: Vec<(i64, Justification)>, scale: i64, says: Inequality) -> Row {
        Row { why: self.log.sum(&self.circuit.numbers, of, scale, &says), says }
    }

    /// The rows that tie a fact to its inputs, where they are worth having.
    fn meaning_of(&self, var: Var) -> Vec<Row> {
        match self.circuit.facts[var] {
            Fact::Took(_, ALL_FOUR) => Vec::new(),
            Fact::Took(..) => Vec::from_iter(self.waiting(var)),
            Fact::Free(_) if self.is_at_stake[var] => self.needs_each_input(var),
            Fact::Swept(_) | Fact::Blast(_) => self.needs_each_input(var),
            Fact::Shaken(_) | Fact::Settled(_) => {
                let mut rows = vec![self.needs_some_input(var)];
                rows.extend(self.burning(var));
                rows
            }
            _ => Vec::new(),
        }
    }

    fn needs_each_input(&self, fact: Var) -> Vec<Row> {
        let row = |&input: &Var| Row {
            says: Inequality::at_least(1, &[fact.is(false), input.is(true)]),
            why: self.implication(fact, input),
        };
        self.circuit.inputs(fact).iter().map(row).collect()
    }

    fn needs_some_input(&self, fact: Var) -> Row {
        Row { says: Inequality::outnumber(self.circuit.inputs(fact), &[fact]), why: self.needs(fact) }
    }

    /// A fact that needs all its inputs needs this one.
    fn implication(&self, fact: Var, input: Var) -> Justification {
        debug_assert!(self.circuit.logic[fact] != Logic::Any && self.circuit.inputs(fact).contains(&input));
        self.clause(&[fact.is(false), input.is(true)], vec![self.needs(fact)])
    }

    /// The cuts that wait for a corner to be taken from one side all take a corner in common. So at most
    /// one of them is made, and only if a cut from that side is.
    fn waiting(&self, took: Var) -> Option<Row> {
        let circuit = self.circuit;
        let waiters = circuit.outputs(took);
        let is_taken_by_all = |corner: &Var| waiters.iter().all(|&cut| circuit.outputs(cut).contains(corner));
        let shared = circuit.takes(*waiters.first()?).find(is_taken_by_all)?;

        let n = waiters.len() as i64;
        let mut of: Vec<_> = waiters.iter().map(|&cut| (1, self.implication(cut, took))).collect();
        of.push((n, self.needs(took)));
        of.push((n - 1, self.suffices(shared)));
        Some(self.sum(of, n, Inequality::outnumber(circuit.inputs(took), waiters)))
    }

    /// A blast that takes a corner finds that corner's squares still covered, and burns those that it hits.
    fn burning(&self, settled: Var) -> impl Iterator<Item = Row> {
        let circuit = self.circuit;
        let frees =
            circuit.inputs(settled).iter().filter(|&&input| matches!(circuit.facts[input], Fact::Free(_)));
        let corners = frees.flat_map(|&free| circuit.inputs(free));
        corners.filter_map(move |&gone| {
            let swept = *circuit.inputs(gone).iter().find(|&&taker| circuit.square(taker).is_none())?;
            let shaken = *circuit.inputs(swept).iter().find(|&&input| circuit.logic[input] == Logic::Any)?;
            let among = [gone, shaken, settled];
            let helpers = circuit.helpers(&among, &|var| among.contains(&var));
            Some(landmark(circuit, &among, &helpers, gone, self.log))
        })
    }

    /// At most one of these cuts on one square is made. It is a clique row, built up a cut at a time.
    fn cut_once(&self, cuts: &[Var]) -> Option<Row> {
        let mut so_far: Option<Row> = None;
        for (n, &cut) in cuts.iter().enumerate().skip(1) {
            let mut of = Vec::new();
            for &earlier in &cuts[..n] {
                let not_both = self.excludes(cut, earlier).or_else(|| self.excludes(earlier, cut))?;
                of.push((1, not_both));
            }
            if let Some(row) = so_far {
                of.push((n as i64 - 1, row.why));
            }
            let lits: Vec<Lit> = cuts[..=n].iter().map(|cut| cut.is(true)).collect();
            so_far = Some(self.sum(of, n as i64, Inequality::at_most(1, &lits)));
        }
        so_far
    }

    /// Why two cuts on one square are not both made, if the first takes a corner that the second waits for.
    fn excludes(&self, taker: Var, waiter: Var) -> Option<Justification> {
        let circuit = self.circuit;
        for gone in circuit.takes(taker) {
            if let Some(&took) = circuit.inputs(waiter).iter().find(|&&took| circuit.is_side_of(took, gone)) {
                let by = vec![self.needs(waiter), self.suffices(gone), self.needs(took)];
                return Some(self.clause(&[taker.is(false), waiter.is(false)], by));
            }
        }
        None
    }

    /// A corner that is gone has a free square, so it cannot have corners staying on two opposite sides.
    /// Of three neighbours that stay, each then keeps its own square covered, or else the middle one stays too.
    fn crowding(&self, middle: Var, side: usize) -> Option<Row> {
        const STEPS: [(i32, i32); 4] = [(-1, 0), (0, -1), (1, 0), (0, 1)];
        let circuit = self.circuit;
        let corner = circuit.corner(middle)?;
        let can_be_blasted = circuit.inputs(middle).iter().any(|&taker| circuit.square(taker).is_none());
        if can_be_blasted {
            return None;
        }
        let square = |turn: usize| self.vars.get(&Fact::Free(corner.squares()[(side + turn) % 4])).copied();
        let neighbour = |turn: usize| {
            let (dx, dy) = STEPS[(side + turn) % 4];
            self.vars.get(&Fact::gone(Corner(corner.0.offset(dx, dy)))).copied()
        };
        let left_square = square(0)?;
        let right_square = square(1)?;
        let left = neighbour(0)?;
        let ahead = neighbour(1)?;
        let right = neighbour(2)?;

        let of = vec![
            (1, self.implication(left_square, left)),
            (1, self.implication(left_square, ahead)),
            (1, self.implication(right_square, ahead)),
            (1, self.implication(right_square, right)),
            (1, self.not_squeezed(middle, left, right)),
        ];
        Some(self.sum(
            of,
            2,
            Inequality::outnumber(&[left, ahead, right], &[left_square, right_square, middle]),
        ))
    }

    /// Each cut that takes the middle corner takes or waits for the one on its left or right.
    fn not_squeezed(&self, middle: Var, left: Var, right: Var) -> Justification {
        let circuit = self.circuit;
        let is_flank = |&&took: &&Var| circuit.is_side_of(took, left) || circuit.is_side_of(took, right);
        let mut by = vec![self.suffices(left), self.suffices(right)];
        for &cut in circuit.inputs(middle) {
            if let Some(&took) = circuit.inputs(cut).iter().find(is_flank) {
                by.push(self.needs(took));
                by.push(self.needs(cut));
            }
        }
        by.push(self.needs(middle));
        self.clause(&[middle.is(false), left.is(true), right.is(true)], by)
    }
}
