//! Searches for records and proofs.
//!
//! Every long search takes a [`Control`], and returns the best that it has when that tells it to stop.

pub mod beam;
mod control;
pub mod exact;
pub mod records;

pub use control::Control;
