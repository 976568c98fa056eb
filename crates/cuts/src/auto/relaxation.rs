//! The linear relaxation of a part: plays in which cuts may be made in fractions.

use super::learn::Learner;
use super::lemma::Because;
use super::literal::{Lists, Lit, Var};
use super::local::{needs, suffices};
use super::part::{Cap, Part};
use super::pdhg::{self, Programme, Quality};
use super::price::Prices;
use super::row::{Inequality, Row};

/// Dual values are rounded to multiples of one over this.
pub(super) const SCALE: i64 = 1 << 16;
/// A row with a lower price than this is not worth a slack variable.
pub(super) const LEAST_DUAL: i64 = SCALE / 50;

#[derive(Clone)]
struct Line {
    row: Row,
    /// For an equation, why the sum is no more than its right side.
    converse: Option<Because>,
    dual: f32,
    /// A variable that is true when the row holds with room to spare, and the row made stronger by it.
    slack: Option<(Var, Row)>,
    /// The row as it was before any slack variable became part of it.
    plain: Option<Row>,
    /// Solves in a row in which it did not matter.
    idle: u8,
    is_permanent: bool,
}

#[derive(Clone)]
pub(super) struct Relaxation<'a> {
    part: &'a Part,
    lines: Vec<Line>,
    /// The latest fractional play.
    pub(super) point: Vec<f32>,
    /// The bound that the dual values prove, before rounding.
    pub(super) value: f32,
    balance: f32,
}

/// What the relaxation has to tell those who look for plays.
#[derive(Default)]
pub(super) struct Guide {
    /// The latest fractional play.
    pub(super) point: Vec<f32>,
    pub(super) prices: Prices,
    /// The rows whose slack has a price, each with that price.
    pub(super) rows: Vec<(Inequality, i64)>,
}

impl Guide {
    /// A guide that knows nothing but the cost.
    pub(super) fn plain(part: &Part) -> Self {
        let facts = part.circuit.len();
        Self { point: vec![0.0; facts], prices: Prices::new(&part.cost, facts, SCALE), rows: Vec::new() }
    }
}

impl<'a> Relaxation<'a> {
    pub(super) fn new(part: &'a Part) -> Self {
        Self { part, lines: Vec::new(), point: vec![0.0; part.circuit.len()], value: 0.0, balance: 1.0 }
    }

    pub(super) fn has_local_rows(&self) -> bool {
        self.lines.iter().any(|line| line.is_permanent)
    }

    /// Adds rows for good, with those that say that a corner is taken once.
    pub(super) fn add_local_rows(&mut self, local: Vec<Row>) {
        let circuit = &self.part.circuit;
        let once = circuit.vars().filter(|&var| circuit.is_exclusive(var)).map(|var| {
            let terms = circuit.inputs(var).iter().map(|&choice| (choice, 1)).chain([(var, -1)]).collect();
            (
                Row { says: Inequality { terms, at_least: 0 }, because: needs(circuit, var) },
                Some(suffices(circuit, var)),
            )
        });
        let others = local.into_iter().chain(self.part.cap.as_ref().map(Cap::row)).map(|row| (row, None));
        let line = |(row, converse)| Line {
            row,
            converse,
            dual: 0.0,
            slack: None,
            plain: None,
            idle: 0,
            is_permanent: true,
        };
        self.lines.extend(once.chain(others).map(line));
    }

    /// Adds a row for as long as it matters.
    pub(super) fn add(&mut self, row: Row, dual: f32) {
        self.lines.push(Line {
            row,
            converse: None,
            dual,
            slack: None,
            plain: None,
            idle: 0,
            is_permanent: false,
        });
    }

    pub(super) fn bytes(&self) -> u64 {
        self.lines.iter().map(|line| 200 + 64 * line.row.says.terms.len() as u64).sum()
    }

    /// Solves it with the variables that the search has fixed, until `is_done`. Returns the ticks spent.
    pub(super) fn solve(&mut self, learner: &Learner, mut is_done: impl FnMut(Quality) -> bool) -> u64 {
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
        priced.into_iter().for_each(|(at, price)| programme.cost[at as usize] += price);

        let mut x: Vec<f32> = columns.iter().map(|&var| self.point[var]).collect();
        let mut y: Vec<f32> = used.iter().map(|&at| self.lines[at].dual).collect();
        let ticks = pdhg::solve(&programme, (&mut x, &mut y), &mut self.balance, |quality| {
            self.value = quality.bound + base;
            is_done(Quality { bound: self.value, cost: quality.cost + base, ..quality })
        });
        for (at, value) in self.point.iter_mut().enumerate() {
            *value = learner.fixed(Var::new(at)).map_or(0.0, f32::from);
        }
        columns.into_iter().zip(x).for_each(|(var, value)| self.point[var] = value);
        used.into_iter().zip(y).for_each(|(at, dual)| self.lines[at].dual = dual);
        self.prune();
        ticks + 4 * variables as u64
    }

