//! The answers to the questions in `data/questions`, which take hours to play. Each file is what this writes:
//!
//! ```sh
//! halma-tournament study data/questions/NAME.toml --out data/answers/NAME.json
//! ```
//!
//! They are a crate apart from `halma-data` so that a new answer does not rebuild the players.

macro_rules! answers {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!($name, ".json")))),*] };
}

/// The name of each question, and the text of its answer.
pub const ANSWERS: &[(&str, &str)] = answers![];
