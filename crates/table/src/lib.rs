//! Small two-player boards, solved completely by retrograde analysis.
//!
//! A [`Table`] holds the [`Value`] of every position in which both armies are whole, with its distance from the end.
//!
//! ```
//! use halma_rules::Game;
//! use halma_table::{Table, Value};
//!
//! let game = Game::new("grid:4:6:1", "--win filled".parse()?)?;
//! let table = Table::solve(&game, 1 << 20, &|_| true)?;
//! assert_eq!(table.counts().positions, 2 * 16 * 15);
//! assert!(table.value(&game.start()).is_some_and(|value| value != Value::Draw));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod file;
mod grid;
mod layout;
mod moves;
mod retrograde;
mod table;
mod value;

pub use error::TableError;
pub use retrograde::Progress;
pub use table::{Counts, Table};
pub use value::Value;
