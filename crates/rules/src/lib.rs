//! The rules of Halma and Chinese Checkers: boards, positions, notation and a fast move generator.
//!
//! ```
//! use halma_rules::{Game, MoveList, Rules};
//!
//! let game = Game::new("halma", Rules::default())?;
//! let mut position = game.start();
//!
//! let mut moves = MoveList::new();
//! game.list_moves(&position, &mut moves);
//! assert_eq!(moves.len(), 40);
//!
//! let jump = game.parse_move(&position, "c3-e5");
//! assert!(jump.is_err(), "d4 is empty, so there is nothing to jump");
//! let jump = game.parse_move(&position, "b2-d4")?;
//! game.play(&mut position, jump);
//! assert_eq!(game.position_text(&position), "ooooo11/o1ooo11/oooo12/oooo12/oo14/16/16/16/16/16/16/14xx/13xxx/12xxxx/11xxxxx/11xxxxx x");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Game`] holds all that never changes: the [`Board`], the seats' camps and the [`Rules`]. A [`Position`] is a
//! small value that belongs to the game that made it. The crate does no I/O, and move generation never allocates.
//!
//! Positions, moves, cells and seats implement serde's traits. A cell is stored as its index, which never changes, and
//! which means nothing without the game. Check what you read with [`Game::check_position`] and [`Game::try_play`]. For
//! text that people read, use [`Game::position_text`] and [`Game::move_text`].
//!
//! The generator uses AVX2 where the processor has it. Setting the environment variable `HALMA_PORTABLE=1` forces
//! the portable path, which gives the same moves in the same order.

mod assumptions;
mod board;
mod camp;
mod cell;
mod end;
mod game;
mod generate;
mod history;
mod layouts;
mod moves;
mod notation;
mod options;
mod pairs;
mod position;
mod route;
mod seat;
mod serialized;
mod slicing;
mod teams;

pub use assumptions::Assumption;
pub use board::{Board, Shape};
pub use cell::{Cell, Cells, CellsIter};
pub use end::{Draw, GameEnd, Termination};
pub use game::Game;
pub use generate::{Backend, DistanceTable};
pub use history::{GameState, History, Stall};
pub use layouts::{GAME_NAMES, GameError};
pub use moves::{Move, MoveList};
pub use notation::{Marks, MoveError, PositionError, content_lines, listed_moves};
pub use options::{Rules, WinRule};
pub use pairs::{CostRow, PairTable};
pub use position::Position;
pub use route::Jump;
pub use seat::Seat;
pub use slicing::{CampComparison, SliceError, Slicing};
