//! How long a player may think, and what it has thought so far.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use halma_rules::Move;

/// Bounds on one move's search, which ends at the first of them. With none, a player uses its own settings.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Limits {
    /// Positions to look at.
    pub nodes: Option<u64>,
    /// Plies to look ahead.
    pub depth: Option<u32>,
    /// Time for this move.
    pub move_time: Option<Duration>,
    /// Time for the rest of the game.
    pub clock: Option<Clock>,
    /// Whether to set the player's own bounds aside, and search until `stop`.
    pub infinite: bool,
    /// Ends the search when another thread sets it.
    pub stop: Option<Arc<AtomicBool>>,
    /// A legal move with which `master` must begin, to learn that move's score. Other players ignore it.
    pub first_move: Option<Move>,
}

/// One player's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    /// The time that is left.
    pub remaining: Duration,
    /// What each move adds.
    pub increment: Duration,
}

/// A position's worth to the seat to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// An estimate of its lead, in hundredths of a move.
    Lead(i32),
    /// The search sees the end after this many of the mover's moves: a win, or if negative a loss.
    End(i32),
}

/// The result of searching to one depth.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SearchInfo {
    /// The plies searched.
    pub depth: u32,
    /// The position's worth.
    pub score: Score,
    /// The positions looked at so far.
    pub nodes: u64,
    /// The best move, and the play that is expected to follow.
    pub line: Vec<Move>,
}
