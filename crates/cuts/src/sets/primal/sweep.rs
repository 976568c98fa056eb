//! Cuts as much as it can, greedily. No cut in mud spoils another, and tar is cut along a maximum matching.

use std::collections::BinaryHeap;

use tarstuff_proof::format::Fact;

use crate::sets::bounds::{Matching, domino, is_plain};
use crate::sets::circuit::{Circuit, Playout, Var};
use crate::sets::parts::Part;

/// With this much appeal, a corner is left to a blast from the outset.
pub(crate) const EAGER: u32 = 600;
const AT_ANY_LOSS: usize = usize::MAX;

/// When a ready choice has its turn. The last comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Tier {
    /// Giving up a square's baby to a blast.
    Burning,
    /// Giving up a corner to a blast.
    Sparing,
    /// A cut that spoils the matching.
    Spoiling,
    /// A domino off the matching, which may be on another as large.
    Shifting,
    Safe,
    /// A strike or a switched cut, which may use up a corner that the matching leaves over.
    Absorbing,
}

/// Plays until nothing is ready. `appeal` breaks ties: among cuts the most appealing is made first,
/// and among corners that could stay the least appealing does.
pub(crate) fn sweep<'a>(
    part: &'a Part,
    matching: &mut Matching,
    mut appeal: impl FnMut(Var) -> u32,
) -> Playout<'a> {
    let circuit = &part.circuit;
    let mut playout = Playout::new(circuit);
    for choice in circuit.choices() {
        if matches!(circuit.facts[choice], Fact::Spared(_)) && appeal(choice) >= EAGER {
            matching.take_all(&corners(circuit, choice), AT_ANY_LOSS);
            playout.make(choice);
        }
    }
    leave_cheapest(part, matching, &mut appeal);

    let mut spare_corners = matching.spare_corners().len();
    let mut ready: BinaryHeap<(Tier, u32, Var)> = BinaryHeap::new();
    let mut seen = 0;
    loop {
        for &choice in &playout.opened()[seen..] {
            ready.push((tier(circuit, matching, choice), appeal(choice), choice));
        }
        seen = playout.opened().len();
        let Some((tier, appeal, choice)) = ready.pop() else { return playout };
        let changes_nothing = || circuit.outputs(choice).iter().all(|&output| playout.is_true(output));
        if !playout.can_make(choice) || (tier == Tier::Burning && changes_nothing()) {
            continue;
        }
        let fits = match (domino(circuit, choice), tier) {
            (Some(corners), _) => matching.take(corners, tier == Tier::Spoiling),
            (None, Tier::Absorbing) => absorb(circuit, choice, matching, &mut spare_corners),
            (None, Tier::Spoiling | Tier::Sparing) => {
                matching.take_all(&corners(circuit, choice), AT_ANY_LOSS)
            }
            (None, Tier::Burning | Tier::Shifting | Tier::Safe) => true,
        };
        if fits {
            playout.make(choice);
        } else {
            ready.push((Tier::Spoiling, appeal, choice));
        }
    }
}

fn tier(circuit: &Circuit, matching: &Matching, choice: Var) -> Tier {
    match (circuit.facts[choice], domino(circuit, choice)) {
        (Fact::Burnt(_), _) => Tier::Burning,
        (Fact::Spared(_), _) => Tier::Sparing,
        (_, Some(corners)) if !matching.are_mates(corners) => Tier::Shifting,
        (_, None) if circuit.corners(choice).any(|corner| matching.has(corner)) => Tier::Absorbing,
        _ => Tier::Safe,
    }
}

/// Takes a choice's corners if that costs no more cuts than it saves, and leaves no more corners over.
fn absorb(circuit: &Circuit, choice: Var, matching: &mut Matching, spare_corners: &mut usize) -> bool {
    if *spare_corners == 0 {
        return false;
    }
    let corners = corners(circuit, choice);
    let cuts_saved = corners.len() - circuit.stabs(choice).count();
    let fits = matching.take_all(&corners, cuts_saved.min(corners.len() / 2));
    if fits {
        *spare_corners = matching.spare_corners().len();
    }
    fits
}

/// The corners that a choice takes, or leaves to a blast.
fn corners(circuit: &Circuit, choice: Var) -> Vec<Var> {
    let outputs = circuit.outputs(choice).iter().copied();
    let swept = outputs.filter(|&output| matches!(circuit.facts[output], Fact::Swept(_)));
    swept.chain([choice]).flat_map(|taker| circuit.corners(taker)).collect()
}

/// Picks the tar corners that are to stay, each where it loses the fewest squares not lost already.
fn leave_cheapest(part: &Part, matching: &mut Matching, appeal: &mut impl FnMut(Var) -> u32) {
    let circuit = &part.circuit;
    let mut is_at_stake = circuit.flags(part.squares_at_stake());
    loop {
        let loss = |corner: Var| circuit.outputs(corner).iter().filter(|&&free| is_at_stake[free]).count();
        // Where a strike or a switch can take a corner, it need not stay. Where a blast can, leaving it is free.
        let spare =
            matching.spare_corners().into_iter().filter(|&corner| is_cut_only_as_tar(circuit, corner));
        let cheapest = spare.min_by_key(|&corner| (is_plain(circuit, corner), loss(corner), appeal(corner)));
        let Some(corner) = cheapest else { return };
        matching.leave(corner);
        for &free in circuit.outputs(corner) {
            is_at_stake[free] = false;
        }
    }
}

fn is_cut_only_as_tar(circuit: &Circuit, corner: Var) -> bool {
    let mut stabbers = circuit.inputs(corner).iter().filter(|&&taker| circuit.square(taker).is_some());
    stabbers.all(|&taker| domino(circuit, taker).is_some())
}
