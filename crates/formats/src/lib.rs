//! Positions and moves as people and other programs write them. The project's own notation is in `halma-rules`.
//!
//! ```
//! use halma_formats::ReadPosition;
//!
//! let game = halma_rules::Game::with_flags("grid:4:8:1", "")?;
//! let (position, _) = game.read_position_file("B...\n....\n....\n...W")?;
//! assert_eq!(position, game.start());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod csci561;
mod digits;
mod dumps;
mod file;
mod labels;
mod move_file;
mod move_tokens;
mod pattern;
mod rows;
mod tags;
mod tidy;

pub use digits::{Corner, orient, orient_digits};
pub use file::{FileError, FileForm, ReadPosition};
pub use move_file::{IllegalMove, MoveFile, MoveReading, PairOrder, Replay};
pub use pattern::MovePattern;
pub use tags::{tagged_text, tags};
