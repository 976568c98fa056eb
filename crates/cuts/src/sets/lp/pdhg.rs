//! Solves a linear programme roughly, by a first-order method: restarted, reflected Halpern iteration
//! of primal-dual hybrid gradient steps, after Lu and Yang. It needs only products with the matrix,
//! starts warm, and can be stopped at any time, since any dual point gives a bound.

use super::sliced::SlicedMatrix;
use crate::sets::circuit::Lists;

/// Iterations between two looks at progress.
const STRIDE: u32 = 32;
/// It restarts once the error has fallen to this share of what it was at the last restart.
const SUFFICIENT_DECAY: f32 = 0.04;
/// Or to this share, if it has begun to rise again.
const NECESSARY_DECAY: f32 = 0.64;
/// The primal weight is left alone if either side has moved less than this.
const LEAST_MOVE: f32 = 1e-6;
const LEAST_PRIMAL_WEIGHT: f32 = 0.02;
const MOST_PRIMAL_WEIGHT: f32 = 50.0;

/// Minimise `cost · x` with each `x` from 0 to 1, and each row at least its `rhs`, or equal to it.
pub(super) struct Programme {
    pub(super) rows: Lists<(u32, f32)>,
    pub(super) rhs: Vec<f32>,
    pub(super) is_equation: Vec<bool>,
    pub(super) cost: Vec<f32>,
}

/// How good a pair of points is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quality {
    /// The bound that the dual point proves.
    pub(crate) bound: f32,
    /// The cost of the primal point, plus what its broken rows would cost at the dual values.
    pub(crate) cost: f32,
    /// The most by which it breaks a row.
    pub(crate) violation: f32,
}

impl Programme {
    fn columns(&self) -> Lists<(u32, f32)> {
        let mut filed = Vec::with_capacity(self.rows.size());
        for row in 0..self.rows.len() {
            for &(column, weight) in self.rows.get(row) {
                filed.push((column as usize, (row as u32, weight)));
            }
        }
        Lists::grouped(self.cost.len(), &filed)
    }
}

/// The primal or the dual half of the iteration.
struct Side {
    matrix: SlicedMatrix,
    /// The cost, or the right sides.
    target: Vec<f32>,
    lowest: Vec<f32>,
    highest: f32,
    /// The diagonal preconditioner.
    step_sizes: Vec<f32>,
    /// The point of the last restart, towards which Halpern iteration pulls.
    anchor: Vec<f32>,
    current: Vec<f32>,
    /// The point after the last gradient step.
    stepped: Vec<f32>,
    /// The point before that step, mirrored in the one after it.
    reflected: Vec<f32>,
    /// The matrix times a point of the other side.
    product: Vec<f32>,
}

impl Side {
    fn new(lines: &Lists<(u32, f32)>, target: &[f32], lowest: Vec<f32>, highest: f32, start: &[f32]) -> Self {
        let norm = |line| lines.get(line).iter().map(|(_, weight)| weight.abs()).sum::<f32>().max(1.0);
        let mut padded = start.to_vec();
        padded.resize(start.len().next_power_of_two(), 0.0);
        Self {
            matrix: SlicedMatrix::new(lines),
            target: target.to_vec(),
            lowest,
            highest,
            step_sizes: (0..lines.len()).map(|line| 1.0 / norm(line)).collect(),
            anchor: start.to_vec(),
            current: padded.clone(),
            stepped: padded.clone(),
            reflected: padded,
            product: vec![0.0; start.len() + 1],
        }
    }

    /// Steps along the gradient at the other side's point, and moves the current point between its
    /// reflection and the anchor.
    fn step(&mut self, other: &[f32], rate: f32, pull: f32) {
        self.matrix.times(other, &mut self.product);
        // Slices of one length let the loop run in vectors, with no bounds checks.
        let n = self.target.len();
        let target = &self.target[..n];
        let product = &self.product[..n];
        let step_sizes = &self.step_sizes[..n];
        let lowest = &self.lowest[..n];
        let highest = self.highest;
        let anchor = &self.anchor[..n];
        let current = &mut self.current[..n];
        let stepped = &mut self.stepped[..n];
        let reflected = &mut self.reflected[..n];
        for at in 0..n {
            let moved = current[at] + rate * step_sizes[at] * (target[at] - product[at]);
            let moved = if moved < lowest[at] { lowest[at] } else { moved };
            stepped[at] = if moved > highest { highest } else { moved };
            reflected[at] = 2.0 * stepped[at] - current[at];
            current[at] = reflected[at] + pull * (anchor[at] - reflected[at]);
        }
    }

    /// The squared distance from the stepped point, in the norm that the step sizes set.
    fn distance(&self, other: &[f32]) -> f32 {
        let differences = self.stepped.iter().zip(other).map(|(a, b)| a - b);
        differences.zip(&self.step_sizes).map(|(difference, size)| difference * difference / size).sum()
    }

    /// How far the last step was from a fixed point.
    fn error(&self) -> f32 {
        self.distance(&self.reflected)
    }

