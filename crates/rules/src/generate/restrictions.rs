//! The rule options that take moves away: `--goal-lock` and `--home-first`.

use crate::{Game, Move, MoveList, Position};

impl Game {
    #[inline]
    pub(super) fn restricts_moves(&self) -> bool {
        self.rules().goal_lock || self.rules().home_first
    }

    /// Whether the moves are simply all steps and short jumps, which the masks give without a list.
    #[inline]
    pub(super) fn has_plain_moves(&self) -> bool {
        !self.rules().long && !self.restricts_moves()
    }

    pub(super) fn restrict(&self, position: &Position, list: &mut MoveList) {
        let seat = position.mover();
        let (home, goal) = (self.home(seat), self.goal(seat));
        if self.rules().goal_lock {
            list.retain(|Move { from, to }| !goal.contains(from) || goal.contains(to));
        }
        if !self.rules().home_first {
            return;
        }
        list.retain(|Move { from, to }| home.contains(from) || !home.contains(to));
        if (position.army(seat) & home).is_empty() {
            return;
        }
        let leaves = |Move { from, to }| home.contains(from) && !home.contains(to);
        let advances = |Move { from, to }| {
            let (start, end) = (self.offset(seat, from), self.offset(seat, to));
            home.contains(from) && end.0 >= start.0 && end.1 >= start.1
        };
        if list.iter().any(leaves) {
            list.retain(leaves);
        } else if list.iter().any(advances) {
            list.retain(advances);
        }
    }
}
