//! What can be wrong with a game.

use halma_rules::{MoveError, PositionError};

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
