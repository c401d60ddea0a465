//! Why an experiment could not be run.

use std::sync::Arc;

use halma_arena::ArenaError;
use halma_players::PlayerError;
use halma_rules::{GameError, MoveError};

/// Why an experiment could not be run.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the fields")]
pub enum ExperimentError {
    #[error(transparent)]
    Player(#[from] PlayerError),
    #[error(transparent)]
    Rules(#[from] GameError),
    #[error(transparent)]
    Arena(Arc<ArenaError>),
    #[error("{text}: {cause}")]
    Move { text: String, cause: MoveError },
    /// The experiment does not suit its game, its players or its data.
    #[error("{0}")]
    Unsuitable(String),
}

impl From<ArenaError> for ExperimentError {
    fn from(error: ArenaError) -> ExperimentError {
        ExperimentError::Arena(Arc::new(error))
    }
}
