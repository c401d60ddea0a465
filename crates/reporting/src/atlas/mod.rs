//! The strategy atlas: observations of games, and the answers to the built-in questions.

mod chapter;
mod experiments;
mod matches;
mod observations;

use chapter::{Entry, Source};
pub(crate) use chapter::{page, topics};

/// A question's number is its place here.
const QUESTIONS: &[Entry] = &[
    Entry::new("strength", "How strong is each level?", Source::Games(observations::strength)),
    Entry::new("how-long", "How long is a game?", Source::Games(observations::lengths)),
    Entry::new(
        "moving-first",
        "Does moving first matter?",
        Source::Answers(&["moving-first-halma", "moving-first-star2"]),
    ),
    Entry::new("seats", "Are the seats fair with three to six players?", Source::Games(observations::seats)),
    Entry::new("lead", "What is a lead worth?", Source::Games(observations::lead)),
    Entry::new("jumps", "How much do chains of jumps matter?", Source::Answers(&["jumps-halma", "jumps-star2"])),
    Entry::new(
        "habits",
        "Do the card's habits help every kind of player?",
        Source::Answers(&["habits-halma", "habits-star2"]),
    ),
    Entry::new(
        "crowds",
        "Do they help in a crowd?",
        Source::Answers(&["habits-halma4", "habits-star3", "habits-star6"]),
    ),
    Entry::new(
        "opening",
        "How should a game be opened?",
        Source::Answers(&["opening-halma", "opening-star2", "first-moves-halma", "first-moves-star2"]),
    ),
    Entry::new("ladder-worth", "Does it pay to build a ladder?", Source::Answers(&["ladder-halma", "ladder-star2"])),
    Entry::new("tips", "Which other tips hold?", Source::Answers(&["tips-halma", "tips-star2"])),
    Entry::new("spoiler", "Which rule stops a spoiler?", Source::Answers(&["spoiling-halma", "spoiling-star2"])),
    Entry::new(
        "house-rules",
        "What do house rules change?",
        Source::Answers(&["rules-first-star2", "rules-length-star2"]),
    ),
];
