//! Bounds from counting corners, which settle most open rooms with no search.
//!
//! A cut takes two corners of tar, one of mud or at most three of gel, so corners gone are cuts paid.
//! Tar corners that outnumber their partners must stay, and each that stays keeps three squares covered.
//! Where a strike or a switch can take them instead, each costs half a cut more.
//!
//! The rows count all of the circuit's ways to take a corner, so they allow every kind, more swords,
//! switchers and bombs. They are only used where they are tight.

use ahash::{HashMap, HashSet};
use tarstuff_proof::format::{Fact, Step};
use tarstuff_puzzle::{Colour, Corner};

use super::duals::Duals;
use super::matching::{HallSet, is_plain};
use crate::sets::circuit::{ALL_FOUR, Circuit, Var};
use crate::sets::log::{Inequality, Justification, ProofLog, Row, runs};
use crate::sets::parts::Part;

/// One unit of cost. It is divisible by what any cut takes, and fine enough to tell 3n + 1 from 3n for the
/// largest blob.
const UNIT: i64 = 6 << 28;
const HALF: i64 = UNIT / 2;

/// A row that no play can obey while it takes all of a set's corners, if all are required.
pub(crate) fn outnumbered(part: &Part, sets: &[HallSet], log: &ProofLog) -> Option<Justification> {
    let circuit = &part.circuit;
    let is_required = circuit.flags(part.required.iter().copied());
    let needs_a_domino = |&corner: &Var| is_required[corner] && is_plain(circuit, corner);
    let short = sets.iter().filter(|set| set.deficiency > 0 && set.corners.iter().all(needs_a_domino));
    let smallest = short.min_by_key(|set| set.corners.len())?;
    Some(hall(circuit, smallest, log).why)
}

/// Duals that share each cut among the corners that it takes, and charge for corners that stay.
pub(crate) fn duals(part: &Part, sets: &[HallSet], log: &ProofLog) -> Duals {
    let circuit = &part.circuit;
    let mut duals = Duals::new(&part.cost, circuit.len(), UNIT);
    let (plain_sets, mixed_sets): (Vec<&HallSet>, Vec<&HallSet>) =
        sets.iter().partition(|set| set.corners.iter().all(|&corner| is_plain(circuit, corner)));
    let mut taken_singly = Vec::new();
    if part.charges_for_choices() {
        taken_singly = charge_for_cuts(circuit, &mixed_sets, &mut duals, log);
    }
    if part.is_open_ended() {
        charge_for_staying(part, &plain_sets, &taken_singly, &mut duals, log);
    }
    duals
}

/// Makes each corner that goes pay its share of a cut. Returns the corners that can cost a whole one.
fn charge_for_cuts(
    circuit: &Circuit,
    mixed_sets: &[&HallSet],
    duals: &mut Duals,
    log: &ProofLog,
) -> Vec<Var> {
    let corners_sharing = |sharers| -> Vec<Var> {
        let corners = circuit.vars().filter(|&var| circuit.is_corner(var));
        corners.filter(|&corner| corners_per_stab(circuit, corner) == Some(sharers)).collect()
    };
    let [mut taken_singly, in_twos, in_threes] = [1, 2, 3].map(corners_sharing);
    for (sharers, corners) in [(1, &taken_singly), (2, &in_twos), (3, &in_threes)] {
        if !corners.is_empty() {
            duals.subtract(UNIT / sharers, &count(circuit, corners, 1, 1, log));
        }
    }
    for set in mixed_sets {
        if !set.corners.iter().all(|&corner| corners_per_stab(circuit, corner) == Some(2)) {
            continue;
        }
        if set.deficiency > 0 {
            duals.subtract(HALF, &hall(circuit, set, log));
        }
        taken_singly.extend(&set.corners);
    }
    taken_singly
}

