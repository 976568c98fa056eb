//! The rules of the cut model, one square at a time.

use std::collections::BTreeSet;

use tarstuff_puzzle::{Action, Floor, Item, Kind, Room, Square, Step, Switcher};

/// Which of a square's corners must be enclosed for it to be cut: bits for NW, NE, SE and SW.
pub(crate) fn cuttable_shapes(kind: Kind) -> &'static [u8] {
    match kind {
        Kind::Tar => &[0b0011, 0b0110, 0b1100, 0b1001],
        Kind::Mud => &[0b0001, 0b0010, 0b0100, 0b1000],
        Kind::Gel => &[0b0111, 0b1110, 0b1101, 0b1011, 0b0101, 0b1010],
    }
}

/// Which of a square's corners are enclosed, in the bits of [`cuttable_shapes`].
pub(crate) fn shape(room: &Room, square: Square) -> u8 {
    (0..).zip(square.corners()).map(|(bit, corner)| u8::from(room.encloses(corner)) << bit).sum()
}

/// The members of a clockwise four that a mask picks.
pub(crate) fn masked<T>(four: [T; 4], mask: u8) -> impl Iterator<Item = T> {
    (0..).zip(four).filter(move |(bit, _)| mask >> bit & 1 == 1).map(|(_, member)| member)
}

/// The squares hit when this bomb goes off, its chain included.
pub(crate) fn blast(room: &Room, bomb: Square) -> BTreeSet<Square> {
    let mut hit = BTreeSet::from([bomb]);
    let mut going_off = vec![bomb];
    while let Some(bomb) = going_off.pop() {
        for square in in_range(room, bomb) {
            let is_new = hit.insert(square);
            if is_new && room[square].item == Some(Item::Bomb) {
                going_off.push(square);
            }
        }
    }
    hit
}

/// The squares that one bomb hits. Only walls stop it.
pub(crate) fn in_range(room: &Room, bomb: Square) -> impl Iterator<Item = Square> {
    // The path goes straight along the longer axis, then diagonally. So each coordinate starts to move
    // when the steps left are just enough.
    let moved = |offset: i32, left: i32| offset.signum() * (offset.abs() - left).max(0);
    let is_clear = move |&(a, b): &(i32, i32)| {
        (0..=3).all(|left| room[bomb.offset(moved(a, left), moved(b, left))].floor != Floor::Wall)
    };
    (-3..=3).flat_map(|a| (-3..=3).map(move |b| (a, b))).filter(is_clear).map(move |(a, b)| bomb.offset(a, b))
}

/// Why a step cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Illegal {
    /// There is nothing to cut on the square.
    #[error("there is no tarstuff at {0}")]
    Bare(Square),
    /// Its kind cannot be cut where it has this shape.
    #[error("{square} is {place} the {kind}, where {kind} cannot be cut")]
    Uncuttable {
        /// The square stabbed.
        square: Square,
        /// What lies on it.
        kind: Kind,
        /// Where in its blob it lies, such as "a corner of".
        place: &'static str,
    },
    /// The player cannot get next to the square.
    #[error("{0} is out of reach")]
    OutOfReach(Square),
    /// One step stabs a square twice.
    #[error("{0} is stabbed twice")]
    Twice(Square),
    /// One step stabs more squares than there are swords, of which there are this many.
    #[error("it takes more swords than the {0} in the room")]
    Swords(u8),
    /// The room has no such switcher, or the player cannot get to one.
    #[error("no {0} switcher is in reach")]
    NoSwitcher(Switcher),
    /// There is no bomb on the square.
    #[error("there is no bomb at {0}")]
    NoBomb(Square),
    /// The puzzle forbids cutting this square, or that its bomb goes off.
    #[error("{0} is forbidden")]
    Forbidden(Square),
    /// The actions cannot happen in one step.
    #[error("a blast is a step by itself, and a switch stands alone or between two stabs")]
    NotOneStep,
}

/// A room in play: what is left of the tarstuff, and where the player can walk.
#[derive(Clone, Debug)]
pub struct Position {
    room: Room,
    /// In reading order; `None` without a player.
    walked: Option<Vec<bool>>,
    switchers: Vec<(Square, Switcher)>,
}

impl Position {
    /// The room before any cut, with the player at `start`. Without one, every square is in reach.
    pub fn new(room: &Room, start: Option<Square>) -> Self {
        let walked = start.map(|_| vec![false; room.width() * room.height()]);
        let mut position = Self { room: room.clone(), walked, switchers: room.switchers().collect() };
        position.walk_from(start.into_iter().collect());
        position
    }

    /// The ways to begin, each with its start: one for each region that has an entrance, in the order of the
    /// room's starts. A room with no player has one, with no start.
    ///
    /// A start that the player can walk to from an earlier one is left out. That loses no play, because
    /// every walk in the cut model can be walked back.
    #[doc(hidden)]
    pub fn entrances(room: &Room) -> impl Iterator<Item = (Option<Square>, Self)> {
        let mut untried: Vec<Option<Square>> = room.starts.iter().rev().copied().map(Some).collect();
        if untried.is_empty() {
            untried.push(None);
        }
        std::iter::from_fn(move || {
            let start = untried.pop()?;
            let position = Self::new(room, start);
            untried.retain(|other| other.is_some_and(|other| !position.can_walk_to(other)));
            Some((start, position))
        })
    }

    /// The room as it is now.
    pub fn room(&self) -> &Room {
        &self.room
    }

    /// Whether there is a player who can walk to this square.
    pub fn can_walk_to(&self, square: Square) -> bool {
        self.walked.as_ref().zip(self.room.position(square)).is_some_and(|(walked, at)| walked[at])
    }

