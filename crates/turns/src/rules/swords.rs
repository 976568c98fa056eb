//! Where the swords are, and what a strike does.

use tarstuff_puzzle::Kind;
use tarstuff_puzzle::turns::{Direction, Key};

use super::elements::{Breed, Item};
use super::grid::Spot;
use super::turn::Turn;

/// How a sword comes onto its square, which matters to a mirror.
#[derive(Clone, Copy)]
pub(super) enum Swing {
    /// The way that it points.
    Thrust,
    Sweep(Direction),
}

impl Swing {
    /// `step` is the one that its owner took, and `facing` the way that it points now.
    pub(super) fn of(key: Key, step: Option<Direction>, facing: Direction) -> Option<Self> {
        let way = match key {
            Key::Move(wanted) => step.or((wanted == facing).then_some(facing))?,
            Key::Clockwise => facing.turned(2),
            Key::Anticlockwise => facing.turned(6),
            Key::Wait => return None,
        };
        Some(if way == facing { Self::Thrust } else { Self::Sweep(way) })
    }
}

/// The facing after a key.
pub(super) fn turned(facing: Direction, key: Key) -> Direction {
    match key {
        Key::Clockwise => facing.turned(1),
        Key::Anticlockwise => facing.turned(7),
        Key::Move(_) | Key::Wait => facing,
    }
}

impl Turn<'_> {
    /// The square of the player's sword, if there is one.
    pub(super) fn sword(&self) -> Option<Spot> {
        self.state.is_armed(self.layout).then(|| self.layout.next(self.state.player, self.state.facing))
    }

    /// The same for a double.
    pub(super) fn sword_of(&self, double: usize) -> Option<Spot> {
        let double = self.state.actors[double];
        double.is_armed(&self.layout.sites).then(|| self.layout.next(double.spot, double.facing))
    }

    pub(super) fn has_players_sword(&self, spot: Spot) -> bool {
        spot == self.layout.next(self.state.player, self.state.facing) && self.state.is_armed(self.layout)
    }

    /// The first double whose sword is on a spot.
    #[inline(always)]
    pub(super) fn doubles_sword_at(&self, spot: Spot, except: Option<usize>) -> Option<usize> {
        self.state.doubles().next()?;
        let mut doubles = self.state.doubles().enumerate().map(|(double, _)| double);
        doubles.find(|&double| Some(double) != except && self.sword_of(double) == Some(spot))
    }

    pub(super) fn has_sword(&self, spot: Spot) -> bool {
        self.has_players_sword(spot) || self.doubles_sword_at(spot, None).is_some()
    }

    /// Every sword does this to its square in every turn.
    pub(super) fn strike(&mut self, spot: Spot, swing: Option<Swing>) {
        let victim = self.stab_monster(spot);
        self.strike_item(spot, victim, swing);
        self.crumble(spot);
    }

    pub(super) fn double_strikes(&mut self, double: usize, swing: Option<Swing>) {
        let Some(sword) = self.sword_of(double) else { return };
        self.strike(sword, swing);
        if sword == self.state.player {
            self.hit_player(double);
        }
    }

    /// Returns what stood there.
    pub(super) fn stab_monster(&mut self, spot: Spot) -> Option<Breed> {
        let monster = self.state.actor_at(spot)?;
        let breed = self.state.actors[monster].breed;
        match breed {
            Breed::Serpent | Breed::Wubba | Breed::Rubble => {}
            Breed::Golem => self.crush(monster),
            Breed::Double(_)
            | Breed::Baby(_)
            | Breed::Mother(_)
            | Breed::Roach
            | Breed::Queen
            | Breed::Egg
            | Breed::SleepingEye
            | Breed::AwakeEye
            | Breed::Wraithwing
            | Breed::Spider
            | Breed::Goblin
            | Breed::Brain
            | Breed::Seep => self.kill(monster),
        }
        Some(breed)
    }

    pub(super) fn strike_item(&mut self, spot: Spot, victim: Option<Breed>, swing: Option<Swing>) {
        let Some(item) = self.item(spot) else { return };
        match item {
            Item::Tarstuff(_) => {
                let takes_her_square = matches!(victim, Some(Breed::Mother(Kind::Tar | Kind::Gel)));
                if takes_her_square || self.state.is_cuttable(self.layout, spot) {
                    self.note_use(spot);
                    self.stabs.push(spot);
                }
            }
            Item::Orb => self.fire_orb(spot),
            Item::Bomb => self.explode(vec![spot]),
            Item::Mirror => self.strike_mirror(spot, swing),
            Item::Switcher(_)
            | Item::Fuse
            | Item::Obstacle
            | Item::Scroll
            | Item::Disarm
            | Item::RotateClockwise
            | Item::RotateAnticlockwise
            | Item::DoublePotion(_)
            | Item::InvisibilityPotion
            | Item::SpeedPotion => {}
        }
    }
}
