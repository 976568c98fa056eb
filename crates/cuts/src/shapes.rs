//! The shapes in which each kind is cut. A shape is a mask of a square's enclosed corners, with bits
//! clockwise from the north-west.
//!
//! The checker states the rule for itself, and the bitboards have it as a formula. Tests compare them.

use tarstuff_puzzle::Kind;

/// The shapes in which a kind is cut.
pub(crate) const fn cuttable_shapes(kind: Kind) -> &'static [u8] {
    match kind {
        Kind::Tar => &[0b0011, 0b0110, 0b1100, 0b1001],
        Kind::Mud => &[0b0001, 0b0010, 0b0100, 0b1000],
        Kind::Gel => &[0b0111, 0b1110, 0b1101, 0b1011, 0b0101, 0b1010],
    }
}

/// [`cuttable_shapes`] turned round, since listing strikes asks millions of times.
const KIND_BY_SHAPE: [Option<Kind>; 16] = {
    let mut table = [None; 16];
    let mut kinds = Kind::ALL.as_slice();
    while let [kind, other_kinds @ ..] = kinds {
        let mut shapes = cuttable_shapes(*kind);
        while let [shape, other_shapes @ ..] = shapes {
            table[*shape as usize] = Some(*kind);
            shapes = other_shapes;
        }
        kinds = other_kinds;
    }
    table
};

/// The kind that is cut where a square has just these corners, as bits clockwise from the north-west.
pub fn cut_as(shape: u8) -> Option<Kind> {
    KIND_BY_SHAPE[usize::from(shape)]
}
