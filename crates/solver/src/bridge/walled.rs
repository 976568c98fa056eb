//! Proves that tarstuff which cannot be cut keeps the player from a monster, or from every way out.
//!
//! It is sound where the cut model is a relaxation: whatever square the player can get to with keys, they can
//! reach there too. A monster that walks, and that only the player's sword can kill, dies beside the player. The way
//! that it came is then open in the cut model, where nothing ever closes, so its first square can be reached. That
//! part allows no doubles and no hot tiles.

use tarstuff_puzzle::turns::{Exit, Ground, Scene, Species};
use tarstuff_puzzle::{Goal, Overrides, Puzzle, Room, Setup, Square};

use super::standing::as_it_stands;
use super::{doubles, left_out, room_of};

/// What the player can never get to, if anything. `is_impossible` asks the cut model.
pub(crate) fn walled_off(
    scene: &Scene,
    mut is_impossible: impl FnMut(Puzzle) -> bool,
) -> Option<&'static str> {
    let standing = as_it_stands(scene).filter(|standing| left_out(standing).is_empty())?;
    let room = room_of(&standing).ok().filter(|room| !room.starts.is_empty())?;
    room.tarstuff().next()?;
    let mut is_out_of_reach = |targets: &[Square]| reaching(&room, targets).is_some_and(&mut is_impossible);

    let is_peaceful = !scene.has_hostile_monsters();
    let must_kill = scene.goal != Goal::Reach && !is_peaceful;
    if must_kill && is_out_of_reach(&prey(&standing, &room)) {
        return Some("every monster");
    }
    let ways_out = ways_out(scene);
    let must_leave = scene.goal == Goal::Win && !ways_out.is_empty();
    (must_leave && ways_out.into_iter().all(|square| is_out_of_reach(&[square]))).then_some("a way out")
}

/// The puzzle of reaching all these squares. `None` if there is none.
fn reaching(room: &Room, targets: &[Square]) -> Option<Puzzle> {
    let mut setup = Setup::new(room.clone());
    setup.goal = Goal::Reach;
    for square in room.squares() {
        setup.room[square].target = targets.contains(&square);
    }
    setup.into_puzzle(&Overrides::default()).ok()
}

/// The squares of the monsters that the player must get to.
fn prey(scene: &Scene, room: &Room) -> Vec<Square> {
    if doubles(scene) > 0 || scene.squares().any(|square| scene[square].ground == Ground::Hot) {
        return Vec::new();
    }
    let walks = |species| {
        matches!(
            species,
            Species::Baby(_)
                | Species::Roach
                | Species::Queen
                | Species::Egg(_)
                | Species::Eye(_)
                | Species::AwakeEye(_)
                | Species::Spider
                | Species::Goblin
                | Species::Brain
                | Species::Golem
        )
    };
    let walkers = scene.monsters.iter().filter(|monster| walks(monster.species));
    walkers.map(|monster| monster.square).filter(|&square| room[square].is_walkable()).collect()
}

/// The squares from which leaving counts, for a player on any of the starts.
fn ways_out(scene: &Scene) -> Vec<Square> {
    let ways_in =
        if scene.leave_by.contains(&Exit::Other) { scene.ways_in() } else { vec![scene.starts.clone()] };
    ways_in.into_iter().flat_map(|starts| scene.wanted_ways_out(starts[0].square)).collect()
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use tarstuff_puzzle::{AnyPuzzle, Status};

    use super::*;
    use crate::{Algorithm, Options, solve};

    fn is_impossible(puzzle: AnyPuzzle, algorithm: Algorithm) -> bool {
        let options = Options { algorithm, threads: 1, ..Options::default() };
        solve(&puzzle, &options, &|_| ()).unwrap().claim.status == Status::Impossible
    }

    /// A corridor with a plug of tarstuff in it, and a monster or the stairs behind that.
    fn corridor(rng: &mut Rng) -> AnyPuzzle {
        let plug = rng.choice(["TT", "TTT", "GG", "GGG", "MM"]).unwrap();
        let beside = rng.choice(["#", "#", "_", "."]).unwrap().repeat(plug.len());
        let monster = rng.choice(["roach", "brain", "wraithwing", "spider"]).unwrap();
        let task = match rng.u8(..3) {
            0 => "leave-by: stairs\ngoal: win".to_owned(),
            _ => format!("goal: conquer\nmonsters: {monster} 0,0"),
        };
        format!("model: turns\nmax-turns: 9\nfacing: E\n{task}\nmap:\n.{plug}.@\n>{plug}..\n.{beside}..")
            .parse()
            .unwrap()
    }

    #[test]
    fn no_keys_get_to_what_is_walled_off() {
        let mut rng = Rng::with_seed(1);
        let mut proven = 0;
        for puzzle in (0..60).map(|_| corridor(&mut rng)) {
            let scene = puzzle.as_turns().unwrap().scene();
            if walled_off(scene, |relaxed| is_impossible(relaxed.into(), Algorithm::Auto)).is_some() {
                assert!(is_impossible(puzzle.clone(), Algorithm::Bfs), "{puzzle}");
                proven += 1;
            }
        }
        assert!((10..50).contains(&proven), "{proven}");
    }
}
