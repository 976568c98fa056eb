//! The rooms of a hold as a survey takes them, each with its dossier.

use tarstuff_hold::{Demo, Hold, HoldError, HoldRoom};
use tarstuff_puzzle::{AnyPuzzle, Goal, Overrides};

use super::puzzles::{BadInput, Input};
use super::selection::{Filter, Selection};
use super::{cursor, holds};
use crate::lines::VerifyLine;
use crate::survey::{Atlas, Change, Dependency, Dossier, LevelMap, OwnDemo};
use crate::words;

/// A hold, and its demos.
struct Version<'a> {
    hold: &'a Hold,
    demos: Vec<Demo>,
}

struct Clerk<'a> {
    new: Version<'a>,
    old: Option<Version<'a>>,
    /// For the goal `win`.
    overrides: Overrides,
    selection: &'a Selection,
}

pub(super) fn rooms<'a>(
    label: &str,
    hold: &'a Hold,
    selection: &'a Selection,
    filter: &mut Filter,
) -> impl Iterator<Item = Result<Input, BadInput>> + use<'a> {
    let version = |hold: &'a Hold| Version { hold, demos: hold.demos() };
    let against = selection.survey.as_ref().and_then(|survey| survey.against.as_deref());
    let mut overrides = selection.overrides.clone();
    overrides.goal = Some(Goal::Win);
    let clerk = Clerk { new: version(hold), old: against.map(version), overrides, selection };

    let listed = holds::listed_rooms(label, hold, selection.all_rooms);
    let wanted: Vec<(String, HoldRoom)> =
        listed.filter(|&(_, room)| holds::is_wanted(room, filter)).collect();
    let mut atlas = Some(Box::new(clerk.atlas(&wanted)));
    let label_len = label.len();
    wanted.into_iter().map(move |(source, room)| {
        let id = source[label_len..].to_owned();
        let (input, unsupported) = clerk.input(source, room)?;
        let dossier = Dossier { id, unsupported, atlas: atlas.take(), ..clerk.dossier(&input, room) };
        Ok(Input { dossier: Some(Box::new(dossier)), ..input })
    })
}

