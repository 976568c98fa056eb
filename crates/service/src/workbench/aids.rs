//! What helps a designer to see a room's tarstuff as the rules do.

use serde::Serialize;
use tarstuff_draw::Picture;
use tarstuff_proof::Blob;
use tarstuff_puzzle::turns::Scene;
use tarstuff_puzzle::{Colour, Corner, Room, Square};
use utoipa::ToSchema;

use super::picture::tile;
use super::positions;

#[derive(Default, Serialize, ToSchema)]
pub(super) struct Aids {
    /// The light enclosed corners, each named after the square to its north-west; or the blobs on light squares.
    #[schema(value_type = Vec<String>)]
    light: Vec<Square>,
    /// The same for dark.
    #[schema(value_type = Vec<String>)]
    dark: Vec<Square>,
    /// The squares that can be cut first, from any entrance.
    #[schema(value_type = Vec<String>)]
    cuttable: Vec<Square>,
    /// The tarstuff that is part of no 2x2 block.
    #[schema(value_type = Vec<String>)]
    unstable: Vec<Square>,
    /// Each blob of tarstuff.
    blobs: Vec<BlobValue>,
}

#[derive(Serialize, ToSchema)]
struct BlobValue {
    kind: String,
    /// A square near its middle.
    #[schema(value_type = String)]
    at: Square,
    corners: usize,
    /// Light corners less dark ones. No cut in tar changes it.
    value: i64,
}

impl Aids {
    pub(super) fn of(room: &Room) -> Self {
        let enclosed = room.squares().filter(|&square| room.encloses(Corner(square)));
        let (light, dark) = enclosed.partition(|&square| Corner(square).colour() == Colour::Light);
        let unstable: Vec<Square> = room.unstable().collect();
        let mut cuttable = positions::cuttable(room, &[]);
        cuttable.retain(|square| !unstable.contains(square));
        let blobs = Blob::all_in(room).iter().filter_map(|blob| BlobValue::of(blob, room)).collect();
        Self { light, dark, cuttable, unstable, blobs }
    }

    /// As the cut model sees it, with every door open.
    pub(super) fn of_scene(scene: &Scene) -> Self {
        let Ok(mut room) = Room::new(scene.width(), scene.height()) else { return Self::default() };
        for square in scene.squares() {
            room[square] = scene[square].into();
        }
        let starts = scene.starts.iter().map(|start| start.square);
        room.starts = starts.filter(|&square| room[square].is_walkable()).collect();
        room.starts.dedup();
        Self::of(&room)
    }

    pub(super) fn of_blobs(blobs: &[Square]) -> Self {
        let (light, dark) = blobs.iter().partition(|blob| blob.colour() == Colour::Light);
        Self { light, dark, ..Self::default() }
    }

    pub(super) fn draw(&self, picture: &mut Picture) {
        self.draw_cuttable(picture);
        self.draw_corners(picture);
        picture.mark(tile("unstable"), &self.unstable);
        for blob in &self.blobs {
            picture.label(blob.at, blob.value);
        }
    }

    pub(super) fn draw_cuttable(&self, picture: &mut Picture) {
        picture.mark(tile("cuttable"), &self.cuttable);
    }

    pub(super) fn draw_corners(&self, picture: &mut Picture) {
        for (name, squares) in [("light", &self.light), ("dark", &self.dark)] {
            picture.mark_corners(tile(name), &Vec::from_iter(squares.iter().copied().map(Corner)));
        }
    }
}

impl BlobValue {
    fn of(blob: &Blob, room: &Room) -> Option<Self> {
        let count = blob.squares.len() as i32;
        let (x, y) = blob.squares.iter().fold((0, 0), |(x, y), square| (x + square.x, y + square.y));
        let off_centre = |square: Square| (square.x * count - x).abs() + (square.y * count - y).abs();
        // Its label would hide a target.
        let at = *blob.squares.iter().min_by_key(|&&square| (room[square].target, off_centre(square)))?;
        Some(Self { kind: blob.kind.to_string(), at, corners: blob.corners.len(), value: blob.value() })
    }
}