/// Makes each corner that stays pay for the squares that it keeps covered.
fn charge_for_staying(
    part: &Part,
    plain_sets: &[&HallSet],
    taken_singly: &[Var],
    duals: &mut Duals,
    log: &ProofLog,
) {
    let circuit = &part.circuit;
    let is_covering = |&var: &Var| matches!(circuit.facts[var], Fact::Took(_, ALL_FOUR) | Fact::Free(_));
    let vars: HashMap<Fact, Var> =
        circuit.vars().filter(is_covering).map(|var| (circuit.facts[var], var)).collect();
    let counts_cuts = part.charges_for_choices();
    for set in plain_sets.iter().filter(|set| counts_cuts || set.deficiency > 0) {
        let per_corner = cover(circuit, &vars, &set.corners, set.colour, log).charge(UNIT, duals);
        // A corner that stays saves its half of a cut.
        let saved = if counts_cuts { HALF } else { 0 };
        debug_assert!(per_corner >= saved, "the colour of a Hall set is that of one of its corners");
        duals.subtract(per_corner - saved, &hall(circuit, set, log));
    }
    for colour in [Colour::Light, Colour::Dark] {
        cover(circuit, &vars, taken_singly, colour, log).charge(HALF, duals);
    }
}

/// The most corners for each stab that anything takes with this one, rounded up. `None` if a blast can.
fn corners_per_stab(circuit: &Circuit, corner: Var) -> Option<u32> {
    let mut most = None;
    for &taker in circuit.inputs(corner) {
        let stabs = circuit.stab_count(taker);
        if stabs == 0 {
            return None;
        }
        let corners = circuit.corners(taker).count() as u32;
        debug_assert!(corners <= 3 * stabs, "no stab takes all four corners");
        most = most.max(Some(corners.div_ceil(stabs)));
    }
    most
}

/// Cuts take no more of a set's own colour than of the other.
fn hall(circuit: &Circuit, set: &HallSet, log: &ProofLog) -> Row {
    let light = if set.colour == Colour::Light { 1 } else { -1 };
    count(circuit, &set.corners, light, -light, log)
}

/// The checker's `count` rule: the weight that the cuts took is the weight of the corners gone.
fn count(circuit: &Circuit, corners: &[Var], light: i64, dark: i64, log: &ProofLog) -> Row {
    let mut terms = Vec::new();
    for &gone in corners {
        let is_light = circuit.corner(gone).is_some_and(|corner| corner.colour() == Colour::Light);
        let weight = if is_light { light } else { dark };
        terms.extend(circuit.inputs(gone).iter().map(|&taker| (taker, weight)));
        terms.push((gone, -weight));
    }
    let why = log.rule(Step::Count { corners: runs(&circuit.numbers, corners), light, dark });
    Row { says: Inequality { terms, at_least: 0 }, why }
}

/// That of n corners of one colour, each that stays keeps 3 + 1/n squares covered. The row is n times that.
struct Cover {
    row: Row,
    n: i64,
}

impl Cover {
    /// Gives it so much of the cost of each square. Returns what a corner that stays then pays.
    fn charge(&self, share: i64, duals: &mut Duals) -> i64 {
        if self.n == 0 {
            return 0;
        }
        let multiple = share / self.n;
        duals.subtract(multiple, &self.row);
        multiple * (3 * self.n + 1)
    }
}

/// The checker's `cover` rule. Facts outside the part count as staying.
fn cover(
    circuit: &Circuit,
    vars: &HashMap<Fact, Var>,
    listed: &[Var],
    colour: Colour,
    log: &ProofLog,
) -> Cover {
    let corners = listed.iter().filter_map(|&var| circuit.corner(var));
    let mut own: Vec<Corner> = corners.filter(|corner| corner.colour() == colour).collect();
    own.sort_unstable();
    let mut covered = HashSet::default();
    for &corner in &own {
        covered.extend(corner.squares().map(Fact::Free));
        let below = |dx| Corner(corner.0.offset(dx, 1));
        let is_own = |corner| own.binary_search(&corner).is_ok();
        if is_own(below(-1)) && is_own(below(1)) {
            covered.insert(Fact::gone(below(0)));
        }
    }

    let n = own.len() as i64;
    let gains = own.iter().map(|&corner| (Fact::gone(corner), 3 * n + 1));
    let losses = covered.iter().map(|&fact| (fact, -n));
    let mut says = Inequality::default();
    for (fact, weight) in gains.chain(losses) {
        says.at_least += weight;
        if let Some(&var) = vars.get(&fact) {
            says.terms.push((var, weight));
        }
    }
    let why =
        log.rule(Step::Cover { corners: runs(&circuit.numbers, listed), light: colour == Colour::Light });
    Cover { row: Row { says, why }, n }
}
