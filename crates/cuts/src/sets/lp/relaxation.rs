//! The linear relaxation of a part: plays in which cuts may be made in fractions.
//!
//! Every play obeys every row, so it allows each element that is wired.

mod packing;

use ahash::HashSet;

use super::pdhg::{self, Programme, Quality};
use crate::sets::bounds::{Duals, Guide, LEAST_DUAL, SCALE};
use crate::sets::cdcl::Cdcl;
use crate::sets::circuit::{Lists, Lit, Var};
use crate::sets::log::{Inequality, Justification, Row};
use crate::sets::parts::Part;
pub(crate) use packing::PackedRelaxation;

/// A row is held up to four times: as it is, as it was, with a slack variable, and in the guide.
const BYTES_PER_ROW: u64 = 240;
const BYTES_PER_TERM: u64 = 48;
/// What a solve takes for a moment, for each row or variable and for each term.
const SOLVING_BYTES_PER_LINE: u64 = 80;
const SOLVING_BYTES_PER_TERM: u64 = 48;
/// An added row is dropped once its dual value has stayed this low for so many solves.
const IDLE_DUAL: f32 = 1e-3;
const MOST_IDLE_SOLVES: u8 = 3;
/// Keeps the sums of whole numbers from overflowing.
const LARGEST_DUAL: f32 = 1e6;

/// A row, and what the relaxation knows about it.
#[derive(Clone)]
struct Constraint {
    row: Row,
    /// For an equation, why the sum is no more than its right side.
    converse: Option<Justification>,
    dual: f32,
    slack: Option<Box<Slack>>,
    /// The row as it was before any slack variable became part of it.
    plain: Option<Box<Row>>,
    /// Solves in a row in which it did not matter.
    idle_solves: u8,
    is_permanent: bool,
}

/// A variable that is true when a row holds with room to spare, and the row made stronger by it.
#[derive(Clone)]
struct Slack {
    var: Var,
    row: Row,
}

impl Constraint {
    fn temporary(row: Row, dual: f32) -> Self {
        Self { row, converse: None, dual, slack: None, plain: None, idle_solves: 0, is_permanent: false }
    }

    fn permanent(row: Row, converse: Option<Justification>) -> Self {
        Self { converse, is_permanent: true, ..Self::temporary(row, 0.0) }
    }

    fn is_equation(&self) -> bool {
        self.converse.is_some()
    }

    /// Its dual value as a whole number.
    fn multiple(&self) -> i64 {
        let multiple = (self.dual.clamp(-LARGEST_DUAL, LARGEST_DUAL) * SCALE as f32).round() as i64;
        debug_assert!(multiple >= 0 || self.is_equation(), "only an equation can be turned round");
        multiple
    }

    fn wants_slack(&self) -> bool {
        !self.is_equation() && self.slack.is_none() && self.multiple() > LEAST_DUAL
    }

    fn term_count(&self) -> usize {
        self.row.says.terms.len()
    }
}

/// The programme that is left once the fixed variables are put in.
struct Presolved {
    programme: Programme,
    /// The variable of each column, and the column of each variable that has one.
    vars: Vec<Var>,
    columns: Vec<Option<u32>>,
    /// The constraint of each row.
    constraints: Vec<usize>,
    constant_cost: f32,
    /// Working space for one row.
    entries: Vec<(u32, f32)>,
}

impl Presolved {
    fn new(variables: usize) -> Self {
        Self {
            programme: Programme {
                rows: Lists::new(),
                rhs: Vec::new(),
                is_equation: Vec::new(),
                cost: Vec::new(),
            },
            vars: Vec::new(),
            columns: vec![None; variables],
            constraints: Vec::new(),
            constant_cost: 0.0,
            entries: Vec::new(),
        }
    }

    fn column(&mut self, var: Var) -> u32 {
        *self.columns[var].get_or_insert_with(|| {
            self.vars.push(var);
            self.programme.cost.push(0.0);
            self.vars.len() as u32 - 1
        })
    }

    /// Adds a constraint, unless it holds whatever the open variables are. Returns whether it did.
    fn add_row(&mut self, at: usize, constraint: &Constraint, cdcl: &Cdcl) -> bool {
        let says = &constraint.row.says;
        let always_holds = says.least_slack(|var| cdcl.fixed(var)) >= 0;
        let is_open_equation =
            constraint.is_equation() && says.terms.iter().any(|&(var, _)| cdcl.fixed(var).is_none());
        if always_holds && !is_open_equation {
            return false;
        }
        let mut rhs = says.at_least;
        for &(var, weight) in &says.terms {
            match cdcl.fixed(var) {
                Some(true) => rhs -= weight,
                Some(false) => {}
                None => {
                    let column = self.column(var);
                    self.entries.push((column, weight as f32));
                }
            }
        }
        self.programme.rows.push(self.entries.drain(..));
        self.programme.rhs.push(rhs as f32);
        self.programme.is_equation.push(constraint.is_equation());
        self.constraints.push(at);
        true
    }

