//! Tarstuff that no play removes, because the cuts that it needs never open up.

use std::collections::{BTreeMap, HashSet};

use tarstuff_puzzle::{Colour, Corner, Goal, Kind, Room, Square};

use super::circuit::Need;
use super::explanation::{Explanation, Places};
use super::narrow::Part;
use super::outline::Outline;
use super::reach::{self, OUT_OF_REACH, Reach};
use super::words::{counted, listed};
use crate::invariants::Blob;
use crate::trusted::check::Facts;
use crate::trusted::format::Fact;
use crate::trusted::rules::shape;

pub(super) fn stuck(outline: &Outline) -> Option<Explanation> {
    let room = outline.facts.room;
    let goal = outline.claim.goal;
    let stays = |corner: &Corner| room.encloses(*corner) && outline.is_never(Fact::gone(*corner));
    let is_stuck = |square: &Square| square.corners().iter().any(stays);
    let stuck: Vec<Square> = room.squares().filter(is_stuck).collect();
    let is_barred = |&target: &Square| goal == Goal::Reach && outline.is_never(outline.facts.walk(target));
    let lost: Vec<Square> =
        room.targets().filter(|at| goal.needs_targets() && (is_stuck(at) || is_barred(at))).collect();
    let (count, noun, verb) = match goal {
        Goal::Reach => (lost.len(), "target", "reached"),
        Goal::Uncover | Goal::MostTargets => (lost.len(), "target", "uncovered"),
        _ => (stuck.len(), "square", "removed"),
    };
    if count == 0 {
        return None;
    }
    let fate = format!("{} can never be {verb}", counted(count, noun));
    let mut told = Explanation::new(fate.clone(), format!("Even if no cut ever spoilt another, {fate}."));

    let mut causes = Causes::default();
    let cut_off = if goal == Goal::Reach { causes.add_obstacles(&outline.facts, &lost) } else { Vec::new() };
    // Only the tarstuff on targets matters, unless some other tarstuff blocks the way to one.
    let is_blocked = |target: &Square| !is_stuck(target) && cut_off.binary_search(target).is_err();
    let all_matters = !goal.needs_targets() || lost.iter().any(is_blocked);
    let matters = |corner: &Corner| {
        stays(corner) && (all_matters || corner.squares().iter().any(|&at| room[at].target))
    };
    for blob in Blob::all_in(room) {
        causes.add(outline, &blob, &blob.corners.iter().copied().filter(matters).collect::<Vec<_>>());
    }
    told.summary += &format!(": {}", Vec::from_iter(causes.told.keys().cloned()).join("; "));
    told.paragraphs.extend(causes.told.into_values().map(Cause::paragraph));
    let told = told
        .marking('~', "gel on the colour that is never cut", Places::Squares(causes.wrong_colour))
        .marking('=', "tarstuff that can never be removed", Places::Squares(stuck))
        .marking('!', OUT_OF_REACH, Places::Squares(causes.unreached))
        .marking('X', &format!("targets that can never be {verb}"), Places::Squares(lost));
    Some(told)
}

/// Those of the targets that no entrance leads to, even with no tarstuff and only these bombs.
fn cut_off(room: &Room, bombs: &[Square], targets: &[Square]) -> Vec<Square> {
    let mut bare = room.clone();
    for square in room.squares().filter(|square| !bombs.contains(square)) {
        bare[square].item = None;
    }
    let facts = Facts::new(&bare);
    let entered: HashSet<Fact> = room.starts.iter().map(|&start| facts.walk(start)).collect();
    targets.iter().copied().filter(|&target| !entered.contains(&facts.walk(target))).collect()
}

/// A cause is told of the first blob that has it, and the others are named.
struct Cause {
    sentence: String,
    others: Vec<Square>,
}

impl Cause {
    fn paragraph(self) -> String {
        match self.others.len() {
            0 => self.sentence,
            1 => format!("{} The same goes for the blob at {}.", self.sentence, self.others[0]),
            _ => format!("{} The same goes for the blobs at {}.", self.sentence, listed(&self.others, "and")),
        }
    }
}

/// Why blobs are stuck.
#[derive(Default)]
struct Causes {
    /// By their few words.
    told: BTreeMap<String, Cause>,
    unreached: Vec<Square>,
    wrong_colour: Vec<Square>,
    /// It is costly, so it waits for a blob that has no plainer cause.
    reach: Option<Reach>,
}

impl Causes {
    fn say(&mut self, short: &str, sentence: String, place: Square) {
        let cause = self.told.entry(short.to_owned());
        cause.and_modify(|cause| cause.others.push(place)).or_insert(Cause { sentence, others: Vec::new() });
    }

