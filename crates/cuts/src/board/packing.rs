//! The stored form of a state.
//!
//! It has one bit for each corner that was enclosed at the start, in reading order. If the player
//! has a choice of regions to start in, the number of the chosen one follows. The player's reach is
//! not stored: it only ever grows, so it is whatever can be walked to from that entrance now.

use tarstuff_puzzle::{Room, Square};

use super::{Grid, Row};

/// Corners that are side by side both in a row and in one word of the state.
struct Run {
    first: Square,
    first_bit: usize,
    length: usize,
}

pub(super) struct Packing {
    runs: Vec<Run>,
    corner_bits: usize,
    entrance_bits: usize,
    width: usize,
    /// For each square of tarstuff, the bits of its corners. If it has fewer than four, one repeats.
    bits_at: Vec<[u16; 4]>,
}

impl Packing {
    pub(super) fn new(room: &Room, corners: &Grid, entrances: usize) -> Self {
        let corners: Vec<_> = corners.squares().collect();
        let mut runs: Vec<Run> = Vec::new();
        for (bit, &corner) in corners.iter().enumerate() {
            match runs.last_mut() {
                Some(run) if bit % 64 != 0 && run.first.offset(run.length as i32, 0) == corner => {
                    run.length += 1;
                }
                _ => runs.push(Run { first: corner, first_bit: bit, length: 1 }),
            }
        }
        let bits_at = |square: Square| {
            let bits = square.corners().map(|corner| corners.binary_search(&corner.0).ok());
            let any = bits.into_iter().flatten().next().unwrap_or_default();
            bits.map(|bit| bit.unwrap_or(any) as u16)
        };
        Self {
            runs,
            corner_bits: corners.len(),
            entrance_bits: entrances.next_power_of_two().ilog2() as usize,
            width: room.width(),
            bits_at: room.squares().map(bits_at).collect(),
        }
    }

    pub(super) fn words(&self) -> usize {
        (self.corner_bits + self.entrance_bits).div_ceil(64)
    }

    /// The state with every corner enclosed.
    pub(super) fn uncut(&self, entrance: usize) -> Vec<u64> {
        let mut state = vec![0; self.words()];
        let ones = (0..self.entrance_bits).filter(|place| entrance >> place & 1 == 1);
        for bit in (0..self.corner_bits).chain(ones.map(|place| self.corner_bits + place)) {
            state[bit / 64] |= 1 << (bit % 64);
        }
        state
    }

    pub(super) fn entrance(&self, state: &[u64]) -> usize {
        let digit = |bit: usize| (state[bit / 64] >> (bit % 64) & 1) as usize;
        (0..self.entrance_bits).map(|place| digit(self.corner_bits + place) << place).sum()
    }

    pub(super) fn unpack(&self, state: &[u64], corners: &mut Grid) {
        corners.clear();
        for &Run { first, first_bit, length } in &self.runs {
            let bits = (state[first_bit / 64] >> (first_bit % 64)) & (u64::MAX >> (64 - length));
            corners.add_to_row(first.y as usize, Row::from(bits) << first.x);
        }
    }

    pub(super) fn free_corners(&self, state: &mut [u64], square: Square) {
        for bit in self.bits_at[square.y as usize * self.width + square.x as usize] {
            state[usize::from(bit / 64)] &= !(1 << (bit % 64));
        }
    }
}
