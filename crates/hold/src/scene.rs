//! Turns a room of the game into a puzzle of the turn model, which is exact or refused.

use std::collections::HashSet;

use tarstuff_puzzle::turns::{
    Cell, Effect, Ground, Mark, PlateType, Scene, Start, Thing, Trigger, TurnPuzzle,
};
use tarstuff_puzzle::{Goal, Model, Overrides, Solution};

use crate::contents::{Contents, Placed};
use crate::numbers::{FIRST_FORMAT, item, link, marking, trigger};
use crate::progress::Progress;
use crate::squares::Layers;
use crate::tiles::{Passage, gate_on_entering};
use crate::ways::{Chance, NO_WAY_IN, ways_in, ways_out};
use crate::{Assumptions, Demo, HoldError, HoldRoom, doors, known, monsters, names, script};

impl HoldRoom<'_> {
    /// The room in the turn model, with the same goal, targets and ways in as [`Self::puzzle`]. An element
    /// that the model lacks is an error, unless the overrides say to leave it out.
    pub fn turn_puzzle(self, overrides: &Overrides) -> Result<(TurnPuzzle, Assumptions), HoldError> {
        let progress = Progress::chosen(overrides);
        let (mut scene, mut assumptions) = lay_out(self, progress, overrides)?;
        if overrides.starts.is_empty() {
            scene.starts = starts(self, progress, &scene, &mut assumptions)?;
        }
        finish(self, progress, scene, assumptions, overrides)
    }

    /// The puzzle of winning the room from the demo's start, with the demo's commands as its solution. The
    /// demo's record of conquered rooms decides its monsters and its blue gates.
    ///
    /// A demo from before game 3.0 moves a cursor with keys in place of a placement. Only the rules can
    /// tell those keys from others, so they are given here as keys.
    pub fn demo_puzzle(
        self,
        demo: &Demo,
        overrides: &Overrides,
    ) -> Result<(TurnPuzzle, Assumptions), HoldError> {
        let progress = Progress::of_demo(self, demo, overrides);
        let (mut scene, assumptions) = lay_out(self, progress, overrides)?;
        let visit = demo.visit.as_ref().map_err(HoldError::clone)?;
        scene.goal = Goal::Win;
        scene.starts = vec![visit.start];
        scene.solution = Some(Solution::from_commands(demo.commands()?));
        finish(self, progress, scene, assumptions, overrides)
    }
}

/// The room with no way in or out yet.
fn lay_out(
    source: HoldRoom,
    progress: Progress,
    overrides: &Overrides,
) -> Result<(Scene, Assumptions), HoldError> {
    if overrides.model == Some(Model::Cuts) {
        return Err(HoldError::new("a demo is only for the turn model"));
    }
    let contents = source.contents()?;
    let mut lacking = Assumptions::default();
    let mut scene =
        Scene::new(contents.grid.width as usize, contents.grid.height as usize).map_err(HoldError::new)?;
    scene.name = source.name();
    for (square, layers) in contents.grid.cells() {
        scene[square] = cell(layers, progress, &mut lacking);
    }
    monsters::add(contents, progress.has_conquered(source) == Some(true), &mut scene, &mut lacking);
    leave_out_characters(source, contents, &mut lacking);
    add_triggers(contents, &mut scene, &mut lacking);
    if source.hold.format == FIRST_FORMAT {
        doors::link_every_piece(&mut scene)?;
    }
    if !lacking.omitted.is_empty() && !overrides.omit_unknown {
        return Err(HoldError::new(format!(
            "the turn model has no {}; --omit-unknown plays the room without them",
            lacking.omitted.join(", no ")
        )));
    }
    if progress.is_mastered && contents.grid.any(Layers::is_earned_wall) {
        lacking.omit("what open master and hold-complete walls do to all but the player");
    }
    for thing in &source.hold.left_out_everywhere {
        lacking.omit(thing);
    }
    Ok((scene, lacking))
}

fn leave_out_characters(source: HoldRoom, contents: &Contents, lacking: &mut Assumptions) {
    for character in &contents.characters {
        if character.visible || source.hold.script_of(character) > script::Effect::None {
            lacking.omit("characters");
        } else {
            lacking.assume("invisible characters that only wait and talk are not there");
        }
    }
}

fn add_triggers(contents: &Contents, scene: &mut Scene, lacking: &mut Assumptions) {
    // Game 1.6 can have several records for one orb. The first counts.
    let mut seen = HashSet::new();
    for (orb, agents) in contents.orbs.iter().filter(|(orb, _)| seen.insert(orb.square)) {
        let trigger = trigger(contents, scene, orb, agents, lacking);
        scene.triggers.extend(trigger);
    }
}

/// The level entrances with their facings, and the edges facing any way, since the player can turn next door.
fn starts(
    source: HoldRoom,
    progress: Progress,
    scene: &Scene,
    assumptions: &mut Assumptions,
) -> Result<Vec<Start>, HoldError> {
    let contents = source.contents()?;
    let entrances = source.entrances().iter().filter(|entrance| scene.contains(entrance.square));
    let mut starts: Vec<Start> = entrances.flat_map(|entrance| entrance.starts()).collect();
    for way in ways_in(source, contents) {
        let is_walled = way.needs_mastery && !earned_walls_are_open(progress, assumptions);
        if way.leaving == Chance::Maybe {
            assumptions.leave_out("ways in from a scripted or damaged room next door");
        } else if !is_walled && !contents.serpents.contains(&way.square) {
            starts.extend(Start::facing_any_way(&[way.square]));
        }
    }
    match starts.len() {
        0 => return Err(HoldError::new(NO_WAY_IN)),
        1 => {}
        _ => assumptions.assume("the player can get to every way in, facing any way at an edge"),
    }
    Ok(starts)
}

