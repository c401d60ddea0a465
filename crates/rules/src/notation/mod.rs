//! Positions and moves as text.

mod csci561;
mod digits;
mod dumps;
mod file;
mod labels;
mod move_file;
mod move_tokens;
mod moves;
mod picture;
mod position;
mod rows;
mod tags;
mod tidy;

pub use digits::Corner;
pub use file::{FileError, FileForm, listed_moves};
pub use move_file::{IllegalMove, MoveFile, MoveReading, PairOrder, Replay};
pub use moves::MoveError;
pub use picture::Marks;
pub use position::PositionError;
