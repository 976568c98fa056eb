//! Turns a room of the game into a puzzle of the turn model, which grants nothing: it is exact, or refused.

use tarstuff_puzzle::turns::{
    self, Direction, DoorColour, Effect, Ground, Mark, Monster, PlateType, Scene, Species, Start, Thing,
    Trigger, TurnPuzzle,
};
use tarstuff_puzzle::{Goal, Item, Kind, Model, Overrides, Solution, Square};

use crate::records::{Contents, Placed};
use crate::squares::Cell;
use crate::tiles::{BOMB, Passage};
use crate::{Assumptions, Demo, HoldError, HoldRoom, extras, names};

/// What the model lacks goes under `left_out`.
pub(crate) fn puzzle(
    source: HoldRoom,
    demo: Option<&Demo>,
    overrides: &Overrides,
) -> Result<(TurnPuzzle, Assumptions), HoldError> {
    if overrides.model == Some(Model::Cuts) {
        return Err(HoldError::new("a demo is only for the turn model"));
    }
    let (contents, mut lacking) = (source.contents()?, Assumptions::default());
    let mut scene =
        Scene::new(contents.grid.width as usize, contents.grid.height as usize).map_err(HoldError::new)?;
    contents.grid.cells().for_each(|(square, cell)| scene[square] = translate(cell, &mut lacking));
    for placed in &contents.monsters {
        match species(placed) {
            Some(species) => scene.monsters.push(Monster { species, square: placed.square }),
            None => lacking.leave_out(names::monster(placed.kind)),
        }
    }
    if !contents.characters.is_empty() {
        lacking.leave_out("characters");
    }
    scene.triggers = contents
        .orbs
        .iter()
        .filter_map(|(orb, agents)| trigger(contents, &scene, orb, agents, &mut lacking))
        .collect();
    if !lacking.left_out.is_empty() && !overrides.omit_unknown {
        return Err(HoldError::new(format!(
            "the turn model has no {}; --omit-unknown plays the room without them",
            lacking.left_out.join(", no ")
        )));
    }
    source.hold.left_out_everywhere.iter().for_each(|thing| lacking.leave_out(thing));

    scene.name = source.name();
    add_ways(source, &mut scene);
    if let Some(demo) = demo {
        let visit = demo.visit.clone()?;
        scene.monsters.retain(|monster| !visit.is_conquered || !monster.species.is_hostile());
        (scene.goal, scene.starts, scene.solution) =
            (Goal::Win, vec![visit.start], Some(Solution::from_keys(visit.keys)));
    } else if overrides.starts.is_empty() && scene.starts.len() > 1 {
        lacking.assume("the player can get to every way in, facing any way at an edge");
    }
    Ok((scene.into_puzzle(overrides).map_err(HoldError::new)?, lacking))
}

/// A tile that the model lacks becomes the nearest that it has.
fn translate(cell: Cell, lacking: &mut Assumptions) -> turns::Cell {
    use DoorColour::{Black, Green, Red, Yellow};
    let ([ground_passage, _, item_passage], mut made) = (cell.passages(), turns::Cell::default());
    made.ground = match cell.ground {
        1 | 54..=58 | 65 => Ground::Floor,
        2 | 82 => Ground::Pit,
        3 | 61 => Ground::Stairs,
        4 | 66 | 83 => Ground::Wall,
        5 | 62 => Ground::Crumbly,
        7 => Ground::Closed(Green),
        8 => Ground::Closed(Red),
        9 => Ground::Closed(Yellow),
        10 => Ground::Open(Yellow),
        11 => Ground::Trapdoor,
        37 => Ground::Closed(Black),
        67 => Ground::Water,
        68 => Ground::Open(Green),
        70 => Ground::Open(Red),
        71 => Ground::Open(Black),
        72 => Ground::WaterTrapdoor,
        78 => Ground::Plate,
        other => {
            lacking.leave_out(names::tile(other));
            if ground_passage.is_open() && !matches!(other, 6 | 59 | 109) {
                Ground::Floor
            } else {
                Ground::Wall
            }
        }
    };
    match cell.marking {
        0 => {}
        arrow @ 13..=20 => made.mark = Some(Mark::Arrow(Direction::N.turned(usize::from(arrow - 13)))),
        45 => made.mark = Some(Mark::Ortho),
        other => lacking.leave_out(names::tile(other)),
    }
    made.thing = match (cell.item, cell.kind(), extras::item(cell)) {
        (0, ..) => None,
        (_, Some(kind), _) => Some(Thing::Tarstuff(kind)),
        (_, _, Some(Item::Switcher(switcher))) => Some(Thing::Switcher(switcher)),
        (24, ..) => Some(Thing::Orb),
        (BOMB, ..) => Some(Thing::Bomb),
        (44, ..) => Some(Thing::Fuse),
        (other, ..) => {
            lacking.leave_out(names::tile(other));
            made.ground = if item_passage == Passage::Blocked { Ground::Wall } else { made.ground };
            None
        }
    };
    made.target = cell.kind().is_some() && cell.is_trapdoor_or_plate();
    made
}

