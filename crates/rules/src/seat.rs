//! The seats, in the order in which they move.

use std::fmt;

const LETTERS: [char; Seat::COUNT] = ['o', 'x', 'y', 't', 'u', 'b'];
const NAMES: [&str; Seat::COUNT] = ["Ohs", "Eks", "Why", "Tee", "You", "Bee"];

/// A player's place in the order of play. It prints as its letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(pub(crate) u8);

impl Seat {
    /// The most seats that a game can have.
    pub const COUNT: usize = 6;
    /// The seat that moves first.
    pub const O: Seat = Seat(0);
    /// The seat that moves second.
    pub const X: Seat = Seat(1);
    /// Every seat, in the order of play.
    pub const ALL: [Seat; Seat::COUNT] = [Seat(0), Seat(1), Seat(2), Seat(3), Seat(4), Seat(5)];

    /// The seat written as one of `o x y t u b`, in either case.
    pub fn from_letter(letter: char) -> Option<Seat> {
        LETTERS.iter().position(|known| known.eq_ignore_ascii_case(&letter)).map(|index| Seat(index as u8))
    }

    /// The seat's place in the order of play, from 0.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The seat's letter, in lower case.
    pub fn letter(self) -> char {
        LETTERS[self.index()]
    }

    /// The seat's name on Richard's PBeM server, such as "Ohs".
    pub fn name(self) -> &'static str {
        NAMES[self.index()]
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(formatter)
    }
}
