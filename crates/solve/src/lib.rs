//! Searches of the game itself, with no players: shortest transfers, shortest games, and the reach of one turn.
//!
//! [`beam`] and [`anneal`] find short lines on any board, [`exact`] proves them shortest on small ones, and [`records`] reads and
//! checks the stored ones. [`reach`] finds where a piece can go, and the best turn that any position allows. Every long
//! search takes a [`Control`], and returns the best that it has when that tells it to stop.
//!
//! ```
//! use halma_rules::{Game, Rules};
//! use halma_solve::{Control, exact, records};
//!
//! let game = Game::new("grid:4:8:2-1", Rules::default())?;
//! let bounds = exact::shortest_game(&game, 1, &Control::new(64 << 20))?;
//! let moves = bounds.moves.unwrap();
//! assert_eq!(bounds.lower_bound, Some(moves.len()));
//! records::replay(&game, &game.start(), &moves, false)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod anneal;
pub mod beam;
mod control;
pub mod exact;
pub mod reach;
pub mod records;

pub use control::{Checkpoint, Control};
