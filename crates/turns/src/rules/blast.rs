//! Bombs and fuses.

use tarstuff_puzzle::turns::{Ground, Thing};

use super::moving::direction;
use super::{Killer, Layer, Spot, Turn};

const RANGE: i32 = 3;

impl Turn<'_> {
    /// Works out the whole chain on the unchanged room, and only then deals with each square hit.
    pub(super) fn explode(&mut self, mut bombs: Vec<Spot>) {
        let (mut hit, mut next) = (Vec::new(), 0);
        bombs.iter().for_each(|&bomb| self.spend(bomb));
        while let Some(&bomb) = bombs.get(next) {
            next += 1;
            for offset in (-RANGE..=RANGE).flat_map(|a| (-RANGE..=RANGE).map(move |b| (a, b))) {
                let Some(spot) = self.reached(bomb, offset) else { continue };
                hit.push(spot);
                if self.state.thing(self.stage, spot) == Some(Thing::Bomb) {
                    self.spend(spot);
                    bombs.push(spot);
                }
            }
        }
        hit.sort_unstable_by_key(|&spot| self.stage.column_order(spot));
        hit.dedup();
        for spot in hit {
            self.crumble(spot);
            match self.state.thing(self.stage, spot) {
                Some(Thing::Tarstuff(_)) => self.remove(spot),
                Some(Thing::Fuse) => self.state.set(Layer::Lit, spot, true),
                Some(Thing::Orb) => self.fire_orb(spot),
                _ => {}
            }
            self.kill(spot);
            if spot == self.state.player {
                self.die(Killer::Blast);
            }
        }
        self.hatch();
    }

    /// The spot at this offset from a bomb, if nothing shields it. The path runs straight along the longer
    /// axis, and then diagonally.
    fn reached(&self, bomb: Spot, (a, b): (i32, i32)) -> Option<Spot> {
        let stops = |spot| matches!(self.state.ground(self.stage, spot), Ground::Wall | Ground::Closed(_));
        let mut spot = Some(bomb).filter(|&bomb| !stops(bomb))?;
        for left in (1..=a.abs().max(b.abs())).rev() {
            let step = |offset: i32| if offset.abs() >= left { offset.signum() } else { 0 };
            let direction = direction((step(a), step(b)))?;
            let is_open = self.state.thing(self.stage, spot) != Some(Thing::Orb)
                && self.stage.allows_fire(spot, direction);
            spot = Some(self.stage.next(spot, direction)).filter(|&next| is_open && !stops(next))?;
        }
        Some(spot)
    }

    pub(super) fn light_fuse_end(&mut self, spot: Spot) {
        if self.stage.has_fire
            && self.state.thing(self.stage, spot) == Some(Thing::Fuse)
            && self.stage.beside(spot).iter().filter(|(_, next)| self.can_burn(*next)).count() <= 1
        {
            self.state.set(Layer::Lit, spot, true);
        }
    }

    /// What was lit before this turn burns, unless it has gone since.
    pub(super) fn burn(&mut self) {
        if self.burning.is_empty() {
            return;
        }
        let still_there = self.burning.iter().filter(|&&spot| self.state.has(Layer::Lit, spot));
        let (bombs, fuses): (Vec<Spot>, Vec<Spot>) =
            still_there.partition(|&&spot| self.stage.cells[spot].thing == Some(Thing::Bomb));
        for fuse in fuses {
            self.spend(fuse);
            for (direction, next) in self.stage.beside(fuse) {
                if self.can_burn(next) && self.stage.allows_fire(fuse, direction) {
                    self.state.set(Layer::Lit, next, true);
                }
            }
        }
        self.explode(bombs);
    }

    fn can_burn(&self, spot: Spot) -> bool {
        matches!(self.state.thing(self.stage, spot), Some(Thing::Fuse | Thing::Bomb))
    }

    /// Takes away the bomb or fuse on a spot.
    pub(super) fn spend(&mut self, spot: Spot) {
        self.state.set(Layer::Spent, spot, true);
        self.state.set(Layer::Lit, spot, false);
    }
}
