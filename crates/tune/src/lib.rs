//! Finding players' settings by playing games.

mod error;
mod spsa;
pub mod levels;
pub mod sweep;
mod trials;

pub use error::TuneError;
pub use trials::Duel;
pub use spsa::{Parameter, Spsa, SpsaFolder, SpsaPath, SpsaPlan};
