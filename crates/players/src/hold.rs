//! Pieces that a player leaves standing: by the keys `hold` and `hold_turns`, or at its caller's wish.

use halma_rules::{Cell, Cells, Game, Position};

#[derive(Clone, Copy)]
pub(crate) struct Hold {
    at_home: u16,
    turns: Option<u32>,
    /// See [`crate::Player::pin`].
    pub(crate) pinned: Cells,
}

impl Hold {
    pub(crate) fn new(at_home: u16, turns: Option<u32>) -> Hold {
        Hold { at_home, turns, pinned: Cells::EMPTY }
    }

    /// Whether the seat to move still keeps pieces at home.
    #[inline]
    pub(crate) fn lasts(&self, game: &Game, position: &Position) -> bool {
        self.at_home > 0 && self.turns.is_none_or(|turns| position.plies() / (game.seats().len() as u32) < turns)
    }

    /// The mover's pieces that are to stay where they are. At home, those are the innermost.
    #[inline]
    pub(crate) fn pieces(&self, game: &Game, position: &Position) -> Cells {
        let seat = position.mover();
        let pinned = self.pinned & position.army(seat);
        if !self.lasts(game, position) {
            return pinned;
        }
        let mut at_home: Vec<Cell> = (position.army(seat) & game.home(seat)).iter().collect();
        at_home.sort_by_key(|&cell| {
            let (along, across) = game.offset(seat, cell);
            along + across
        });
        pinned | at_home.into_iter().take(self.at_home.into()).collect()
    }
}
