//! What the binaries share: options, reading and writing files, output formats and exit codes.
//!
//! This library exists only so that the binaries of this package can share code. It is not an interface for others,
//! and any release may change it. The libraries that keep their promises are the other crates of the workspace.
#![doc(hidden)]

pub mod app;
pub mod claims;
mod examples;
pub mod files;
#[cfg(feature = "png-pdf")]
mod fonts;
pub mod limits;
pub mod master;
mod memory;
pub mod move_list;
pub mod options;
pub mod out_file;
pub mod output;
pub mod picture;
pub mod players;
pub mod position;
pub mod progress;
#[cfg(feature = "png-pdf")]
mod render;
pub mod report_folder;
pub mod runs;
pub mod search;
