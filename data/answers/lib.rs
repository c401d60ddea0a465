//! The answers to the questions in `data/questions`, which take minutes to play. Each file is what this writes:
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
pub const ANSWERS: &[(&str, &str)] = answers![
    "card-halma",
    "card-star2",
    "first-moves-halma",
    "first-moves-star2",
    "habits-halma",
    "habits-halma4",
    "habits-star2",
    "habits-star3",
    "habits-star6",
    "jumps-halma",
    "jumps-star2",
    "ladder-halma",
    "ladder-star2",
    "moving-first-halma",
    "moving-first-star2",
    "opening-halma",
    "opening-star2",
    "rules-first-star2",
    "rules-length-star2",
    "spoiling-halma",
    "spoiling-star2",
    "tips-halma",
    "tips-star2",
];
