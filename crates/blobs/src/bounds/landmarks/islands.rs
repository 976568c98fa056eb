//! Finds islands: what stays apart, and cannot die out, if only the likelier pokes are made.

use fastrand::Rng;

use super::field::{Cell, Cells, Field, poked};
use crate::grid::opposite;

/// A larger island has so long a shore that it is seldom short of pokes.
const MAX_SQUARES: usize = 400;

/// The islands that are left by a random rounding of the values.
pub(super) fn draw(field: &Field, values: &[f32], rng: &mut Rng) -> Vec<Vec<Cell>> {
    let mut islands = Vec::new();
    let mut land = Cells::new(field);
    for &blob in &field.blobs {
        land.insert(blob);
    }
    for &poke in likely_pokes(field, values, rng).members() {
        for child in field.beside(poke) {
            land.insert(child);
        }
    }
    let mut seen = Cells::new(field);
    for &blob in &field.blobs {
        let start = seen.members().len();
        seen.insert(blob);
        spread(field, &mut seen, start, |_, near| land.contains(near));
        let island = &seen.members()[start..];
        let difference: i64 = island.iter().filter(|&&it| field.is_blob(it)).map(|&it| field.sign(it)).sum();
        if difference % 5 != 0 && island.len() <= MAX_SQUARES && !island.iter().any(|&it| field.is_rim(it)) {
            islands.push(island.to_vec());
        }
    }
    islands
}

/// The chains of pokes whose every fact passes a random test. Most draws are lenient, and so leave few islands.
fn likely_pokes(field: &Field, values: &[f32], rng: &mut Rng) -> Cells {
    let strictness = rng.f32().powi(3);
    let mut is_likely = |fact| values[fact as usize] > strictness * rng.f32();
    let mut pokes = Cells::new(field);
    for &blob in field.blobs.iter().filter(|&&blob| is_likely(poked(blob))) {
        pokes.insert(blob);
    }
    spread(field, &mut pokes, 0, |side, near| {
        !field.is_rim(near) && field.sourced(near, opposite(side)).is_some_and(&mut is_likely)
    });
    pokes
}

/// Adds all that the members from number `next` on lead to, by steps to the sides and cells that `admits`.
fn spread(field: &Field, cells: &mut Cells, mut next: usize, mut admits: impl FnMut(usize, Cell) -> bool) {
    while let Some(&cell) = cells.members().get(next) {
        next += 1;
        for (side, near) in field.beside(cell).into_iter().enumerate() {
            if admits(side, near) {
                cells.insert(near);
            }
        }
    }
}
