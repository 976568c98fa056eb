//! The linear programme: the fewest pokes, in fractions, that meet the rows so far.
//!
//! It is solved by the proximal point method. The next values of the facts are the cheapest that stay
//! near the last ones, and that problem's dual is climbed one row at a time, as in Hildreth's method.
//! Rows can come and go between any two sweeps. The duals need not be exact: any give a bound, which
//! is worked out in whole numbers.

use std::hash::BuildHasher;

use tarstuff_proof::blobs::{Landmarks, MAX_LANDMARK_SQUARES, POKE_WEIGHT};
use tarstuff_search::Budget;

use super::field::{Cell, FACTS_PER_CELL, Fact, Field, SIDES};
use super::row::{Reason, Row};
use crate::grid::Set;

const FIRST_STEP: f32 = 0.5;
/// A fact whose aim is this near to 0 is counted among those that the tilt moves.
const NEARLY_TRUE: f32 = -0.05;
/// A row goes after this many sweeps without weight.
const IDLE_SWEEPS: u16 = 12;
/// A row's record, its reason and its hash, with room to grow.
const BYTES_PER_ROW: usize = 300;
/// For a square here and in the proof.
const BYTES_PER_LISTED: usize = 16;

/// What a sweep needs of a row. Its facts follow those of the row before.
struct Header {
    plus: u32,
    minus: u16,
    idle: u16,
    need: f32,
    dual: f32,
}

pub(super) struct Programme {
    /// How true each fact is in the fractional solution.
    values: Vec<f32>,
    /// Each value, less the step times its fact's reduced cost. The next value is this, if it is positive.
    aims: Vec<f32>,
    /// 1 for a light cell and -1 for a dark one.
    signs: Vec<f32>,
    /// The light pokes less the dark ones, in every solution.
    lead: i64,
    /// The dual of that equation.
    tilt: f32,
    /// A long step keeps the duals nearly feasible, and a short one moves them further.
    step: f32,
    headers: Vec<Header>,
    facts: Vec<Fact>,
    reasons: Vec<(Reason, u64)>,
    /// Of the rows that are here. Should two rows share one, the bound is weaker and no less true.
    hashes: Set<u64>,
    listed: usize,
}

impl Programme {
    pub(super) fn new(field: &Field, lead: i64) -> Self {
        let facts = field.cells() * FACTS_PER_CELL;
        Self {
            values: vec![0.0; facts],
            aims: vec![-FIRST_STEP; facts],
            signs: (0..field.cells() as Cell).map(|cell| field.sign(cell) as f32).collect(),
            lead,
            tilt: 0.0,
            step: FIRST_STEP,
            headers: Vec::new(),
            facts: Vec::new(),
            reasons: Vec::new(),
            hashes: Set::default(),
            listed: 0,
        }
    }

    pub(super) fn values(&self) -> &[f32] {
        &self.values
    }

    /// The memory of the rows.
    pub(super) fn bytes(&self) -> u64 {
        let facts = self.facts.capacity() * size_of::<Fact>();
        (facts + self.headers.len() * BYTES_PER_ROW + self.listed * BYTES_PER_LISTED) as u64
    }

    /// Leaves out a row that is here already, or that a proof would have no room for.
    pub(super) fn add(&mut self, Row { mut plus, minus, reason }: Row) {
        plus.sort_unstable();
        let hash = self.hashes.hasher().hash_one((&plus, &minus));
        if self.listed + reason.squares() > MAX_LANDMARK_SQUARES || !self.hashes.insert(hash) {
            return;
        }
        let need = reason.need().into();
        self.headers.push(Header {
            plus: plus.len() as u32,
            minus: minus.len() as u16,
            idle: 0,
            need,
            dual: 0.0,
        });
        self.facts.extend(plus);
        self.facts.extend(minus);
        self.listed += reason.squares();
        self.reasons.push((reason, hash));
    }

    pub(super) fn drop_idle_rows(&mut self) {
        let mut read = 0;
        let mut written = 0;
        let mut headers = self.headers.iter();
        self.reasons.retain(|(reason, hash)| {
            let header = headers.next().expect("each row has a header");
            let length = header.plus as usize + usize::from(header.minus);
            let stays = header.idle < IDLE_SWEEPS;
            if stays {
                self.facts.copy_within(read..read + length, written);
                written += length;
            } else {
                self.hashes.remove(hash);
                self.listed -= reason.squares();
            }
            read += length;
            stays
        });
        self.facts.truncate(written);
        self.headers.retain(|header| header.idle < IDLE_SWEEPS);
    }

    /// Makes so many sweeps, or as many as there is time for, and multiplies the step after each.
    pub(super) fn sweep(&mut self, sweeps: u32, lengthening: f32, budget: &Budget) {
        for _ in (0..sweeps).take_while(|_| budget.exceeded().is_none()) {
            self.adjust_rows();
            let shift = self.adjust_tilt();
            self.advance(shift, lengthening);
        }
    }

