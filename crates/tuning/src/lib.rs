//! Finding players' settings by playing games.
//!
//! [`levels`] makes levels that meet a target, [`sweep`] measures a grid of settings, and [`Spsa`] tunes a player's
//! numbers for strength. An [`imitation`] plays like the people of some games. A seed fixes every result, and no game that chose a setting also measures it.
//!
//! ```
//! use halma_arena::{GameStore, Settings};
//! use halma_rules::{Game, Rules};
//! use halma_tuning::levels::{Ladder, LevelKind, Target, Verdict};
//!
//! let game = Game::new("halma8", Rules::default())?;
//! let mut target = Target::new(LevelKind::Page, "cheap");
//! target.max_nodes = Some(5);
//! let games = tempfile::tempdir()?;
//! let ladder = Ladder::tune(&game, target, &Settings::new(1, 1), &GameStore::open(games.path())?, &|_| ())?;
//! assert_eq!(ladder.levels[0].player.label(), "cheap");
//! assert_eq!(ladder.verdict(), Verdict::Confirmed);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
pub mod imitation;
mod knob;
pub mod levels;
mod spsa;
mod style;
pub mod sweep;
pub mod training;
mod trials;

pub use error::TuneError;
pub use knob::Knob;
pub use spsa::{Parameter, Spsa, SpsaFolder, SpsaPath, SpsaPlan};
pub use style::{NodesUsed, Style};
pub use trials::Progress;
