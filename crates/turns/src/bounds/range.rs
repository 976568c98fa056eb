//! Every square on which the player, or a monster, could ever stand.
//!
//! It is sound because it grants more than any play can have. No monster or tarstuff is in the way, nothing
//! ever closes or falls, and a door opens as soon as anything could work one of its orbs or plates. So each
//! step of a real play is a step of this flood.
//!
//! It allows every element but a clone, with which the player can be anywhere. What acts from afar is taken to
//! work every orb and plate, and to drop every trapdoor.

use tarstuff_puzzle::turns::{Direction, Effect};

use crate::rules::{Actor, Breed, Double, Gate, Grid, Item, Layout, Spot, State, Terrain};

pub(super) struct Range<'a> {
    layout: &'a Layout,
    root: &'a State,
    is_reached: Grid<bool>,
    /// The doors and gates that could open.
    can_open: Grid<bool>,
}

/// What an element could do beyond the reach of the player's sword.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Power {
    Nothing,
    WorksPlates,
    /// It could also kill any monster, work any orb, and drop any trapdoor.
    WorksAll,
    /// It could also take the player anywhere.
    MovesPlayer,
}

impl<'a> Range<'a> {
    /// The range while a hostile monster lives. With `tarstuff_stays`, black gates never move.
    pub(super) fn new(layout: &'a Layout, root: &'a State, tarstuff_stays: bool) -> Self {
        let mut range =
            Self { layout, root, is_reached: layout.filled(false), can_open: layout.filled(false) };
        if !tarstuff_stays {
            range.open_gates(Gate::Black);
        }
        range.spread();
        range
    }

    /// Adds what the death of the last hostile monster opens.
    pub(super) fn conquer(&mut self) {
        if !self.root.green_toggled {
            self.open_gates(Gate::Green);
            self.spread();
        }
    }

    pub(super) fn has(&self, spot: Spot) -> bool {
        self.is_reached[spot]
    }

    /// Whether the player's sword could be on a spot of the room.
    fn touches(&self, spot: Spot) -> bool {
        self.has(spot) || self.layout.around(spot).into_iter().any(|near| self.has(near))
    }

    /// The doors and gates beside the range that never open.
    pub(super) fn shut_doors(&self) -> impl Iterator<Item = Spot> {
        let is_shut = |&spot: &Spot| {
            matches!(self.root.terrain(self.layout, spot), Terrain::ClosedDoor | Terrain::ClosedGate(_))
                && !self.can_open[spot]
        };
        self.layout.spots().filter(is_shut).filter(|&spot| self.touches(spot))
    }

    /// Whether a monster could ever get to where the player's sword could be. It may go against arrows.
    pub(super) fn could_meet(&self, monster: Actor) -> bool {
        let is_rooted = monster.breed.is_rooted();
        let bears = |spot: Spot| {
            let is_hole = matches!(self.root.terrain(self.layout, spot), Terrain::Pit | Terrain::Water);
            self.could_bear(spot) || is_hole && monster.breed == Breed::Wraithwing
        };
        let mut is_seen = self.layout.filled(false);
        let mut todo = vec![monster.spot];
        while let Some(spot) = todo.pop() {
            if self.touches(spot) {
                return true;
            }
            for next in self.layout.around(spot) {
                if !is_rooted && bears(next) && !std::mem::replace(&mut is_seen[next], true) {
                    todo.push(next);
                }
            }
        }
        false
    }

    /// The most that anything in the room could do. A potion counts once the player could drink it.
    pub(super) fn power(&self) -> Power {
        let layout = self.layout;
        let of_items = layout.spots().filter_map(|spot| {
            let site = layout.sites[spot];
            let mirror = site.has_mirror.then_some(power_of_item(Item::Mirror, true));
            site.item.map(|item| power_of_item(item, self.has(spot))).max(mirror)
        });
        let of_monsters = layout.inventory.breeds.iter().map(|&breed| power_of_breed(breed));
        of_items.chain(of_monsters).max().unwrap_or(Power::Nothing)
    }

    fn spread(&mut self) {
        self.flood();
        while self.open_more() {
            self.flood();
        }
    }

