//! A sparse matrix in slices of eight lines of like length, so that the inner loop has no branch.

use std::array;
use std::cmp::Reverse;

use crate::sets::circuit::Lists;

const LANES: usize = 8;

pub(super) struct SlicedMatrix {
    /// Each slice's lines, and where its entries end.
    slices: Vec<([u32; LANES], usize)>,
    /// The places and the weights of one entry of each line in a slice.
    entries: Vec<([u32; LANES], [f32; LANES])>,
}

impl SlicedMatrix {
    /// Short lines are filled up with zeros, and the last slice with the spare line `lines.len()`.
    pub(super) fn new(lines: &Lists<(u32, f32)>) -> Self {
        let mut longest_first: Vec<usize> = (0..lines.len()).collect();
        longest_first.sort_by_key(|&line| Reverse(lines.get(line).len()));
        let mut slices = Vec::new();
        let mut entries = Vec::new();
        for slice in longest_first.chunks(LANES) {
            for at in 0..lines.get(slice[0]).len() {
                let mut places = [0; LANES];
                let mut weights = [0.0; LANES];
                for (lane, &line) in slice.iter().enumerate() {
                    if let Some(&(place, weight)) = lines.get(line).get(at) {
                        places[lane] = place;
                        weights[lane] = weight;
                    }
                }
                entries.push((places, weights));
            }
            let names = array::from_fn(|lane| slice.get(lane).copied().unwrap_or(lines.len()) as u32);
            slices.push((names, entries.len()));
        }
        Self { slices, entries }
    }

    /// The length of `vector` is a power of two, so that a mask stands in for the bounds checks.
    pub(super) fn times(&self, vector: &[f32], product: &mut [f32]) {
        debug_assert!(vector.len().is_power_of_two());
        let mask = vector.len() - 1;
        let vector = &vector[..=mask];
        let mut start = 0;
        for (lines, end) in &self.slices {
            let mut sums = [0.0; LANES];
            for (places, weights) in &self.entries[start..*end] {
                for lane in 0..LANES {
                    sums[lane] += weights[lane] * vector[places[lane] as usize & mask];
                }
            }
            for lane in 0..LANES {
                product[lines[lane] as usize] = sums[lane];
            }
            start = *end;
        }
    }
}
