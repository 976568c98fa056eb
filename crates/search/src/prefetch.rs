//! Asking for memory ahead of its use.
//!
//! This is the crate's only `unsafe`. The safe way, a plain load whose value is thrown away, holds
//! up the instructions behind it until the memory arrives. On the breadth-first benchmark, that way
//! takes about half as long again.

/// Starts fetching the value into the cache, on processors where we know how.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    #[allow(unsafe_code)]
    // SAFETY: the instruction needs SSE, which the `cfg` ensures. It is only a hint: it changes no
    // memory, gives the program no value, and cannot fault.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(all(target_arch = "x86_64", target_feature = "sse")))]
    let _ = value;
}