    fn flood(&mut self) {
        let layout = self.layout;
        let arrows_turn = layout.inventory.turns_arrows();
        self.is_reached.fill(false);
        let mut todo = vec![self.root.player];
        while let Some(spot) = todo.pop() {
            if std::mem::replace(&mut self.is_reached[spot], true) {
                continue;
            }
            let steps =
                Direction::ALL.into_iter().filter(|&step| arrows_turn || layout.allows_step(spot, step, 0));
            todo.extend(steps.map(|step| layout.next(spot, step)).filter(|&next| self.could_enter(next)));
            todo.extend(layout.tunnel_from(spot));
        }
    }

    fn could_enter(&self, spot: Spot) -> bool {
        let is_blocked = matches!(self.layout.sites[spot].item, Some(Item::Orb | Item::Obstacle));
        // A mother's tarstuff replaces whatever she stands on.
        self.could_bear(spot) && (!is_blocked || self.root.actor_at(spot).is_some())
    }

    fn could_bear(&self, spot: Spot) -> bool {
        match self.root.terrain(self.layout, spot) {
            Terrain::Floor
            | Terrain::Crumbly
            | Terrain::Secret
            | Terrain::Trapdoor
            | Terrain::WaterTrapdoor
            | Terrain::Plate
            | Terrain::Stairs
            | Terrain::OpenDoor
            | Terrain::OpenGate(_)
            | Terrain::Hot
            | Terrain::Oremites
            | Terrain::Tunnel(_) => true,
            Terrain::ClosedDoor | Terrain::ClosedGate(_) => self.can_open[spot],
            Terrain::Wall | Terrain::Pit | Terrain::Water => false,
        }
    }

    /// Returns whether anything more could open.
    fn open_more(&mut self) -> bool {
        let layout = self.layout;
        let power = self.power();
        let orbs = layout.orbs.iter().filter(|(orb, _)| power >= Power::WorksAll || self.touches(*orb));
        let plates = layout
            .plates
            .iter()
            .filter(|plate| power >= Power::WorksPlates || plate.spots.iter().any(|&spot| self.has(spot)));
        let links = orbs.flat_map(|(_, links)| links).chain(plates.flat_map(|plate| &plate.links));
        let opening = links.filter(|&&(effect, door)| effect != Effect::Close && !self.can_open[door]);
        let mut opened: Vec<Spot> = opening.flat_map(|&(_, door)| layout.whole_door(door)).collect();

        let drops_all = power >= Power::WorksAll || layout.trapdoors.iter().all(|&spot| self.has(spot));
        if self.root.counts.trapdoors > 0 && drops_all {
            opened.extend(self.gates(Gate::Red).filter(|&spot| !self.can_open[spot]));
        }
        for &spot in &opened {
            self.can_open[spot] = true;
        }
        !opened.is_empty()
    }

    fn gates(&self, colour: Gate) -> impl Iterator<Item = Spot> + use<'a> {
        self.layout.gates.iter().filter(move |&&(_, gate)| gate == colour).map(|&(spot, _)| spot)
    }

    fn open_gates(&mut self, colour: Gate) {
        for spot in self.gates(colour) {
            self.can_open[spot] = true;
        }
    }
}

fn power_of_item(item: Item, is_reached: bool) -> Power {
    match item {
        Item::DoublePotion(double) if is_reached => power_of_breed(Breed::Double(double)),
        Item::Bomb | Item::Mirror => Power::WorksAll,
        Item::Tarstuff(_) => Power::WorksPlates,
        Item::DoublePotion(_)
        | Item::Switcher(_)
        | Item::Orb
        | Item::Fuse
        | Item::Obstacle
        | Item::Scroll
        | Item::Disarm
        | Item::RotateClockwise
        | Item::RotateAnticlockwise
        | Item::InvisibilityPotion
        | Item::SpeedPotion => Power::Nothing,
    }
}

fn power_of_breed(breed: Breed) -> Power {
    match breed {
        Breed::Double(Double::Clone) => Power::MovesPlayer,
        Breed::Double(Double::Mimic | Double::Decoy) => Power::WorksAll,
        Breed::Mother(_)
        | Breed::Baby(_)
        | Breed::Roach
        | Breed::Queen
        | Breed::Egg
        | Breed::SleepingEye
        | Breed::AwakeEye
        | Breed::Wraithwing
        | Breed::Spider
        | Breed::Goblin
        | Breed::Brain
        | Breed::Serpent
        | Breed::Wubba
        | Breed::Seep
        | Breed::Golem
        | Breed::Rubble => Power::WorksPlates,
    }
}
