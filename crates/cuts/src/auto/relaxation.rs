//! The linear relaxation of a part: plays in which cuts may be made in fractions.

use super::learn::Learner;
use super::lemma::Because;
use super::literal::{Lists, Var};
use super::local::{needs, suffices};
use super::part::Part;
use super::pdhg::{self, Programme, Quality};
use super::price::Prices;
use super::row::{Inequality, Row};

/// Dual values are rounded to multiples of one over this.
pub(super) const SCALE: i64 = 1 << 16;

#[derive(Clone)]
pub(super) struct Line {
    pub(super) row: Row,
    /// For an equation, why the sum is no more than its right side.
    pub(super) converse: Option<Because>,
    pub(super) dual: f32,
    /// A variable that is true when the row holds with room to spare, and the row made stronger by it.
    pub(super) slack: Option<(Var, Row)>,
    /// Solves in a row in which it did not matter.
    idle: u8,
    is_permanent: bool,
}

#[derive(Clone)]
pub(super) struct Relaxation<'a> {
    part: &'a Part,
    pub(super) lines: Vec<Line>,
    /// The latest fractional play.
    pub(super) point: Vec<f32>,
    balance: f32,
}

impl<'a> Relaxation<'a> {
    pub(super) fn new(part: &'a Part, local: Vec<Row>) -> Self {
        let circuit = &part.circuit;
        let mut relaxation = Self { part, lines: Vec::new(), point: vec![0.0; circuit.len()], balance: 1.0 };
        for var in circuit.vars().filter(|&var| circuit.is_exclusive(var)) {
            let terms = circuit.inputs(var).iter().map(|&choice| (choice, 1)).chain([(var, -1)]).collect();
            let row = Row { says: Inequality { terms, at_least: 0 }, because: needs(circuit, var) };
            relaxation.add(row, 0.0).converse = Some(suffices(circuit, var));
        }
        let cap = part.cap.iter().map(|cap| Row {
            says: Inequality::at_most(cap.most.into(), &cap.cost),
            because: cap.because.clone(),
        });
        for row in local.into_iter().chain(cap) {
            relaxation.add(row, 0.0);
        }
        relaxation.lines.iter_mut().for_each(|line| line.is_permanent = true);
        relaxation
    }

    pub(super) fn add(&mut self, row: Row, dual: f32) -> &mut Line {
        self.lines.push(Line { row, converse: None, dual, slack: None, idle: 0, is_permanent: false });
        self.lines.last_mut().expect("just pushed")
    }

    pub(super) fn bytes(&self) -> u64 {
        self.lines.iter().map(|line| 200 + 64 * line.row.says.terms.len() as u64).sum()
    }

    /// Solves it with the variables that the search has fixed, until `is_done`.
    pub(super) fn solve(&mut self, learner: &Learner, mut is_done: impl FnMut(Quality, u64) -> bool) {
        let variables = learner.numbers().len();
        self.point.resize(variables, 0.0);
        let (mut column_of, mut columns) = (vec![None; variables], Vec::new());
        let mut column = |var: Var| {
            *column_of[var].get_or_insert_with(|| {
                columns.push(var);
                columns.len() as u32 - 1
            })
        };
        let mut programme =
            Programme { rows: Lists::new(), rhs: Vec::new(), is_equation: Vec::new(), cost: Vec::new() };
        let (mut used, mut open) = (Vec::new(), Vec::new());
        for (at, line) in self.lines.iter_mut().enumerate() {
            let mut rhs = line.row.says.at_least;
            open.clear();
            for &(var, weight) in &line.row.says.terms {
                match learner.fixed(var) {
                    Some(value) => rhs -= weight * i64::from(value),
                    None => open.push((var, weight)),
                }
            }
            let lowest: i64 = open.iter().map(|(_, weight)| weight.min(&0)).sum();
            if lowest >= rhs && (line.converse.is_none() || open.is_empty()) {
                line.dual = 0.0;
                continue;
            }
            programme.rows.push(open.iter().map(|&(var, weight)| (column(var), weight as f32)));
            programme.rhs.push(rhs as f32);
            programme.is_equation.push(line.converse.is_some());
            used.push(at);
        }
        let (mut base, mut priced) = (0.0, Vec::new());
        for &lit in &self.part.cost {
            let fixed = learner.fixed(lit.var());
            base += f32::from(fixed.unwrap_or(false) == lit.is_positive());
            priced.extend(
                fixed.is_none().then(|| (column(lit.var()), if lit.is_positive() { 1.0 } else { -1.0 })),
            );
        }
        programme.cost = vec![0.0; columns.len()];
        priced.into_iter().for_each(|(at, price)| programme.cost[at as usize] = price);

        let mut x: Vec<f32> = columns.iter().map(|&var| self.point[var]).collect();
        let mut y: Vec<f32> = used.iter().map(|&at| self.lines[at].dual).collect();
        pdhg::solve(&programme, (&mut x, &mut y), &mut self.balance, |quality, work| {
            is_done(Quality { bound: quality.bound + base, cost: quality.cost + base, ..quality }, work)
        });
        for (at, value) in self.point.iter_mut().enumerate() {
            *value = learner.fixed(Var::new(at)).map_or(0.0, f32::from);
        }
        columns.into_iter().zip(x).for_each(|(var, value)| self.point[var] = value);
        used.into_iter().zip(y).for_each(|(at, dual)| self.lines[at].dual = dual);
    }

    /// Drops the added rows that have not mattered for a while.
    pub(super) fn prune(&mut self) {
        self.lines.retain_mut(|line| {
            line.idle = if line.dual > 1e-3 { 0 } else { line.idle.saturating_add(1) };
            line.is_permanent || line.idle < 3
        });
    }

    /// The prices that the dual values make.
    pub(super) fn prices(&self, variables: usize) -> Prices {
        let mut prices = Prices::new(&self.part.cost, variables, SCALE);
        for line in &self.lines {
            let multiple = line.multiple();
            let because = line.converse.as_ref().filter(|_| multiple < 0).unwrap_or(&line.row.because);
            prices.subtract_both_ways(multiple, &line.row.says, because);
        }
        prices
    }
}

impl Line {
    pub(super) fn multiple(&self) -> i64 {
        (self.dual.clamp(-1e6, 1e6) * SCALE as f32).round() as i64
    }
}
