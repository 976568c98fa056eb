//! A maximum matching of tar corners. It is a bound with one sword, and no switcher or bomb.
//!
//! A tar cut frees two adjacent corners, and no corner is freed twice. So the cuts of any solution
//! are dominoes that do not overlap, and there are no more of them than in a maximum matching. Each
//! domino has one light and one dark corner, so this is at least as strong as the parity and the
//! value of Martin Jacobsen's "On the (Ab)Use of Tarstuff", blob by blob.
//!
//! A search asks about one state after another that differ by a cut or two. So the last matching is
//! kept and repaired along augmenting paths. Its size does not depend on where the repair began.

use tarstuff_puzzle::{Colour, MAX_SIDE, Square};

use crate::board::{Bits, Board, Grid};

/// A corner's place in a grid with a margin all round, so that every corner has four neighbours.
type CornerIndex = usize;

const STRIDE: usize = MAX_SIDE + 1;
/// In the margin, so never a corner.
const NOWHERE: u16 = 0;

#[derive(Clone, Copy, Default)]
struct Node {
    present: bool,
    mate: u16,
    /// For a dark corner that a search has passed: the light corner it came from.
    came_from: u16,
}

pub(super) struct Matching {
    corners: Grid,
    nodes: Vec<Node>,
    pairs: u32,
    /// The light corners that have no mate.
    single: Vec<CornerIndex>,
    /// The dark corners that searches have passed, in order.
    passed: Vec<CornerIndex>,
}

impl Matching {
    pub(super) fn new(board: &Board) -> Self {
        Self { corners: board.blank(), nodes: Vec::new(), pairs: 0, single: Vec::new(), passed: Vec::new() }
    }

    /// The most dominoes that fit on these corners.
    pub(super) fn most_pairs(&mut self, corners: impl Fn(usize) -> Bits) -> u32 {
        let height = self.corners.height();
        // Not before now, since a breadth-first search never asks.
        self.nodes.resize((height + 2) * STRIDE, Node::default());
        for y in 0..height {
            Grid::squares_in(y, self.corners[y] ^ corners(y)).for_each(|corner| self.toggle(corner));
        }
        self.corners.set(corners);

        let mut single = std::mem::take(&mut self.single);
        single.sort_unstable();
        single.dedup();
        single.retain(|&light| self.nodes[light].present && !self.augment(light));
        self.single = single;
        self.forget_passed(0);
        self.pairs
    }

    fn toggle(&mut self, corner: Square) {
        let place = (corner.y as usize + 1) * STRIDE + corner.x as usize + 1;
        let is_light = corner.colour() == Colour::Light;
        let Node { present, mate, .. } = self.nodes[place];
        self.nodes[place] = Node { present: !present, ..Node::default() };
        if mate != NOWHERE {
            self.nodes[usize::from(mate)].mate = NOWHERE;
            self.pairs -= 1;
            if !is_light {
                self.single.push(usize::from(mate));
            }
        } else if !present && is_light {
            self.single.push(place);
        }
    }

    /// Searches breadth first for a dark corner with no mate, and shifts the dominoes on the way to it.
    /// The corners of a failed search stay marked: no later path can get out of them either.
    fn augment(&mut self, start: CornerIndex) -> bool {
        let first = self.passed.len();
        let mut light = start;
        for next in first.. {
            for dark in [light - STRIDE, light - 1, light + 1, light + STRIDE] {
                let node = &mut self.nodes[dark];
                if node.present && node.came_from == NOWHERE {
                    node.came_from = light as u16;
                    self.passed.push(dark);
                    if node.mate == NOWHERE {
                        self.shift_dominoes(dark);
                        self.forget_passed(first);
                        return true;
                    }
                }
            }
            let Some(&dark) = self.passed.get(next) else { break };
            light = self.nodes[dark].mate.into();
        }
        false
    }

    fn shift_dominoes(&mut self, end: CornerIndex) {
        let mut dark = end as u16;
        while dark != NOWHERE {
            let light = self.nodes[usize::from(dark)].came_from;
            self.nodes[usize::from(dark)].mate = light;
            dark = std::mem::replace(&mut self.nodes[usize::from(light)].mate, dark);
        }
        self.pairs += 1;
    }

    fn forget_passed(&mut self, from: usize) {
        self.passed.drain(from..).for_each(|dark| self.nodes[dark].came_from = NOWHERE);
    }
}
