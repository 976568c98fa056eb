//! Landmarks: places where every solution pokes, counted by a linear programme.
//!
//! Sound because every row of the programme holds in every solution, for the reasons at the head of
//! the checker's `landmarks.rs`, and the bound is a weighted sum of rows. Crowds and moats count only
//! the last poke of a chain, or only chains that keep apart. Here all the pokes that lead from a blob
//! to where one is needed are paid for. It is operator counting with landmarks, as in planning, and the
//! rows are found as cutting planes.

mod chains;
mod field;
mod hall;
mod islands;
mod programme;
mod row;
#[cfg(test)]
mod tests;
mod zones;

use fastrand::Rng;
use tarstuff_proof::blobs::{POKE_WEIGHT, Proof};
use tarstuff_puzzle::Square;
use tarstuff_search::{Budget, Limit, Reservation};

use super::colours::{Bound, round_up};
use crate::grid::difference;
use field::{Cell, Field};
use programme::Programme;
use row::Row;
use zones::Zones;

// These were set by trial on random arrangements. None is critical.
/// In a round, islands are drawn this often, and the programme makes this many sweeps.
const DRAWS: u32 = 4;
const SWEEPS: u32 = 6;
const MIN_ROUNDS: u32 = 8;
const MAX_ROUNDS: u32 = 512;
/// It stops once twice the rounds have added less than one part in this many.
const STALL: u64 = 200;
/// The last sweeps add no rows, and lengthen the step by this factor each.
const LAST_SWEEPS: u32 = 24;
const LENGTHENING: f32 = 1.15;
/// For the programme's facts, the flows, and the sets of cells.
const BYTES_PER_CELL: u64 = 200;

/// Stops early at `enough` pokes. `None` if the blobs lie too far apart, or there is no budget to begin.
pub(crate) fn bound(blobs: &[Square], enough: u64, budget: &Budget) -> Option<Bound> {
    budget.check().ok()?;
    let field = Field::new(blobs)?;
    let _cell_memory = budget.reserve(field.cells() as u64 * BYTES_PER_CELL).ok()?;
    let difference = difference(blobs);
    let in_pokes = |weight: u64| round_up(difference, weight.div_ceil(POKE_WEIGHT.into()));

    // The rounds leave some time for the last sweeps.
    let rounds_budget = budget.part(budget.remaining() - budget.remaining() / 8, u64::MAX);
    let mut programme = Programme::new(&field, difference / 5);
    let mut cutter = Cutter::new(&field, &rounds_budget);
    let mut before = 0;
    for round in 1..=MAX_ROUNDS {
        if cutter.add_broken_rows(&mut programme, round).is_err() {
            break;
        }
        programme.sweep(SWEEPS, 1.0, &rounds_budget);
        if round >= MIN_ROUNDS && round.is_power_of_two() {
            let proven = programme.proven();
            if in_pokes(proven) >= enough || proven <= before + before / STALL {
                break;
            }
            before = proven;
        }
    }
    programme.sweep(LAST_SWEEPS, LENGTHENING, budget);
    drop(budget.reserve(rounds_budget.peak_bytes()));

    let mut proof = Proof::default();
    proof.landmarks = Some(programme.proof(&field));
    Some(Bound { pokes: in_pokes(programme.proven()), proof })
}

/// Finds the cutting planes.
struct Cutter<'a> {
    field: &'a Field,
    budget: &'a Budget,
    /// The small crowds at the start.
    crowds: Vec<Vec<Cell>>,
    zones: Zones<'a>,
    rng: Rng,
    row_memory: Reservation,
}

impl<'a> Cutter<'a> {
    fn new(field: &'a Field, budget: &'a Budget) -> Self {
        Self {
            field,
            budget,
            crowds: hall::crowds_at_start(field, budget),
            zones: Zones::new(field),
            rng: Rng::with_seed(0),
            row_memory: Reservation::empty(budget),
        }
    }

    /// Crowds and follow-ups are the same few each time, so they take turns.
    fn add_broken_rows(&mut self, programme: &mut Programme, round: u32) -> Result<(), Limit> {
        let Self { field, budget, crowds, zones, rng, row_memory } = self;
        let values = programme.values().to_vec();
        programme.drop_idle_rows();
        let mut add = |row: Option<Row>| {
            if let Some(row) = row {
                programme.add(row);
                row_memory.resize(programme.bytes())?;
            }
            budget.check()
        };
        if round % 2 == 1 {
            crowds.iter().try_for_each(|crowd| add(zones.broken(crowd, &values)))?;
        } else {
            chains::broken_follow_ups(field, &values, budget)
                .into_iter()
                .try_for_each(|row| add(Some(row)))?;
        }
        chains::broken_links(field, &values).try_for_each(|row| add(Some(row)))?;
        for _ in 0..DRAWS {
            budget.check()?;
            islands::draw(field, &values, rng)
                .iter()
                .try_for_each(|island| add(zones.broken(island, &values)))?;
        }
        Ok(())
    }
}