    fn restart(&mut self) {
        let n = self.anchor.len();
        self.anchor.copy_from_slice(&self.stepped[..n]);
        self.current.copy_from_slice(&self.stepped);
    }
}

struct Iteration {
    primal: Side,
    dual: Side,
    /// Weighs dual steps against primal ones.
    primal_weight: f32,
    steps: u32,
    steps_since_restart: u32,
    error_at_restart: f32,
    last_error: f32,
}

impl Iteration {
    fn new(programme: &Programme, x: &[f32], y: &[f32], primal_weight: f32) -> Self {
        let lowest_dual = |&is_equation: &bool| if is_equation { f32::MIN } else { 0.0 };
        let lowest_duals = programme.is_equation.iter().map(lowest_dual).collect();
        let primal = Side::new(&programme.columns(), &programme.cost, vec![0.0; x.len()], 1.0, x);
        Self {
            primal,
            dual: Side::new(&programme.rows, &programme.rhs, lowest_duals, f32::MAX, y),
            primal_weight,
            steps: 0,
            steps_since_restart: 0,
            error_at_restart: f32::MAX,
            last_error: f32::MAX,
        }
    }

    fn step(&mut self) {
        let pull = 1.0 / (self.steps_since_restart + 2) as f32;
        self.primal.step(&self.dual.current, -1.0 / self.primal_weight, pull);
        self.dual.step(&self.primal.reflected, self.primal_weight, pull);
        self.steps += 1;
        self.steps_since_restart += 1;
    }

    fn restart_if_due(&mut self) {
        let error = self.primal_weight * self.primal.error() + self.dual.error() / self.primal_weight;
        let has_fallen = error < SUFFICIENT_DECAY * self.error_at_restart;
        let has_turned = error < NECESSARY_DECAY * self.error_at_restart && error > self.last_error;
        let is_overdue = self.steps_since_restart * 3 > self.steps;
        if self.error_at_restart == f32::MAX && self.steps > STRIDE {
            self.error_at_restart = error;
        } else if has_fallen || has_turned || is_overdue {
            self.rebalance();
            self.primal.restart();
            self.dual.restart();
            self.steps_since_restart = 0;
            self.error_at_restart = error;
        }
        self.last_error = error;
    }

    /// Moves the primal weight half way, on a log scale, to the ratio of how far the sides have moved.
    fn rebalance(&mut self) {
        let primal_move = self.primal.distance(&self.primal.anchor);
        let dual_move = self.dual.distance(&self.dual.anchor);
        if primal_move > LEAST_MOVE && dual_move > LEAST_MOVE {
            let ratio = (dual_move / primal_move).sqrt();
            self.primal_weight =
                (self.primal_weight * ratio).sqrt().clamp(LEAST_PRIMAL_WEIGHT, MOST_PRIMAL_WEIGHT);
        }
    }

    fn quality(&mut self, programme: &Programme) -> Quality {
        let Self { primal, dual, .. } = self;
        primal.matrix.times(&dual.stepped, &mut primal.product);
        dual.matrix.times(&primal.stepped, &mut dual.product);
        let mut bound = 0.0f64;
        let mut cost = 0.0f64;
        let mut violation = 0.0f32;
        for (column, &column_cost) in programme.cost.iter().enumerate() {
            let reduced_cost = column_cost - primal.product[column];
            bound += f64::from(reduced_cost.min(0.0));
            cost += f64::from(column_cost * primal.stepped[column]);
        }
        for (row, &rhs) in programme.rhs.iter().enumerate() {
            let shortfall = rhs - dual.product[row];
            let broken_by = if programme.is_equation[row] { shortfall.abs() } else { shortfall.max(0.0) };
            bound += f64::from(rhs * dual.stepped[row]);
            cost += f64::from(broken_by * dual.stepped[row].abs());
            violation = violation.max(broken_by);
        }
        Quality { bound: bound as f32, cost: cost as f32, violation }
    }
}

/// Improves the primal point `x` and the dual point `y` until `is_done`, and returns the ticks spent. The
/// primal weight is tuned on the way. The best dual point seen is kept.
pub(super) fn solve(
    programme: &Programme,
    x: &mut [f32],
    y: &mut [f32],
    primal_weight: &mut f32,
    mut is_done: impl FnMut(Quality) -> bool,
) -> u64 {
    let mut iteration = Iteration::new(programme, x, y, *primal_weight);
    let mut best_bound = f32::MIN;
    loop {
        for _ in 0..STRIDE {
            iteration.step();
        }
        iteration.restart_if_due();
        let quality = iteration.quality(programme);
        if quality.bound > best_bound {
            best_bound = quality.bound;
            y.copy_from_slice(&iteration.dual.stepped[..y.len()]);
        }
        if is_done(Quality { bound: best_bound, ..quality }) {
            break;
        }
    }
    x.copy_from_slice(&iteration.primal.stepped[..x.len()]);
    *primal_weight = iteration.primal_weight;
    let ticks_per_step = (programme.rows.size() + x.len() + y.len()) / 16 + 8;
    u64::from(iteration.steps) * ticks_per_step as u64
}
