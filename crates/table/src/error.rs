//! Why a board was not solved, or a table not read.

use std::io;
use std::path::PathBuf;

use crate::Value;

/// Why a board was not solved, or a table not read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// Tables are for small grids.
    #[error("{0} is too large for a table: it takes two-player grids of up to 8 by 8, such as grid:7:6:2-1")]
    Board(String),
    /// Under a home limit, a position has no one value.
    #[error("a table cannot follow --home-limit, under which a position's value depends on the moves already made")]
    HomeLimit,
    /// Another rule option breaks an assumption of the solver.
    #[error("a table cannot follow {0}")]
    Rule(&'static str),
    /// Solving needs more memory than is allowed.
    #[error("solving {game} needs {} MB of memory, and the limit is {} MB", needed.div_ceil(1 << 20), limit >> 20)]
    Memory {
        /// The game's name.
        game: String,
        /// Bytes needed.
        needed: u128,
        /// Bytes allowed.
        limit: u64,
    },
    /// The system refused memory that the limit allows.
    #[error("the system has too little memory for this table")]
    Allocation,
    /// The caller ended the work.
    #[error("stopped before the table was complete, at positions {0} plies from the end")]
    Stopped(u8),
    /// A distance does not fit in an entry.
    #[error("this board has wins of more than {} plies, which a table cannot hold", Value::MAX_PLIES)]
    TooDeep,
    /// A file is missing, foreign or damaged.
    #[error("cannot read the table {}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: io::Error,
    },
}
