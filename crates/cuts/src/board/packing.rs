//! The stored form of a state.
//!
//! It has one bit for each corner that was enclosed at the start, in reading order, and one for each
//! bomb. If the player has a choice of regions to start in, the number of the chosen one follows, and if
//! the room has switchers, what they have made of the kinds. The player's reach is
//! not stored: it only ever grows, so it is whatever can be walked to from that entrance now.

use std::ops::Range;

use tarstuff_puzzle::{Room, Square};

use super::grid::{Bits, Grid};
use super::kinds::Kinds;

/// Corners that are side by side both in a row and in one word of the state.
struct Run {
    first: Square,
    first_bit: usize,
    length: usize,
}

pub(super) struct Packing {
    runs: Vec<Run>,
    entrance_bits: Range<usize>,
    kind_bits: Range<usize>,
    width: usize,
    /// For each square, the bits of its corners or its bomb. If it has fewer than four, one repeats.
    bits_at: Vec<Option<[u16; 4]>>,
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
        let bombs: Vec<_> = room.bombs().collect();
        let bits_at = |square: Square| {
            let bits = square.corners().map(|corner| corners.binary_search(&corner.0).ok());
            let bomb = bombs.binary_search(&square).ok().map(|bomb| corners.len() + bomb);
            let any = bits.into_iter().flatten().next().or(bomb)?;
            Some(bits.map(|bit| bit.unwrap_or(any) as u16))
        };
        let first = corners.len() + bombs.len();
        let last = first + entrances.next_power_of_two().ilog2() as usize;
        Self {
            runs,
            entrance_bits: first..last,
            kind_bits: last..last + room.switchers().next().map_or(0, |_| Kinds::BITS),
            width: room.width(),
            bits_at: room.squares().map(bits_at).collect(),
        }
    }

    pub(super) fn words(&self) -> usize {
        self.kind_bits.end.div_ceil(64)
    }

    /// The state with every corner enclosed and every bomb there.
    pub(super) fn uncut(&self, entrance: usize) -> Vec<u64> {
        let mut state = vec![0; self.words()];
        (0..self.entrance_bits.start).for_each(|bit| state[bit / 64] |= 1 << (bit % 64));
        write(&mut state, self.entrance_bits.clone(), entrance);
        state
    }

    pub(super) fn entrance(&self, state: &[u64]) -> usize {
        read(state, self.entrance_bits.clone())
    }

    pub(super) fn kinds(&self, state: &[u64]) -> Kinds {
        Kinds::from_number(read(state, self.kind_bits.clone()))
    }

    pub(super) fn set_kinds(&self, state: &mut [u64], kinds: Kinds) {
        write(state, self.kind_bits.clone(), kinds.number());
    }

    /// Whether the bomb that this square had is still there.
    pub(super) fn has_bomb(&self, state: &[u64], bomb: Square) -> bool {
        self.bits_at(bomb).is_some_and(|[bit, ..]| read(state, bit.into()..usize::from(bit) + 1) == 1)
    }

    pub(super) fn unpack(&self, state: &[u64], corners: &mut Grid) {
        corners.clear();
        for &Run { first, first_bit, length } in &self.runs {
            let bits = (state[first_bit / 64] >> (first_bit % 64)) & (u64::MAX >> (64 - length));
            corners.add_to_row(first.y as usize, Bits::from(bits) << first.x);
        }
    }

    /// Frees the square's corners, or takes away its bomb.
    pub(super) fn strike(&self, state: &mut [u64], square: Square) {
        for bit in self.bits_at(square).into_iter().flatten() {
            state[usize::from(bit / 64)] &= !(1 << (bit % 64));
        }
    }

    fn bits_at(&self, square: Square) -> Option<[u16; 4]> {
        self.bits_at[square.y as usize * self.width + square.x as usize]
    }
}

fn read(state: &[u64], bits: Range<usize>) -> usize {
    bits.enumerate().map(|(place, bit)| ((state[bit / 64] >> (bit % 64) & 1) as usize) << place).sum()
}

fn write(state: &mut [u64], bits: Range<usize>, number: usize) {
    for (place, bit) in bits.enumerate() {
        state[bit / 64] = state[bit / 64] & !(1 << (bit % 64)) | ((number >> place & 1) as u64) << (bit % 64);
    }
}
