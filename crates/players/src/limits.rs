//! How long a player may think, and what it has found so far.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use halma_rules::Move;

use crate::master::Standing;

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
    /// How many lines `master` reports, each with another first move. They share the limits. 0 means 1.
    pub lines: usize,
}

/// One player's clock. As text it is seconds, and the seconds that each move adds, such as `10+0.1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Clock {
    /// The time that is left.
    pub remaining: Duration,
    /// What each move adds.
    pub increment: Duration,
}

impl std::str::FromStr for Clock {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Clock, Self::Err> {
        let duration = |seconds: &str| {
            let seconds = seconds.trim().parse::<f64>().ok().filter(|seconds| (0.0..=1e6).contains(seconds))?;
            Some(Duration::from_millis((seconds * 1000.0).round() as u64))
        };
        let (time, increment) = text.split_once('+').unwrap_or((text, "0"));
        let clock = duration(time).filter(|time| !time.is_zero()).zip(duration(increment));
        let (remaining, increment) =
            clock.ok_or("write it as SECONDS or SECONDS+INCREMENT, such as 10+0.1, with 0.001 to 1000000 seconds")?;
        Ok(Clock { remaining, increment })
    }
}

impl TryFrom<String> for Clock {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Clock, Self::Error> {
        text.parse()
    }
}

impl From<Clock> for String {
    fn from(Clock { remaining, increment }: Clock) -> String {
        format!("{}+{}", remaining.as_secs_f64(), increment.as_secs_f64())
    }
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
    /// The line's place among those that [`Limits::lines`] asked for, from 1.
    pub rank: usize,
    /// The mover's chance of winning, in thousandths, if the player can tell.
    pub win_permille: Option<u16>,
    pub(crate) standing: Standing,
}

impl SearchInfo {
    /// The best line, with no chance of winning.
    pub fn new(depth: u32, score: Score, nodes: u64, line: Vec<Move>) -> SearchInfo {
        SearchInfo { depth, score, nodes, line, rank: 1, win_permille: None, standing: Standing::default() }
    }
}
