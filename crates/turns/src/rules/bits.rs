//! Small numbers packed into words, lowest bits first.

/// Appends to a list of words.
pub(super) struct BitWriter<'a> {
    words: &'a mut Vec<u64>,
    /// The bits that the last word has left.
    free: u32,
}

impl<'a> BitWriter<'a> {
    pub(super) fn new(words: &'a mut Vec<u64>) -> Self {
        Self { words, free: 0 }
    }

    pub(super) fn put(&mut self, value: u32, bits: u32) {
        debug_assert!(u64::from(value) < 1 << bits, "{value} needs more than {bits} bits");
        let value = u64::from(value);
        if self.free > 0
            && let Some(last) = self.words.last_mut()
        {
            *last |= value << (64 - self.free);
        }
        if bits > self.free {
            self.words.push(value >> self.free);
            self.free += 64;
        }
        self.free -= bits;
    }

    pub(super) fn flag(&mut self, flag: bool) {
        self.put(flag.into(), 1);
    }
}

/// Reads what a [`BitWriter`] wrote.
pub(super) struct BitReader<'a> {
    words: &'a [u64],
    position: usize,
}

impl<'a> BitReader<'a> {
    pub(super) fn new(words: &'a [u64]) -> Self {
        Self { words, position: 0 }
    }

    pub(super) fn take(&mut self, bits: u32) -> u32 {
        let word = |at: usize| u128::from(self.words.get(at).copied().unwrap_or(0));
        let first = self.position / 64;
        let window = (word(first) | word(first + 1) << 64) >> (self.position % 64);
        self.position += bits as usize;
        (window % (1 << bits)) as u32
    }

    pub(super) fn flag(&mut self) -> bool {
        self.take(1) == 1
    }
}