    /// The squares that can be cut now, in reading order.
    pub fn cuttable(&self) -> Vec<Square> {
        self.room.squares().filter(|&square| self.judge(square).is_ok()).collect()
    }

    /// Whether the player can use this switcher now.
    pub fn can_use(&self, switcher: Switcher) -> bool {
        self.switchers.iter().any(|&(at, it)| it == switcher && (!self.needs_reach() || self.can_walk_to(at)))
    }

    /// The squares that would be hit if the bomb on this square went off now, in reading order.
    pub fn blast(&self, bomb: Square) -> Vec<Square> {
        blast(&self.room, bomb).into_iter().collect()
    }

    /// Plays a step, and returns where babies are born, in reading order. An illegal one changes nothing.
    pub fn play(&mut self, step: &Step) -> Result<Vec<Square>, Illegal> {
        let struck = match *step.actions() {
            [Action::Bomb(bomb)] if self.room[bomb].item == Some(Item::Bomb) => {
                let hit = self.blast(bomb);
                if let Some(&forbidden) = hit.iter().find(|&&at| self.room.has_forbidden_bomb(at)) {
                    return Err(Illegal::Forbidden(forbidden));
                }
                hit
            }
            [Action::Bomb(bomb)] => return Err(Illegal::NoBomb(bomb)),
            [Action::Switch(switcher)] => {
                self.switch(switcher)?;
                Vec::new()
            }
            [Action::Cut(square)] => {
                self.judge(square)?;
                vec![square]
            }
            [Action::Cut(_), .., Action::Cut(_)] => self.stab_at_once(step.actions())?,
            _ => return Err(Illegal::NotOneStep),
        };
        Ok(self.remove(&struck))
    }

    /// Judges each stab on the uncut shape, by the kinds at its own moment.
    fn stab_at_once(&mut self, actions: &[Action]) -> Result<Vec<Square>, Illegal> {
        let mut trial = self.clone();
        let mut stabs = Vec::new();
        for (at, &action) in actions.iter().enumerate() {
            match action {
                Action::Cut(square) if stabs.contains(&square) => return Err(Illegal::Twice(square)),
                Action::Cut(_) if stabs.len() == usize::from(self.room.swords) => {
                    return Err(Illegal::Swords(self.room.swords));
                }
                Action::Cut(square) => {
                    trial.judge(square)?;
                    stabs.push(square);
                }
                Action::Switch(switcher) if matches!(actions[at - 1], Action::Cut(_)) => {
                    trial.switch(switcher)?
                }
                _ => return Err(Illegal::NotOneStep),
            }
        }
        *self = trial;
        Ok(stabs)
    }

    fn switch(&mut self, switcher: Switcher) -> Result<(), Illegal> {
        if !self.can_use(switcher) {
            return Err(Illegal::NoSwitcher(switcher));
        }
        for square in self.room.squares() {
            if let Some(Item::Tarstuff(kind)) = &mut self.room[square].item {
                *kind = switcher.swap(*kind);
            }
        }
        Ok(())
    }

    /// Removes the tarstuff and bombs on these squares, and then the tarstuff that this leaves loose.
    fn remove(&mut self, struck: &[Square]) -> Vec<Square> {
        for &square in struck {
            self.room[square].item.take_if(|item| !matches!(item, Item::Switcher(_)));
        }
        let is_loose = |&near: &Square| self.room.kind(near).is_some() && shape(&self.room, near) == 0;
        let loose: BTreeSet<Square> = struck.iter().flat_map(|at| at.neighbours()).filter(is_loose).collect();
        for &near in &loose {
            self.room[near].item = None;
        }
        let freed = loose.iter().chain(struck).copied();
        self.walk_from(freed.filter(|&free| self.is_beside_player(free)).collect());
        loose.into_iter().filter(|&near| self.room[near].floor != Floor::Pit).collect()
    }

    fn judge(&self, square: Square) -> Result<(), Illegal> {
        let kind = self.room.kind(square).ok_or(Illegal::Bare(square))?;
        let shape = shape(&self.room, square);
        // No puzzle has unstable mud, but the game lets it be cut.
        let is_loose_mud = kind == Kind::Mud && shape == 0;
        if !is_loose_mud && !cuttable_shapes(kind).contains(&shape) {
            let place = match shape {
                0b1111 => "in the middle of",
                0b0101 | 0b1010 => "a neck of",
                _ if shape.count_ones() == 3 => "an inside corner of",
                _ if shape.count_ones() == 2 => "an edge of",
                _ => "a corner of",
            };
            Err(Illegal::Uncuttable { square, kind, place })
        } else if self.needs_reach() && !self.is_beside_player(square) {
            Err(Illegal::OutOfReach(square))
        } else if self.room[square].forbidden {
            Err(Illegal::Forbidden(square))
        } else {
            Ok(())
        }
    }

    pub(super) fn needs_reach(&self) -> bool {
        self.walked.is_some() && !self.room.stabs_anywhere
    }

    pub(super) fn is_beside_player(&self, square: Square) -> bool {
        square.neighbours().into_iter().any(|near| self.can_walk_to(near))
    }

    fn walk_from(&mut self, mut todo: Vec<Square>) {
        let Some(walked) = &mut self.walked else { return };
        while let Some(square) = todo.pop() {
            if let Some(at) = self.room.position(square)
                && self.room[square].is_walkable()
                && !walked[at]
            {
                walked[at] = true;
                todo.extend(square.neighbours());
            }
        }
    }
}
