//! The three rules that know the game. Each takes a rising list of variables.

use std::collections::BTreeSet;

use tarstuff_puzzle::{Colour, Corner};

use super::facts::{Facts, Logic};
use super::flaw::Flaw;
use super::linear::Linear;
use crate::trusted::format::Fact;

/// If a fact of `behind` is true, some fact of `among` came true first, through an input that was
/// true already and so is not itself behind them.
pub(super) fn first(facts: &Facts, among: &[u32], behind: &[u32]) -> Result<Linear, Flaw> {
    let helpers = helpers(facts, among)?;
    if let Some(&fact) = behind.iter().find(|&&fact| !is_behind(facts, among, fact)) {
        return Err(Flaw::NotBehind(fact));
    }
    let helpers = helpers.into_iter().map(|helper| (helper, behind.len() as i64));
    Linear::new(helpers.chain(behind.iter().map(|&fact| (fact, -1))).collect(), 0)
}

/// The inputs of these facts that can be true while none of them is.
pub(crate) fn helpers(facts: &Facts, among: &[u32]) -> Result<Vec<u32>, Flaw> {
    let mut inputs = Vec::new();
    for &fact in among {
        let gate = facts.gate(fact).filter(|gate| matches!(gate.logic, Logic::Any | Logic::One));
        inputs.extend(&gate.ok_or(Flaw::NotAny(fact))?.inputs);
    }
    inputs.sort_unstable();
    inputs.dedup();
    inputs.retain(|&input| !is_behind(facts, among, input));
    Ok(inputs)
}

/// Facts that need all their inputs nest only two deep, as a walk and its `Free` do, so this ends.
fn is_behind(facts: &Facts, among: &[u32], fact: u32) -> bool {
    among.binary_search(&fact).is_ok()
        || facts.gate(fact).is_some_and(|gate| {
            matches!(gate.logic, Logic::All | Logic::Choice)
                && gate.inputs.iter().any(|&input| is_behind(facts, among, input))
        })
}

/// A corner is gone exactly when one cut took it, so the two sides are equal whatever the weights.
pub(super) fn count(facts: &Facts, listed: &[u32], light: i64, dark: i64) -> Result<Linear, Flaw> {
    let mut terms = Vec::new();
    for corner in corners(facts, listed)? {
        let weight = if corner.colour() == Colour::Light { light } else { dark };
        let gone = facts.number(Fact::gone(corner));
        terms.push((gone, weight.checked_neg().ok_or(Flaw::Overflow)?));
        terms.extend(facts.gate(gone).iter().flat_map(|gate| &gate.inputs).map(|&cut| (cut, weight)));
    }
    Linear::new(terms, 0)
}

/// Say B of the n listed corners stay. They cover 4B squares, less one for each diagonal pair of them.
/// Count each pair at its upper corner. The lowest corner has none. A corner that has two also has
/// the corner straight below it enclosed, as all four squares there are covered. So with W such corners
/// below, `squares + W >= 3B + 1` if B > 0, and in any case `n * (squares + W) >= (3n + 1) * B`.
pub(super) fn cover(facts: &Facts, listed: &[u32], light: bool) -> Result<Linear, Flaw> {
    let of_colour = |corner: &Corner| (corner.colour() == Colour::Light) == light;
    let own: BTreeSet<Corner> = corners(facts, listed)?.into_iter().filter(of_colour).collect();
    let mut others = BTreeSet::new();
    for &corner in &own {
        let below = |dx| Corner(corner.0.offset(dx, 1));
        others.extend(corner.squares().map(|square| facts.number(Fact::Free(square))));
        if own.contains(&below(-1)) && own.contains(&below(1)) {
            others.insert(facts.number(Fact::gone(below(0))));
        }
    }
    // Each variable says that its square or corner is gone, so what stays is 1 minus it.
    let n = own.len() as i64;
    let own = own.iter().map(|&corner| (facts.number(Fact::gone(corner)), 3 * n + 1));
    let terms: Vec<_> = own.chain(others.into_iter().map(|fact| (fact, -n))).collect();
    let at_least = terms.iter().map(|(_, weight)| weight).sum();
    Linear::new(terms, at_least)
}

/// The enclosed corners among those listed.
pub(crate) fn corners(facts: &Facts, listed: &[u32]) -> Result<Vec<Corner>, Flaw> {
    let mut corners = Vec::new();
    for &number in listed {
        let Some(Fact::Took(corner, 0b1111)) = Fact::from_number(number, facts.room) else {
            return Err(Flaw::NoCorner(number));
        };
        corners.extend(facts.room.encloses(corner).then_some(corner));
    }
    Ok(corners)
}
