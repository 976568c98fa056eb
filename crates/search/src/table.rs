//! The set of states met so far, which all threads add to without locks.
//!
//! It is an open-addressed index of four-byte slots over the [`Store`]. A slot holds an id, and in
//! the bits that the id leaves free, part of the state's hash. That part only saves most looks at
//! the wrong node: states are always compared whole.
//!
//! Beyond six million states the index is 54 to 76% full, so a state costs 8 bytes a word, 8 for its
//! link if it has one, and 5.3 to 7.4 in the index. To grow, it gains pages and is filled again from the
//! store. So nothing is copied or freed, and the memory in use is the memory reserved, whatever the allocator.

use std::hash::{BuildHasher, Hasher};
use std::ops::Range;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use ahash::RandomState;
use rayon::prelude::*;

use crate::budget::{Budget, Limit, Reservation};
use crate::children::Children;
use crate::prefetch::prefetch;
use crate::store::{Allotment, Halt, Id, Link, Store};

const EMPTY: u32 = 0;
const MAX_LOAD_PERCENT: u64 = 76;
const PAGE_SLOTS: usize = 1 << 14;
/// Below this many pages the index doubles, to be rebuilt seldom. Then it grows by two fifths, to waste little.
const FEW_PAGES: usize = 512;
/// How many states ahead of its use memory is asked for.
const AHEAD: usize = 16;
const SLOTS_PER_HALF_CACHE_LINE: usize = 8;

type Page = Box<[AtomicU32; PAGE_SLOTS]>;

/// What came of offering a state to the table, if anything did.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Change {
    New,
    /// Known, but not at so low a cost.
    Cheaper,
}

pub(crate) struct Table {
    pub(crate) store: Store,
    pages: Vec<Page>,
    /// The bits of a slot that hold its id, plus one.
    id_mask: u32,
    hasher: RandomState,
    memory: Reservation,
}

impl Table {
    /// A table with room for nothing yet.
    pub(crate) fn new(words: usize, has_links: bool, budget: &Budget) -> Self {
        Self {
            store: Store::new(words, has_links, budget),
            pages: Vec::new(),
            id_mask: 0,
            // No result depends on the hashes, since states are visited in the order they were met.
            hasher: RandomState::new(),
            memory: Reservation::empty(budget),
        }
    }

    #[inline]
    pub(crate) fn hash(&self, state: impl Iterator<Item = u64>) -> u64 {
        let mut hasher = self.hasher.build_hasher();
        state.for_each(|word| hasher.write_u64(word));
        hasher.finish()
    }

    /// Stores each state or lowers its cost, and tells of every change. After a halt it is safe to
    /// offer the same batch again: the states already stored are then known.
    ///
    /// Finding a state takes two trips to memory, to its slot and to its node. So three states are
    /// in hand at a time, at different stages, and the trips overlap with the work.
    #[inline]
    pub(crate) fn offer_all(
        &self,
        batch: &Children,
        width: usize,
        allotment: &mut Allotment,
        mut on_change: impl FnMut(Change, Id, Link) -> Result<(), Limit>,
    ) -> Result<(), Halt> {
        let hashes = batch.hashes();
        if self.pages.is_empty() && !hashes.is_empty() {
            return Err(Halt::Full);
        }
        let mut places = [0; AHEAD];
        for step in 0..hashes.len() + 2 * AHEAD {
            let place = &mut places[step % AHEAD];
            if let Some(i) = step.checked_sub(2 * AHEAD) {
                let (state, link) = batch.get(i, width);
                if let Some((change, id)) = self.offer(state, hashes[i], link, *place, allotment)? {
                    on_change(change, id, link)?;
                }
            }
            if let Some(&hash) = hashes.get(step.wrapping_sub(AHEAD)) {
                let likely;
                (*place, likely) = self.probe(self.home(hash), hash);
                if let Some(id) = likely {
                    self.store.node(id).prefetch();
                }
            }
            if let Some(&hash) = hashes.get(step) {
                self.prefetch_slots(hash);
            }
        }
        Ok(())
    }

    /// The state must be in no slot from its home up to `place`.
    #[inline]
    fn offer(
        &self,
        state: &[u64],
        hash: u64,
        link: Link,
        mut place: usize,
        allotment: &mut Allotment,
    ) -> Result<Option<(Change, Id)>, Halt> {
        loop {
            let likely;
            (place, likely) = self.probe(place, hash);
            if let Some(id) = likely {
                let node = self.store.node(id);
                if node.holds(state) {
                    return Ok(node.improve(link).then_some((Change::Cheaper, id)));
                }
                place = self.after(place);
                continue;
            }
            if allotment.ids.is_empty() {
                self.store.allot(allotment)?;
            }
            let id = Id(allotment.ids.start);
            let node = self.store.node(id);
            node.write(state, link);
            if self.occupy(place, hash, id) {
                allotment.ids.start += 1;
                return Ok(Some((Change::New, id)));
            }
            // Another thread was quicker, perhaps with this very state: look at the slot again.
        }
    }