    /// Rows about defined variables are left out, since those mean nothing to another search.
    pub(super) fn guide(&self) -> Guide {
        let facts = self.part.circuit.len();
        let (mut prices, mut rows) = (Prices::new(&self.part.cost, facts, SCALE), Vec::new());
        for line in self.lines.iter().filter(|line| line.multiple() != 0) {
            let Row { says, because } = line.plain.as_ref().unwrap_or(&line.row);
            if says.terms.iter().all(|(var, _)| var.index() < facts) {
                prices.subtract_both_ways(line.multiple(), says, because);
                rows.extend(line.converse.is_none().then(|| (says.clone(), line.multiple())));
            }
        }
        Guide { point: self.point[..facts].to_vec(), prices, rows }
    }

    /// For each variable, the prices of the rows that it is in.
    pub(super) fn stakes(&self) -> Vec<f32> {
        let mut stakes = vec![0.0; self.point.len()];
        for line in &self.lines {
            for (var, _) in &line.row.says.terms {
                stakes.get_mut(var.index()).into_iter().for_each(|stake| *stake += line.dual.abs());
            }
        }
        stakes
    }

    /// How much of a literal the fractional play has.
    pub(super) fn share(&self, lit: Lit) -> f32 {
        let share = self.point.get(lit.var().index()).copied().unwrap_or(0.0);
        if lit.is_positive() { share } else { 1.0 - share }
    }

    /// Adds cores. A slack variable in one becomes part of its row, which can then be given a new one.
    pub(super) fn add_cores(&mut self, cores: Vec<Row>) {
        let named: ahash::HashSet<Var> =
            cores.iter().flat_map(|core| &core.says.terms).map(|&(var, _)| var).collect();
        for line in &mut self.lines {
            if let Some((_, row)) = line.slack.take_if(|(slack, _)| named.contains(slack)) {
                let plain = std::mem::replace(&mut line.row, row);
                line.plain.get_or_insert(plain);
            }
        }
        cores.into_iter().for_each(|core| self.add(core, 0.0));
    }

    /// Drops the added rows that have not mattered for a while.
    fn prune(&mut self) {
        self.lines.retain_mut(|line| {
            line.idle = if line.dual > 1e-3 { 0 } else { line.idle.saturating_add(1) };
            line.is_permanent || line.idle < 3
        });
    }

    /// Gives each row that has a price a variable for its slack, so that the search can feel that price.
    pub(super) fn name_slacks(&mut self, learner: &mut Learner) {
        for line in self
            .lines
            .iter_mut()
            .filter(|line| line.converse.is_none() && line.multiple() > LEAST_DUAL && line.slack.is_none())
        {
            let Row { says, because } = &line.row;
            let slack =
                learner.define(&Inequality { terms: says.terms.clone(), at_least: says.at_least + 1 });
            let scale = (1 - says.least_slack(|_| None)).max(1);
            let says =
                Inequality { terms: [&says.terms[..], &[(slack, -1)]].concat(), at_least: says.at_least };
            let needs = Because::Defined { number: learner.numbers()[slack.index()], needs: true };
            let because = learner.book().sum(
                learner.numbers(),
                vec![(1, needs), (scale - 1, because.clone())],
                scale,
                &says,
            );
            line.slack = Some((slack, Row { says, because }));
        }
        learner.settle();
    }

    /// The prices that the dual values make, on the slack variables too if asked.
    pub(super) fn prices(&self, variables: usize, with_slacks: bool) -> Prices {
        let mut prices = Prices::new(&self.part.cost, variables, SCALE);
        for line in &self.lines {
            let multiple = line.multiple();
            let row = line.slack.as_ref().filter(|_| with_slacks).map_or(&line.row, |(_, row)| row);
            let because = line.converse.as_ref().filter(|_| multiple < 0).unwrap_or(&row.because);
            prices.subtract_both_ways(multiple, &row.says, because);
        }
        prices
    }
}

impl Line {
    fn multiple(&self) -> i64 {
        (self.dual.clamp(-1e6, 1e6) * SCALE as f32).round() as i64
    }
}
