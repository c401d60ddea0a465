//! Finding players' settings by playing games.

mod error;
pub mod levels;
mod spsa;
pub mod sweep;
mod trials;

pub use error::TuneError;
pub use spsa::{Parameter, Spsa, SpsaFolder, SpsaPath, SpsaPlan};
pub use trials::Duel;
