//! One try at one room: the order of its searches, and its line.

use std::sync::atomic::Ordering;
use std::time::Instant;

use tarstuff_puzzle::AnyPuzzle;
use tarstuff_puzzle::turns::TurnPuzzle;
use tarstuff_solver::{InternalError, Limit, Options};

use super::dossier::{Dossier, OwnDemo};
use super::inquiry::{Aim, Inquiry};
use super::notebook::Notebook;
use super::ways::{Room, Standing};
use super::{demos, needless};
use crate::input::Input;
use crate::lines::{ErrorLine, Finding, Furthest, SurveyLine, Verdict};
use crate::order::{Done, Event};
use crate::words;

struct Survey<'a> {
    input: &'a Input,
    dossier: &'a Dossier,
    inquiry: Inquiry<'a>,
}

pub(crate) fn survey(
    input: &Input,
    checkpoint: Option<&[u8]>,
    options: &Options,
    tell: &dyn Fn(Event),
) -> Result<Done, ErrorLine> {
    let began = Instant::now();
    let dossier =
        input.dossier.as_deref().ok_or_else(|| ErrorLine::fault(input, "it is no room of a hold"))?;
    let notebook = checkpoint.map_or(Ok(Notebook::default()), Notebook::read).unwrap_or_else(|cause| {
        tell(Event::Warning(format!("{}: {cause}; starting afresh", input.source)));
        Notebook::default()
    });
    let keep = |bytes| tell(Event::Checkpoint(bytes));
    let mut survey = Survey { input, dossier, inquiry: Inquiry::new(notebook, options, &keep) };
    survey.work().map_err(|bug| ErrorLine::fault(input, bug))?;

    let (mut line, _) = survey.assess();
    let limit = if options.interrupt.load(Ordering::Relaxed) { Limit::Interrupt } else { Limit::Time };
    line.limit = (!survey.is_complete(&line)).then_some(limit);
    line.seconds = began.elapsed().as_secs_f64();
    let certificate = dossier.dependencies.iter().find_map(|it| it.finding(&survey.inquiry));
    Ok(Done {
        line: line.into(),
        certificate: certificate.map(|(_, text)| text.into_bytes()),
        checkpoint: Some(survey.inquiry.written().to_bytes()),
    })
}

