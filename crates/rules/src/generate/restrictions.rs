//! The rule options that take moves away.

use crate::{Cells, Game, Move, MoveList, Position, Seat};

impl Game {
    /// Whether the moves are simply all steps and short jumps, which the masks give without a list.
    #[inline]
    pub(super) fn has_plain_moves(&self) -> bool {
        !self.rules().long && !self.restricts_moves
    }

    /// How the rule options rank a seat's move: `None` if they forbid it, and 0 for an ordinary move.
    ///
    /// Of the steps and chains that a position leaves open, only those of the highest rank are legal. Under `--chain-lock` a
    /// move also needs a [route](Game::route).
    #[inline]
    pub fn precedence(&self, seat: Seat, Move { from, to }: Move) -> Option<u8> {
        let (home, goal) = (&self.camps[seat.index()].home, &self.camps[seat.index()].goal);
        let leaves_goal =
            (self.rules().goal_lock || self.rules().chain_lock) && goal.contains(from) && !goal.contains(to);
        if leaves_goal || self.rules().no_parking && self.camps[seat.index()].other_points.contains(to) {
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
        if self.rules().teams && self.has_filled_goal(position, position.mover()) {
            return list.set_len(0);
        }
        if self.rules().chain_lock {
            self.lock_chains(position, list);
        }
        let rank = |chosen| self.precedence(position.mover(), chosen).map_or(-1, i32::from);
        if list.keep_greatest(rank) == Some(-1) {
            list.set_len(0);
        }
    }

    /// Drops the chains that have no route but through the goal and out again. Only a piece that can land there has any.
    fn lock_chains(&self, position: &Position, list: &mut MoveList) {
        let (seat, goal) = (position.mover(), self.goal(position.mover()));
        let entering =
            list.iter().filter(|chosen| chosen.is_jump() && (goal.contains(chosen.to) || goal.contains(chosen.from)));
        for from in entering.map(|chosen| chosen.from).collect::<Cells>() {
            let (others, mut reached, mut open) =
                (position.occupied() - from.into(), Cells::from(from), Cells::from(from));
            while let Some(cell) = open.iter().next() {
                let landings =
                    self.onward_jumps(seat, cell, others).map(|jump| jump.landing).collect::<Cells>() - reached;
                (reached, open) = (reached | landings, (open | landings) - cell.into());
            }
            list.retain(|chosen| chosen.from != from || !chosen.is_jump() || reached.contains(chosen.to));
        }
    }
}