    /// Finds what keeps the player from targets whatever is cut, and returns those targets.
    fn add_obstacles(&mut self, facts: &Facts, targets: &[Square]) -> Vec<Square> {
        let room = facts.room;
        let walled_off = cut_off(room, &[], targets);
        if let Some(&target) = walled_off.first() {
            let sentence =
                format!("Walls or pits would keep the player from {target} even with all tarstuff gone.");
            self.say("walls or pits are in the way", sentence, target);
        }
        let lasting: Vec<Square> =
            room.bombs().filter(|&bomb| facts.moves.blasts_at(bomb).is_empty()).collect();
        let all = cut_off(room, &lasting, targets);
        if let Some(&target) = all.iter().find(|target| walled_off.binary_search(target).is_err()) {
            let sentence = format!(
                "A bomb that may not go off would keep the player from {target} even with all tarstuff gone."
            );
            self.say("a bomb that may not go off is in the way", sentence, target);
        }
        all
    }

    /// Finds what keeps these corners of a blob.
    fn add(&mut self, outline: &Outline, blob: &Blob, staying: &[Corner]) {
        let Some(&knot) = staying.first() else { return };
        let room = outline.facts.room;
        let first = held_by(room, knot);
        let kind = blob.kind;
        let colours = blob.cuttable_colours(room);
        if let Some(square) = forbidden_square(room, blob, staying) {
            let sentence =
                format!("Without a cut at {square}, or another that is forbidden, nothing frees {first}.");
            self.say("a cut that it needs is forbidden", sentence, first);
        } else if room.has_extras() {
            let sentence = format!("No {} that could free {first} ever becomes possible.", moves_in(room));
            self.say("nothing in the room ever opens it up", sentence, first);
        } else if colours.is_empty() {
            let place = if kind == Kind::Gel { "inside corner" } else { "edge" };
            let sentence = format!("The {kind} at {first} has no {place} where a cut could start.");
            self.say(&format!("the {kind} has no {place} to cut"), sentence, first);
        } else if kind == Kind::Gel
            && let Some((stuck, taker)) = off_colour(outline, staying, &colours)
        {
            let colour = colours[0];
            let sentence = format!(
                "Colour the room like a checkerboard, with 0,0 light. A cut in gel opens only squares of its \
                 own colour, and this gel starts with {colour} ones only. Freeing {} would take a cut on a \
                 {} square, such as {taker}.",
                held_by(room, stuck),
                taker.colour()
            );
            self.say(&format!("the gel is only ever cut on {colour} squares"), sentence, first);
            self.wrong_colour.extend(blob.squares.iter().filter(|square| square.colour() != colour));
        } else {
            self.add_reach_or_shape(outline, knot);
        }
    }

    fn add_reach_or_shape(&mut self, outline: &Outline, knot: Corner) {
        let square = held_by(outline.facts.room, knot);
        let unreached = self.cuts_out_of_reach(outline, knot);
        if unreached.is_empty() {
            let sentence = format!(
                "Freeing {square} would take a cut at {}, and none of those ever gets a shape that can be cut.",
                listed(&knot.squares(), "or")
            );
            self.say("the cuts needed never open up", sentence, square);
        } else {
            self.say("some cuts are out of reach", reach::sentence(&format!("free {square}")), square);
            self.unreached.extend(unreached);
        }
    }

    fn cuts_out_of_reach(&mut self, outline: &Outline, knot: Corner) -> Vec<Square> {
        let room = outline.facts.room;
        if !room.needs_reach() {
            return Vec::new();
        }
        if outline.is_brief {
            // The knot stays, so a square of it that has a cuttable shape from the start is out of reach.
            let has_shape = |&at: &Square| outline.facts.moves.masks(at).any(|mask| mask == shape(room, at));
            return knot.squares().into_iter().filter(has_shape).collect();
        }
        let whole = || Reach::new(&Part { room: room.clone(), wanted: Vec::new(), is_to_reach: false });
        self.reach.get_or_insert_with(whole).cuts_for(Need::Undone(knot))
    }
}

/// A square that keeps its tarstuff while this knot stays, and if possible a target.
fn held_by(room: &Room, knot: Corner) -> Square {
    knot.squares().into_iter().find(|&square| room[square].target).unwrap_or(knot.0)
}

/// Such as "cut or blast".
fn moves_in(room: &Room) -> String {
    let mut moves = vec!["cut"];
    if room.swords > 1 {
        moves.push("double stab");
    }
    if room.switchers().next().is_some() {
        moves.push("switch");
    }
    if room.bombs().next().is_some() {
        moves.push("blast");
    }
    moves.join(" or ")
}

/// A square of the blob that may not be cut, and if possible one at a corner that stays.
fn forbidden_square(room: &Room, blob: &Blob, staying: &[Corner]) -> Option<Square> {
    let nearest = staying.iter().flat_map(|corner| corner.squares());
    nearest.chain(blob.squares.iter().copied()).find(|&square| room[square].forbidden)
}

/// A corner that only cuts on none of these colours could take, and the square of one such cut.
fn off_colour(outline: &Outline, staying: &[Corner], colours: &[Colour]) -> Option<(Corner, Square)> {
    let facts = &outline.facts;
    staying.iter().find_map(|&corner| {
        let inputs = &facts.gate(facts.number(Fact::gone(corner)))?.inputs;
        let takers: Vec<Square> = inputs.iter().filter_map(|&cut| outline.square_of(cut)).collect();
        let &taker = takers.first()?;
        takers.iter().all(|taker| !colours.contains(&taker.colour())).then_some((corner, taker))
    })
}
