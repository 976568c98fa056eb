//! Looks for wins that do without one of a room's tricks. Finding none proves nothing, so that is never reported.
//!
//! An orb may be there for one way in alone, or for getting to one way out. So a trick counts as needless only if
//! every win from a way in, and every crossing of the room without its monsters, can do without it.

use tarstuff_puzzle::Square;
use tarstuff_puzzle::turns::{Effect, Scene, Thing};
use tarstuff_turns::Route;

use super::inquiry::{Inquiry, Question};
use super::ways::Room;
use crate::lines::{Finding, FindingKind, Win};
use crate::words;

/// Of more alike than this, as in a maze of orbs, few are meant to be needed. They are asked about only together.
const MOST_ALIKE: usize = 8;

/// The squares with one sort of thing that a play may use.
struct Trick {
    /// Follows "never".
    verb: &'static str,
    /// `None` for tarstuff.
    name: Option<&'static str>,
    squares: Vec<Square>,
}

/// `won` are the room's ways in, or its crossings.
pub(super) fn findings(room: &Room, won: &[Question], inquiry: &mut Inquiry) -> Vec<Finding> {
    let suspected = needless_for(room, won, inquiry);
    if suspected.is_empty() || !room.has_monsters {
        return suspected;
    }
    let Some(passages) = room.passages(inquiry) else { return Vec::new() };
    needless_for(room, &[won, &passages].concat(), inquiry)
}

fn needless_for(room: &Room, won: &[Question], inquiry: &mut Inquiry) -> Vec<Finding> {
    let mut findings = Vec::new();
    for trick in tricks(room.scene) {
        if let Some(route) = win_without(&trick.squares, won, inquiry) {
            // Where there is nothing to fight, tarstuff is often only scenery.
            let worry = room.has_monsters || trick.name.is_some();
            findings.push(Finding { worry, ..trick.finding(trick.squares.clone(), &route) });
        } else if trick.name.is_some() && trick.squares.len() <= MOST_ALIKE {
            findings.extend(trick.one_by_one(won, inquiry));
        }
    }
    findings
}

/// That of the first question, if all have one.
fn win_without(squares: &[Square], won: &[Question], inquiry: &mut Inquiry) -> Option<Route> {
    let mut first = None;
    for &question in won {
        let mut scene = inquiry.scene(question).clone();
        scene.forbidden = squares.to_vec();
        let question = inquiry.ask(scene)?;
        first.get_or_insert(inquiry.win(question)?.clone());
    }
    first
}

fn tricks(scene: &Scene) -> Vec<Trick> {
    let opens_a_door = |square: Square| {
        let mut links = scene.triggers.iter().filter(|orb| orb.square == square).flat_map(|orb| &orb.links);
        links.any(|&(effect, _)| effect != Effect::Close)
    };
    let mut tricks: Vec<Trick> = Vec::new();
    for square in scene.squares() {
        let Some(thing) = scene[square].covered.or(scene[square].thing) else { continue };
        let name = Some(thing.entry().name);
        let (verb, name) = match thing {
            Thing::Orb if opens_a_door(square) => ("strikes", name),
            Thing::Potion(_) => ("drinks", name),
            Thing::Switcher(_) => ("uses", name),
            Thing::Bomb => ("sets off", name),
            // A mother's tarstuff grows onto other squares.
            Thing::Tarstuff(_) if !scene.has_mother() => ("cuts", None),
            _ => continue,
        };
        match tricks.iter_mut().find(|trick| trick.name == name) {
            Some(trick) => trick.squares.push(square),
            None => tricks.push(Trick { verb, name, squares: vec![square] }),
        }
    }
    tricks
}

impl Trick {
    /// Those that one route does without share a finding.
    fn one_by_one(&self, won: &[Question], inquiry: &mut Inquiry) -> Vec<Finding> {
        let mut groups: Vec<(Route, Vec<Square>)> = Vec::new();
        for &square in &self.squares {
            let Some(route) = win_without(&[square], won, inquiry) else { continue };
            match groups.iter_mut().find(|(other, _)| *other == route) {
                Some((_, squares)) => squares.push(square),
                None => groups.push((route, vec![square])),
            }
        }
        groups.into_iter().map(|(route, squares)| self.finding(squares, &route)).collect()
    }

    fn finding(&self, squares: Vec<Square>, route: &Route) -> Finding {
        let is_all = squares.len() == self.squares.len();
        let places = words::places(&squares);
        let what = match self.name {
            None => "any tarstuff".to_owned(),
            Some(name) if squares.len() == 1 => format!("the {name} at {places}"),
            Some(name) if is_all => format!("any of the {name}s, at {places}"),
            Some(name) => format!("the {name}s at {places}"),
        };
        let text =
            format!("A win in {} never {} {what}.", words::moves(route.commands.len() as u32), self.verb);
        let squares = if self.name.is_some() { squares } else { Vec::new() };
        Finding { worry: false, squares, win: Win::of(route), ..Finding::worry(FindingKind::Needless, text) }
    }
}
