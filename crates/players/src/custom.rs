//! A player that a program brings itself.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use halma_rules::Game;
use serde::{Deserialize, Serialize};

use crate::Player;

pub(crate) type Build = dyn Fn(&Game) -> Box<dyn Player> + Send + Sync;

/// What [`PlayerSpec::custom`](crate::PlayerSpec::custom) keeps. Code cannot be stored, so a run folder holds only a
/// fingerprint of it: other programs can read its games, but cannot play more of them.
#[derive(Clone, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CustomPlayer {
    #[serde(skip)]
    pub(crate) build: Option<Arc<AssertUnwindSafe<Box<Build>>>>,
    /// The label that it was made with.
    #[serde(skip)]
    pub origin: String,
    /// What stands for its code. Without it, the running program's file does.
    #[serde(skip)]
    pub version: Option<String>,
}

impl fmt::Debug for CustomPlayer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("CustomPlayer")
    }
}

/// Only their labels tell custom players apart.
impl PartialEq for CustomPlayer {
    fn eq(&self, _: &CustomPlayer) -> bool {
        true
    }
}
