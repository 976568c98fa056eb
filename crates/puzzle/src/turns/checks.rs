//! What a scene must satisfy to be a puzzle.

use std::collections::HashSet;

use super::{Cell, Ground, MAX_TURNS, Monster, Scene, SceneError, Side, Species, Thing, Trigger};
use crate::{Goal, SetupError, Square};

impl Scene {
    pub(super) fn check(&self) -> Result<(), SceneError> {
        if self.starts.is_empty() {
            return Err(SceneError::NoPlayer);
        }
        self.check_squares()?;
        self.check_monsters()?;
        self.check_covered()?;
        self.check_triggers()?;
        self.check_forbidden()?;
        self.check_leaving()?;
        if let Some(&exit) = self.exits.iter().flatten().find(|&&exit| !self.is_beside_edge(exit)) {
            return Err(SceneError::Exit(exit));
        }
        if self.goal.needs_targets() && !self.squares().any(|square| self[square].target) {
            return Err(SetupError::NoTargets(self.goal).into());
        }
        match self.max_turns {
            None if self.goal == Goal::MostBabies && self.has_mother() => Err(SceneError::Endless),
            Some(turns) if turns > MAX_TURNS => Err(SceneError::MaxTurns(turns)),
            _ => Ok(()),
        }
    }

    fn check_squares(&self) -> Result<(), SceneError> {
        let starts = self.starts.iter().map(|start| start.square);
        let bodies = || self.bodies.iter().flat_map(|body| body.iter().skip(1)).copied();
        let monsters = || self.monsters.iter().map(|monster| monster.square).chain(bodies());
        let mut named = starts.chain(monsters()).chain(self.linked_doors()).chain(self.forbidden.clone());
        if let Some(square) = named.find(|&square| !self.contains(square)) {
            return Err(SceneError::Outside(square));
        }
        let mut taken = HashSet::new();
        monsters()
            .find(|&square| !taken.insert(square))
            .map_or(Ok(()), |square| Err(SceneError::Crowded(square)))
    }

    fn check_monsters(&self) -> Result<(), SceneError> {
        for &Monster { species, square } in &self.monsters {
            match species {
                Species::Egg(age) if age > Species::RIPE => return Err(SceneError::Age(square)),
                Species::Serpent if self.body(square).is_none() => return Err(SceneError::Body(square)),
                _ => {}
            }
        }
        for body in &self.bodies {
            self.check_body(body)?;
        }
        let has = |wanted| self.monsters.iter().any(|monster| monster.species == wanted);
        if has(Species::Seep) && has(Species::Brain) { Err(SceneError::SeepWithBrain) } else { Ok(()) }
    }

    /// Entering removes any other monster from the player's square, but is impossible on a serpent.
    fn check_body(&self, body: &[Square]) -> Result<(), SceneError> {
        let head = body.first().copied().unwrap_or(Square::new(0, 0));
        if !self.monsters.contains(&Monster { species: Species::Serpent, square: head }) {
            return Err(SceneError::Missing(head, "serpent"));
        }
        let is_joint = |pair: &[Square]| Side::ALL.into_iter().any(|side| side.of(pair[0]) == pair[1]);
        if body.len() < 2 || !body.windows(2).all(is_joint) || self.body(head) != Some(body) {
            return Err(SceneError::Body(head));
        }
        let crowded = self.starts.iter().find(|start| body.contains(&start.square));
        crowded.map_or(Ok(()), |start| Err(SceneError::Crowded(start.square)))
    }

    fn check_covered(&self) -> Result<(), SceneError> {
        let is_wrong = |&square: &Square| {
            let Cell { thing, covered, .. } = self[square];
            covered.is_some_and(|covered| thing != Some(Thing::Mirror) || !covered.can_be_covered())
        };
        self.squares().find(is_wrong).map_or(Ok(()), |square| Err(SceneError::Covered(square)))
    }

    fn check_triggers(&self) -> Result<(), SceneError> {
        for &Trigger { square, plate, .. } in &self.triggers {
            match plate {
                Some(_) if self[square].ground != Ground::Plate => {
                    return Err(SceneError::Missing(square, "plate"));
                }
                None if self[square].thing != Some(Thing::Orb) => {
                    return Err(SceneError::Missing(square, "orb"));
                }
                _ => {}
            }
        }
        self.linked_doors().try_for_each(|door| self.need_yellow_door(door))
    }

    /// A mother's tarstuff can grow onto any square.
    fn check_forbidden(&self) -> Result<(), SceneError> {
        let is_bare = |&&square: &&Square| self[square].kind().is_none() && self[square].device().is_none();
        match self.forbidden.iter().find(is_bare) {
            Some(&bare) if !self.has_mother() => Err(SceneError::NothingToForbid(bare)),
            _ => Ok(()),
        }
    }

    fn linked_doors(&self) -> impl Iterator<Item = Square> {
        self.triggers.iter().flat_map(|trigger| &trigger.links).map(|&(_, door)| door)
    }
}
