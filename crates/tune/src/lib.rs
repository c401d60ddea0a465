//! Finding players' settings by playing games.

mod error;

pub use error::TuneError;
