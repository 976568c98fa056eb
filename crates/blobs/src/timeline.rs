//! A solution as pokes at points in time, in a form that can be changed anywhere.
//!
//! Each poke puts a blob on the four squares beside it, and needs them empty first. So the pokes
//! beside a square cut its history into *lives*, each of one blob that must be gone before the next
//! is born. A life ends in a poke, or in a fight with a neighbour whose life overlaps it. Given the
//! pokes, choosing the fights is bipartite matching: the pokes make a solution exactly when no life
//! is left *single*. Adding or removing a poke touches only the lives on five squares.

use tarstuff_puzzle::{Colour, Square};

use crate::grid::{Map, beside, opposite};
use crate::play::Move;

pub(crate) type Time = u64;
/// The number of a [`Life`].
pub(crate) type LifeId = u32;
/// The number of a square that has been looked at.
pub(crate) type PlaceId = u32;

const NONE: u32 = u32::MAX;
const FOR_EVER: Time = Time::MAX;
/// A search for a mate gives up after this many lives, so that a change costs the same in any puzzle.
const SEARCH_LIVES: usize = 32;
/// Generous: a poke brings up to three places, its surroundings six more, and each has a life.
pub(crate) const BYTES_PER_POKE: u64 = 1500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    /// No blob: a square that is empty at the start, or a record that is not in use.
    Absent,
    Single,
    Fights(LifeId),
    Poked(Time),
}

#[derive(Clone, Copy)]
pub(crate) struct Life {
    pub(crate) place: PlaceId,
    /// The next life on the same square.
    next: LifeId,
    pub(crate) born: Time,
    pub(crate) until: Time,
    pub(crate) fate: Fate,
}

impl Life {
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        self.fate != Fate::Absent && self.born.max(other.born) < self.until.min(other.until)
    }
}

struct Site {
    square: Square,
    near: [PlaceId; 4],
    first: LifeId,
    is_light: bool,
}

enum Change {
    Wrote(LifeId, Life),
    Took(LifeId),
    Retired(LifeId),
}

/// A moment to go back to.
#[derive(Default)]
pub(crate) struct Snapshot {
    changes: usize,
    pokes: u32,
    singles: Vec<LifeId>,
}

#[derive(Default)]
pub(crate) struct Timeline {
    places: Vec<Site>,
    numbers: Map<Square, PlaceId>,
    lives: Vec<Life>,
    spare: Vec<LifeId>,
    pokes: u32,
    singles: Vec<LifeId>,
    changes: Vec<Change>,
    /// For the search for mates: each life to try, with the position of the one that wants its mate.
    queue: Vec<(LifeId, usize)>,
    /// For each life, the last search that tried it. Searches that fail share a number.
    asked: Vec<u64>,
    search: u64,
}

impl Timeline {
    /// The timeline of a solution, with its pokes evenly spaced.
    pub(crate) fn new(blobs: &[Square], moves: &[Move]) -> Self {
        let mut timeline = Self::default();
        for &blob in blobs {
            let life = timeline.last_life(blob);
            timeline.lives[life as usize].fate = Fate::Single;
        }
        let gap = FOR_EVER / (moves.len() as u64 + 2);
        for (number, &next) in (1..).zip(moves) {
            match next {
                Move::Poke(blob) => {
                    let life = timeline.last_life(blob);
                    assert!(timeline.poke(life, number * gap), "a legal poke fits at the end");
                }
                Move::Provoke(blob, other) => {
                    let life = timeline.last_life(blob);
                    let mate = timeline.last_life(other);
                    timeline.pair(life, mate);
                }
            }
            timeline.singles.clear();
            timeline.commit();
        }
        timeline
    }

    /// The solution, if no life is single. Each fight comes as soon as both blobs are there.
    pub(crate) fn moves(&self) -> Vec<Move> {
        let square = |life: &Life| self.places[life.place as usize].square;
        let timed = (0..).zip(&self.lives).filter_map(|(id, life)| match life.fate {
            Fate::Poked(time) => Some((time, Move::Poke(square(life)))),
            Fate::Fights(mate) if id < mate => {
                let mate = self.life(mate);
                Some((life.born.max(mate.born), Move::Provoke(square(life), square(&mate))))
            }
            _ => None,
        });
        let mut timed: Vec<_> = timed.collect();
        timed.sort_by_key(|&(time, next)| (time, matches!(next, Move::Provoke(..))));
        timed.into_iter().map(|(_, next)| next).collect()
    }

    pub(crate) fn pokes(&self) -> u32 {
        self.pokes
    }

    pub(crate) fn singles(&self) -> &[LifeId] {
        &self.singles
    }

    /// How many singles are on light squares, and how many on dark ones.
    pub(crate) fn singles_by_colour(&self) -> [usize; 2] {
        let lights = self.singles.iter().filter(|&&life| self.is_light(life)).count();
        [lights, self.singles.len() - lights]
    }

