//! What can change about the squares, as one bit for each spot in each of a few layers.

use strum::{EnumCount, VariantArray};
use tarstuff_puzzle::Kind;

use super::grid::Spot;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, VariantArray)]
pub(crate) enum Layer {
    Tar,
    Mud,
    Gel,
    /// The terrain is in its [other form](super::Terrain::changed).
    Changed,
    /// The item that the room was designed with is gone.
    Spent,
    Mirror,
    /// The rotate token has become the other one.
    Flipped,
    /// The fuse or bomb burns in the next turn.
    Lit,
    /// The plate that starts here is down.
    Down,
    /// A monster, or part of a serpent, is here. It follows from the list of monsters.
    Occupied,
}

impl Layer {
    pub(crate) const fn of(kind: Kind) -> Self {
        match kind {
            Kind::Tar => Self::Tar,
            Kind::Mud => Self::Mud,
            Kind::Gel => Self::Gel,
        }
    }
}

#[derive(Debug, Default)]
#[cfg_attr(test, derive(PartialEq, Eq, Hash))]
pub(crate) struct Layers {
    words: Vec<u64>,
    words_each: usize,
}

impl Layers {
    pub(super) fn new(spots: usize) -> Self {
        let words_each = spots.div_ceil(64);
        Self { words: vec![0; Layer::COUNT * words_each], words_each }
    }

    pub(crate) fn words(&self, layer: Layer) -> &[u64] {
        &self.words[layer as usize * self.words_each..][..self.words_each]
    }

    pub(super) fn words_mut(&mut self, layer: Layer) -> &mut [u64] {
        &mut self.words[layer as usize * self.words_each..][..self.words_each]
    }

    /// The layers that say what the squares hold: all before `Lit`.
    pub(crate) fn scenery(&self) -> &[u64] {
        &self.words[..Layer::Lit as usize * self.words_each]
    }

    pub(crate) fn has(&self, layer: Layer, spot: Spot) -> bool {
        self.words[self.word(layer, spot)] & bit(spot) != 0
    }

    pub(super) fn insert(&mut self, layer: Layer, spot: Spot) {
        let word = self.word(layer, spot);
        self.words[word] |= bit(spot);
    }

    pub(super) fn remove(&mut self, layer: Layer, spot: Spot) {
        let word = self.word(layer, spot);
        self.words[word] &= !bit(spot);
    }

    pub(super) fn flip(&mut self, layer: Layer, spot: Spot) {
        let word = self.word(layer, spot);
        self.words[word] ^= bit(spot);
    }

    pub(super) fn swap(&mut self, one: Layer, other: Layer) {
        for at in 0..self.words_each {
            self.words.swap(one as usize * self.words_each + at, other as usize * self.words_each + at);
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
    }

    pub(crate) fn count(&self, layer: Layer) -> u32 {
        self.words(layer).iter().map(|word| word.count_ones()).sum()
    }

    /// The spots of a layer, in reading order.
    pub(crate) fn spots(&self, layer: Layer) -> impl Iterator<Item = Spot> {
        self.words(layer).iter().enumerate().flat_map(|(at, &word)| {
            let without_lowest = |&rest: &u64| Some(rest & rest.wrapping_sub(1));
            let rests = std::iter::successors(Some(word), without_lowest).take_while(|&rest| rest != 0);
            rests.map(move |rest| Spot::new(64 * at + rest.trailing_zeros() as usize))
        })
    }

    fn word(&self, layer: Layer, spot: Spot) -> usize {
        layer as usize * self.words_each + spot.index() / 64
    }
}

fn bit(spot: Spot) -> u64 {
    1 << (spot.index() % 64)
}

/// Written out so that `clone_from` keeps its allocation.
impl Clone for Layers {
    fn clone(&self) -> Self {
        Self { words: self.words.clone(), words_each: self.words_each }
    }

    fn clone_from(&mut self, source: &Self) {
        self.words.clone_from(&source.words);
        self.words_each = source.words_each;
    }
}
