//! A position's worth under perfect play, and the byte that stores it.

use std::cmp::Ordering;
use std::fmt;

/// A position's worth to the seat to move, when the winner hurries and the loser delays. Greater is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    /// It loses after this many plies.
    Loss(u8),
    /// Neither seat can force a win.
    Draw,
    /// It wins after this many plies.
    Win(u8),
}

impl Value {
    /// The longest distance that fits in a byte beside the winner.
    pub(crate) const MAX_PLIES: u8 = 126;

    /// The plies to the end of the game, unless it is drawn.
    pub fn plies(self) -> Option<u8> {
        match self {
            Value::Loss(plies) | Value::Win(plies) => Some(plies),
            Value::Draw => None,
        }
    }

    /// Whether the seat to move can force a win.
    pub fn is_win(self) -> bool {
        matches!(self, Value::Win(_))
    }

    /// The worth of a move into a position of this value, to the seat that makes it.
    pub(crate) fn one_ply_earlier(self) -> Value {
        match self {
            Value::Loss(plies) => Value::Win(plies + 1),
            Value::Draw => Value::Draw,
            Value::Win(plies) => Value::Loss(plies + 1),
        }
    }

    /// A draw is 0, so that whatever is never decided is one.
    pub(crate) fn to_byte(self) -> u8 {
        match self {
            Value::Draw => 0,
            Value::Loss(plies) => 2 * plies + 2,
            Value::Win(plies) => 2 * plies + 3,
        }
    }

    pub(crate) fn from_byte(byte: u8) -> Value {
        match byte {
            0 | 1 => Value::Draw,
            _ if byte.is_multiple_of(2) => Value::Loss(byte / 2 - 1),
            _ => Value::Win(byte / 2 - 1),
        }
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Value) -> Ordering {
        let merit = |value: &Value| match *value {
            Value::Loss(plies) => (-1, i16::from(plies)),
            Value::Draw => (0, 0),
            Value::Win(plies) => (1, -i16::from(plies)),
        };
        merit(self).cmp(&merit(other))
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Value) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Prints `win`, `draw` or `loss`.
impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Value::Loss(_) => "loss",
            Value::Draw => "draw",
            Value::Win(_) => "win",
        })
    }
}
