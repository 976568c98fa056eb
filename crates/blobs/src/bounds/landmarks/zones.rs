//! Widens the zone around a core to where a fractional solution enters it least.
//!
//! Pokes flow from the blobs along their sources, and each fact's value is a capacity. The best zone
//! is then a minimum cut, as in the directed cut relaxation of Steiner trees.

use super::field::{Cell, Cells, FACTS_PER_CELL, Fact, Field, first, poked};
use super::row::{Reason, Row};
use crate::grid::opposite;

/// A zone is widened by this many cells at most, which also bounds the depth of the recursion.
const MAX_MORE: usize = 400;
/// A zone that is entered this much is not worth a row.
const ENOUGH: f32 = 0.96;
/// Less than this is not sent.
const TRICKLE: f32 = 0.005;

pub(super) struct Zones<'a> {
    field: &'a Field,
    zone: Cells,
    /// What flows into a cell by each fact. Between two empty cells, the flows each way are opposites.
    flows: Vec<f32>,
    used: Vec<Fact>,
}

impl<'a> Zones<'a> {
    pub(super) fn new(field: &'a Field) -> Self {
        let flows = vec![0.0; field.cells() * FACTS_PER_CELL];
        Self { field, zone: Cells::new(field), flows, used: Vec::new() }
    }

    /// The row of a zone around this crowd or island, if the values break one.
    pub(super) fn broken(&mut self, core: &[Cell], values: &[f32]) -> Option<Row> {
        self.surround(core);
        let least = self.zone.members().len();
        let is_cut = self.cut(values);
        for fact in self.used.drain(..) {
            self.flows[fact as usize] = 0.0;
        }
        if !is_cut {
            return None;
        }
        let Self { field, zone, .. } = self;
        let entries = zone.members().iter().flat_map(|&cell| field.firsts(cell, |it| !zone.contains(it)));
        let plus: Vec<Fact> = entries.collect();
        if plus.iter().map(|&fact| values[fact as usize]).sum::<f32>() > ENOUGH {
            return None;
        }
        let reason = Reason::Zone { core: core.to_vec(), more: zone.members()[least..].to_vec() };
        Some(Row { plus, minus: Vec::new(), reason })
    }

    /// The least zone: the cells beside the core's shore, and those of the shore that are empty.
    fn surround(&mut self, core: &[Cell]) {
        let Self { field, zone, .. } = self;
        zone.truncate(0);
        for &cell in core {
            zone.insert(cell);
        }
        let shore: Vec<Cell> =
            core.iter().flat_map(|&it| field.beside(it)).filter(|&it| zone.insert(it)).collect();
        zone.truncate(0);
        for cell in shore {
            for near in field.beside(cell) {
                zone.insert(near);
            }
            if !field.is_blob(cell) {
                zone.insert(cell);
            }
        }
    }

    /// Draws flow into the zone until no more comes, and leaves in it all that could still send some.
    /// Returns false as soon as the flow is enough.
    fn cut(&mut self, values: &[f32]) -> bool {
        let least = self.zone.members().len();
        let mut lack = ENOUGH;
        loop {
            let before = lack;
            for index in 0..least {
                lack -= self.draw(self.zone.members()[index], lack, least + MAX_MORE, values);
                if lack < TRICKLE {
                    return false;
                }
            }
            if before - lack < TRICKLE {
                return true;
            }
            self.zone.truncate(least);
        }
    }

    /// Draws up to `wanted` into a cell of the zone, depth first through cells that join the zone.
    fn draw(&mut self, cell: Cell, wanted: f32, most_cells: usize, values: &[f32]) -> f32 {
        if self.field.is_blob(cell) {
            let fact = poked(cell);
            let drawn = wanted.min(values[fact as usize] - self.flows[fact as usize]);
            self.send(fact, drawn);
            return drawn;
        }
        let mut drawn = 0.0;
        for (side, source) in self.field.beside(cell).into_iter().enumerate() {
            let fact = first(cell, side);
            let room = (wanted - drawn).min(values[fact as usize] - self.flows[fact as usize]);
            if room < TRICKLE
                || self.field.is_rim(source)
                || self.zone.members().len() >= most_cells
                || !self.zone.insert(source)
            {
                continue;
            }
            let more = self.draw(source, room, most_cells, values);
            self.send(fact, more);
            if let Some(back) = self.field.sourced(source, opposite(side)) {
                self.send(back, -more);
            }
            drawn += more;
        }
        drawn
    }

    fn send(&mut self, fact: Fact, flow: f32) {
        self.flows[fact as usize] += flow;
        self.used.push(fact);
    }
}
