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
pub const ANSWERS: &[(&str, &str)] = answers![
    "blocking-halma",
    "blocking-star2",
    "claim-clear-home-early",
    "claim-game-length",
    "claim-ladder-beats-walking",
    "claim-spoiling",
    "claim-spoiling-rare",
    "deeper-halma",
    "deeper-star2",
    "first-moves-halma",
    "first-moves-star2",
    "goal-halma",
    "goal-star2",
    "jumps-halma",
    "jumps-star2",
    "ladder-halma",
    "ladder-star2",
    "lanes-halma",
    "lanes-star2",
    "moving-first-halma",
    "moving-first-star2",
    "opening-halma",
    "opening-star2",
    "rules-blocking-star2",
    "rules-first-star2",
    "rules-length-star2",
    "spoiling-halma",
    "spoiling-star2",
    "straggler-halma",
    "straggler-star2",
    "together-halma",
    "together-star2",
];
