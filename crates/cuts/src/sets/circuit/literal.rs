//! Variables, and their two literals.

use std::ops::{Index, IndexMut, Not};

use serde::{Deserialize, Serialize};

/// A fact of a circuit, or a variable that a proof defined. It is true or false in each play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Var(u32);

/// A variable, or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Lit(u32);

impl Var {
    pub(crate) const fn new(index: usize) -> Self {
        Self(index as u32)
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// The literal that says it has this value.
    pub(crate) const fn is(self, value: bool) -> Lit {
        Lit(2 * self.0 + !value as u32)
    }
}

impl Lit {
    pub(crate) const fn var(self) -> Var {
        Var(self.0 / 2)
    }

    pub(crate) const fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Lit {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

macro_rules! indexes_vec {
    ($($key:ty),*) => {$(
        impl<T> Index<$key> for Vec<T> {
            type Output = T;

            fn index(&self, key: $key) -> &T {
                &self[key.index()]
            }
        }

        impl<T> IndexMut<$key> for Vec<T> {
            fn index_mut(&mut self, key: $key) -> &mut T {
                &mut self[key.index()]
            }
        }
    )*};
}
indexes_vec!(Var, Lit);