    fn adjust_rows(&mut self) {
        let mut facts = &self.facts[..];
        for header in &mut self.headers {
            let (plus, rest) = facts.split_at(header.plus as usize);
            let (minus, rest) = rest.split_at(header.minus.into());
            facts = rest;
            header.adjust(plus, minus, &mut self.aims, self.step);
        }
    }

    /// Moves to the next values, once the aims are shifted for the tilt.
    fn advance(&mut self, shift: f32, lengthening: f32) {
        let aims = self.aims.as_chunks_mut::<FACTS_PER_CELL>().0;
        let values = self.values.as_chunks_mut::<FACTS_PER_CELL>().0;
        for ((aims, values), sign) in aims.iter_mut().zip(values).zip(&self.signs) {
            for (aim, value) in aims.iter_mut().zip(values) {
                let shifted = *aim + sign * shift;
                let next = shifted.max(0.0);
                *aim = next + (shifted - *value) * lengthening;
                *value = next;
            }
        }
        self.step *= lengthening;
    }

    /// Returns how far the aims of light facts have to rise for it, and those of dark ones to fall.
    fn adjust_tilt(&mut self) -> f32 {
        let mut lead = 0.0;
        let mut moving = 1;
        for (aims, sign) in self.aims.as_chunks::<FACTS_PER_CELL>().0.iter().zip(&self.signs) {
            lead += sign * aims.iter().map(|aim| aim.max(0.0)).sum::<f32>();
            moving += aims.iter().filter(|&&aim| aim > NEARLY_TRUE).count();
        }
        let shift = (self.lead as f32 - lead) / moving as f32;
        let tilt = (self.tilt + shift / self.step).clamp(-1.0, 1.0);
        let shift = (tilt - self.tilt) * self.step;
        self.tilt = tilt;
        shift
    }

    /// The pokes that the duals prove, in units of [`POKE_WEIGHT`].
    pub(super) fn proven(&self) -> u64 {
        let tilt = i64::from(in_units(self.tilt));
        let mut total = tilt * self.lead;
        let mut loads = vec![0; self.values.len()];
        let mut facts = self.facts.iter();
        for header in &self.headers {
            let weight = i64::from(in_units(header.dual));
            total += weight * header.need as i64;
            facts.by_ref().take(header.plus as usize).for_each(|&fact| loads[fact as usize] += weight);
            facts.by_ref().take(header.minus.into()).for_each(|&fact| loads[fact as usize] -= weight);
        }
        let excess = |(loads, &sign): (&[i64], &f32)| {
            let price = i64::from(POKE_WEIGHT) - tilt * sign as i64;
            let first = loads[..SIDES].iter().copied().fold(price, i64::max);
            let again = loads[SIDES].max(price);
            first + again - 2 * price
        };
        total -= loads.chunks(FACTS_PER_CELL).zip(&self.signs).map(excess).sum::<i64>();
        total.try_into().unwrap_or(0)
    }

    /// The proof of what is [`proven`](Self::proven).
    pub(super) fn proof(&self, field: &Field) -> Landmarks {
        let mut proof = Landmarks::default();
        proof.tilt = in_units(self.tilt);
        for (header, (reason, _)) in self.headers.iter().zip(&self.reasons) {
            let weight = in_units(header.dual);
            if weight > 0 {
                reason.write(field, weight as u32, &mut proof);
            }
        }
        proof
    }
}

impl Header {
    /// Moves the dual towards where the row is just met, and never past it.
    fn adjust(&mut self, plus: &[Fact], minus: &[Fact], aims: &mut [f32], step: f32) {
        let mut lack = self.need;
        let mut moving = 0;
        for &fact in plus {
            lack -= aims[fact as usize].max(0.0);
            moving += u32::from(aims[fact as usize] > 0.0);
        }
        for &fact in minus {
            lack += aims[fact as usize].max(0.0);
        }
        if lack <= 0.0 && self.dual == 0.0 {
            self.idle = self.idle.saturating_add(1);
            return;
        }
        if lack > 0.0 {
            // Facts that are false now may come in on the way.
            let furthest = lack / moving.max(1) as f32;
            moving = plus.iter().map(|&fact| u32::from(aims[fact as usize] > -furthest)).sum();
        }
        let shift = lack / (moving + u32::from(self.minus)).max(1) as f32;
        let dual = (self.dual + shift / step).max(0.0);
        let shift = (dual - self.dual) * step;
        self.dual = dual;
        self.idle = 0;
        plus.iter().for_each(|&fact| aims[fact as usize] += shift);
        minus.iter().for_each(|&fact| aims[fact as usize] -= shift);
    }
}

fn in_units(dual: f32) -> i32 {
    (dual * POKE_WEIGHT as f32).round() as i32
}
