//! A room of the turn model as a question for the cut model, with all that the answer rests on.

use tarstuff_puzzle::turns::catalogue::Element;
use tarstuff_puzzle::turns::{Ground, Potion, Scene, Species, Thing, TurnPuzzle};
use tarstuff_puzzle::{Goal, Overrides, Puzzle, Room, Setup, SetupError, Square};
use tarstuff_turns::Play;

use super::standing::as_it_stands;
use super::{distinct, doubles, elements, is_covered, left_out, room_of};

/// A room of the turn model in the cut model.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Relaxed {
    /// The room as it stands where its puzzle begins.
    pub puzzle: Puzzle,
    /// What was granted to the player.
    pub assumed: Vec<String>,
    /// What could help a player with keys. If there is nothing, an impossible goal is so with keys too.
    pub left_out: Vec<String>,
    /// The squares of unstable tarstuff that were dropped.
    pub unstable: Vec<Square>,
}

/// Why a room of the turn model cannot be asked about in the cut model.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it all")]
pub enum NotRelaxed {
    #[error("the keys leave different rooms from different starts; pick one with --start and --facing")]
    ManyRooms,
    #[error(
        "after the keys the {0} at {1} is still alive, and nothing grows in the cut model; \
         play on until the mothers are dead, or leave out --model cuts"
    )]
    Mother(Species, Square),
    #[error("after the keys the player is no longer in the room")]
    Ended,
    #[error(transparent)]
    Setup(#[from] SetupError),
}

/// The room in the cut model. Of the overrides, it takes the goal, the swords and the squares to forbid. A goal
/// that only the turn model has becomes `clear`.
pub fn relax(puzzle: &TurnPuzzle, chosen: &Overrides) -> Result<Relaxed, NotRelaxed> {
    let mut scene = where_it_begins(puzzle)?;
    let all_doubles = doubles(&scene);
    let mut overrides = Overrides::default();
    overrides.goal = chosen.goal;
    overrides.forbid.clone_from(&chosen.forbid);
    overrides.forbid.retain(|&square| !take_mimic(&mut scene, square));

    let mut setup = Setup::new(room_of(&scene)?);
    setup.name.clone_from(&scene.name);
    if Goal::OF_CUTS.contains(&scene.goal) {
        setup.goal = scene.goal;
    }
    setup.solution = puzzle.scene().solution.clone().filter(|own| own.commands().is_none());
    for &square in &scene.forbidden {
        // The cut model has no orbs, plates or potions to forbid.
        setup.room[square].forbidden = setup.room[square].item.is_some();
    }
    setup.room.swords = chosen.swords.unwrap_or(setup.room.swords);
    setup.room.stabs_anywhere &= setup.room.swords > 1;
    let puzzle = setup.into_puzzle(&overrides)?;

    let room = puzzle.room();
    let mut left_out = left_out(&scene);
    if usize::from(room.swords) <= all_doubles {
        left_out.push("the swords of some doubles".to_owned());
    }
    if puzzle.goal() == Goal::Reach && room.targets().count() > 1 {
        left_out.push("that with keys it is enough to reach one target".to_owned());
    }
    let is_dropped = |&square: &Square| scene[square].kind().is_some() && room.kind(square).is_none();
    let unstable: Vec<Square> = scene.squares().filter(is_dropped).collect();
    Ok(Relaxed { assumed: assumed(&scene, room, &unstable), left_out, unstable, puzzle })
}

fn where_it_begins(puzzle: &TurnPuzzle) -> Result<Scene, NotRelaxed> {
    let designed = puzzle.scene();
    if designed.after.is_empty() {
        return Ok(designed.clone());
    }
    for &start in &designed.starts {
        let play = Play::new(puzzle, start);
        if play.ending().is_some() {
            return Err(NotRelaxed::Ended);
        }
        if let Some(mother) = play.monsters().find(|monster| matches!(monster.species, Species::Mother(_))) {
            return Err(NotRelaxed::Mother(mother.species, mother.square));
        }
    }
    Ok(as_it_stands(designed).ok_or(NotRelaxed::ManyRooms)?.into_owned())
}

/// Takes away the mimic on a square, or its potion. Returns whether there was one.
fn take_mimic(scene: &mut Scene, square: Square) -> bool {
    let before = doubles(scene);
    scene
        .monsters
        .retain(|monster| monster.square != square || !matches!(monster.species, Species::Mimic(_)));
    if scene[square].thing == Some(Thing::Potion(Potion::Mimic)) {
        scene[square].thing = None;
    }
    doubles(scene) < before
}

fn assumed(scene: &Scene, room: &Room, unstable: &[Square]) -> Vec<String> {
    let mut assumed = Vec::new();
    if scene.monsters.iter().any(|monster| monster.sword_bearer().is_none()) {
        assumed.push("monsters are gone".to_owned());
    }
    assumed.push("babies are never in the way, and no sword or monster stops their birth".to_owned());
    assumed.push("there is no limit on turns".to_owned());
    let floors: Vec<&str> =
        elements(scene).filter(|&it| becomes_floor(it)).map(|it| it.entry().name).collect();
    if !floors.is_empty() {
        assumed.push(format!("each of these is plain floor: {}", distinct(floors).join(", ")));
    }
    if room.stabs_anywhere {
        assumed.push(format!(
            "with the doubles there are {} swords, which can stab anywhere at once",
            room.swords
        ));
    }
    if room.starts.is_empty() {
        assumed.push("the player can get at every square, since a start is not on free floor".to_owned());
    }
    if room.switchers().next().is_some() {
        assumed.push("a switcher in reach fires when the player wants, and only then".to_owned());
    }
    if room.bombs().next().is_some() {
        assumed.push("each bomb goes off when the player wants, and harms nobody".to_owned());
    }
    if !unstable.is_empty() {
        assumed.push("unstable tarstuff is gone".to_owned());
    }
    assumed
}

/// Whether the cut model does without an element, and loses nothing by that.
fn becomes_floor(element: Element) -> bool {
    let is_kept = matches!(
        element,
        Element::Ground(Ground::Floor | Ground::Wall | Ground::Pit | Ground::Water)
            | Element::Thing(Thing::Tarstuff(_) | Thing::Switcher(_) | Thing::Orb | Thing::Obstacle)
            | Element::Monster(_)
    );
    is_covered(element) && !is_kept
}

#[cfg(test)]
mod tests {
    use tarstuff_puzzle::{AnyPuzzle, Status};

    use super::*;
    use crate::{Options, solve};

    fn status_in_cuts(forbidden: &str) -> Status {
        let text =
            format!("model: turns\nfacing: N\ngoal: clear\nforbid: {forbidden}\nmap:\nTTT\nTTT\n...\nO@.");
        let puzzle: AnyPuzzle = text.parse().unwrap();
        let relaxed = relax(puzzle.as_turns().unwrap(), &Overrides::default()).unwrap();
        solve(&relaxed.puzzle.into(), &Options::default(), &|_| ()).unwrap().claim.status
    }

    #[test]
    fn a_cut_that_the_room_forbids_stays_forbidden() {
        assert_eq!(status_in_cuts("1,0 1,1"), Status::Impossible);
    }

    #[test]
    fn a_forbidden_orb_hinders_no_cut() {
        assert_eq!(status_in_cuts("0,3"), Status::Optimal);
    }
}
