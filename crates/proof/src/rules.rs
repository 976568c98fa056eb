//! The rules of the cut model, one square at a time.

use tarstuff_puzzle::{Floor, Kind, Room, Square};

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
    /// The step is not a single cut.
    #[error("this version plays single cuts only: no double stabs, switches or bombs")]
    NotOneCut,
}

/// A room in play: what is left of the tarstuff, and where the player can walk.
#[derive(Clone, Debug)]
pub struct Position {
    room: Room,
    /// In reading order; `None` without a player.
    walked: Option<Vec<bool>>,
}

impl Position {
    /// The room before any cut, with the player at `start`. Without one, every square is in reach.
    pub fn new(room: &Room, start: Option<Square>) -> Self {
        let walked = start.map(|_| vec![false; room.width() * room.height()]);
        let mut position = Self { room: room.clone(), walked };
        position.walk_from(start.into_iter().collect());
        position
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

    /// Cuts a square, and returns where babies are born, in reading order.
    pub fn cut(&mut self, square: Square) -> Result<Vec<Square>, Illegal> {
        self.judge(square)?;
        self.room[square].item = None;
        let is_loose = |&near: &Square| self.room.kind(near).is_some() && shape(&self.room, near) == 0;
        let loose: Vec<Square> = square.neighbours().into_iter().filter(is_loose).collect();
        for &near in &loose {
            self.room[near].item = None;
        }
        let freed = loose.iter().copied().chain([square]);
        self.walk_from(freed.filter(|&free| self.is_beside_player(free)).collect());
        Ok(loose.into_iter().filter(|&near| self.room[near].floor != Floor::Pit).collect())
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
        } else if self.walked.is_some() && !self.is_beside_player(square) {
            Err(Illegal::OutOfReach(square))
        } else {
            Ok(())
        }
    }

    fn is_beside_player(&self, square: Square) -> bool {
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
