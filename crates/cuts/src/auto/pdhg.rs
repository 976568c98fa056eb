//! Solves a linear programme roughly, by a first-order method: restarted, reflected Halpern iteration
//! of primal-dual hybrid gradient steps, after Lu and Yang. It needs only products with the matrix,
//! starts warm, and can be stopped at any time, since any dual point gives a bound.

use super::literal::Lists;

/// Iterations between two looks at progress.
const STRIDE: u32 = 32;
const LANES: usize = 8;

/// Minimise `cost · x` with each `x` from 0 to 1, and each row at least its `rhs`, or equal to it.
pub(super) struct Programme {
    pub(super) rows: Lists<(u32, f32)>,
    pub(super) rhs: Vec<f32>,
    pub(super) is_equation: Vec<bool>,
    pub(super) cost: Vec<f32>,
}

/// How good a pair of points is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Quality {
    /// The bound that the dual point proves.
    pub(super) bound: f32,
    /// The cost of the primal point, plus what its broken rows would cost at the dual prices.
    pub(super) cost: f32,
    /// The most by which it breaks a row.
    pub(super) breach: f32,
}

/// A sparse matrix in slices of eight lines of like length, so that the inner loop has no branch.
struct Sliced {
    /// Each slice's lines, and where its entries end.
    slices: Vec<([u32; LANES], usize)>,
    entries: Vec<([u32; LANES], [f32; LANES])>,
}

impl Sliced {
    /// Short slices are filled up with the spare line `lines.len()`.
    fn new(lines: &Lists<(u32, f32)>) -> Self {
        let mut order: Vec<usize> = (0..lines.len()).collect();
        order.sort_by_key(|&line| std::cmp::Reverse(lines.get(line).len()));
        let (mut slices, mut entries) = (Vec::new(), Vec::new());
        for group in order.chunks(LANES) {
            for at in 0..lines.get(group[0]).len() {
                let entry = |lane: usize| {
                    *group.get(lane).and_then(|&line| lines.get(line).get(at)).unwrap_or(&(0, 0.0))
                };
                entries.push((
                    std::array::from_fn(|lane| entry(lane).0),
                    std::array::from_fn(|lane| entry(lane).1),
                ));
            }
            slices.push((
                std::array::from_fn(|lane| *group.get(lane).unwrap_or(&lines.len()) as u32),
                entries.len(),
            ));
        }
        Self { slices, entries }
    }

    /// The length of `vector` is a power of two, so that a mask stands in for the bounds checks.
    fn times(&self, vector: &[f32], product: &mut [f32]) {
        let mask = vector.len() - 1;
        let (vector, mut start) = (&vector[..=mask], 0);
        for (lines, end) in &self.slices {
            let mut sums = [0.0; LANES];
            for (places, weights) in &self.entries[start..*end] {
                for lane in 0..LANES {
                    sums[lane] += weights[lane] * vector[places[lane] as usize & mask];
                }
            }
            lines.iter().zip(sums).for_each(|(&line, sum)| product[line as usize] = sum);
            start = *end;
        }
    }
}

/// The primal or the dual half of the iteration.
struct Side {
    matrix: Sliced,
    /// The cost, or the right sides.
    target: Vec<f32>,
    lowest: Vec<f32>,
    steps: Vec<f32>,
    anchor: Vec<f32>,
    current: Vec<f32>,
    stepped: Vec<f32>,
    product: Vec<f32>,
}

impl Side {
    fn new(lines: &Lists<(u32, f32)>, target: &[f32], lowest: Vec<f32>, start: &[f32]) -> Self {
        let size = |line| lines.get(line).iter().map(|(_, weight)| weight.abs()).sum::<f32>().max(1.0);
        let mut padded = start.to_vec();
        padded.resize(start.len().next_power_of_two(), 0.0);
        Self {
            matrix: Sliced::new(lines),
            target: target.to_vec(),
            lowest,
            steps: (0..lines.len()).map(|line| 1.0 / size(line)).collect(),
            anchor: start.to_vec(),
            current: padded.clone(),
            stepped: padded,
            product: vec![0.0; start.len() + 1],
        }
    }

    /// Steps along the gradient, and moves the current point between its reflection and the anchor.
    fn step(&mut self, rate: f32, highest: f32, pull: f32, reflected: &mut [f32]) {
        let n = self.target.len();
        let (current, stepped, reflected) =
            (&mut self.current[..n], &mut self.stepped[..n], &mut reflected[..n]);
        let (steps, product, lowest, anchor) =
            (&self.steps[..n], &self.product[..n], &self.lowest[..n], &self.anchor[..n]);
        for at in 0..n {
            let moved = current[at] + rate * steps[at] * (self.target[at] - product[at]);
            let moved = if moved < lowest[at] { lowest[at] } else { moved };
            stepped[at] = if moved > highest { highest } else { moved };
            reflected[at] = 2.0 * stepped[at] - current[at];
            current[at] = reflected[at] + pull * (anchor[at] - reflected[at]);
        }
    }

