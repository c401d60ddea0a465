//! Experiments with players: what is played and what is counted. Nothing here draws, or words a finding.
//!
//! | Question | Where |
//! |---|---|
//! | What does a habit, an opening or a rule gain, to a given precision? | [`question`] |
//! | Where did one game turn? | [`review`] |
//! | Can `master`'s chance of winning be trusted? | [`calibration`] |
//! | By how many moves were a run's games won? | [`margins`] |
//! | How often does a player throw a win away? | [`thrown_wins`] |

pub mod calibration;
mod error;
pub mod holding;
pub mod ladder;
pub mod margins;
pub mod question;
pub mod review;
mod solo_line;
pub mod thrown_wins;

pub use error::ExperimentError;
pub use solo_line::SoloLine;

/// The most games for one treatment, or one line-up, of an experiment.
pub const MAX_GAMES: u64 = 1_000_000;
