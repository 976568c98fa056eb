//! A whole survey in a few lines.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use tarstuff_jobs::lines::{FindingKind, Line, SurveyLine, Verdict};
use tarstuff_jobs::survey::{Atlas, Change};
use tarstuff_jobs::words::count;

use super::Entry;
use crate::totals::Totals;

/// The rest of the elements that the turn model lacks are named only with their rooms.
const MOST_NAMED: usize = 5;

pub struct Overview {
    pub totals: Totals,
    /// The names of the rooms with each verdict that occurs.
    pub verdicts: BTreeMap<Verdict, Vec<String>>,
    /// The worst comes first.
    pub worries: Vec<Worry>,
    /// How many rooms are beaten by keys that may fail in the game.
    pub with_caveat: usize,
    /// Sentences about each room that has changed since the earlier hold.
    pub changes: Vec<String>,
    /// How many unsupported rooms have each element that the turn model lacks.
    lacking: BTreeMap<String, usize>,
}

pub struct Worry {
    /// `None` for a room that is unbeatable.
    kind: Option<FindingKind>,
    pub room: String,
    pub text: String,
    pub(super) entry: usize,
}

impl Overview {
    pub(super) fn new(entries: &[Entry], atlas: &Atlas, totals: Totals) -> Self {
        let mut overview = Self {
            totals,
            verdicts: BTreeMap::new(),
            worries: Vec::new(),
            with_caveat: 0,
            changes: Vec::new(),
            lacking: BTreeMap::new(),
        };
        for (number, entry) in entries.iter().enumerate() {
            if let Line::Survey(room) = &entry.line {
                overview.add(number, room);
            }
        }
        overview.worries.sort_by_key(|worry| worry.kind);
        overview.changes.extend_from_slice(&atlas.other_changes);
        overview
    }

    fn add(&mut self, entry: usize, room: &SurveyLine) {
        self.verdicts.entry(room.verdict).or_default().push(room.name.clone());
        self.with_caveat += usize::from(room.caveat().is_some());
        if room.verdict == Verdict::Unsupported {
            for element in &room.elements {
                *self.lacking.entry(element.clone()).or_default() += 1;
            }
        }
        let worry = |kind, text: &String| Worry { kind, room: room.name.clone(), text: text.clone(), entry };
        if room.verdict == Verdict::Unbeatable {
            self.worries.push(worry(None, &room.reason));
        }
        let findings = room.findings.iter().filter(|finding| finding.worry);
        self.worries.extend(findings.map(|finding| worry(Some(finding.kind), &finding.text)));
        match room.change {
            Some(Change::Edited) => {
                self.changes.push(format!("{} is edited: {}.", room.name, room.changes.join("; ")))
            }
            Some(Change::New) => self.changes.push(format!("{} is new.", room.name)),
            Some(Change::Same) | None => {}
        }
    }

    /// Whether a room is unbeatable, or a demo broken.
    pub fn has_fault(&self) -> bool {
        self.worries.iter().any(|worry| matches!(worry.kind, None | Some(FindingKind::DemoBroken)))
    }

    /// Such as "45 beaten, 2 open".
    pub fn counts(&self) -> String {
        let mut counts =
            Vec::from_iter(self.verdicts.iter().map(|(verdict, rooms)| format!("{} {verdict}", rooms.len())));
        let errors = self.totals.bad + self.totals.failed;
        if errors > 0 {
            counts.push(format!("{errors} with an error"));
        }
        counts.join(", ")
    }

    /// What stands in place of a list of worries that is empty.
    pub fn all_clear(&self) -> &'static str {
        if self.verdicts.keys().all(|&verdict| verdict == Verdict::Unsupported) {
            "No room was judged."
        } else {
            "Nothing was found to worry about."
        }
    }

    /// What the list of worries cannot speak for.
    pub fn doubts(&self) -> Vec<String> {
        let rooms = |number: usize| count(number as u32, "room", "rooms");
        let mut doubts = Vec::new();
        if let Some(open) = self.verdicts.get(&Verdict::Open) {
            let open = rooms(open.len());
            doubts.push(format!("No win was found in the time, which proves nothing, for {open}."));
        }
        if let Some(unsupported) = self.verdicts.get(&Verdict::Unsupported) {
            doubts.push(format!("The survey cannot judge {}.{}", rooms(unsupported.len()), self.lack()));
        }
        if self.with_caveat > 0 {
            let beaten = rooms(self.with_caveat);
            doubts
                .push(format!("The game has more than was played, so the wins may fail there, in {beaten}."));
        }
        doubts
    }

    /// Names the elements that keep the most rooms from being judged.
    fn lack(&self) -> String {
        if self.lacking.is_empty() {
            return String::new();
        }
        let mut elements = Vec::from_iter(&self.lacking);
        elements.sort_by_key(|&(_, rooms)| Reverse(rooms));
        let mut names = Vec::from_iter(elements.iter().take(MOST_NAMED).map(|(name, _)| name.as_str()));
        if elements.len() > MOST_NAMED {
            names.push("and more");
        }
        format!(" The turn model lacks {}. --omit-unknown plays a room without them.", names.join("; "))
    }
}
