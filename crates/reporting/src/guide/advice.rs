//! The habits that a guide judges. The words for either outcome are here, and the measured effect picks between them.

use super::scene::{self, Scene};

/// Which of a question's treatments is meant. Their names differ by board.
#[derive(Clone, Copy)]
pub(super) enum Which {
    Place(usize),
    /// The one with which the strong player does worst.
    Worst,
}

/// A habit that can become a piece of advice.
///
/// In its sentences, `{name}` is the treatment's name, `{number}` the number in that, and `{best}` the name of the
/// question's best treatment.
pub(super) struct Habit {
    /// The stem of its question, without the board.
    pub(super) question: &'static str,
    pub(super) treatment: Which,
    /// The section of the atlas.
    pub(super) evidence: &'static str,
    pub(super) if_it_gains: &'static str,
    pub(super) if_it_loses: &'static str,
    /// The habit, as the subject of a sentence.
    pub(super) doing: &'static str,
    pub(super) scene: Scene,
}

pub(super) const HABITS: &[Habit] = &[
    Habit {
        question: "lanes",
        treatment: Which::Place(1),
        evidence: "lanes",
        if_it_gains: "Go round the crowd, along the edges of the board.",
        if_it_loses: "Cross through the middle of the board, not along its edges.",
        doing: "keeping out of the centre",
        scene: scene::centre,
    },
    Habit {
        question: "jumps",
        treatment: Which::Place(1),
        evidence: "jumps",
        if_it_gains: "Make one jump at a time.",
        if_it_loses: "Look for a chain of several jumps before every move.",
        doing: "jumping only once a move",
        scene: scene::chain,
    },
    Habit {
        question: "blocking",
        treatment: Which::Place(0),
        evidence: "blocking",
        if_it_gains: "Block your opponent's long chains whenever you can.",
        if_it_loses: "Race for your own goal, and do not stop to block every chain.",
        doing: "blocking every chain of {number} rows or more",
        scene: scene::block,
    },
    Habit {
        question: "ladder",
        treatment: Which::Place(0),
        evidence: "ladder-worth",
        if_it_gains: "Build a ladder up the middle, and jump your other pieces over it.",
        if_it_loses: "Do not spend your first moves on a ladder that stands still.",
        doing: "building and keeping a ladder",
        scene: scene::ladder,
    },
    Habit {
        question: "straggler",
        treatment: Which::Place(1),
        evidence: "straggler",
        if_it_gains: "Let your last piece wait at home while the others advance.",
        if_it_loses: "Bring your last piece out while it still has others to jump over.",
        doing: "leaving a piece at home for {number} turns",
        scene: scene::straggler,
    },
    Habit {
        question: "together",
        treatment: Which::Place(1),
        evidence: "together",
        if_it_gains: "Keep your first and last pieces within {number} rows of each other.",
        if_it_loses: "Let your army stretch out, and do not make the front wait for the back.",
        doing: "keeping within {number} rows",
        scene: scene::spread,
    },
    Habit {
        question: "goal",
        treatment: Which::Place(1),
        evidence: "goal",
        if_it_gains: "Stop at the entrance of the goal, even if you could jump deeper.",
        if_it_loses: "Jump deep into the goal, and leave its entrance free.",
        doing: "stopping at the entrance",
        scene: scene::entrance,
    },
    Habit {
        question: "first-moves",
        treatment: Which::Worst,
        evidence: "first-moves",
        if_it_gains: "Open with any move you like, even {name}.",
        if_it_loses: "Open with a move such as {best}, and not with {name}.",
        doing: "opening with {name}",
        scene: scene::first_move,
    },
];

/// Things that players tell each other: a question, a treatment's place in it, and the section of the atlas.
pub(super) const SAYINGS: &[(&str, usize, &str)] = &[
    ("jumps", 0, "jumps"),
    ("straggler", 2, "straggler"),
    ("together", 0, "together"),
    ("lanes", 0, "lanes"),
    ("jumps", 2, "jumps"),
];