fn species(placed: &Placed) -> Option<Species> {
    Some(match placed.kind {
        0 => Species::Roach,
        8 => Species::Mother(Kind::Tar),
        9 => Species::Baby(Kind::Tar),
        11 => Species::Mimic(placed.facing?),
        30 => Species::Mother(Kind::Mud),
        31 => Species::Baby(Kind::Mud),
        32 => Species::Mother(Kind::Gel),
        33 => Species::Baby(Kind::Gel),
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
        0 if cell.thing == Some(Thing::Orb) => None,
        _ if cell.thing == Some(Thing::Orb) => {
            lacking.leave_out("cracked or broken orbs");
            return None;
        }
        _ if cell.ground != Ground::Plate => return None,
        0 => Some(PlateType::Multi),
        1 => Some(PlateType::Once),
        2 => Some(PlateType::OnOff),
        _ => {
            lacking.leave_out("broken plates");
            return None;
        }
    };
    let mut link = |agent: &Placed| {
        let is_door = matches!(
            scene[agent.square].ground,
            Ground::Open(DoorColour::Yellow) | Ground::Closed(DoorColour::Yellow)
        );
        if matches!(contents.grid.get(agent.square)?.marking, 13..=20) && !is_door {
            lacking.leave_out("orbs or plates that switch force arrows");
        }
        let effect = [Effect::Toggle, Effect::Open, Effect::Close]
            .get(usize::try_from(agent.kind).ok()?.checked_sub(1)?)?;
        is_door.then_some((*effect, agent.square))
    };
    Some(Trigger { square: orb.square, plate, links: agents.iter().filter_map(&mut link).collect() })
}

/// Adds the level entrances as starts, and the edges as starts and exits where the next room allows.
fn add_ways(source: HoldRoom, scene: &mut Scene) {
    let entrances = source.entrances().iter().filter(|entrance| scene.contains(entrance.square));
    let mut starts: Vec<Start> = entrances
        .filter_map(|entrance| Some(Start { square: entrance.square, facing: entrance.facing? }))
        .collect();
    let (mut exits, (width, height)) = (Vec::new(), (scene.width() as i32, scene.height() as i32));
    for (dx, dy) in [(0, -1), (-1, 0), (1, 0), (0, 1)] {
        let Some(Ok(next)) = source.neighbour(dx.into(), dy.into()).map(HoldRoom::contents) else { continue };
        for square in scene.squares().filter(|square| !scene.contains(square.offset(dx, dy))) {
            let beyond = Square::new((square.x + dx).rem_euclid(width), (square.y + dy).rem_euclid(height));
            let Some(cell) = next.grid.get(beyond).filter(|cell| cell.is_passable()) else { continue };
            if scene[square].is_walkable() {
                starts.extend(Start::facing_any_way(&[square]));
            }
            let entered = translate(cell, &mut Assumptions::default());
            if entered.is_walkable() && next.monsters.iter().all(|monster| monster.square != beyond) {
                exits.push(square.offset(dx, dy));
            }
        }
    }
    starts.retain(|start| scene.monsters.iter().all(|monster| monster.square != start.square));
    (scene.starts, scene.exits) = (starts, Some(exits));
}
