//! What works only once tarstuff is gone, and whether that tarstuff can go.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tarstuff_hold::HoldRoom;
use tarstuff_proof::Certificate;
use tarstuff_puzzle::turns::{DoorColour, Effect, Ground, Scene, Trigger, TurnPuzzle};
use tarstuff_puzzle::{AnyPuzzle, Goal, Overrides, Square, Status};
use tarstuff_solver::{InternalError, solve};
use tarstuff_turns::{Play, Route};

use super::inquiry::{Aim, Inquiry};
use super::notebook::{self, Note};
use crate::lines::{Finding, FindingKind, Need};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Dependency {
    /// Such as "The black gate at 3,4 opens only once all tarstuff is gone".
    condition: String,
    /// Where the gate or the plate is.
    square: Square,
    /// The squares that must be bare. With none, the whole room must.
    targets: Vec<Square>,
    /// In the cut model.
    puzzle: AnyPuzzle,
    /// What keeps a proof of the cut model from holding in the game.
    left_out: Vec<String>,
}

impl Dependency {
    pub(crate) fn all_in(room: HoldRoom, scene: &Scene) -> Vec<Self> {
        let gate = |colour| scene.squares().find(|&square| scene[square].ground == Ground::Closed(colour));
        let is_covered = |square: &Square| scene[*square].kind().is_some();
        let mut found = Vec::new();
        if let Some(gate) = gate(DoorColour::Black).filter(|_| scene.squares().any(|it| is_covered(&it))) {
            let condition = format!("The black gate at {gate} opens only once all tarstuff is gone");
            found.extend(Self::new(room, condition, gate, Vec::new()));
        }
        let is_trapdoor =
            |square: &Square| matches!(scene[*square].ground, Ground::Trapdoor | Ground::WaterTrapdoor);
        let trapdoors: Vec<Square> = scene.squares().filter(is_trapdoor).filter(is_covered).collect();
        if let Some(gate) = gate(DoorColour::Red).filter(|_| !trapdoors.is_empty()) {
            let condition =
                format!("The red gate at {gate} opens only once the trapdoors under tarstuff are uncovered");
            found.extend(Self::new(room, condition, gate, trapdoors));
        }
        // Tarstuff holds a plate down, so that nothing can step on it.
        let opens_a_door = |plate: &&Trigger| plate.links.iter().any(|&(effect, _)| effect != Effect::Close);
        for plate in scene.triggers.iter().filter(|it| it.plate.is_some()).filter(opens_a_door) {
            let covered: Vec<Square> =
                whole_plate(scene, plate.square).into_iter().filter(is_covered).collect();
            if !covered.is_empty() {
                let condition =
                    format!("The plate at {} works its doors only once it is uncovered", plate.square);
                found.extend(Self::new(room, condition, plate.square, covered));
            }
        }
        found
    }

    fn new(room: HoldRoom, condition: String, square: Square, targets: Vec<Square>) -> Option<Self> {
        let mut overrides = Overrides::default();
        overrides.goal = Some(if targets.is_empty() { Goal::Clear } else { Goal::Uncover });
        overrides.targets.clone_from(&targets);
        let (puzzle, assumptions) = room.puzzle(&overrides).ok()?;
        Some(Self { condition, square, targets, puzzle: puzzle.into(), left_out: assumptions.left_out })
    }

    fn note(&self, inquiry: &Inquiry) -> Note {
        inquiry.notebook.notes.get(&notebook::key(&self.puzzle)).cloned().unwrap_or_default()
    }

    pub(super) fn is_decided(&self, inquiry: &Inquiry) -> bool {
        let note = self.note(inquiry);
        note.is_settled || note.impossible.is_some()
    }

    pub(super) fn ask(&self, inquiry: &mut Inquiry, time: Duration) -> Result<(), InternalError> {
        let mut options = inquiry.options_for(time, Aim::AnyWin);
        options.certify = true;
        let answer = solve(&self.puzzle, &options, &|_| ())?;
        let mut note = Note { is_settled: answer.claim.value.is_some(), ..Note::default() };
        if answer.claim.status == Status::Impossible {
            note.certificate = answer.certificate.as_ref().and_then(checked_text);
            note.impossible = note.certificate.is_some().then_some(answer.reason);
        }
        inquiry.notebook.notes.insert(notebook::key(&self.puzzle), note);
        Ok(())
    }

    /// `win` is one of the room, if any is known.
    pub(super) fn need(&self, win: Option<(&TurnPuzzle, &Route)>, inquiry: &Inquiry) -> Need {
        let note = self.note(inquiry);
        let (possible, outcome) = match note.impossible {
            _ if win.is_some_and(|(puzzle, route)| self.is_met_by(puzzle, route)) => {
                (Some(true), "The win does that.".to_owned())
            }
            Some(reason) if self.left_out.is_empty() => {
                (Some(false), format!("No cuts can do that: {reason}."))
            }
            Some(_) => (
                None,
                format!("Cuts alone cannot do that, but the game also has {}.", self.left_out.join("; ")),
            ),
            None if note.is_settled => {
                (None, "Cuts can do that, if monsters and doors allow them.".to_owned())
            }
            None => (None, "Whether cuts can do that was not decided in the time.".to_owned()),
        };
        Need { possible, text: format!("{}. {outcome}", self.condition) }
    }

    /// With the text of its certificate.
    pub(super) fn finding(&self, inquiry: &Inquiry) -> Option<(Finding, String)> {
        let certificate = self.note(inquiry).certificate.filter(|_| self.left_out.is_empty())?;
        let mut finding = Finding::worry(FindingKind::GateNeverOpens, self.need(None, inquiry).text);
        finding.squares = vec![self.square];
        Some((finding, certificate))
    }

    fn is_met_by(&self, puzzle: &TurnPuzzle, route: &Route) -> bool {
        let mut play = Play::new(puzzle, route.start);
        route.commands.iter().any(|&command| {
            play.act(command);
            match &self.targets[..] {
                [] => play.left() == 0,
                targets => targets.iter().all(|&square| play.cell(square).kind().is_none()),
            }
        })
    }
}

fn checked_text(certificate: &Certificate) -> Option<String> {
    certificate.check().ok()?;
    let mut bytes = Vec::new();
    certificate.write(&mut bytes).ok()?;
    String::from_utf8(bytes).ok()
}

fn whole_plate(scene: &Scene, first: Square) -> Vec<Square> {
    let mut plate = vec![first];
    let mut done = 0;
    while let Some(&square) = plate.get(done) {
        for next in [(0, 1), (1, 0), (0, -1), (-1, 0)].map(|(dx, dy)| square.offset(dx, dy)) {
            if scene[next].ground == Ground::Plate && !plate.contains(&next) {
                plate.push(next);
            }
        }
        done += 1;
    }
    plate
}
