//! Experiments with players: what is played and what is counted. Nothing here draws, or words a finding.
//!
//! | Question | Where |
//! |---|---|
//! | What does a habit, an opening or a rule gain, to a given precision? | [`question`] |
//! | The same for a fixed number of games, with every result kept | [`Experiment`], with a [`Treatment`] for each case |
//! | Where did one game turn? | [`review`] |
//! | Can `master`'s chance of winning be trusted? | [`calibration`] |
//! | By how many moves were a run's games won? | [`margins`] |
//! | How often does a player throw a win away? | [`thrown_wins`] |
//!
//! ```
//! use halma_experiments::{Experiment, LEAD, Stage, Treatment};
//!
//! let game = halma_rules::Game::with_flags("star2", "")?;
//! let players = [(halma_players::Roster::default().resolve("hard")?, 40)];
//! let treatments = [Treatment::named("control"), Treatment::named("late").holding(40)];
//! let arms = Experiment::new(&game, &players, 1, &|| ()).play(Stage::BothSeats, treatments)?;
//! let effect = arms[1].samples[0].beyond(&arms[0].samples[0], LEAD).estimate().unwrap();
//! assert!(effect.high < 0.0, "a straggler loses moves");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arm;
pub mod calibration;
mod error;
mod experiment;
pub mod holding;
pub mod ladder;
mod line;
pub mod margins;
pub mod question;
pub mod review;
pub mod thrown_wins;
mod treatment;

pub use arm::{Arm, End, LEAD, Measure, OWN_SPEED, Played, RIVAL_SPEED, Sample, contenders, ranked};
pub use error::ExperimentError;
pub use experiment::{Experiment, MAX_GAMES, Stage};
pub use line::Line;
pub use treatment::Treatment;
