//! Cuts as much as it can, greedily. No cut in mud spoils another, and tar is cut along a largest matching.

use std::collections::BinaryHeap;

use super::literal::Var;
use super::part::Part;
use super::play::Play;
use super::tiling::{Tiling, domino};

/// Plays until nothing is ready, the ready choice with the highest `appeal` first.
pub(super) fn sweep<'a>(part: &'a Part, tiling: &mut Tiling, mut appeal: impl FnMut(Var) -> u32) -> Play<'a> {
    let circuit = &part.circuit;
    let (mut play, mut seen) = (Play::new(circuit), 0);
    // Ready choices in three tiers: safe ones, dominoes off the matching, and dominoes on no largest one.
    let mut ready: BinaryHeap<(u8, u32, Var)> = BinaryHeap::new();
    loop {
        for &choice in &play.opened()[seen..] {
            let is_safe = domino(circuit, choice).is_none_or(|corners| tiling.are_mates(corners));
            ready.push((1 + u8::from(is_safe), appeal(choice), choice));
        }
        seen = play.opened().len();
        let Some((tier, appeal, choice)) = ready.pop() else { return play };
        if !play.can_make(choice) {
            continue;
        }
        if domino(circuit, choice).is_none_or(|corners| tiling.take(corners, tier == 0)) {
            play.make(choice);
        } else {
            ready.push((0, appeal, choice));
        }
    }
}
