//! What can go wrong with a tournament or its files.

use std::io;
use std::path::{Path, PathBuf};

use halma_rules::{MoveError, PositionError};

/// Why a tournament could not be set up, played or read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the fields")]
pub enum ArenaError {
    #[error("{0}")]
    Refused(String),
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error("{}: line {line}: {cause}", path.display())]
    Line { path: PathBuf, line: u64, cause: String },
}

/// Why an opening or a stored game is not one that the rules, or its tournament, allow.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the fields")]
pub enum ReplayError {
    #[error(transparent)]
    Start(#[from] PositionError),
    #[error("ply {ply}, {text}: {cause}")]
    Move { ply: usize, text: String, cause: MoveError },
    #[error("the game is already over there")]
    AlreadyOver,
    /// The moves are legal, but what is stored beside them does not agree with them.
    #[error("{0}")]
    Mismatch(String),
}

/// Names the file in an I/O error.
pub(crate) fn at(path: &Path) -> impl Fn(io::Error) -> ArenaError {
    move |cause| ArenaError::File { path: path.into(), cause }
}