impl Survey<'_> {
    /// A verdict comes first. Only a room that is beaten is asked more.
    fn work(&mut self) -> Result<(), InternalError> {
        let dependencies = &self.dossier.dependencies;
        let for_each = self.inquiry.time_left() / 4 / dependencies.len().max(1) as u32;
        for dependency in dependencies {
            if !dependency.is_decided(&self.inquiry) {
                dependency.ask(&mut self.inquiry, for_each)?;
            }
        }
        for route in self.dossier.demos.iter().filter_map(OwnDemo::route) {
            self.inquiry.add_route(route);
        }
        self.glance()?;
        while let Some(Standing::Open(questions)) = self.assess().1
            && !questions.is_empty()
            && !self.inquiry.time_left().is_zero()
        {
            self.inquiry.search_each(&questions, Aim::AnyWin, self.inquiry.time_left())?;
        }
        let Some(Standing::Won(best, _)) = self.assess().1 else { return Ok(()) };
        // A short win uses few tricks, and is a good lead for the other questions.
        self.inquiry.search_each(&[best], Aim::ShorterWin, self.inquiry.time_left() / 3)?;
        // Each answer may bring up new questions.
        for share in [2, 3] {
            self.glance()?;
            let open = self.inquiry.open(Aim::AnyWin);
            self.inquiry.search_each(&open, Aim::AnyWin, self.inquiry.time_left() / share)?;
        }
        self.glance()?;
        let open = self.inquiry.open(Aim::ShorterWin);
        self.inquiry.search_each(&open, Aim::ShorterWin, self.inquiry.time_left())
    }

    /// A moment for each new question, since most dead ends and crossings take no more.
    fn glance(&mut self) -> Result<(), InternalError> {
        let mut glanced_at = Vec::new();
        loop {
            self.assess();
            let mut new = self.inquiry.open(Aim::AnyWin);
            new.retain(|question| self.inquiry.searches(*question) == 0 && !glanced_at.contains(question));
            if new.is_empty() {
                return Ok(());
            }
            self.inquiry.search_each(&new, Aim::AnyWin, self.inquiry.time_left() / 8)?;
            glanced_at.extend(new);
        }
    }

    fn is_complete(&self, line: &SurveyLine) -> bool {
        let has_searches =
            [Aim::AnyWin, Aim::ShorterWin].iter().any(|&aim| !self.inquiry.open(aim).is_empty());
        let is_worth_more = line.verdict == Verdict::Open || line.verdict == Verdict::Beaten && has_searches;
        !is_worth_more && self.dossier.dependencies.iter().all(|it| it.is_decided(&self.inquiry))
    }

    /// The line as things stand, and the room's standing if it can be played.
    fn assess(&mut self) -> (SurveyLine, Option<Standing>) {
        let mut line = SurveyLine::untried(self.input, self.dossier);
        let puzzle = self.input.puzzle.as_turns().filter(|_| self.dossier.unsupported.is_none());
        let standing = puzzle.map(|puzzle| self.assess_play(puzzle, &mut line));
        if standing.is_none() {
            line.verdict = Verdict::Unsupported;
            line.reason =
                format!("It cannot be played: {}.", self.dossier.unsupported.as_deref().unwrap_or_default());
            line.elements = left_out_of(self.input);
        }
        let route = line.win.route().filter(|_| !line.win.needs_level_complete);
        for dependency in &self.dossier.dependencies {
            line.dependencies.push(dependency.need(puzzle.zip(route.as_ref()), &self.inquiry));
            line.findings.extend(dependency.finding(&self.inquiry).map(|(finding, _)| finding));
        }
        line.findings.sort_by_key(|finding| finding.kind);
        (line, standing)
    }

    fn assess_play(&mut self, puzzle: &TurnPuzzle, line: &mut SurveyLine) -> Standing {
        let Self { input, dossier, inquiry } = self;
        let has_monsters = dossier.has_monsters;
        let mut left_out = left_out_of(input);
        if dossier.has_master_walls {
            left_out.push("master or hold-complete walls that may be open".to_owned());
        }
        let once_complete =
            dossier.once_complete.as_ref().and_then(AnyPuzzle::as_turns).map(TurnPuzzle::scene);
        let room =
            Room { scene: puzzle.scene(), once_complete, has_monsters, proofs_hold: left_out.is_empty() };
        let ways = room.assess(inquiry);
        line.verdict = room.verdict(&ways.overall);
        line.win = ways.overall.win(inquiry);
        line.ways_in = ways.ways_in;
        line.findings.extend(ways.findings);
        line.findings.extend(needless::findings(&room, &ways.won, inquiry));
        line.findings.extend(dossier.demos.iter().filter_map(|demo| demo.as_beaten(has_monsters, inquiry)));
        if let Some(broken) = demos::broken_win(dossier, puzzle, inquiry) {
            line.findings.push(Finding { worry: line.verdict != Verdict::Beaten, ..broken });
        }
        if let Standing::Open(questions) = &ways.overall {
            line.furthest = questions.iter().find_map(|&question| inquiry.furthest(question)).cloned();
        }
        line.reason = reason(line, &ways.overall, &left_out);
        if line.verdict == Verdict::Unsupported {
            line.elements = left_out;
        }
        ways.overall
    }
}

fn left_out_of(input: &Input) -> Vec<String> {
    input.assumptions.as_ref().map(|it| it.left_out.clone()).unwrap_or_default()
}

fn reason(line: &SurveyLine, standing: &Standing, left_out: &[String]) -> String {
    let is_crossed = line.ways_in.iter().any(|way| !way.ways_out.is_empty());
    let deed = if is_crossed { "crossed" } else { "won" };
    match (standing, &line.furthest) {
        (Standing::Won(..), _) => {
            let when = if line.win.needs_level_complete { ", once the level is complete" } else { "" };
            format!("It is {deed} in {}{when}.", words::moves(line.win.value.unwrap_or(0)))
        }
        (Standing::Open(_), Some(Furthest { text, .. })) => {
            format!("No win was found in the time, which proves nothing. In the furthest attempt, {text}.")
        }
        (Standing::Open(_), None) => "No win was found in the time, which proves nothing.".to_owned(),
        (Standing::Impossible(proof), _) if left_out.is_empty() => {
            format!("It cannot be {deed}: {}.", proof.reason)
        }
        (Standing::Impossible(_), _) => {
            format!(
                "Whether it can be {deed} depends on what cannot be played here: {}.",
                left_out.join("; ")
            )
        }
    }
}
