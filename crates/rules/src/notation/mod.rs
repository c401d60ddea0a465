//! Positions and moves as text.

mod moves;
mod position;

pub use moves::MoveError;
pub use position::PositionError;
