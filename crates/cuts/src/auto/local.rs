//! Rows about a corner and its neighbours, which tie a fractional play to the order of the cuts.

use ahash::HashMap;
use tarstuff_proof::format::{Cite, Fact};
use tarstuff_puzzle::{Corner, Square};

use super::circuit::{Circuit, Logic};
use super::landmarks::landmark;
use super::lemma::{Because, Notebook};
use super::literal::{Lit, Var};
use super::part::Part;
use super::row::{Inequality, Row};

pub(super) fn needs(circuit: &Circuit, var: Var) -> Because {
    Because::Given(Cite::needs(circuit.numbers[var]))
}

pub(super) fn suffices(circuit: &Circuit, var: Var) -> Because {
    Because::Given(Cite::suffices(circuit.numbers[var]))
}

/// All local rows of a part.
pub(super) fn rows(part: &Part, book: &Notebook) -> Vec<Row> {
    let circuit = &part.circuit;
    let mut rows = Vec::new();
    let mut is_priced = vec![false; circuit.len()];
    part.squares_at_stake().for_each(|free| is_priced[free] = true);
    for var in circuit.vars() {
        match circuit.facts[var] {
            Fact::Took(_, 0b1111) => {}
            Fact::Took(..) => rows.extend(waiting(circuit, var, book)),
            Fact::Free(_) if is_priced[var] => {
                rows.extend(
                    circuit.inputs(var).iter().map(|&corner| implication(circuit, var, corner, book)),
                );
            }
            Fact::Swept(_) | Fact::Blast(_) => {
                rows.extend(circuit.inputs(var).iter().map(|&input| implication(circuit, var, input, book)));
            }
            Fact::Shaken(_) | Fact::Settled(_) => {
                let any: Vec<Lit> =
                    circuit.inputs(var).iter().map(|input| input.is(true)).chain([var.is(false)]).collect();
                rows.push(Row { says: Inequality::at_least(1, &any), because: needs(circuit, var) });
                rows.extend(burning(circuit, var, book));
            }
            _ => {}
        }
    }
    // Where a cut has a price, that keeps the relaxation from cutting one square in several ways.
    let mut is_paid = vec![false; circuit.len()];
    part.cost.iter().for_each(|lit| is_paid[lit.var()] = true);
    if part.cost.iter().any(|lit| lit.is_positive()) {
        let mut free: Vec<(Square, Var)> = circuit
            .vars()
            .filter(|&var| !is_paid[var] && matches!(circuit.facts[var], Fact::Cut(..)))
            .filter_map(|var| Some((circuit.square(var)?, var)))
            .collect();
        free.sort_unstable();
        let squares =
            free.chunk_by(|a, b| a.0 == b.0).map(|cuts| cuts.iter().map(|&(_, cut)| cut).collect::<Vec<_>>());
        rows.extend(squares.filter_map(|cuts| once(circuit, &cuts, book)));
    }
    let priced = circuit.vars().filter(|&var| circuit.corner(var).is_some() || is_priced[var]);
    let vars: HashMap<Fact, Var> = priced.map(|var| (circuit.facts[var], var)).collect();
    for var in circuit.vars() {
        rows.extend((0..4).filter_map(|side| crowding(circuit, &vars, var, side, book)));
    }
    rows
}

/// A fact that needs all its inputs needs this one.
fn implication(circuit: &Circuit, fact: Var, input: Var, book: &Notebook) -> Row {
    clause(circuit, &[fact.is(false), input.is(true)], vec![needs(circuit, fact)], book)
}

fn clause(circuit: &Circuit, any: &[Lit], by: Vec<Because>, book: &Notebook) -> Row {
    Row { says: Inequality::at_least(1, any), because: book.clause(&circuit.numbers, any, by) }
}

/// The cuts that wait for a corner to be taken from one side all take a corner in common. So at most
/// one of them is made, and only if a cut from that side is.
fn waiting(circuit: &Circuit, took: Var, book: &Notebook) -> Option<Row> {
    let waiters = circuit.outputs(took);
    let shared = circuit
        .takes(*waiters.first()?)
        .find(|corner| waiters.iter().all(|&cut| circuit.outputs(cut).contains(corner)))?;
    let takers = circuit.inputs(took).iter().map(|&cut| (cut, 1));
    let says =
        Inequality { terms: takers.chain(waiters.iter().map(|&cut| (cut, -1))).collect(), at_least: 0 };
    let n = waiters.len() as i64;
    let each = waiters.iter().map(|&cut| (1, implication(circuit, cut, took, book).because));
    let of = each.chain([(n, needs(circuit, took)), (n - 1, suffices(circuit, shared))]).collect();
    Some(Row { because: book.sum(&circuit.numbers, of, n, &says), says })
}

