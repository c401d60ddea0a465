//! How a game ends.

use std::fmt;

use crate::camp::Camp;
use crate::{Game, Position, Seat, WinRule};

/// The end of a game under its rules. It prints as words, such as "o wins". Later rule options may add draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GameEnd {
    /// This seat has filled its goal.
    Won(Seat),
    /// A seat still had a piece at home at the [home limit](crate::Rules::home_limit).
    Stranded {
        /// That seat.
        loser: Seat,
        /// The other seat, in a game of two.
        winner: Option<Seat>,
    },
}

impl GameEnd {
    /// The seat that has won, if one has.
    #[inline]
    pub fn winner(self) -> Option<Seat> {
        match self {
            GameEnd::Won(seat) => Some(seat),
            GameEnd::Stranded { winner, .. } => winner,
        }
    }
}

impl fmt::Display for GameEnd {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            GameEnd::Won(seat) => write!(formatter, "{seat} wins"),
            GameEnd::Stranded { loser, .. } => write!(formatter, "{loser} loses with a piece still at home"),
        }
    }
}

impl Game {
    /// Whether the game has ended.
    #[inline(always)]
    pub fn is_over(&self, position: &Position) -> bool {
        self.result(position).is_some()
    }

    /// How the game has ended, or `None` while it goes on.
    #[inline(always)]
    pub fn result(&self, position: &Position) -> Option<GameEnd> {
        let is_full = |camp: &Camp| (camp.goal - position.occupied()).is_empty();
        let may_be_over = position.arrivals != 0
            || self.has_other_endings
            || self.rules().win == WinRule::Filled && self.camps.iter().any(is_full);
        if may_be_over { self.look_for_end(position) } else { None }
    }

    #[cold]
    fn look_for_end(&self, position: &Position) -> Option<GameEnd> {
        let last_mover = self.seat_before(position.mover());
        // Every seat is looked at, because another's move can fill a goal. Only in a study position can two be full.
        let mut seat = last_mover;
        for _ in self.seats() {
            if self.has_filled_goal(position, seat) {
                return Some(GameEnd::Won(seat));
            }
            seat = self.seat_after(seat);
        }
        let limit = self.rules().home_limit?;
        let moves_made = position.plies().div_ceil(self.seats().len() as u32);
        let at_home = position.army(last_mover) & self.home(last_mover);
        (moves_made >= limit && !at_home.is_empty())
            .then(|| GameEnd::Stranded { loser: last_mover, winner: self.only_opponent(last_mover) })
    }

    /// The other seat of a game of two, which wins if this one forfeits.
    pub fn only_opponent(&self, seat: Seat) -> Option<Seat> {
        (self.seats().len() == 2).then(|| self.seat_after(seat))
    }

    /// Whether the seat lacks only goal cells that other seats' pieces hold.
    pub fn is_blocked(&self, position: &Position, seat: Seat) -> bool {
        let (goal, army) = (self.goal(seat), position.army(seat));
        let has_arrived = !(goal & army).is_empty() || goal.len() == 1;
        (goal - position.occupied()).is_empty() && has_arrived && !self.has_filled_goal(position, seat)
    }

    #[inline]
    fn has_filled_goal(&self, position: &Position, seat: Seat) -> bool {
        let (goal, army) = (self.goal(seat), position.army(seat));
        match self.rules().win {
            WinRule::Own => (goal - army).is_empty(),
            WinRule::Filled => (goal - position.occupied()).is_empty() && !(goal & army).is_empty(),
        }
    }

    /// False only if no move from this position can end the game.
    pub(crate) fn may_end_next_ply(&self, position: &Position) -> bool {
        let nearly_full = |seat| {
            let counted = if self.rules().win == WinRule::Own { position.army(seat) } else { position.occupied() };
            (self.goal(seat) - counted).len() <= 1
        };
        self.has_other_endings || self.seats().any(nearly_full)
    }
}