    /// Every life has a number below this.
    pub(crate) fn len(&self) -> LifeId {
        self.lives.len() as LifeId
    }

    pub(crate) fn life(&self, id: LifeId) -> Life {
        self.lives[id as usize]
    }

    /// The lives on a square, earliest first.
    pub(crate) fn lives(&self, place: PlaceId) -> impl Iterator<Item = (LifeId, &Life)> {
        let at = |id: LifeId| self.lives.get(id as usize).map(|life| (id, life));
        std::iter::successors(at(self.places[place as usize].first), move |(_, life)| at(life.next))
    }

    /// The lives beside this one that it could fight, were they free to.
    pub(crate) fn neighbours(&self, life: Life) -> impl Iterator<Item = (LifeId, &Life)> {
        self.lives_beside(life.place).filter(move |(_, other)| other.overlaps(&life))
    }

    pub(crate) fn lives_beside(&self, place: PlaceId) -> impl Iterator<Item = (LifeId, &Life)> {
        self.known_beside(place).flat_map(|near| self.lives(near))
    }

    /// The squares beside this one on which anything has happened, and perhaps others.
    pub(crate) fn known_beside(&self, place: PlaceId) -> impl Iterator<Item = PlaceId> + use<> {
        self.places[place as usize].near.into_iter().filter(|&near| near != NONE)
    }

    fn is_light(&self, life: LifeId) -> bool {
        self.places[self.life(life).place as usize].is_light
    }

    fn last_life(&mut self, square: Square) -> LifeId {
        let place = self.place(square);
        self.lives(place).last().expect("every square has a first life").0
    }

    fn place(&mut self, square: Square) -> PlaceId {
        if let Some(&known) = self.numbers.get(&square) {
            return known;
        }
        let place = self.places.len() as PlaceId;
        let near = beside(square).map(|near| self.numbers.get(&near).copied().unwrap_or(NONE));
        for (direction, &near) in near.iter().enumerate().filter(|&(_, &near)| near != NONE) {
            self.places[near as usize].near[opposite(direction)] = place;
        }
        self.numbers.insert(square, place);
        self.places.push(Site {
            square,
            near,
            first: self.len(),
            is_light: square.colour() == Colour::Light,
        });
        self.lives.push(Life { place, next: NONE, born: 0, until: FOR_EVER, fate: Fate::Absent });
        place
    }

    /// Pokes a blob at a time within its life. Returns false, with nothing changed, if it cannot be.
    pub(crate) fn poke(&mut self, id: LifeId, time: Time) -> bool {
        let life = self.life(id);
        let Site { square, near, .. } = self.places[life.place as usize];
        let near = if near.contains(&NONE) { beside(square).map(|it| self.place(it)) } else { near };
        let covering =
            near.map(|place| self.lives(place).find(|(_, it)| time <= it.until).map_or(NONE, |it| it.0));
        if !matches!(life.fate, Fate::Single | Fate::Fights(_))
            || time <= life.born
            || time >= life.until
            || covering
                .iter()
                .any(|&it| self.life(it).until == time || self.life(it).fate == Fate::Poked(time))
        {
            return false;
        }
        self.part(id);
        self.edit(id).fate = Fate::Poked(time);
        self.pokes += 1;
        for earlier in covering {
            self.split(earlier, time);
        }
        self.tidy_singles();
        true
    }

    /// A blob is born on the square of this life. Whatever was to happen later now happens to it.
    fn split(&mut self, earlier: LifeId, time: Time) {
        let old = self.life(earlier);
        let later = self.spare.pop().unwrap_or_else(|| {
            self.lives.push(Life { fate: Fate::Absent, ..old });
            self.len() - 1
        });
        self.changes.push(Change::Took(later));
        *self.edit(later) = Life { born: time, fate: Fate::Single, ..old };
        *self.edit(earlier) = Life { until: time, next: later, ..old };
        match old.fate {
            Fate::Poked(at) if at > time => self.edit(later).fate = old.fate,
            Fate::Fights(mate) if self.life(mate).born >= time => self.pair(later, mate),
            _ => return self.singles.push(later),
        }
        self.free(earlier);
    }

    /// Takes a poke back. Returns false, with nothing changed, if a later one needs its children.
    pub(crate) fn unpoke(&mut self, id: LifeId) -> bool {
        let Life { fate: Fate::Poked(time), place, .. } = self.life(id) else { return false };
        let before =
            |place| self.lives(place).find(|(_, it)| it.until == time).expect("a poke ends four lives").0;
        let earlier = self.places[place as usize].near.map(before);
        let is_needed = |life: Life| {
            matches!((life.fate, self.life(life.next).fate), (Fate::Absent | Fate::Poked(_), Fate::Poked(_)))
        };
        if earlier.iter().any(|&life| is_needed(self.life(life))) {
            return false;
        }
        self.free(id);
        self.pokes -= 1;
        for life in earlier {
            self.merge(life);
        }
        self.tidy_singles();
        true
    }

