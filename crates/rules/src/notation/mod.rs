//! Positions and moves as text.

mod csci561;
mod digits;
mod file;
mod labels;
mod moves;
mod picture;
mod position;
mod rows;

pub use digits::Corner;
pub use file::{FileError, FileForm, listed_moves};
pub use moves::MoveError;
pub use picture::Marks;
pub use position::PositionError;
