//! Many short lists in one allocation.

#[derive(Clone, Debug)]
pub(crate) struct Lists<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy> Lists<T> {
    pub(crate) fn new() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }

    /// `count` lists, each holding the items filed under its index, in their order. It is a counting sort.
    pub(crate) fn grouped(count: usize, filed: &[(usize, T)]) -> Self {
        let mut starts = vec![0u32; count + 1];
        for &(index, _) in filed {
            starts[index] += 1;
        }
        for index in 0..count {
            starts[index + 1] += starts[index];
        }
        // Each list is filled from its end, which leaves `starts` at its start.
        let mut items: Vec<T> = filed.iter().map(|&(_, item)| item).collect();
        for &(index, item) in filed.iter().rev() {
            starts[index] -= 1;
            items[starts[index] as usize] = item;
        }
        Self { starts, items }
    }

    pub(crate) fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.starts.push(self.items.len() as u32);
    }

    pub(crate) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The items in all lists together.
    pub(crate) fn size(&self) -> usize {
        self.items.len()
    }

    pub(crate) fn get(&self, index: usize) -> &[T] {
        &self.items[self.starts[index] as usize..self.starts[index + 1] as usize]
    }
}