    /// The blob after this one is never born, so this one stays on in its place.
    fn merge(&mut self, earlier: LifeId) {
        let later = self.life(earlier).next;
        let gone = self.life(later);
        self.part(later);
        if let Fate::Poked(_) = gone.fate {
            self.part(earlier);
            self.edit(earlier).fate = gone.fate;
        }
        let life = self.edit(earlier);
        life.until = gone.until;
        life.next = gone.next;
        self.edit(later).fate = Fate::Absent;
        self.changes.push(Change::Retired(later));
    }

    /// Finds mates for as many singles as it can. Gives up, and returns false, once more than `most`
    /// of the scarcer colour are sure to stay single.
    pub(crate) fn rematch(&mut self, most: usize) -> bool {
        // Every new pair has one blob of each colour, so it is enough to ask the scarcer.
        let [lights, darks] = self.singles_by_colour();
        let asks_light = lights <= darks;
        let mut failures = 0;
        self.asked.resize(self.lives.len(), 0);
        self.search += 1;
        for index in 0..self.singles.len() {
            let single = self.singles[index];
            if self.is_light(single) == asks_light && !self.find_mate(single) {
                failures += 1;
                if failures > most {
                    return false;
                }
            }
        }
        self.singles.retain(|&life| self.lives[life as usize].fate == Fate::Single);
        true
    }

    fn tidy_singles(&mut self) {
        self.singles.retain(|&life| self.lives[life as usize].fate == Fate::Single);
        self.singles.sort_unstable();
        self.singles.dedup();
    }

    /// Passes mates along an alternating path to another single, if there is one nearby.
    fn find_mate(&mut self, single: LifeId) -> bool {
        let mut found = self.nearest_single(single);
        if found.is_none() {
            return false;
        }
        while let Some((mate, at)) = found {
            let (life, asker) = self.queue[at];
            found = if let Fate::Fights(old) = self.life(life).fate { Some((old, asker)) } else { None };
            self.pair(life, mate);
        }
        // What led nowhere before may now.
        self.search += 1;
        true
    }

    /// The single at the end of the path, and where in the queue the life before it is.
    fn nearest_single(&mut self, single: LifeId) -> Option<(LifeId, usize)> {
        self.queue.clear();
        self.queue.push((single, 0));
        for at in 0..SEARCH_LIVES {
            let life = &self.lives[self.queue.get(at)?.0 as usize];
            for near in self.places[life.place as usize].near {
                let mut id = self.places.get(near as usize).map_or(NONE, |site| site.first);
                while let Some(other) = self.lives.get(id as usize) {
                    match other.fate {
                        Fate::Single if other.overlaps(life) => return Some((id, at)),
                        Fate::Fights(rival)
                            if other.overlaps(life) && self.asked[rival as usize] != self.search =>
                        {
                            self.asked[rival as usize] = self.search;
                            self.queue.push((rival, at));
                        }
                        _ => {}
                    }
                    id = other.next;
                }
            }
        }
        None
    }

    fn pair(&mut self, life: LifeId, mate: LifeId) {
        self.edit(life).fate = Fate::Fights(mate);
        self.edit(mate).fate = Fate::Fights(life);
    }

    /// Leaves its mate single, if it has one.
    fn part(&mut self, life: LifeId) {
        if let Fate::Fights(mate) = self.life(life).fate {
            self.free(mate);
        }
    }

    fn free(&mut self, life: LifeId) {
        self.edit(life).fate = Fate::Single;
        self.singles.push(life);
    }

    fn edit(&mut self, id: LifeId) -> &mut Life {
        self.changes.push(Change::Wrote(id, self.life(id)));
        &mut self.lives[id as usize]
    }

    pub(crate) fn mark(&self, mark: &mut Snapshot) {
        mark.changes = self.changes.len();
        mark.pokes = self.pokes;
        mark.singles.clone_from(&self.singles);
    }

    pub(crate) fn go_back(&mut self, mark: &Snapshot) {
        for change in self.changes.drain(mark.changes..).rev() {
            match change {
                Change::Wrote(id, life) => self.lives[id as usize] = life,
                Change::Took(id) => self.spare.push(id),
                Change::Retired(_) => {}
            }
        }
        self.pokes = mark.pokes;
        self.singles.clone_from(&mark.singles);
    }

    /// Keeps all changes, which makes every mark useless.
    pub(crate) fn commit(&mut self) {
        for change in self.changes.drain(..) {
            if let Change::Retired(id) = change {
                self.spare.push(id);
            }
        }
    }
}
