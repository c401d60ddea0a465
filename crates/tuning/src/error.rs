//! What can go wrong with tuning.

use halma_arena::ArenaError;
use halma_players::PlayerError;

/// Why tuning could not start or go on. A target that is out of reach is a result, not an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum TuneError {
    #[error("{0}")]
    Refused(String),
    #[error(transparent)]
    Arena(#[from] ArenaError),
    #[error(transparent)]
    Player(#[from] PlayerError),
}