/// Adds the exits, and checks the outcome.
fn finish(
    source: HoldRoom,
    progress: Progress,
    mut scene: Scene,
    mut assumptions: Assumptions,
    overrides: &Overrides,
) -> Result<(TurnPuzzle, Assumptions), HoldError> {
    let must_leave = overrides.implied_goal().unwrap_or(scene.goal) == Goal::Win;
    let mut exits = Vec::new();
    for way in ways_out(source, source.contents()?) {
        if way.needs_mastery && !earned_walls_are_open(progress, &mut assumptions) {
            continue;
        }
        let is_open = match way.needs_conquered {
            _ if way.is_doubtful => None,
            Some(next) => progress.has_conquered(next),
            None => Some(true),
        };
        match is_open {
            Some(true) => exits.push(way.square),
            None if must_leave => assumptions.leave_out("ways out onto a serpent, or into a damaged room"),
            None | Some(false) => {}
        }
    }
    scene.exits = Some(exits);
    Ok((scene.into_puzzle(overrides).map_err(HoldError::new)?, assumptions))
}

/// Whoever asks rests on the answer, so it is listed.
fn earned_walls_are_open(progress: Progress, assumptions: &mut Assumptions) -> bool {
    assumptions.assume(if progress.is_mastered {
        "master and hold-complete walls are floor"
    } else {
        "master and hold-complete walls are wall (--mastered opens them)"
    });
    progress.is_mastered
}

fn blue_gate(designed: Ground, progress: Progress, assumptions: &mut Assumptions) -> Ground {
    // A demo knows.
    if progress.demo.is_none() {
        assumptions.assume(if progress.is_level_complete {
            "the level is complete, so blue gates have toggled"
        } else {
            "the level is not yet complete, so blue gates are as designed (--level-complete toggles them)"
        });
    }
    gate_on_entering(designed, progress.is_level_complete)
}

/// A tile that the model lacks becomes the nearest that it has.
fn cell(layers: Layers, progress: Progress, lacking: &mut Assumptions) -> Cell {
    let mut cell = Cell::default();
    cell.ground = ground(layers, progress, lacking);
    cell.mark = layers.mark();
    if cell.mark.is_none() && layers.marking != marking::NONE {
        lacking.omit(names::marking(layers.marking));
    }
    cell.thing = layers.thing();
    if cell.thing.is_none() && layers.item != item::NONE {
        lacking.omit(names::item(layers));
        if layers.item_passage() == Passage::Blocked {
            cell.ground = Ground::Wall;
        }
    }
    if cell.thing == Some(Thing::Mirror) && layers.parameter != item::NONE {
        cell.covered = known::thing(layers.parameter, 0).filter(|thing| thing.can_be_covered());
        if cell.covered.is_none() {
            lacking.omit("items under mirrors but fuses, tokens and scrolls");
        }
    }
    cell.target = layers.kind().is_some() && layers.is_trapdoor_or_plate();
    cell
}

fn ground(layers: Layers, progress: Progress, lacking: &mut Assumptions) -> Ground {
    if let Some(designed) = layers.blue_gate() {
        return blue_gate(designed, progress, lacking);
    }
    match layers.known_ground() {
        Some(ground) => ground,
        None if !layers.is_earned_wall() => {
            lacking.omit(names::ground(layers.ground));
            Ground::Floor
        }
        None if earned_walls_are_open(progress, lacking) => Ground::Floor,
        None => Ground::Wall,
    }
}

/// The editor can leave a record behind where there is no orb or plate, or a link where there is no door.
fn trigger(
    contents: &Contents,
    scene: &Scene,
    orb: &Placed,
    agents: &[Placed],
    lacking: &mut Assumptions,
) -> Option<Trigger> {
    let cell = scene[orb.square];
    let plate = match orb.kind {
        trigger::REUSABLE if cell.thing == Some(Thing::Orb) => None,
        _ if cell.thing == Some(Thing::Orb) => {
            lacking.omit("cracked or broken orbs");
            return None;
        }
        _ if cell.ground != Ground::Plate => return None,
        trigger::REUSABLE => Some(PlateType::Multi),
        trigger::SINGLE_USE => Some(PlateType::Once),
        trigger::ON_OFF => Some(PlateType::OnOff),
        _ => {
            lacking.omit("broken plates");
            return None;
        }
    };
    let mut links = Vec::new();
    for agent in agents {
        if doors::is_yellow_door(scene[agent.square].ground) {
            links.extend(effect(agent).map(|effect| (effect, agent.square)));
        } else if matches!(contents.grid.get(agent.square).and_then(Layers::mark), Some(Mark::Arrow(_))) {
            lacking.omit("orbs or plates that switch force arrows");
        }
    }
    Some(Trigger { square: orb.square, plate, links })
}

fn effect(agent: &Placed) -> Option<Effect> {
    match agent.kind {
        link::TOGGLE => Some(Effect::Toggle),
        link::OPEN => Some(Effect::Open),
        link::CLOSE => Some(Effect::Close),
        _ => None,
    }
}
