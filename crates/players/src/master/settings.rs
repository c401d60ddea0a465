//! The numbers that define a `master`.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::Clock;
use crate::level::Handicaps;

/// The deepest search, in plies.
pub(super) const MAX_DEPTH: u32 = 60;
const MAX_TABLE_MEGABYTES: u32 = 512;

/// The searching player's limits, handicap and search parameters. Amounts of lead are hundredths of a move.
///
/// With no limit here and none from the caller, it searches 20,000 nodes a move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct MasterSettings {
    /// The most nodes a move. A node is a position whose moves are listed and scored.
    pub nodes: Option<u64>,
    /// The most plies to look ahead. A race is searched to its end, so there it limits the width instead.
    pub(crate) depth: Option<u32>,
    /// The most milliseconds a move.
    pub movetime: Option<u32>,
    /// Its own clock, in a tournament.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock: Option<Clock>,
    /// A handicap: each move's worth is raised by a random amount up to this.
    pub noise: u16,
    /// The mistakes of a beginner, in the move that it plays.
    #[serde(flatten)]
    pub(crate) handicaps: Handicaps,
    /// Whether it may stay at home to keep the other side from winning.
    pub(super) spoil: bool,
    /// How many pieces to keep at home.
    pub(super) hold: u16,
    /// For how many of its own moves to keep them; for ever if absent.
    pub(super) hold_turns: Option<u32>,
    /// A file from `halma-tune weights`, in place of the built-in evaluation.
    pub(crate) weights: Option<PathBuf>,
    /// The most memory for the transposition table, in MB.
    pub(super) hash: u32,
    /// A move is not searched if it trails by this much for every three plies that are left.
    pub(super) margin: u16,
    /// How much less deeply later moves are searched, in hundredths.
    pub(super) reduction: u16,
    /// With three players or more, how many of its own moves it plans.
    pub(super) horizon: u16,
    /// With three players or more, what a planned move counts for, in hundredths of the move before it.
    pub(super) trust: u8,
    /// How far behind the best by the tables a move may be, and still be shown to the network.
    pub(super) window: u16,
    /// How many moves of a position it considers, besides one for each ply that is left.
    pub(super) breadth: u8,
    /// The threads of its search while two armies are in touch. With more than one, a search does not repeat exactly.
    pub(super) threads: u16,
    /// The generation of `master` that these settings were stored by. The current one plays in any case.
    #[serde(default = "first_generation")]
    pub(crate) generation: u16,
}

/// Release 0.1.0 stored none.
fn first_generation() -> u16 {
    1
}

impl MasterSettings {
    /// It rises with each release whose `master` plays other moves on two seats, by a change to its search or its built-in weights.
    pub const GENERATION: u16 = 2;
    /// The most threads of one search.
    pub const MAX_THREADS: u16 = 1024;
    /// The limit that applies when no other does.
    pub(super) const USUAL_NODES: u64 = 20_000;

    pub(crate) fn check(&self) -> Result<(), String> {
        if self.depth.is_some_and(|depth| !(1..=MAX_DEPTH).contains(&depth)) {
            Err(format!("the depth is 1 to {MAX_DEPTH}"))
        } else if !(1..=MAX_TABLE_MEGABYTES).contains(&self.hash) {
            Err(format!("the table takes 1 to {MAX_TABLE_MEGABYTES} MB"))
        } else if self.nodes == Some(0) || self.movetime == Some(0) || self.horizon == 0 || self.breadth == 0 {
            Err("it must be at least 1".into())
        } else if !(1..=Self::MAX_THREADS).contains(&self.threads) {
            Err(format!("it is 1 to {}", Self::MAX_THREADS))
        } else if self.trust > 100 {
            Err("it is 0 to 100".into())
        } else {
            Ok(self.handicaps.check()?)
        }
    }
}

impl Default for MasterSettings {
    fn default() -> MasterSettings {
        MasterSettings {
            nodes: None,
            depth: None,
            movetime: None,
            clock: None,
            noise: 0,
            handicaps: Handicaps::default(),
            spoil: false,
            hold: 0,
            hold_turns: None,
            weights: None,
            hash: 16,
            margin: 30,
            reduction: 60,
            horizon: 4,
            trust: 55,
            window: 50,
            breadth: 6,
            threads: 1,
            generation: MasterSettings::GENERATION,
        }
    }
}
