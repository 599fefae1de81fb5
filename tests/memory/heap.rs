//! An allocator that counts.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub allocations: u64,
    bytes: isize,
    pub peak: isize,
}

thread_local! {
    /// For each thread, as the tests run side by side.
    static USAGE: Cell<Usage> = const { Cell::new(Usage { allocations: 0, bytes: 0, peak: 0 }) };
}

fn note(change: isize) {
    let usage = USAGE.get();
    let (allocations, bytes) = (usage.allocations + u64::from(change > 0), usage.bytes + change);
    USAGE.set(Usage { allocations, bytes, peak: usage.peak.max(bytes) });
}

struct Counting;

#[allow(unsafe_code, reason = "an allocator cannot be written without it")]
// SAFETY: each call goes on to the system's allocator unchanged, and `note` allocates nothing.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        note(layout.size() as isize);
        // SAFETY: the caller's promises are the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        note(-(layout.size() as isize));
        // SAFETY: the caller's promises are the same.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// What `work` takes from the heap on this thread, and its outcome.
pub fn measure<T>(work: impl FnOnce() -> T) -> (Usage, T) {
    USAGE.set(Usage::default());
    let outcome = work();
    (USAGE.get(), outcome)
}
