//! One puzzle, made fit for the game.

use tarstuff_puzzle::turns::{Cell, Ground, Scene};
use tarstuff_puzzle::{AnyPuzzle, Goal, Solution, Square};

use super::demo::{Intended, NewDemo};
use super::ways::Ways;
use super::{HEIGHT, NOTHING_IS_FORBIDDEN, WIDTH, from_cuts, stand_ins};
use crate::HoldError;

/// A puzzle as a level for [`write_hold`](crate::write_hold): its room, with wall to the east and south up
/// to the game's size, and its solution as a demo. Every square keeps its coordinates.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct NewLevel {
    pub(super) scene: Scene,
    pub(super) ways: Ways,
    /// What the puzzle asks that the game does not, for the text at the entrance.
    pub(super) task: Option<String>,
    pub(super) demo: Option<NewDemo>,
    warnings: Vec<String>,
}

impl NewLevel {
    /// A solution of keys becomes a demo. A room that the game cannot have is an error.
    pub fn new(puzzle: &AnyPuzzle, solution: Option<&Solution>) -> Result<Self, HoldError> {
        let mut warnings = Vec::new();
        let puzzle = match puzzle {
            AnyPuzzle::Turns(puzzle) => puzzle,
            AnyPuzzle::Cuts(puzzle) => &from_cuts::in_turns(puzzle, &mut warnings)?,
            _ => return Err(HoldError::new("the game has no blob puzzles; only a room can go into a hold")),
        };
        if !puzzle.scene().forbidden.is_empty() {
            warnings.push(NOTHING_IS_FORBIDDEN.into());
        }
        if !puzzle.scene().leave_by.is_empty() {
            warnings.push("the game lets the player leave by any way out, so leave-by is left out".into());
        }
        // A hold cannot have a room in the middle of a visit, so its demo plays the way there.
        let whole_visit = solution.map_or(Some(Vec::new()), Solution::commands);
        let whole_visit = whole_visit.map(|rest| Solution::from_commands(puzzle.scene().whole_visit(&rest)));
        let solution = whole_visit.as_ref().or(solution);
        let puzzle = &if puzzle.scene().after.is_empty() { puzzle.clone() } else { puzzle.rewound() };
        let designed = puzzle.scene();
        let mut scene = padded(designed)?;
        stand_ins::put_in(&mut scene, &mut warnings)?;

        let intended = solution.and_then(|solution| Intended::play(puzzle, solution, &mut warnings));
        let ways = Ways::of(designed, intended.as_ref().map(Intended::start), &mut warnings);
        ways.lay(&mut scene);
        let demo = intended.and_then(|intended| intended.record_in(&scene, &mut warnings));

        let task = task(designed);
        if task.is_some() {
            warnings.push(
                "the game knows no goals, targets or limits on turns, so the entrance's text tells them"
                    .into(),
            );
        }
        Ok(Self { scene, ways, task, demo, warnings })
    }

    /// Each way in which the level differs from its puzzle, in words.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Whether its solution became a demo.
    pub fn has_demo(&self) -> bool {
        self.demo.is_some()
    }

    /// Whether it has stairs or an open edge, without which no player gets to the next level.
    pub fn has_way_out(&self) -> bool {
        self.scene.has_way_out()
    }
}

/// The room stays at the top left, since a queen's moves depend on her coordinates.
fn padded(designed: &Scene) -> Result<Scene, HoldError> {
    let (width, height) = (designed.width(), designed.height());
    if width > WIDTH as usize || height > HEIGHT as usize {
        return Err(HoldError::new(format!(
            "the room is {width}x{height}, and the game's rooms are {WIDTH}x{HEIGHT}; make it smaller"
        )));
    }
    let mut scene = walls();
    for square in designed.squares() {
        scene[square] = designed[square];
    }
    scene.name.clone_from(&designed.name);
    scene.monsters.clone_from(&designed.monsters);
    scene.bodies.clone_from(&designed.bodies);
    scene.triggers.clone_from(&designed.triggers);
    Ok(scene)
}

/// A room of the game's size, all wall.
pub(super) fn walls() -> Scene {
    let mut scene = Scene::new(WIDTH as usize, HEIGHT as usize).expect("the game's size is a legal one");
    for square in scene.squares() {
        scene[square].ground = Ground::Wall;
    }
    scene
}

fn task(scene: &Scene) -> Option<String> {
    let targets: Vec<Square> = scene.squares().filter(|&square| scene[square].target).collect();
    let goes_without_saying = matches!(scene.goal, Goal::Clear | Goal::Conquer | Goal::Win)
        && scene.max_turns.is_none()
        && targets.iter().all(|&square| is_natural_target(scene[square]));
    if goes_without_saying {
        return None;
    }
    let mut task = format!("Goal: {}.", scene.goal);
    if !targets.is_empty() {
        task += &format!(" Targets: {}.", Vec::from_iter(targets.iter().map(Square::to_string)).join(" "));
    }
    if let Some(turns) = scene.max_turns {
        task += &format!(" Most turns: {turns}.");
    }
    Some(task)
}

/// Whether it is a target in any room of a hold.
fn is_natural_target(cell: Cell) -> bool {
    cell.kind().is_some() && matches!(cell.ground, Ground::Trapdoor | Ground::WaterTrapdoor | Ground::Plate)
}