    /// A probe often runs on into the next cache line.
    #[inline]
    fn prefetch_slots(&self, hash: u64) {
        let place = self.home(hash);
        let page = &self.pages[place / PAGE_SLOTS];
        prefetch(&page[place % PAGE_SLOTS]);
        prefetch(&page[(place + SLOTS_PER_HALF_CACHE_LINE) % PAGE_SLOTS]);
    }

    /// The first slot from `place` on that is empty, or has an id that may belong to this hash.
    #[inline]
    fn probe(&self, mut place: usize, hash: u64) -> (usize, Option<Id>) {
        loop {
            match self.slot(place).load(Acquire) {
                EMPTY => return (place, None),
                slot if (slot ^ hash as u32) & !self.id_mask == 0 => {
                    return (place, Some(Id((slot & self.id_mask) - 1)));
                }
                _ => place = self.after(place),
            }
        }
    }

    /// Makes room for more states, given the ids that are allotted and not yet filled. After a limit,
    /// only the store is of any use.
    pub(crate) fn grow(&mut self, unfilled: &[Range<u32>], budget: &Budget) -> Result<(), Limit> {
        let pages = match self.pages.len() {
            few @ ..FEW_PAGES => (few * 2).max(1),
            many => many * 7 / 5,
        };
        let slots = pages as u64 * PAGE_SLOTS as u64;
        let nodes = u32::try_from(slots * MAX_LOAD_PERCENT / 100).map_err(|_| Limit::Memory)?;
        self.memory.resize(slots * size_of::<AtomicU32>() as u64)?;
        self.store.allow(nodes as usize)?;
        self.id_mask = u32::MAX >> nodes.leading_zeros();

        self.pages.par_iter_mut().try_for_each(|page| {
            page.fill_with(|| AtomicU32::new(EMPTY));
            budget.check()
        })?;
        let new_page = |_| budget.check().map(|()| Box::new([const { AtomicU32::new(EMPTY) }; PAGE_SLOTS]));
        let new_pages: Result<Vec<_>, _> = (self.pages.len()..pages).into_par_iter().map(new_page).collect();
        self.pages.extend(new_pages?);
        (0..self.store.chunks_claimed()).into_par_iter().try_for_each_init(Vec::new, |hashes, chunk| {
            let ids = self.store.ids_in(chunk);
            let rest = unfilled.iter().find(|rest| rest.end == ids.end);
            self.index(ids.start..rest.map_or(ids.end, |rest| rest.start), hashes);
            budget.check()
        })
    }

    fn index(&self, ids: Range<u32>, hashes: &mut Vec<u64>) {
        let ids = ids.map(Id);
        let nodes = ids.clone().map(|id| self.store.node(id));
        hashes.clear();
        hashes.extend(nodes.map(|node| self.hash(node.words())));
        for (id, (i, &hash)) in ids.zip(hashes.iter().enumerate()) {
            if let Some(&later) = hashes.get(i + 2 * AHEAD) {
                self.prefetch_slots(later);
            }
            let mut place = self.home(hash);
            while self.slot(place).load(Relaxed) != EMPTY || !self.occupy(place, hash, id) {
                place = self.after(place);
            }
        }
    }

    /// Publishes a node, if the slot is still empty.
    #[inline]
    fn occupy(&self, place: usize, hash: u64, id: Id) -> bool {
        let slot = (hash as u32 & !self.id_mask) | (id.0 + 1);
        self.slot(place).compare_exchange(EMPTY, slot, Release, Relaxed).is_ok()
    }

    #[inline]
    pub(crate) fn slots(&self) -> usize {
        self.pages.len() * PAGE_SLOTS
    }

    #[inline]
    fn slot(&self, place: usize) -> &AtomicU32 {
        &self.pages[place / PAGE_SLOTS][place % PAGE_SLOTS]
    }

    /// Scales the hash to the index, which therefore can have any size.
    #[inline]
    fn home(&self, hash: u64) -> usize {
        ((u128::from(hash) * self.slots() as u128) >> 64) as usize
    }

    #[inline]
    fn after(&self, place: usize) -> usize {
        if place + 1 == self.slots() { 0 } else { place + 1 }
    }
}