    /// The squared distance from the stepped point, in the norm that the steps set.
    fn distance(&self, other: &[f32]) -> f32 {
        self.steps.iter().zip(&self.stepped).zip(other).map(|((step, a), b)| (a - b) * (a - b) / step).sum()
    }

    fn restart(&mut self) {
        let n = self.anchor.len();
        self.anchor.copy_from_slice(&self.stepped[..n]);
        self.current.copy_from_slice(&self.stepped);
    }
}

/// Improves `x` and `y` until `is_done`, and returns the ticks spent. `balance`
/// weighs dual steps against primal ones, and is tuned on the way. The best dual point seen is kept.
pub(super) fn solve(
    programme: &Programme,
    (x, y): (&mut [f32], &mut [f32]),
    balance: &mut f32,
    mut is_done: impl FnMut(Quality) -> bool,
) -> u64 {
    let rows = &programme.rows;
    let entries = (0..rows.len())
        .flat_map(|row| rows.get(row).iter().map(move |&(at, weight)| (at as usize, (row as u32, weight))));
    let columns = Lists::grouped(x.len(), &entries.collect::<Vec<_>>());
    let lowest = programme.is_equation.iter().map(|&is| if is { f32::MIN } else { 0.0 }).collect();
    let mut primal = Side::new(&columns, &programme.cost, vec![0.0; x.len()], x);
    let mut dual = Side::new(rows, &programme.rhs, lowest, y);
    let (mut far_x, mut far_y) = (primal.current.clone(), dual.current.clone());
    let work = ((rows.size() + x.len() + y.len()) / 16 + 8) as u64;
    let (mut total, mut since_restart, mut best) = (0, 0, f32::MIN);
    let (mut first_error, mut last_error) = (f32::MAX, f32::MAX);
    loop {
        for _ in 0..STRIDE {
            let pull = 1.0 / (since_restart + 2) as f32;
            primal.matrix.times(&dual.current, &mut primal.product);
            primal.step(-1.0 / *balance, 1.0, pull, &mut far_x);
            dual.matrix.times(&far_x, &mut dual.product);
            dual.step(*balance, f32::MAX, pull, &mut far_y);
            (total, since_restart) = (total + 1, since_restart + 1);
        }
        let error = *balance * primal.distance(&far_x) + dual.distance(&far_y) / *balance;
        let is_stale = error < 0.04 * first_error || error < 0.64 * first_error && error > last_error;
        if first_error == f32::MAX && total > STRIDE {
            first_error = error;
        } else if is_stale || since_restart * 3 > total {
            let (moved_x, moved_y) = (primal.distance(&primal.anchor), dual.distance(&dual.anchor));
            if moved_x > 1e-6 && moved_y > 1e-6 {
                *balance = (*balance * (moved_y / moved_x).sqrt()).sqrt().clamp(0.02, 50.0);
            }
            primal.restart();
            dual.restart();
            (since_restart, first_error) = (0, error);
        }
        last_error = error;

        let mut quality = judge(programme, &mut primal, &mut dual);
        if quality.bound > best {
            best = quality.bound;
            y.copy_from_slice(&dual.stepped[..y.len()]);
        }
        quality.bound = best;
        if is_done(quality) {
            x.copy_from_slice(&primal.stepped[..x.len()]);
            return u64::from(total) * work;
        }
    }
}

fn judge(programme: &Programme, primal: &mut Side, dual: &mut Side) -> Quality {
    primal.matrix.times(&dual.stepped, &mut primal.product);
    dual.matrix.times(&primal.stepped, &mut dual.product);
    let (mut bound, mut cost, mut breach) = (0.0f64, 0.0f64, 0.0f32);
    for (at, &price) in programme.cost.iter().enumerate() {
        bound += f64::from((price - primal.product[at]).min(0.0));
        cost += f64::from(price * primal.stepped[at]);
    }
    for (at, &rhs) in programme.rhs.iter().enumerate() {
        let short = rhs - dual.product[at];
        let short = if programme.is_equation[at] { short.abs() } else { short.max(0.0) };
        bound += f64::from(rhs * dual.stepped[at]);
        cost += f64::from(short * dual.stepped[at].abs());
        breach = breach.max(short);
    }
    Quality { bound: bound as f32, cost: cost as f32, breach }
}
