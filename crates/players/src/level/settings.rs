//! The numbers that define a level.

use serde::{Deserialize, Serialize};

use super::{Distance, Handicaps};

/// The numbers of a level such as `hard`, and the keys that turn one into a style for experiments.
///
/// The default always takes the move that gains most, and has the endgame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct LevelSettings {
    /// How the distance to the far corner is measured.
    pub distance: Distance,
    /// "Second looks": how many of the best moves are scored again after the next player's best answer.
    pub candidates: u16,
    /// "Merely good moves": the chance of choosing at random among the best `pool` moves instead.
    pub slip: f64,
    /// How many moves a slip chooses among.
    pub pool: u16,
    /// Whether to fill the last cells properly and leave home in time. Without it, this is the bare description.
    pub endgame: bool,
    /// Whether to jump. If not, it jumps only when it has no step.
    pub(crate) jumps: bool,
    /// How many pieces to set up as a ladder along the diagonal at the start.
    pub(crate) rungs: u16,
    /// How many pieces to keep at home.
    pub(crate) hold: u16,
    /// For how many of its own moves to keep them; for ever if absent.
    pub(crate) hold_turns: Option<u32>,
    /// Whether to keep a way out of its goal open for another seat's pieces there.
    ///
    /// It is absent, and so off, in what a release before 0.3 stored.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) let_out: Option<bool>,
    #[serde(flatten)]
    pub(crate) handicaps: Handicaps,
}

impl Default for LevelSettings {
    fn default() -> LevelSettings {
        LevelSettings {
            distance: Distance::Manhattan,
            candidates: 0,
            slip: 0.0,
            pool: 4,
            endgame: true,
            jumps: true,
            rungs: 0,
            hold: 0,
            hold_turns: None,
            let_out: Some(true),
            handicaps: Handicaps::default(),
        }
    }
}

impl LevelSettings {
    /// The keys that are stored only when they are on.
    pub(crate) const UNSTORED_KEYS: [&str; 5] = ["let_out", "miss_jump", "miss_turn", "front", "forget"];

    /// The level that other players fall back on. They take care of guests themselves.
    pub(crate) fn stand_in() -> LevelSettings {
        LevelSettings { let_out: Some(false), ..LevelSettings::default() }
    }

    pub(crate) fn check(&self) -> Result<(), &'static str> {
        if !self.handicaps.shares().iter().chain([&self.slip]).all(|share| (0.0..=1.0).contains(share)) {
            return Err("it is a share from 0 to 1, such as 0.35");
        }
        if self.pool == 0 { Err("it must be at least 1") } else { Ok(()) }
    }
}
