//! The rule options that take moves away: `--goal-lock` and `--home-first`.

use crate::{Game, Move, MoveList, Position, Seat};

impl Game {
    /// Whether the moves are simply all steps and short jumps, which the masks give without a list.
    #[inline]
    pub(super) fn has_plain_moves(&self) -> bool {
        !self.rules().long && !self.restricts_moves
    }

    /// How the rule options rank a seat's move: `None` if they forbid it, and 0 for an ordinary move.
    ///
    /// Of the steps and chains that a position leaves open, only those of the highest rank are legal.
    #[inline]
    pub fn precedence(&self, seat: Seat, Move { from, to }: Move) -> Option<u8> {
        let (home, goal) = (&self.camps[seat.index()].home, &self.camps[seat.index()].goal);
        if self.rules().goal_lock && goal.contains(from) && !goal.contains(to) {
            return None;
        }
        match (home.contains(from), home.contains(to)) {
            _ if !self.rules().home_first => Some(0),
            (false, false) => Some(0),
            (false, true) => None,
            (true, false) => Some(2),
            (true, true) => {
                let (start, end) = (self.offset(seat, from), self.offset(seat, to));
                Some(u8::from(end.0 >= start.0 && end.1 >= start.1))
            }
        }
    }

    pub(super) fn restrict(&self, position: &Position, list: &mut MoveList) {
        let rank = |chosen| self.precedence(position.mover(), chosen).map_or(-1, i32::from);
        if list.keep_greatest(rank) == Some(-1) {
            list.set_len(0);
        }
    }
}
