//! Turns a room of the game into a puzzle of the turn model, which grants nothing: it is exact, or refused.

use std::collections::HashSet;

use tarstuff_puzzle::turns::{
    Cell, DoorColour, Effect, Ground, Mark, Monster, PlateType, Scene, Species, Start, Thing, Trigger,
    TurnPuzzle,
};
use tarstuff_puzzle::{Goal, Item, Kind, Model, Overrides, Solution};

use crate::contents::{Contents, Placed};
use crate::numbers::{FIRST_FORMAT, ground, item, link, marking, monster, trigger};
use crate::squares::Layers;
use crate::tiles::Passage;
use crate::ways::{Chance, NO_WAY_IN, ways_in, ways_out};
use crate::{Assumptions, Demo, HoldError, HoldRoom, doors, extras, names};

impl HoldRoom<'_> {
    /// The room in the turn model, with the same goal, targets and ways in as [`Self::puzzle`]. An element
    /// that the model lacks is an error, unless the overrides say to leave it out.
    pub fn turn_puzzle(self, overrides: &Overrides) -> Result<(TurnPuzzle, Assumptions), HoldError> {
        let (mut scene, mut assumptions) = lay_out(self, overrides)?;
        if overrides.starts.is_empty() {
            scene.starts = starts(self, &scene, &mut assumptions)?;
        }
        finish(self, scene, assumptions, overrides)
    }

    /// The puzzle of winning the room from the demo's start, with the demo's keys as its solution.
    pub fn demo_puzzle(
        self,
        demo: &Demo,
        overrides: &Overrides,
    ) -> Result<(TurnPuzzle, Assumptions), HoldError> {
        let (mut scene, assumptions) = lay_out(self, overrides)?;
        let visit = demo.visit.as_ref().map_err(HoldError::clone)?;
        if visit.is_conquered {
            scene.monsters.retain(|monster| !monster.species.is_hostile());
        }
        scene.goal = Goal::Win;
        scene.starts = vec![visit.start];
        scene.solution = Some(Solution::from_keys(visit.keys()?));
        finish(self, scene, assumptions, overrides)
    }
}

/// The room with no way in or out yet.
fn lay_out(source: HoldRoom, overrides: &Overrides) -> Result<(Scene, Assumptions), HoldError> {
    if overrides.model == Some(Model::Cuts) {
        return Err(HoldError::new("a demo is only for the turn model"));
    }
    let contents = source.contents()?;
    let mut lacking = Assumptions::default();
    let mut scene =
        Scene::new(contents.grid.width as usize, contents.grid.height as usize).map_err(HoldError::new)?;
    scene.name = source.name();
    for (square, layers) in contents.grid.cells() {
        scene[square] = cell(layers, &mut lacking);
    }
    scene.monsters = monsters(contents, &mut lacking);
    // Game 1.6 can have several records for one orb. The first counts.
    let mut seen = HashSet::new();
    for (orb, agents) in contents.orbs.iter().filter(|(orb, _)| seen.insert(orb.square)) {
        let trigger = trigger(contents, &scene, orb, agents, &mut lacking);
        scene.triggers.extend(trigger);
    }
    if source.hold.format == FIRST_FORMAT {
        doors::link_every_piece(&mut scene)?;
    }
    if !lacking.omitted.is_empty() && !overrides.omit_unknown {
        return Err(HoldError::new(format!(
            "the turn model has no {}; --omit-unknown plays the room without them",
            lacking.omitted.join(", no ")
        )));
    }
    for thing in &source.hold.left_out_everywhere {
        lacking.omit(thing);
    }
    Ok((scene, lacking))
}

