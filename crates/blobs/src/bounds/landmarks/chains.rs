//! Finds the links and follow-ups that a fractional solution breaks: a chain of pokes starts at a
//! blob, and does not end while its children have nobody to fight.

use tarstuff_search::Budget;

use super::field::{Cell, FACTS_PER_CELL, Fact, Field, SIDES, again, poked};
use super::hall::{Crowds, Wanted};
use super::row::{Reason, Row};
use crate::grid::opposite;

/// A row that is broken by less is not worth adding.
const SLACK: f32 = 0.02;

pub(super) fn broken_links(field: &Field, values: &[f32]) -> impl Iterator<Item = Row> {
    let broken = move |to: Cell, side: usize| {
        let fact = field.sourced(to, side).filter(|&fact| values[fact as usize] > SLACK)?;
        let from = field.beside(to)[side];
        let earlier = || field.firsts(from, |source| source != to);
        let is_broken = total(values, earlier()) < values[fact as usize] - SLACK;
        is_broken.then(|| Row {
            plus: earlier().collect(),
            minus: vec![fact],
            reason: Reason::Link { from, to },
        })
    };
    inner_cells(field).flat_map(move |to| (0..SIDES).filter_map(move |side| broken(to, side)))
}

/// All that it finds within the budget.
pub(super) fn broken_follow_ups(field: &Field, values: &[f32], budget: &Budget) -> Vec<Row> {
    let mut rows = Vec::new();
    let mut crowds = Crowds::new(field);
    let firsts: Vec<f32> = values.chunks(FACTS_PER_CELL).map(|facts| facts[..SIDES].iter().sum()).collect();
    let mut follow = |pokes: &[Cell], given: &[Option<Fact>]| {
        let given = || given.iter().copied().flatten();
        let most = total(values, given()) - SLACK;
        if most <= 0.0 || budget.exceeded().is_some() {
            return;
        }
        let cost =
            |cell| if pokes.contains(&cell) { values[again(cell) as usize] } else { firsts[cell as usize] };
        for child in pokes.iter().flat_map(|&poked| field.beside(poked)) {
            crowds.around(child, &Wanted { pokes, cost, most }, &mut |crowd, area| {
                let reason = Reason::FollowUp { pokes: pokes.to_vec(), crowd: crowd.to_vec() };
                rows.push(Row { plus: further_pokes(field, pokes, area), minus: given().collect(), reason });
            });
        }
    };
    for cell in inner_cells(field) {
        if field.is_blob(cell) {
            follow(&[cell], &[Some(poked(cell))]);
        }
        for (side, other) in field.beside(cell).into_iter().enumerate().take(2) {
            follow(&[cell, other], &[field.sourced(cell, side), field.sourced(other, opposite(side))]);
        }
    }
    rows
}

/// The facts that an area has a poke besides these.
fn further_pokes(field: &Field, pokes: &[Cell], area: &[Cell]) -> Vec<Fact> {
    let mut facts = Vec::new();
    for &cell in area {
        if pokes.contains(&cell) {
            facts.push(again(cell));
        } else {
            facts.extend(field.firsts(cell, |_| true));
        }
    }
    facts
}

fn inner_cells(field: &Field) -> impl Iterator<Item = Cell> {
    (0..field.cells() as Cell).filter(|&cell| !field.is_rim(cell))
}

fn total(values: &[f32], facts: impl Iterator<Item = Fact>) -> f32 {
    facts.map(|fact| values[fact as usize]).sum()
}
