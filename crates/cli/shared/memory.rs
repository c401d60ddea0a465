//! Asking for memory beforehand, so that a cap such as `ulimit -v` gives a message and not an abort.

/// Whether the system would give this much more. The block is never touched, so asking costs nothing.
pub(crate) fn is_available(megabytes: u32) -> bool {
    let mut block = Vec::<u8>::new();
    let is_granted = block.try_reserve_exact((megabytes as usize).saturating_mul(1 << 20)).is_ok();
    // An allocation that is not used may be optimised away, and then always succeeds.
    std::hint::black_box(block);
    is_granted
}
