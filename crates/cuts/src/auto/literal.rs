//! Variables, their two literals, and lists kept for each.

use std::ops::{Index, IndexMut, Not};

/// A fact of a circuit, or a variable that a proof defined. It is true or false in each play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Var(u32);

/// A variable, or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Lit(u32);

impl Var {
    pub(super) const fn new(index: usize) -> Self {
        Self(index as u32)
    }

    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }

    /// The literal that says it has this value.
    pub(super) const fn is(self, value: bool) -> Lit {
        Lit(2 * self.0 + !value as u32)
    }
}

impl Lit {
    pub(super) const fn var(self) -> Var {
        Var(self.0 / 2)
    }

    pub(super) const fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    pub(super) const fn index(self) -> usize {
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

/// Many short lists in one allocation.
#[derive(Clone, Debug)]
pub(super) struct Lists<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy> Lists<T> {
    pub(super) fn new() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }

    /// `count` lists, each holding the items filed under its index, in their order.
    pub(super) fn grouped(count: usize, filed: &[(usize, T)]) -> Self {
        let mut starts = vec![0u32; count + 1];
        filed.iter().for_each(|&(index, _)| starts[index] += 1);
        (0..count).for_each(|index| starts[index + 1] += starts[index]);
        let mut items: Vec<T> = filed.iter().map(|&(_, item)| item).collect();
        for &(index, item) in filed.iter().rev() {
            starts[index] -= 1;
            items[starts[index] as usize] = item;
        }
        Self { starts, items }
    }

    pub(super) fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.starts.push(self.items.len() as u32);
    }

    pub(super) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The items in all lists together.
    pub(super) fn size(&self) -> usize {
        self.items.len()
    }

    pub(super) fn get(&self, index: usize) -> &[T] {
        &self.items[self.starts[index] as usize..self.starts[index + 1] as usize]
    }
}
