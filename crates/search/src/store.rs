//! Where states live: once each, in the order they were met, named by small ids.
//!
//! A node is the state's words, and one more for its [`Link`] unless the search keeps a lineage
//! instead. Nodes come in chunks that never move, so growing copies nothing. Each thread fills a chunk
//! of its own, which keeps the children of one state side by side and needs no lock. The words are
//! atomic only so that threads can share them in safe code: it is the table that publishes a finished node.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use crate::prefetch::prefetch;
use crate::{Budget, Cost, Limit, Reservation};

/// A chunk has at most this many words, unless one node is longer.
const CHUNK_WORDS: usize = 4096;

/// The name of a stored state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Id(pub(crate) u32);

/// The cheapest known way to a state. The cost is in the high half, so links order by cost.
#[derive(Clone, Copy)]
pub(crate) struct Link(u64);

const _: () = assert!(size_of::<Id>() == 4 && size_of::<Link>() == 8);

impl Link {
    const NO_PARENT: u32 = u32::MAX;
    pub(crate) const START: Self = Self(Self::NO_PARENT as u64);

    pub(crate) fn new(parent: Id, cost: Cost) -> Self {
        Self(u64::from(cost) << 32 | u64::from(parent.0))
    }

    pub(crate) fn cost(self) -> Cost {
        (self.0 >> 32) as Cost
    }

    pub(crate) fn parent(self) -> Option<Id> {
        Some(Id(self.0 as u32)).filter(|id| id.0 != Self::NO_PARENT)
    }
}

/// Why a thread cannot go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// The table has to grow first.
    Full,
    Limit(Limit),
}

impl From<Limit> for Halt {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

/// One state, and its link if it has one.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    link: Option<&'a AtomicU64>,
    state: &'a [AtomicU64],
}

impl Node<'_> {
    #[inline]
    pub(crate) fn prefetch(self) {
        if let Some(first) = self.link.or(self.state.first()) {
            prefetch(first);
        }
    }

    #[inline]
    pub(crate) fn link(self) -> Option<Link> {
        self.link.map(|link| Link(link.load(Relaxed)))
    }

    #[inline]
    pub(crate) fn words(self) -> impl Iterator<Item = u64> {
        self.state.iter().map(|word| word.load(Relaxed))
    }

    #[inline]
    pub(crate) fn holds(self, state: &[u64]) -> bool {
        self.words().zip(state).all(|(word, &other)| word == other)
    }

    #[inline]
    pub(crate) fn write(self, state: &[u64], link: Link) {
        self.state.iter().zip(state).for_each(|(word, &value)| word.store(value, Relaxed));
        if let Some(own) = self.link {
            own.store(link.0, Relaxed);
        }
    }

    /// Takes the link if it is strictly cheaper. Strictness keeps free moves from closing a loop.
    #[inline]
    pub(crate) fn improve(self, link: Link) -> bool {
        let cheaper = |old| (link.cost() < Link(old).cost()).then_some(link.0);
        self.link.is_some_and(|own| own.fetch_update(Relaxed, Relaxed, cheaper).is_ok())
    }
}

/// The ids that one thread may still fill, and the memory of all the chunks it has had.
pub(crate) struct Allotment {
    pub(crate) ids: Range<u32>,
    memory: Reservation,
}

impl Allotment {
    pub(crate) fn new(budget: &Budget) -> Self {
        Self { ids: 0..0, memory: Reservation::empty(budget) }
    }
}

type Chunk = OnceLock<Box<[AtomicU64]>>;

pub(crate) struct Store {
    has_links: bool,
    /// Its link included.
    node_words: usize,
    /// A chunk has `1 << chunk_bits` nodes.
    chunk_bits: u32,
    chunks: Vec<Chunk>,
    chunks_claimed: AtomicUsize,
    directory_memory: Reservation,
}

impl Store {
    pub(crate) fn new(words: usize, has_links: bool, budget: &Budget) -> Self {
        let node_words = words + usize::from(has_links);
        Self {
            has_links,
            node_words,
            chunk_bits: (CHUNK_WORDS / node_words.max(1)).max(1).ilog2(),
            chunks: Vec::new(),
            chunks_claimed: AtomicUsize::new(0),
            directory_memory: Reservation::empty(budget),
        }
    }

    /// Lets ids go up to `nodes`, in whole chunks.
    pub(crate) fn allow(&mut self, nodes: usize) -> Result<(), Limit> {
        let chunks = nodes >> self.chunk_bits;
        self.directory_memory.resize((chunks * size_of::<Chunk>()) as u64)?;
        self.chunks.reserve_exact(chunks - self.chunks.len());
        self.chunks.resize_with(chunks, Chunk::new);
        Ok(())
    }

    /// Gives a thread the next chunk.
    pub(crate) fn allot(&self, allotment: &mut Allotment) -> Result<(), Halt> {
        let next = |claimed| (claimed < self.chunks.len()).then_some(claimed + 1);
        let chunk = self.chunks_claimed.fetch_update(Relaxed, Relaxed, next).map_err(|_| Halt::Full)?;
        let words = self.node_words << self.chunk_bits;
        allotment.memory.resize(allotment.memory.bytes() + 8 * words as u64)?;
        self.chunks[chunk].get_or_init(|| (0..words).map(|_| AtomicU64::new(0)).collect());
        allotment.ids = self.ids_in(chunk);
        Ok(())
    }

    pub(crate) fn chunks_claimed(&self) -> usize {
        self.chunks_claimed.load(Relaxed)
    }

    pub(crate) fn ids_in(&self, chunk: usize) -> Range<u32> {
        (chunk << self.chunk_bits) as u32..((chunk + 1) << self.chunk_bits) as u32
    }

    #[inline]
    pub(crate) fn node(&self, id: Id) -> Node<'_> {
        let chunk = self.chunks[(id.0 >> self.chunk_bits) as usize].get().expect("the id was allotted");
        let start = (id.0 & ((1 << self.chunk_bits) - 1)) as usize * self.node_words;
        let (link, state) = chunk[start..][..self.node_words].split_at(self.has_links.into());
        Node { link: link.first(), state }
    }

    pub(crate) fn has_links(&self) -> bool {
        self.has_links
    }

    /// The first id after the chunk that has this one.
    pub(crate) fn end_of_chunk(&self, id: Id) -> u32 {
        self.ids_in((id.0 >> self.chunk_bits) as usize).end
    }
}
