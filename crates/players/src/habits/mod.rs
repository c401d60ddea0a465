//! Habits: things that a person can count at the board, each of which adds to a move's score.

mod counter;
mod fit;
mod settings;

pub use counter::HabitCounter;
pub use fit::{HabitFit, Observation};
use serde::{Deserialize, Serialize};
pub use settings::{HabitSettings, HabitWeights};

/// One term of a move's score. A row is a row of the star or a diagonal of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Habit {
    /// The rows that the move gains.
    Gain,
    /// One if it advances a rearmost piece.
    Last,
    /// The lines by which it comes nearer to the line from corner to corner, unless it ends in the goal.
    Centre,
    /// The rows that the next player's best move would then gain.
    Reply,
    /// The rows that one's own best move would then gain.
    Setup,
    /// The rows by which the piece stands behind the middle of its army.
    Behind,
    /// One if it is a jump.
    Jump,
    /// One if it takes a piece out of its home.
    Home,
    /// One if it brings a piece into its goal.
    Goal,
}

impl Habit {
    /// How many there are.
    pub const COUNT: usize = 9;

    /// All of them. Those of the card come first, in the order in which to learn them.
    pub const ALL: [Habit; Habit::COUNT] = {
        use Habit::*;
        [Gain, Last, Centre, Reply, Setup, Behind, Jump, Home, Goal]
    };

    /// The key of its weight.
    pub fn key(self) -> &'static str {
        ["gain", "last", "centre", "reply", "setup", "behind", "jump", "home", "goal"][self as usize]
    }

    /// Whether it is counted in the position after the move, and so only for the few best moves.
    pub fn looks_ahead(self) -> bool {
        matches!(self, Habit::Setup | Habit::Reply)
    }
}

impl std::str::FromStr for Habit {
    type Err = crate::PlayerError;

    fn from_str(key: &str) -> Result<Habit, Self::Err> {
        let key = key.trim().to_lowercase();
        let found = Habit::ALL.into_iter().find(|habit| habit.key() == key);
        found.ok_or_else(|| crate::spec::unknown("habit", &key, Habit::ALL.into_iter().map(Habit::key)))
    }
}
