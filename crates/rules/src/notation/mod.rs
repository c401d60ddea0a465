//! Positions and moves in the project's own notation.

mod lists;
mod moves;
mod picture;
mod position;

pub use lists::{content_lines, listed_moves};
pub use moves::MoveError;
pub use picture::Marks;
pub use position::PositionError;
