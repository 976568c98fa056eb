//! A monster in the JSON form of the game's recordings.

use serde::{Deserialize, Serialize};

use super::notation::NotationError;
use crate::Square;
use crate::turns::{Direction, Monster, Scene, Species};

const AWAKE: &str = "awake";

/// Its name and square, then what else there is to say of it, and last `"awake"` for an evil eye that is.
#[derive(Deserialize, Serialize)]
pub struct ListedMonster(
    String,
    i32,
    i32,
    #[serde(default, skip_serializing_if = "Option::is_none")] Option<Detail>,
    #[serde(default, skip_serializing_if = "Option::is_none")] Option<String>,
);

#[derive(Deserialize, Serialize)]
#[serde(
    untagged,
    expecting = "a monster's square may be followed by its facing, an egg's age or a serpent's body"
)]
enum Detail {
    Facing(Direction),
    Age(u8),
    Body(Vec<(i32, i32)>),
}

impl ListedMonster {
    /// `body` has a serpent's squares from the head on.
    pub fn new(Monster { species, square }: Monster, body: Option<&[Square]>) -> Self {
        let (named, state) = match species {
            Species::AwakeEye(facing) => (Species::Eye(facing), Some(AWAKE.to_owned())),
            other => (other, None),
        };
        let detail = match (species, body) {
            (Species::Egg(age), _) => Some(Detail::Age(age)),
            (_, Some(body)) => Some(Detail::Body(body[1..].iter().map(|part| (part.x, part.y)).collect())),
            (_, None) => species.facing().map(Detail::Facing),
        };
        Self(named.entry().id(), square.x, square.y, detail, state)
    }

    pub(super) fn add_to(self, scene: &mut Scene) -> Result<(), NotationError> {
        let Self(name, x, y, detail, state) = self;
        let square = Square::new(x, y);
        let facing = if let Some(Detail::Facing(facing)) = detail { Some(facing) } else { None };
        let species = match (Species::named(&name, facing)?, detail, state.as_deref()) {
            (Species::Eye(facing), _, Some(AWAKE)) => Species::AwakeEye(facing),
            (Species::Egg(_), Some(Detail::Age(age)), None) => Species::Egg(age),
            (Species::Serpent, Some(Detail::Body(body)), None) => {
                let body = body.into_iter().map(|(x, y)| Square::new(x, y));
                scene.bodies.push([square].into_iter().chain(body).collect());
                Species::Serpent
            }
            (species, None | Some(Detail::Facing(_)), None) => species,
            _ => return Err(NotationError::new(&name, "a monster that takes what follows its square")),
        };
        scene.monsters.push(Monster { species, square });
        Ok(())
    }
}
