//! What the binaries share: options, reading and writing files, output formats and exit codes.
//!
//! This library exists only so that the binaries of this package can share code. It is not an interface for others.
#![doc(hidden)]

pub mod app;
pub mod claims;
pub mod data;
mod examples;
pub mod files;
pub mod limits;
mod memory;
pub mod move_list;
pub mod options;
pub mod output;
pub mod players;
pub mod position;
pub mod progress;
pub mod runs;
pub mod search;
