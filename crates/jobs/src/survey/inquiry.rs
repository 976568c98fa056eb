//! The questions about one room, the routes that answer them, and the searches for more.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use tarstuff_puzzle::turns::{Scene, TurnPuzzle};
use tarstuff_puzzle::{AnyPuzzle, Overrides, Status};
use tarstuff_solver::{InternalError, Options, solve_from_routes};
use tarstuff_turns::{Play, Route};

use super::notebook::{self, Note, Notebook};
use crate::lines::{Furthest, Win};

/// A shorter search would be over before it has begun.
const SHORTEST_SEARCH: Duration = Duration::from_millis(40);
const KEEP_EVERY: Duration = Duration::from_secs(2);

/// A puzzle with the goal `win`, by its number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Question(usize);

/// What a search of a question is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    AnyWin,
    ShorterWin,
}

/// Why a question has no win.
#[derive(Clone, Default)]
pub(super) struct Proof {
    pub(super) reason: String,
    /// Whether it took trying every play, since no wall or door shows it.
    pub(super) is_by_search: bool,
}

struct Posed {
    key: String,
    puzzle: TurnPuzzle,
    best: Option<Route>,
    note: Note,
    is_searched: bool,
}

pub(super) struct Inquiry<'a> {
    options: &'a Options,
    deadline: Instant,
    /// As it was read, and with the notes on puzzles of the cut model.
    pub(super) notebook: Notebook,
    routes: Vec<Route>,
    posed: Vec<Posed>,
    keep: &'a dyn Fn(Vec<u8>),
    last_kept: Instant,
}

impl<'a> Inquiry<'a> {
    /// `keep` gets the notebook now and then.
    pub(super) fn new(notebook: Notebook, options: &'a Options, keep: &'a dyn Fn(Vec<u8>)) -> Self {
        Self {
            options,
            deadline: Instant::now() + options.time_limit,
            routes: notebook.routes.iter().filter_map(Win::route).collect(),
            notebook,
            posed: Vec::new(),
            keep,
            last_kept: Instant::now(),
        }
    }

    pub(super) fn time_left(&self) -> Duration {
        if self.options.interrupt.load(Ordering::Relaxed) {
            return Duration::ZERO;
        }
        self.deadline.saturating_duration_since(Instant::now())
    }

    /// A question that is to be searched. `None` if the scene is no puzzle.
    pub(super) fn ask(&mut self, scene: Scene) -> Option<Question> {
        let question = self.look_up(scene)?;
        self.posed[question.0].is_searched = true;
        Some(question)
    }

    /// One that only the routes of others may answer.
    pub(super) fn look_up(&mut self, mut scene: Scene) -> Option<Question> {
        scene.solution = None;
        let puzzle = scene.into_puzzle(&Overrides::default()).ok()?;
        if let Some(known) = self.posed.iter().position(|posed| posed.is(&puzzle)) {
            return Some(Question(known));
        }
        let key = notebook::key(&puzzle.clone().into());
        let note = self.notebook.notes.get(&key).cloned().unwrap_or_default();
        let mut posed = Posed { key, puzzle, best: None, note, is_searched: false };
        for route in &self.routes {
            posed.offer(route);
        }
        self.posed.push(posed);
        Some(Question(self.posed.len() - 1))
    }

    pub(super) fn add_route(&mut self, route: Route) {
        if !self.routes.contains(&route) {
            for posed in &mut self.posed {
                posed.offer(&route);
            }
            self.routes.push(route);
        }
    }

    pub(super) fn scene(&self, question: Question) -> &Scene {
        self.posed[question.0].puzzle.scene()
    }

    pub(super) fn win(&self, question: Question) -> Option<&Route> {
        self.posed[question.0].best.as_ref()
    }

    pub(super) fn impossible(&self, question: Question) -> Option<Proof> {
        let note = &self.posed[question.0].note;
        Some(Proof { reason: note.impossible.clone()?, is_by_search: note.is_by_search })
    }

    pub(super) fn furthest(&self, question: Question) -> Option<&Furthest> {
        self.posed[question.0].note.furthest.as_ref()
    }

    pub(super) fn searches(&self, question: Question) -> u32 {
        self.posed[question.0].note.searches
    }

    /// Those for which a search with this aim could still do something.
    pub(super) fn open(&self, aim: Aim) -> Vec<Question> {
        (0..self.posed.len()).map(Question).filter(|&question| self.is_open(question, aim)).collect()
    }