impl Clerk<'_> {
    /// A room that cannot be played comes as near as it can be drawn, and with the reason.
    fn input(&self, source: String, room: HoldRoom) -> Result<(Input, Option<String>), BadInput> {
        let refusal = match room.turn_puzzle(&self.overrides) {
            Ok(made) => return Ok((holds::input(source, room, Ok(made))?, None)),
            Err(refusal) => refusal,
        };
        let mut lenient = self.overrides.clone();
        lenient.omit_unknown = true;
        let input = holds::input(source.clone(), room, room.turn_puzzle(&lenient))
            .or_else(|_| holds::input(source, room, room.puzzle(&Overrides::default())))?;
        Ok((input, Some(refusal.to_string())))
    }

    fn dossier(&self, input: &Input, room: HoldRoom) -> Dossier {
        let earlier = self.old.as_ref().and_then(|old| old.hold.version_of(room));
        let differences = earlier.map(|earlier| room.differences_from(earlier)).unwrap_or_default();
        let change = self.old.as_ref().map(|_| match earlier {
            None => Change::New,
            Some(_) if differences.is_empty() => Change::Same,
            Some(_) => Change::Edited,
        });
        let hostile = room.hostile().unwrap_or(0);
        // No level is complete while it has a required room to conquer.
        let can_be_complete = hostile == 0 || !room.is_required();
        let mut complete = self.overrides.clone();
        complete.level_complete = true;
        let mut mastered = self.overrides.clone();
        mastered.mastered = true;
        let if_other = |made: Result<(_, _), HoldError>| {
            made.ok().map(|(puzzle, _)| AnyPuzzle::Turns(puzzle)).filter(|puzzle| *puzzle != input.puzzle)
        };
        Dossier {
            id: String::new(),
            level: room.level().to_owned(),
            room: room.position(),
            level_id: room.level_id(),
            offset: room.offset(),
            address: room.address(),
            has_monsters: hostile > 0,
            unsupported: None,
            once_complete: if_other(room.turn_puzzle(&complete)).filter(|_| can_be_complete),
            has_master_walls: if_other(room.turn_puzzle(&mastered)).is_some(),
            dependencies: input
                .puzzle
                .as_turns()
                .map(|it| Dependency::all_in(room, it.scene()))
                .unwrap_or_default(),
            demos: self.demos(room, earlier),
            earlier: earlier.and_then(|earlier| if_other(earlier.turn_puzzle(&self.overrides))),
            change,
            changes: differences.iter().map(words::difference).collect(),
            atlas: None,
        }
    }

    /// The room's own, and those of the earlier version that worked there and are now lost or broken.
    fn demos(&self, room: HoldRoom, earlier: Option<HoldRoom>) -> Vec<OwnDemo> {
        let mut demos: Vec<OwnDemo> = self
            .new
            .demos_of(room)
            .filter_map(|(number, demo)| self.play(format!("Demo {number}"), demo, room))
            .collect();
        let Some((old, earlier)) = self.old.as_ref().zip(earlier) else { return demos };
        for (number, demo) in old.demos_of(earlier) {
            let name = format!("Demo {number} of the earlier hold");
            let worked = self.play(name.clone(), demo, earlier).is_some_and(|then| then.fault.is_none());
            let is_new =
                |now: &OwnDemo| demos.iter().all(|own| own.fault.is_none() || own.puzzle != now.puzzle);
            let now = self.play(name, demo, room).filter(|now| worked && now.fault.is_some() && is_new(now));
            demos.extend(now);
        }
        demos
    }

    /// `None` if it cannot be judged, as in a room that the turn model lacks something of.
    fn play(&self, name: String, demo: &Demo, room: HoldRoom) -> Option<OwnDemo> {
        let demo = cursor::resolved(room, demo.clone(), &self.selection.overrides);
        let claims_victory = demo.claims_victory();
        let is_return_visit = demo.is_return_visit();
        let input = holds::of_demo(String::new(), room, demo, self.selection).ok()?;
        input.assumptions.as_ref().filter(|assumptions| assumptions.solution_carries_over())?;
        let (line, _) = VerifyLine::of(&input, None).ok()?;
        let fault = line.fault_of_demo(claims_victory);
        let is_a_conquest = fault.is_none() && line.has_conquered() && !is_return_visit;
        Some(OwnDemo { name, fault, is_a_conquest, puzzle: input.puzzle })
    }

    fn atlas(&self, surveyed: &[(String, HoldRoom)]) -> Atlas {
        let hold = self.new.hold;
        let mut levels: Vec<LevelMap> = Vec::new();
        for room in hold.rooms() {
            match levels.last_mut() {
                Some(level) if level.id == room.level_id() => level.rooms.push(room.offset()),
                _ => levels.push(LevelMap {
                    id: room.level_id(),
                    name: room.level().to_owned(),
                    rooms: vec![room.offset()],
                }),
            }
        }
        let other_changes = self.old.as_ref().map(|old| other_changes(hold, old.hold, surveyed));
        Atlas { name: hold.name().to_owned(), levels, other_changes: other_changes.unwrap_or_default() }
    }
}

impl Version<'_> {
    /// Each with its number in the hold.
    fn demos_of(&self, room: HoldRoom) -> impl Iterator<Item = (usize, &Demo)> {
        let address = room.address();
        (1..).zip(&self.demos).filter(move |(_, demo)| demo.is_of(&address))
    }
}

/// What has happened to the rooms that get no line of their own.
fn other_changes(new: &Hold, old: &Hold, surveyed: &[(String, HoldRoom)]) -> Vec<String> {
    let place = |room: HoldRoom| (room.level_id(), room.offset());
    let mut changes = Vec::new();
    for room in new.rooms().filter(|&room| surveyed.iter().all(|&(_, other)| place(other) != place(room))) {
        match old.version_of(room).map(|earlier| room.differences_from(earlier)) {
            None => changes.push(format!("{} is new. It is not surveyed.", room.name())),
            Some(differences) if differences.is_empty() => {}
            Some(differences) => {
                let differences: Vec<String> = differences.iter().map(words::difference).collect();
                changes.push(format!(
                    "{} is edited: {}. It is not surveyed.",
                    room.name(),
                    differences.join("; ")
                ));
            }
        }
    }
    let gone = old.rooms().filter(|&room| new.version_of(room).is_none());
    changes.extend(gone.map(|room| format!("{} is gone.", room.name())));
    changes
}
