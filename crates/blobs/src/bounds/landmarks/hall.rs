//! Finds small crowds, at the start or after some pokes: the sets that break Hall's condition.

use tarstuff_search::Budget;

use super::field::{Cell, Cells, Field};

/// A search grows a crowd to this many squares at most, and tries this many.
const MAX_SQUARES: usize = 5;
const MAX_TRIES: u32 = 40;

/// The small crowds before any poke, or those found within the budget.
pub(super) fn crowds_at_start(field: &Field, budget: &Budget) -> Vec<Vec<Cell>> {
    let mut finder = Crowds::new(field);
    let mut crowds = Vec::new();
    for &blob in field.blobs.iter().take_while(|_| budget.exceeded().is_none()) {
        finder.around(blob, &Wanted { pokes: &[], cost: |_| 0.0, most: 1.0 }, &mut |crowd, _| {
            let mut crowd = crowd.to_vec();
            crowd.sort_unstable();
            crowds.push(crowd);
        });
    }
    crowds.sort_unstable();
    crowds.dedup();
    crowds
}

pub(super) struct Crowds<'a> {
    field: &'a Field,
    crowd: Vec<Cell>,
    shore: Cells,
    area: Cells,
    /// The cells that are in the crowd, or with which it has been tried already.
    tried: Cells,
    tries: u32,
}

/// What is looked for.
pub(super) struct Wanted<'a, Cost> {
    /// The pokes that count as made.
    pub(super) pokes: &'a [Cell],
    /// The cells of a crowd's area must cost less than `most` together.
    pub(super) cost: Cost,
    pub(super) most: f32,
}

impl<'a> Crowds<'a> {
    pub(super) fn new(field: &'a Field) -> Self {
        let cells = || Cells::new(field);
        Self { field, crowd: Vec::new(), shore: cells(), area: cells(), tried: cells(), tries: 0 }
    }

    /// Emits crowds that have this cell, each with its area.
    pub(super) fn around(
        &mut self,
        seed: Cell,
        wanted: &Wanted<impl Fn(Cell) -> f32>,
        emit: &mut impl FnMut(&[Cell], &[Cell]),
    ) {
        self.tries = 0;
        self.grow(seed, 0, 0.0, wanted, emit);
        self.tried.truncate(0);
    }

    /// Adds a cell to a crowd that has this surplus and cost, goes on from there, and takes it out again.
    fn grow(
        &mut self,
        cell: Cell,
        mut surplus: i32,
        mut cost: f32,
        wanted: &Wanted<impl Fn(Cell) -> f32>,
        emit: &mut impl FnMut(&[Cell], &[Cell]),
    ) {
        let field = self.field;
        let blobs_on = |cell: Cell| {
            let born = wanted.pokes.iter().filter(|&&poked| field.beside(poked).contains(&cell)).count();
            i32::from(field.is_blob(cell)) + born as i32 - i32::from(wanted.pokes.contains(&cell))
        };
        if self.tries == MAX_TRIES || field.is_rim(cell) || blobs_on(cell) <= 0 || !self.tried.insert(cell) {
            return;
        }
        self.tries += 1;
        let [shore, area, tried] = [&self.shore, &self.area, &self.tried].map(|cells| cells.members().len());
        self.crowd.push(cell);
        surplus += blobs_on(cell);
        for near in field.beside(cell).into_iter().filter(|&near| self.shore.insert(near)) {
            surplus -= blobs_on(near);
            cost += field
                .beside(near)
                .into_iter()
                .filter(|&it| self.area.insert(it))
                .map(&wanted.cost)
                .sum::<f32>();
        }
        if cost < wanted.most && surplus > 0 {
            emit(&self.crowd, self.area.members());
        } else if cost < wanted.most && self.crowd.len() + (surplus.unsigned_abs() as usize) < MAX_SQUARES {
            // Only a rival for one of its neighbours can help it to a surplus.
            for index in 0..self.shore.members().len() {
                let neighbour = self.shore.members()[index];
                if blobs_on(neighbour) > 0 {
                    for rival in field.beside(neighbour) {
                        self.grow(rival, surplus, cost, wanted, emit);
                    }
                }
            }
        }
        self.crowd.pop();
        self.shore.truncate(shore);
        self.area.truncate(area);
        self.tried.truncate(tried);
    }
}
