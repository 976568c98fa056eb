//! Separation: chooses the facts round which to look for landmarks that a fractional play breaks.

use tarstuff_search::{Budget, Limit, Reservation};

use super::min_cut::{Barrier, Creep, Network};
use super::relaxation::Relaxation;
use crate::sets::bounds::landmarks::landmark;
use crate::sets::circuit::{Circuit, Logic, Var};
use crate::sets::log::{ProofLog, Row};
use crate::sets::parts::Part;

/// The most targets looked at in one round.
const TARGETS: usize = 8;
/// The most barriers, one within the other, round each.
const NESTED: usize = 8;
/// A target asks for help of 1, less what the relaxation's roughness may lose.
const TARGET_DEMAND: f32 = 0.97;
/// Corners are ranked by their shares of the fractional play, rounded to so many grades.
const GRADES: f32 = 20.0;

/// A fractional play to be cut off.
#[derive(Clone, Copy)]
pub(crate) struct Separation<'a> {
    pub(crate) part: &'a Part,
    pub(crate) point: &'a [f32],
    /// For each fact, whether the search still allows it.
    pub(crate) is_possible: &'a [bool],
    /// By how much a barrier round a corner must be broken. Asking for more is far quicker.
    pub(crate) least_violation: f32,
    pub(crate) log: &'a ProofLog,
    pub(crate) budget: &'a Budget,
}

/// Rows that the point breaks, which are paid for as long as this lasts.
pub(crate) struct CuttingPlanes {
    pub(crate) rows: Vec<Row>,
    pub(crate) ticks: u64,
    memory: Reservation,
}

impl Separation<'_> {
    pub(crate) fn run(self, seed: u64) -> Result<CuttingPlanes, Limit> {
        let random = fastrand::Rng::with_seed(seed);
        if self.part.is_dig() { self.round_targets(random) } else { self.round_corners(random) }
    }

    /// The targets share one network, so the way that they have in common is looked at once.
    fn round_targets(self, mut random: fastrand::Rng) -> Result<CuttingPlanes, Limit> {
        let circuit = &self.part.circuit;
        let mut network =
            Network::new(circuit, self.point, self.is_possible, Creep::Trickle, &mut random, self.budget)?;
        let mut targets = random.choose_multiple(self.part.required.iter().copied(), TARGETS);
        random.shuffle(&mut targets);
        let mut planes = self.no_planes();
        for fact in targets.into_iter().flat_map(|target| needed_alternatives(circuit, target, &mut random)) {
            for barrier in network.barriers(fact, TARGET_DEMAND, NESTED)? {
                self.add(&barrier, &mut planes)?;
            }
        }
        planes.ticks = network.ticks();
        Ok(planes)
    }

    /// Looks round every corner, from the outside in. Help may come from the corners already seen, which
    /// keeps each search short.
    fn round_corners(self, mut random: fastrand::Rng) -> Result<CuttingPlanes, Limit> {
        let circuit = &self.part.circuit;
        let mut network =
            Network::new(circuit, self.point, self.is_possible, Creep::None, &mut random, self.budget)?;
        let share = |var: Var| self.point[var.index()];
        let mut corners: Vec<Var> = circuit
            .vars()
            .filter(|&var| circuit.is_corner(var) && share(var) > self.least_violation)
            .collect();
        // The largest shares come first, and among them the shallowest corners.
        corners.sort_by_key(|&var| (-(share(var) * GRADES).round() as i32, network.depths[var]));

        let mut planes = self.no_planes();
        let mut is_enclosed = vec![false; circuit.len()];
        for corner in corners {
            if !is_enclosed[corner] {
                for barrier in network.barriers(corner, share(corner) - self.least_violation, 1)? {
                    for &var in &barrier.among {
                        is_enclosed[var] = true;
                    }
                    self.add(&barrier, &mut planes)?;
                }
            }
            for side in circuit.sides(corner) {
                network.count_as_helped(side);
            }
        }
        planes.ticks = network.ticks();
        Ok(planes)
    }

    fn no_planes(self) -> CuttingPlanes {
        CuttingPlanes { rows: Vec::new(), ticks: 0, memory: Reservation::empty(self.budget) }
    }

    fn add(self, barrier: &Barrier, planes: &mut CuttingPlanes) -> Result<(), Limit> {
        let bytes = Relaxation::bytes_for(1, barrier.helpers.len() + 1);
        planes.memory.resize(planes.memory.bytes() + bytes)?;
        let Barrier { among, helpers, fact } = barrier;
        planes.rows.push(landmark(&self.part.circuit, among, helpers, *fact, self.log));
        Ok(())
    }
}

/// `Any` facts that a target needs: one of its corners, and the way to it.
fn needed_alternatives(circuit: &Circuit, target: Var, random: &mut fastrand::Rng) -> Vec<Var> {
    if circuit.logic[target] == Logic::Any {
        return vec![target];
    }
    let inputs = circuit.inputs(target);
    if circuit.is_corner(inputs[0]) {
        return vec![inputs[random.usize(..inputs.len())]];
    }
    inputs.iter().flat_map(|&input| needed_alternatives(circuit, input, random)).collect()
}
