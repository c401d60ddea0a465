//! Running short of memory, as under `ulimit -v`: asking beforehand, and ending with a message instead of an abort.
#![allow(unsafe_code, reason = "an allocator is the only place where stable Rust shows every refused request")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;

use crate::app;

#[global_allocator]
static ALLOCATOR: ExitWhenRefused = ExitWhenRefused;

struct ExitWhenRefused;

// SAFETY: every call goes to the system's allocator unchanged, and `granted` does not unwind.
unsafe impl GlobalAlloc for ExitWhenRefused {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        granted(unsafe { System.realloc(block, layout, size) })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn granted(block: *mut u8) -> *mut u8 {
    if block.is_null() { give_up() } else { block }
}

/// Nothing here may allocate. The lock is never released, so that only one thread speaks.
#[cold]
fn give_up() -> ! {
    let _only_voice = std::io::stderr().lock();
    app::note("error: the system has no more memory; lower --threads, --memory or a player's hash");
    std::process::exit(app::BAD_INPUT.into())
}

/// Whether the system would give this much more. The block is never touched, so asking costs nothing.
pub(crate) fn is_available(megabytes: u32) -> bool {
    let bytes = usize::try_from(u64::from(megabytes.max(1)) << 20).ok();
    let Some(layout) = bytes.and_then(|bytes| Layout::array::<u8>(bytes).ok()) else { return false };
    // SAFETY: the layout is not empty, and the block is freed as it was asked for.
    unsafe {
        // An allocation that is not used may be optimised away, and then always succeeds.
        let block = black_box(System.alloc(layout));
        if !block.is_null() {
            System.dealloc(block, layout);
        }
        !block.is_null()
    }
}