    fn add_cost(&mut self, lit: Lit, cdcl: &Cdcl) {
        match cdcl.fixed(lit.var()) {
            Some(value) if value == lit.is_positive() => self.constant_cost += 1.0,
            Some(_) => {}
            None => {
                let column = self.column(lit.var()) as usize;
                if lit.is_positive() {
                    self.programme.cost[column] += 1.0;
                } else {
                    self.programme.cost[column] -= 1.0;
                    self.constant_cost += 1.0;
                }
            }
        }
    }
}

#[derive(Clone)]
pub(crate) struct Relaxation<'a> {
    part: &'a Part,
    constraints: Vec<Constraint>,
    /// The latest fractional play.
    pub(crate) point: Vec<f32>,
    /// The bound that the dual values prove, before rounding.
    pub(crate) value: f32,
    primal_weight: f32,
}

impl<'a> Relaxation<'a> {
    pub(crate) fn new(part: &'a Part) -> Self {
        let point = vec![0.0; part.circuit.len()];
        Self { part, constraints: Vec::new(), point, value: 0.0, primal_weight: 1.0 }
    }

    /// What it takes to hold so many rows, with so many terms in all.
    pub(crate) fn bytes_for(rows: usize, terms: usize) -> u64 {
        BYTES_PER_ROW * rows as u64 + BYTES_PER_TERM * terms as u64
    }

    pub(crate) fn bytes(&self) -> u64 {
        Self::bytes_for(self.constraints.len(), self.term_count())
    }

    /// What `solve` takes besides.
    pub(crate) fn bytes_to_solve(&self, cdcl: &Cdcl) -> u64 {
        let lines = self.constraints.len() + cdcl.numbers().len();
        SOLVING_BYTES_PER_LINE * lines as u64 + SOLVING_BYTES_PER_TERM * self.term_count() as u64
    }

    /// What `define_slacks` will add to the search.
    pub(crate) fn bytes_to_define_slacks(&self) -> u64 {
        let wanting = self.constraints.iter().filter(|constraint| constraint.wants_slack());
        wanting.map(|constraint| Cdcl::bytes_to_define(1, constraint.term_count())).sum()
    }

    fn term_count(&self) -> usize {
        self.constraints.iter().map(Constraint::term_count).sum()
    }

    pub(crate) fn has_local_rows(&self) -> bool {
        self.constraints.iter().any(|constraint| constraint.is_permanent)
    }

    /// Adds rows for good, with those that say that a corner is taken once.
    pub(crate) fn add_local_rows(&mut self, local: Vec<Row>) {
        let circuit = &self.part.circuit;
        for var in circuit.vars().filter(|&var| circuit.is_exclusive(var)) {
            let says = Inequality::outnumber(circuit.inputs(var), &[var]);
            let row = Row { says, why: Justification::needs(circuit, var) };
            self.constraints.push(Constraint::permanent(row, Some(Justification::suffices(circuit, var))));
        }
        self.constraints.extend(local.into_iter().map(|row| Constraint::permanent(row, None)));
        if let Some(cap) = &self.part.cap {
            self.constraints.push(Constraint::permanent(cap.row(), None));
        }
    }

    /// Adds rows for as long as they matter, each with this dual value to start from.
    pub(crate) fn add(&mut self, rows: Vec<Row>, dual: f32) {
        self.constraints.extend(rows.into_iter().map(|row| Constraint::temporary(row, dual)));
    }

    /// Adds cores. A slack variable in one becomes part of its row, which can then be given a new one.
    pub(super) fn add_cores(&mut self, cores: Vec<Row>) {
        let named: HashSet<Var> =
            cores.iter().flat_map(|core| &core.says.terms).map(|&(var, _)| var).collect();
        for constraint in &mut self.constraints {
            if let Some(slack) = constraint.slack.take_if(|slack| named.contains(&slack.var)) {
                let weaker = std::mem::replace(&mut constraint.row, slack.row);
                constraint.plain.get_or_insert_with(|| Box::new(weaker));
            }
        }
        self.add(cores, 0.0);
    }

    /// Solves it with the variables that the search has fixed, until `is_done`. Returns the ticks spent.
    pub(crate) fn solve(&mut self, cdcl: &Cdcl, mut is_done: impl FnMut(Quality) -> bool) -> u64 {
        let variables = cdcl.numbers().len();
        self.point.resize(variables, 0.0);
        let Presolved { programme, vars, constraints, constant_cost, .. } = self.presolve(cdcl);
        let mut x: Vec<f32> = vars.iter().map(|&var| self.point[var]).collect();
        let mut y: Vec<f32> = constraints.iter().map(|&at| self.constraints[at].dual).collect();
        let ticks = pdhg::solve(&programme, &mut x, &mut y, &mut self.primal_weight, |quality| {
            self.value = quality.bound + constant_cost;
            is_done(Quality { bound: self.value, cost: quality.cost + constant_cost, ..quality })
        });

        for (at, share) in self.point.iter_mut().enumerate() {
            *share = cdcl.fixed(Var::new(at)).map_or(0.0, f32::from);
        }
        for (var, share) in vars.into_iter().zip(x) {
            self.point[var] = share;
        }
        for (at, dual) in constraints.into_iter().zip(y) {
            self.constraints[at].dual = dual;
        }
        self.drop_idle_rows();
        ticks + 4 * variables as u64
    }