/// The level entrances with their facings, and the edges facing any way, since the player can turn next door.
fn starts(source: HoldRoom, scene: &Scene, assumptions: &mut Assumptions) -> Result<Vec<Start>, HoldError> {
    let entrances = source.entrances().iter().filter(|entrance| scene.contains(entrance.square));
    let mut starts: Vec<Start> = entrances.flat_map(|entrance| entrance.starts()).collect();
    for way in ways_in(source, source.contents()?) {
        if way.leaving == Chance::Maybe {
            assumptions.leave_out("ways in from a scripted or damaged room next door");
        } else if way.entering == Chance::Yes {
            // What makes entering doubtful is an element of this room that is listed as omitted.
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
    mut scene: Scene,
    mut assumptions: Assumptions,
    overrides: &Overrides,
) -> Result<(TurnPuzzle, Assumptions), HoldError> {
    let must_leave = overrides.goal.unwrap_or(scene.goal) == Goal::Win;
    let mut exits = Vec::new();
    for (square, chance) in ways_out(source, source.contents()?) {
        match chance {
            Chance::Yes => exits.push(square),
            Chance::Maybe if must_leave => {
                assumptions
                    .leave_out("ways out onto a serpent, a master or hold-complete wall, or a damaged room");
            }
            Chance::Maybe | Chance::No => {}
        }
    }
    scene.exits = Some(exits);
    Ok((scene.into_puzzle(overrides).map_err(HoldError::new)?, assumptions))
}

/// A tile that the model lacks becomes the nearest that it has.
fn cell(layers: Layers, lacking: &mut Assumptions) -> Cell {
    let mut cell = Cell::default();
    cell.ground = known_ground(layers).unwrap_or_else(|| {
        lacking.omit(names::ground(layers.ground));
        let is_shut = layers.ground == ground::BLUE_CLOSED || layers.is_earned_wall();
        if is_shut { Ground::Wall } else { Ground::Floor }
    });
    cell.mark = layers.mark();
    if cell.mark.is_none() && layers.marking != marking::NONE {
        lacking.omit(names::marking(layers.marking));
    }
    cell.thing = known_thing(layers);
    if cell.thing.is_none() && layers.item != item::NONE {
        lacking.omit(names::item(layers.item));
        if layers.item_passage() == Passage::Blocked {
            cell.ground = Ground::Wall;
        }
    }
    cell.target = layers.kind().is_some() && layers.is_trapdoor_or_plate();
    cell
}

fn known_ground(layers: Layers) -> Option<Ground> {
    use DoorColour::{Black, Green, Red, Yellow};
    Some(match layers.ground {
        _ if layers.is_floor() => Ground::Floor,
        _ if layers.is_wall() => Ground::Wall,
        _ if layers.is_stairs() => Ground::Stairs,
        ground::PIT | ground::IMAGE_PIT => Ground::Pit,
        ground::DEEP_WATER => Ground::Water,
        ground::CRUMBLY_WALL | ground::SECRET_WALL => Ground::Crumbly,
        ground::YELLOW_CLOSED => Ground::Closed(Yellow),
        ground::YELLOW_OPEN => Ground::Open(Yellow),
        ground::GREEN_CLOSED => Ground::Closed(Green),
        ground::GREEN_OPEN => Ground::Open(Green),
        ground::RED_CLOSED => Ground::Closed(Red),
        ground::RED_OPEN => Ground::Open(Red),
        ground::BLACK_CLOSED => Ground::Closed(Black),
        ground::BLACK_OPEN => Ground::Open(Black),
        ground::TRAPDOOR => Ground::Trapdoor,
        ground::WATER_TRAPDOOR => Ground::WaterTrapdoor,
        ground::PLATE => Ground::Plate,
        _ => return None,
    })
}

fn known_thing(layers: Layers) -> Option<Thing> {
    if let Some(Item::Switcher(switcher)) = extras::item(layers) {
        return Some(Thing::Switcher(switcher));
    }
    match layers.item {
        item::ORB => Some(Thing::Orb),
        item::BOMB => Some(Thing::Bomb),
        item::FUSE => Some(Thing::Fuse),
        _ => layers.kind().map(Thing::Tarstuff),
    }
}

fn monsters(contents: &Contents, lacking: &mut Assumptions) -> Vec<Monster> {
    let mut monsters = Vec::new();
    for placed in &contents.monsters {
        match known_species(placed) {
            Some(species) => monsters.push(Monster { species, square: placed.square }),
            None => lacking.omit(names::monster(placed.kind)),
        }
    }
    if !contents.serpents.is_empty() && !contents.monsters.iter().any(Placed::is_serpent) {
        lacking.omit("serpents");
    }
    if !contents.characters.is_empty() {
        lacking.omit("characters");
    }
    monsters
}

fn known_species(placed: &Placed) -> Option<Species> {
    Some(match placed.kind {
        monster::ROACH => Species::Roach,
        monster::MIMIC => Species::Mimic(placed.facing?),
        monster::TAR_MOTHER => Species::Mother(Kind::Tar),
        monster::MUD_MOTHER => Species::Mother(Kind::Mud),
        monster::GEL_MOTHER => Species::Mother(Kind::Gel),
        monster::TAR_BABY => Species::Baby(Kind::Tar),
        monster::MUD_BABY => Species::Baby(Kind::Mud),
        monster::GEL_BABY => Species::Baby(Kind::Gel),
        _ => return None,
    })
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
