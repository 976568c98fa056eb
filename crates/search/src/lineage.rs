//! The way back to a start, for states that are stored without a link.
//!
//! If all moves cost the same, breadth-first search meets each state first at its lowest cost, and
//! visits a chunk's states in the order they were stored. So a run of new states has its parents in a
//! short run of old ones, and only where the two runs begin is noted. A parent is found again by making
//! the moves from there on. The first state to have such a move is the parent or was stored before it
//! by the same thread, so it costs no more, and the way back cannot loop.

use std::ops::Range;

use crate::store::{Id, Store};
use crate::{Budget, Game, Limit, Reservation};

/// A run's parents lie within this many ids.
const PARENTS_PER_RUN: u32 = 64;

#[derive(Clone, Copy)]
struct Run {
    first: Id,
    /// `None` for a run of starts.
    first_parent: Option<Id>,
}

/// The runs of the states that one thread has stored, by rising id.
pub(crate) struct Lineage {
    runs: Vec<Run>,
    /// The id and the parents with which the last run can go on.
    next: u32,
    parents: Range<u32>,
    memory: Reservation,
}

impl Lineage {
    pub(crate) fn new(budget: &Budget) -> Self {
        Self { runs: Vec::new(), next: 0, parents: 0..0, memory: Reservation::empty(budget) }
    }

    #[inline]
    pub(crate) fn note(&mut self, id: Id, parent: Option<Id>, store: &Store) -> Result<(), Limit> {
        let goes_on = id.0 == self.next && parent.is_some_and(|parent| self.parents.contains(&parent.0));
        self.next = id.0 + 1;
        if goes_on { Ok(()) } else { self.begin_run(id, parent, store) }
    }

    fn begin_run(&mut self, first: Id, first_parent: Option<Id>, store: &Store) -> Result<(), Limit> {
        self.parents = first_parent.map_or(0..0, |parent| {
            parent.0..store.end_of_chunk(parent).min(parent.0.saturating_add(PARENTS_PER_RUN))
        });
        self.runs.push(Run { first, first_parent });
        self.memory.resize((self.runs.capacity() * size_of::<Run>()) as u64)
    }

    fn last_run_up_to(&self, id: Id) -> Option<Run> {
        self.runs[..self.runs.partition_point(|run| run.first.0 <= id.0)].last().copied()
    }
}

/// A state from which the cheapest way leads on to this one, given the lineages of all threads.
pub(crate) fn parent<'a, G: Game>(
    id: Id,
    lineages: impl Iterator<Item = &'a Lineage>,
    store: &Store,
    game: &G,
    scratch: &mut G::Scratch,
) -> Option<Id> {
    let runs = lineages.filter_map(|lineage| lineage.last_run_up_to(id));
    let first_parent = runs.max_by_key(|run| run.first.0).expect("every state is in a run").first_parent?;
    let is_parent = |&other: &Id| {
        let state: Vec<u64> = store.node(other).words().collect();
        let mut leads_here = false;
        game.successors(&state, scratch, |child, _| leads_here |= store.node(id).holds(child));
        leads_here
    };
    let parent = (first_parent.0..).take(PARENTS_PER_RUN as usize).map(Id).find(is_parent);
    Some(parent.expect("a game makes the same moves each time"))
}
