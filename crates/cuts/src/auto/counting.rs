//! Bounds from counting corners, which settle most open rooms with no search.
//!
//! A cut takes two corners of tar, one of mud or at most three of gel, so corners gone are cuts paid.
//! Tar corners that outnumber their partners must stay, and each that stays keeps three squares covered.
//! Where a strike or a switch can take them instead, each costs half a cut more. Whatever extras a room
//! has, the rows count all its ways to take a corner, so they hold. They are only used where they are tight.

use ahash::HashMap;
use tarstuff_proof::format::{Fact, Step};
use tarstuff_puzzle::{Colour, Corner};

use super::circuit::Circuit;
use super::lemma::{Because, Notebook, runs};
use super::literal::Var;
use super::part::Part;
use super::price::Prices;
use super::row::{Inequality, Row};
use super::tiling::{HallSet, is_plain};

/// Divisible by what any cut takes, and fine enough to tell 3n + 1 from 3n for the largest blob.
const SCALE: i64 = 6 << 28;

/// A row that no play can obey while it takes all of a set's corners, if all are required.
pub(super) fn outnumbered(part: &Part, sets: &[HallSet], book: &Notebook) -> Option<Because> {
    let mut is_required = vec![false; part.circuit.len()];
    part.required.iter().for_each(|&var| is_required[var] = true);
    let short = sets.iter().filter(|set| {
        set.spare > 0
            && set.corners.iter().all(|&corner| is_required[corner] && is_plain(&part.circuit, corner))
    });
    Some(hall(&part.circuit, short.min_by_key(|set| set.corners.len())?, book).because)
}

/// Prices that share each cut among the corners that it takes, and charge for corners that stay.
pub(super) fn prices(part: &Part, sets: &[HallSet], book: &Notebook) -> Prices {
    let circuit = &part.circuit;
    let mut prices = Prices::new(&part.cost, circuit.len(), SCALE);
    let counts_cuts = part.cost.iter().any(|lit| lit.is_positive());
    let mut by_size: [Vec<Var>; 4] = Default::default();
    for corner in circuit.vars().filter(|&var| counts_cuts && circuit.corner(var).is_some()) {
        by_size[size(circuit, corner)].push(corner);
    }
    for (size, corners) in (0..).zip(&by_size).skip(1).filter(|(_, corners)| !corners.is_empty()) {
        prices.subtract(SCALE / size, &count(circuit, corners, 1, 1, book));
    }
    let (plain, others): (Vec<_>, Vec<_>) =
        sets.iter().partition(|set| set.corners.iter().all(|&corner| is_plain(circuit, corner)));
    let mut single = std::mem::take(&mut by_size[1]);
    for set in others
        .into_iter()
        .filter(|set| counts_cuts && set.corners.iter().all(|&corner| size(circuit, corner) == 2))
    {
        prices.subtract(if set.spare > 0 { SCALE / 2 } else { 0 }, &hall(circuit, set, book));
        single.extend(&set.corners);
    }
    if !part.is_open_ended() {
        return prices;
    }
    let vars: HashMap<Fact, Var> = circuit
        .vars()
        .filter(|&var| is_covering(circuit.facts[var]))
        .map(|var| (circuit.facts[var], var))
        .collect();
    let charge = |prices: &mut Prices, corners: &[Var], colour, share: i64| {
        let (row, n) = cover(circuit, &vars, corners, colour, book);
        let multiple = share.checked_div(n).unwrap_or(0);
        prices.subtract(multiple, &row);
        multiple * (3 * n + 1)
    };
    for set in plain.into_iter().filter(|set| counts_cuts || set.spare > 0) {
        let each = charge(&mut prices, &set.corners, set.colour, SCALE);
        prices.subtract(each - if counts_cuts { SCALE / 2 } else { 0 }, &hall(circuit, set, book));
    }
    for colour in [Colour::Light, Colour::Dark] {
        charge(&mut prices, &single, colour, SCALE / 2);
    }
    prices
}

/// The most corners for each stab that anything takes with this one, rounded up. It is 0 if a blast can.
fn size(circuit: &Circuit, corner: Var) -> usize {
    let each = circuit.inputs(corner).iter().map(|&taker| match circuit.stabs(taker).count() {
        0 => usize::MAX,
        stabs => circuit.corners(taker).count().div_ceil(stabs),
    });
    each.max().filter(|&size| size < usize::MAX).unwrap_or(0)
}

fn is_covering(fact: Fact) -> bool {
    matches!(fact, Fact::Took(_, 0b1111) | Fact::Free(_))
}

fn hall(circuit: &Circuit, set: &HallSet, book: &Notebook) -> Row {
    let light = if set.colour == Colour::Light { 1 } else { -1 };
    count(circuit, &set.corners, light, -light, book)
}

/// The weight that the cuts took is the weight of the corners gone.
fn count(circuit: &Circuit, corners: &[Var], light: i64, dark: i64, book: &Notebook) -> Row {
    let mut terms = Vec::new();
    for &var in corners {
        let is_light = circuit.corner(var).is_some_and(|corner| corner.colour() == Colour::Light);
        let weight = if is_light { light } else { dark };
        terms.extend(circuit.inputs(var).iter().map(|&cut| (cut, weight)).chain([(var, -weight)]));
    }
    let because =
        book.rule(Step::Count { corners: runs(&circuit.numbers, corners.iter().copied()), light, dark });
    Row { says: Inequality { terms, at_least: 0 }, because }
}

/// The checker's `cover` rule, and the number of corners in it. Facts outside the part count as staying.
fn cover(
    circuit: &Circuit,
    vars: &HashMap<Fact, Var>,
    listed: &[Var],
    colour: Colour,
    book: &Notebook,
) -> (Row, i64) {
    let corners = listed.iter().filter_map(|&var| circuit.corner(var));
    let mut own: Vec<Corner> = corners.filter(|corner| corner.colour() == colour).collect();
    own.sort_unstable();
    let mut others = ahash::HashSet::default();
    for &corner in &own {
        let below = |dx| Corner(corner.0.offset(dx, 1));
        others.extend(corner.squares().map(Fact::Free));
        if [below(-1), below(1)].iter().all(|corner| own.binary_search(corner).is_ok()) {
            others.insert(Fact::gone(below(0)));
        }
    }
    let n = own.len() as i64;
    let weighted = own
        .iter()
        .map(|&corner| (Fact::gone(corner), 3 * n + 1))
        .chain(others.iter().map(|&fact| (fact, -n)));
    let at_least = weighted.clone().map(|(_, weight)| weight).sum();
    let terms = weighted.filter_map(|(fact, weight)| Some((*vars.get(&fact)?, weight))).collect();
    let corners = runs(&circuit.numbers, listed.iter().copied());
    let because = book.rule(Step::Cover { corners, light: colour == Colour::Light });
    (Row { says: Inequality { terms, at_least }, because }, n)
}