    fn presolve(&mut self, cdcl: &Cdcl) -> Presolved {
        let mut presolved = Presolved::new(cdcl.numbers().len());
        for (at, constraint) in self.constraints.iter_mut().enumerate() {
            if !presolved.add_row(at, constraint, cdcl) {
                constraint.dual = 0.0;
            }
        }
        for &lit in &self.part.cost {
            presolved.add_cost(lit, cdcl);
        }
        presolved
    }

    fn drop_idle_rows(&mut self) {
        for constraint in &mut self.constraints {
            let matters = constraint.dual > IDLE_DUAL;
            constraint.idle_solves = if matters { 0 } else { constraint.idle_solves.saturating_add(1) };
        }
        self.constraints
            .retain(|constraint| constraint.is_permanent || constraint.idle_solves < MOST_IDLE_SOLVES);
    }

    /// Gives each row that has a dual value a variable for its slack, so that the search feels what slack costs.
    pub(crate) fn define_slacks(&mut self, cdcl: &mut Cdcl) {
        for constraint in self.constraints.iter_mut().filter(|constraint| constraint.wants_slack()) {
            constraint.slack = Some(Box::new(define_slack(&constraint.row, cdcl)));
        }
        cdcl.settle();
    }

    /// The dual values as whole numbers.
    pub(crate) fn duals(&self, cdcl: &Cdcl) -> Duals {
        self.duals_on(cdcl, |constraint| &constraint.row)
    }

    /// The same, which also gives each slack variable a reduced cost.
    pub(crate) fn duals_with_slacks(&self, cdcl: &Cdcl) -> Duals {
        self.duals_on(cdcl, |constraint| {
            constraint.slack.as_ref().map_or(&constraint.row, |slack| &slack.row)
        })
    }

    fn duals_on(&self, cdcl: &Cdcl, row_of: impl Fn(&Constraint) -> &Row) -> Duals {
        let mut duals = Duals::new(&self.part.cost, cdcl.numbers().len(), SCALE);
        for constraint in &self.constraints {
            let multiple = constraint.multiple();
            let row = row_of(constraint);
            let why = match &constraint.converse {
                Some(converse) if multiple < 0 => converse,
                _ => &row.why,
            };
            duals.subtract_both_ways(multiple, &row.says, why);
        }
        duals
    }

    /// Rows about defined variables are left out, since those mean nothing to another search.
    pub(crate) fn guide(&self) -> Guide {
        let facts = self.part.circuit.len();
        let mut duals = Duals::new(&self.part.cost, facts, SCALE);
        let mut rows = Vec::new();
        for constraint in &self.constraints {
            let multiple = constraint.multiple();
            let row = constraint.plain.as_deref().unwrap_or(&constraint.row);
            if multiple == 0 || row.says.terms.iter().any(|(var, _)| var.index() >= facts) {
                continue;
            }
            duals.subtract_both_ways(multiple, &row.says, &row.why);
            if !constraint.is_equation() {
                rows.push((row.says.clone(), multiple));
            }
        }
        Guide { point: self.point[..facts].to_vec(), duals, rows }
    }

    /// For each variable, the sizes of the dual values of the rows that it is in.
    pub(crate) fn dual_weights(&self) -> Vec<f32> {
        let mut weights = vec![0.0; self.point.len()];
        for constraint in &self.constraints {
            for (var, _) in &constraint.row.says.terms {
                if let Some(weight) = weights.get_mut(var.index()) {
                    *weight += constraint.dual.abs();
                }
            }
        }
        weights
    }

    /// How much of a literal the fractional play has.
    pub(crate) fn share(&self, lit: Lit) -> f32 {
        let share = self.point.get(lit.var().index()).copied().unwrap_or(0.0);
        if lit.is_positive() { share } else { 1.0 - share }
    }
}

/// The row still holds with its slack variable taken off, as that is true only if there is 1 to spare.
fn define_slack(row: &Row, cdcl: &mut Cdcl) -> Slack {
    let var = cdcl.define(&row.says.with_slack(1));
    let terms = [&row.says.terms[..], &[(var, -1)]].concat();
    let says = Inequality { terms, at_least: row.says.at_least };
    // The weight that the variable has in its own definition.
    let scale = (1 - row.says.least_slack(|_| None)).max(1);
    let needs = Justification::Defined { number: cdcl.numbers()[var.index()], needs: true };
    let why = cdcl.log().sum(cdcl.numbers(), vec![(1, needs), (scale - 1, row.why.clone())], scale, &says);
    Slack { var, row: Row { says, why } }
}
