//! How the player and the monsters step and strike.

use tarstuff_puzzle::Kind;
use tarstuff_puzzle::turns::{Direction, Ground, Key, Species, Thing};

use super::{Actor, Ending, Killer, Layer, Spot, Turn};

impl Turn<'_> {
    /// Returns whether the player stepped.
    pub(super) fn player_acts(&mut self, key: Key) -> bool {
        let (stage, from) = (self.stage, self.state.player);
        self.state.facing = turned(self.state.facing, key);
        let mut stepped = false;
        if let Key::Move(direction) = key {
            if stage.leaves(from, direction) {
                self.state.ending = Some(Ending::Left);
                return true;
            }
            let to = stage.next(from, direction);
            stepped =
                stage.allows_step(from, direction) && self.is_clear(to) && !self.has_mimics_sword(to, None);
            if stepped {
                self.state.player = to;
                self.drop_trapdoor(from);
                self.press(to);
                self.fire_token(to);
            }
        }
        self.strike(self.sword());
        self.light_fuse_end(self.state.player);
        if stage.cells[self.state.player].ground == Ground::Stairs {
            self.state.ending.get_or_insert(Ending::Left);
        }
        stepped
    }

    /// Monsters that are born on the way have their turn too.
    pub(super) fn monsters_act(&mut self, key: Key, player_stepped: bool) {
        let player = Actor::new(self.stage, self.state.player, Species::Roach);
        let mut next = 0;
        while let Some(&actor) = self.state.actors.get(next) {
            let towards = (
                (i32::from(player.x) - i32::from(actor.x)).signum(),
                (i32::from(player.y) - i32::from(actor.y)).signum(),
            );
            match actor.species {
                _ if !actor.is_alive => {}
                Species::Mimic(facing) => {
                    self.mimic_acts(next, turned(facing, key), Some(key).filter(|_| player_stepped))
                }
                Species::Mother(_) => {}
                species => {
                    if let Some(to) = self.slide(next, towards, species != Species::Baby(Kind::Gel)) {
                        self.press(to);
                        if to == self.state.player {
                            self.die(Killer::Monster(species));
                        }
                    }
                }
            }
            next += 1;
        }
    }

    fn mimic_acts(&mut self, mimic: usize, facing: Direction, copied: Option<Key>) {
        let from = self.state.actors[mimic].spot(self.stage);
        self.state.actors[mimic].species = Species::Mimic(facing);
        if let Some(Key::Move(direction)) = copied
            && let Some(to) = self.slide(mimic, direction.step(), true)
        {
            self.press(to);
            self.drop_trapdoor(from);
            self.fire_token(to);
        }
        let spot = self.state.actors[mimic].spot(self.stage);
        self.light_fuse_end(spot);
        let sword = self.stage.next(spot, facing);
        self.strike(sword);
        if sword == self.state.player {
            self.die(Killer::Monster(Species::Mimic(facing)));
        }
    }

    /// Takes a step if it is open. If not, and it `slides`, it tries the step's vertical and then its
    /// horizontal half. Returns where it came to.
    fn slide(&mut self, mover: usize, (dx, dy): (i32, i32), slides: bool) -> Option<Spot> {
        let (actor, stage) = (self.state.actors[mover], self.stage);
        let from = actor.spot(stage);
        let tries = if slides && dx != 0 && dy != 0 { 3 } else { 1 };
        let is_open = |direction| {
            let to = stage.next(from, direction);
            self.is_clear(to)
                && stage.allows_step(from, direction)
                && stage.cells[to].ground != Ground::Stairs
                && to != self.sword()
                && (to != self.state.player || actor.species.is_hostile())
                && !self.has_mimics_sword(to, Some(mover))
        };
        let (dx, dy) = [(dx, dy), (0, dy), (dx, 0)]
            .into_iter()
            .take(tries)
            .find(|&step| direction(step).is_some_and(is_open))?;
        let moved = Actor {
            x: actor.x.wrapping_add_signed(dx as i8),
            y: actor.y.wrapping_add_signed(dy as i8),
            ..actor
        };
        self.state.actors[mover] = moved;
        self.state.set(Layer::Occupied, from, false);
        self.state.set(Layer::Occupied, moved.spot(stage), true);
        Some(moved.spot(stage))
    }

    /// Whether its ground, its thing and the monsters let anyone step here.
    fn is_clear(&self, spot: Spot) -> bool {
        !self.state.has(Layer::Occupied, spot)
            && self.state.ground(self.stage, spot).is_walkable()
            && matches!(self.state.thing(self.stage, spot), None | Some(Thing::Switcher(_) | Thing::Fuse))
    }

    pub(super) fn sword(&self) -> Spot {
        self.stage.next(self.state.player, self.state.facing)
    }

    pub(super) fn has_sword(&self, spot: Spot) -> bool {
        spot == self.sword() || self.has_mimics_sword(spot, None)
    }

    fn has_mimics_sword(&self, spot: Spot, except: Option<usize>) -> bool {
        let mut swords = self.state.actors.iter().enumerate().map_while(|(at, actor)| match actor.species {
            Species::Mimic(facing) => Some(
                (actor.is_alive && Some(at) != except)
                    .then(|| self.stage.next(actor.spot(self.stage), facing)),
            ),
            _ => None,
        });
        swords.any(|sword| sword == Some(spot))
    }

    /// Every sword does this to its square in every turn.
    pub(super) fn strike(&mut self, spot: Spot) {
        let takes_her_square = matches!(self.kill(spot), Some(Species::Mother(Kind::Tar | Kind::Gel)));
        match self.state.thing(self.stage, spot) {
            Some(Thing::Tarstuff(_)) if takes_her_square || self.state.is_cuttable(self.stage, spot) => {
                self.stabs.push(spot)
            }
            Some(Thing::Orb) => self.fire_orb(spot),
            Some(Thing::Bomb) => self.explode(vec![spot]),
            _ => {}
        }
        self.crumble(spot);
    }

    /// Returns what stood there.
    pub(super) fn kill(&mut self, spot: Spot) -> Option<Species> {
        let at = self.state.actor_at(self.stage, spot)?;
        let actor = &mut self.state.actors[at];
        actor.is_alive = false;
        let species = actor.species;
        self.state.hostile -= u32::from(species.is_hostile());
        self.state.set(Layer::Occupied, spot, false);
        Some(species)
    }
}

fn turned(facing: Direction, key: Key) -> Direction {
    match key {
        Key::Clockwise => facing.turned(1),
        Key::Anticlockwise => facing.turned(7),
        Key::Move(_) | Key::Wait => facing,
    }
}

pub(super) fn direction((dx, dy): (i32, i32)) -> Option<Direction> {
    use Direction::{E, N, NE, NW, S, SE, SW, W};
    [Some(NW), Some(N), Some(NE), Some(W), None, Some(E), Some(SW), Some(S), Some(SE)]
        [(3 * dy + dx + 4) as usize]
}