    fn is_open(&self, question: Question, aim: Aim) -> bool {
        let Posed { best, note, is_searched, .. } = &self.posed[question.0];
        let has_work = match aim {
            Aim::AnyWin => best.is_none() && note.impossible.is_none(),
            Aim::ShorterWin => best.is_some() && !note.is_settled,
        };
        *is_searched && has_work
    }

    /// Shares the time evenly. If it is too short for all, those that have had the fewest searches go first.
    pub(super) fn search_each(
        &mut self,
        questions: &[Question],
        aim: Aim,
        time: Duration,
    ) -> Result<(), InternalError> {
        let end = Instant::now() + time;
        let mut waiting = questions.to_vec();
        waiting.sort_by_key(|&question| std::cmp::Reverse(self.searches(question)));
        loop {
            waiting.retain(|&question| self.is_open(question, aim));
            let left = end.saturating_duration_since(Instant::now()).min(self.time_left());
            let Some(question) = waiting.pop().filter(|_| !left.is_zero()) else { return Ok(()) };
            let share = (left / (1 + waiting.len() as u32)).max(SHORTEST_SEARCH);
            self.search(question, aim, share.min(self.time_left()))?;
        }
    }

    fn search(&mut self, question: Question, aim: Aim, time: Duration) -> Result<(), InternalError> {
        let posed = &self.posed[question.0];
        let mut leads: Vec<Route> = self.posed.iter().filter_map(|other| other.best.clone()).collect();
        leads.extend(posed.note.furthest.as_ref().and_then(Furthest::route));
        leads.dedup();
        let puzzle = AnyPuzzle::from(posed.puzzle.clone());
        let answer = solve_from_routes(&puzzle, leads, posed.note.searches, &self.options_for(time, aim))?;

        let note = &mut self.posed[question.0].note;
        note.searches += 1;
        note.is_settled = answer.claim.status == Status::Optimal;
        note.furthest = answer.furthest.as_ref().map(Furthest::of);
        if answer.claim.status == Status::Impossible {
            note.is_by_search = answer.stats.stored > 0;
            // The rest of a reason is about certificates.
            let reason = answer.reason.split(';').next().filter(|_| !note.is_by_search);
            note.impossible =
                Some(reason.unwrap_or("every play was tried, and each dies or gets stuck").to_owned());
        }
        if let Some(route) = answer.full_route() {
            self.add_route(route);
        }
        if self.last_kept.elapsed() >= KEEP_EVERY {
            (self.keep)(self.written().to_bytes());
            self.last_kept = Instant::now();
        }
        Ok(())
    }

    pub(super) fn options_for(&self, time: Duration, aim: Aim) -> Options {
        let mut options = self.options.clone();
        options.time_limit = time;
        options.stops_at_first = aim == Aim::AnyWin;
        options
    }

    /// The notebook with all that is known now. Routes that answer nothing go, but for a few that may again after an edit.
    pub(super) fn written(&self) -> Notebook {
        const SPARE_ROUTES: usize = 8;
        let mut routes: Vec<Win> = Vec::new();
        for win in self.posed.iter().filter_map(|posed| posed.best.as_ref()).map(Win::of) {
            if !routes.contains(&win) {
                routes.push(win);
            }
        }
        let spare = self.notebook.routes.iter().filter(|old| !routes.contains(old)).take(SPARE_ROUTES);
        routes.extend(spare.cloned().collect::<Vec<_>>());
        let mut notes = self.notebook.notes.clone();
        notes.extend(self.posed.iter().map(|posed| (posed.key.clone(), posed.note.clone())));
        Notebook { routes, notes }
    }
}

impl Posed {
    /// A maze has a thousand crossings, which differ in their ends and are alike in their many squares.
    fn is(&self, other: &TurnPuzzle) -> bool {
        let (own, scene) = (self.puzzle.scene(), other.scene());
        own.leave_by == scene.leave_by
            && own.starts == scene.starts
            && own.forbidden == scene.forbidden
            && own == scene
    }

    /// Takes a route, as far as the player stays in the room, if that is a shorter win.
    fn offer(&mut self, route: &Route) {
        let is_shorter = self.best.as_ref().is_none_or(|best| route.commands.len() < best.commands.len());
        if !is_shorter || !self.puzzle.scene().starts.contains(&route.start) {
            return;
        }
        let mut play = Play::new(&self.puzzle, route.start);
        play.act_all(&route.commands);
        if let Some(moves) = play.value() {
            self.best = Some(Route::new(route.start, route.commands[..moves as usize].to_vec()));
        }
    }
}