/// A blast that takes a corner finds that corner's squares still covered, and burns those that it hits.
fn burning(circuit: &Circuit, settled: Var, book: &Notebook) -> Vec<Row> {
    let frees =
        circuit.inputs(settled).iter().filter(|&&input| matches!(circuit.facts[input], Fact::Free(_)));
    let row = |&gone: &Var| {
        let swept = circuit.inputs(gone).iter().find(|&&taker| circuit.square(taker).is_none())?;
        let shaken = circuit.inputs(*swept).iter().find(|&&input| circuit.logic[input] == Logic::Any)?;
        let among = [gone, *shaken, settled];
        Some(landmark(circuit, &among, &circuit.helpers(&among, &|var| among.contains(&var)), gone, book))
    };
    frees.flat_map(|&free| circuit.inputs(free)).filter_map(row).collect()
}

/// A square is cut once. Of two cuts there, one takes a corner that the other needs taken from elsewhere.
fn once(circuit: &Circuit, cuts: &[Var], book: &Notebook) -> Option<Row> {
    let excludes = |taker: Var, waiter: Var| {
        let mut waits = circuit
            .takes(taker)
            .flat_map(|gone| circuit.inputs(waiter).iter().map(move |&took| (gone, took)));
        let (gone, took) = waits.find(|&(gone, took)| matches!(circuit.facts[took], Fact::Took(at, _) if Some(at) == circuit.corner(gone)))?;
        let by = vec![needs(circuit, waiter), suffices(circuit, gone), needs(circuit, took)];
        Some(clause(circuit, &[taker.is(false), waiter.is(false)], by, book).because)
    };
    let mut row: Option<Row> = None;
    for (n, &cut) in cuts.iter().enumerate().skip(1) {
        let pairs =
            cuts[..n].iter().map(|&other| Some((1, excludes(cut, other).or_else(|| excludes(other, cut))?)));
        let earlier = row.map(|row| Some((n as i64 - 1, row.because)));
        let says = Inequality::at_most(1, &cuts[..=n].iter().map(|cut| cut.is(true)).collect::<Vec<_>>());
        let because =
            book.sum(&circuit.numbers, pairs.chain(earlier).collect::<Option<_>>()?, n as i64, &says);
        row = Some(Row { says, because });
    }
    row
}

/// A corner that is gone has a free square, so it cannot have corners staying on two opposite sides.
/// Of three neighbours that stay, each then keeps its own square covered, or else the middle one stays too.
fn crowding(
    circuit: &Circuit,
    vars: &HashMap<Fact, Var>,
    middle: Var,
    side: usize,
    book: &Notebook,
) -> Option<Row> {
    const STEPS: [(i32, i32); 4] = [(-1, 0), (0, -1), (1, 0), (0, 1)];
    let is_always_cut = circuit.inputs(middle).iter().all(|&taker| circuit.square(taker).is_some());
    let corner = circuit.corner(middle).filter(|_| is_always_cut)?;
    let free = |turn: usize| vars.get(&Fact::Free(corner.squares()[(side + turn) % 4])).copied();
    let (one, other) = (free(0)?, free(1)?);
    let beside = |turn: usize| {
        let (dx, dy) = STEPS[(side + turn) % 4];
        vars.get(&Fact::gone(Corner(corner.0.offset(dx, dy)))).copied()
    };
    let (left, ahead, right) = (beside(0)?, beside(1)?, beside(2)?);

    // Each cut that takes the middle corner takes or waits for the one on its left or right.
    let mut by = vec![suffices(circuit, left), suffices(circuit, right)];
    for &cut in circuit.inputs(middle) {
        let is_flank = |&&took: &&Var| matches!(circuit.facts[took], Fact::Took(at, _) if [left, right].iter().any(|&flank| circuit.corner(flank) == Some(at)));
        by.extend(
            circuit
                .inputs(cut)
                .iter()
                .find(is_flank)
                .into_iter()
                .flat_map(|&took| [needs(circuit, took), needs(circuit, cut)]),
        );
    }
    by.push(needs(circuit, middle));
    let squeezed = clause(circuit, &[middle.is(false), left.is(true), right.is(true)], by, book);
    let pairs = [(one, left), (one, ahead), (other, ahead), (other, right)];
    let of =
        pairs.map(|(free, corner)| implication(circuit, free, corner, book)).into_iter().chain([squeezed]);
    let terms = vec![(left, 1), (ahead, 1), (right, 1), (one, -1), (other, -1), (middle, -1)];
    let says = Inequality { terms, at_least: 0 };
    Some(Row {
        because: book.sum(&circuit.numbers, of.map(|row| (1, row.because)).collect(), 2, &says),
        says,
    })
}
