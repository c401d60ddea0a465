//! Who plays with whom. A side is a team under `--teams`, and otherwise a single seat.

use crate::{Game, GameEnd, Position, Seat};

impl Game {
    /// The number of sides. A seat's side is its index modulo this.
    #[inline]
    pub fn sides(&self) -> usize {
        let seats = self.seats().len();
        if self.rules().teams { seats.div_ceil(2) } else { seats }
    }

    /// Whether two seats are the same, or partners.
    #[inline]
    pub fn are_allied(&self, one: Seat, other: Seat) -> bool {
        one == other || self.partner(one) == Some(other)
    }

    /// The other seat of a team.
    #[inline]
    pub fn partner(&self, seat: Seat) -> Option<Seat> {
        let (seats, sides) = (self.seats().len(), self.sides());
        (sides < seats).then(|| Seat(((seat.index() + sides) % seats) as u8))
    }

    /// A seat of the only other side, which wins if this seat forfeits.
    pub fn winner_by_forfeit(&self, seat: Seat) -> Option<Seat> {
        (self.sides() == 2).then(|| self.seat_after(seat))
    }

    /// Whether the seat has won, or has filled its goal and waits for its partner.
    #[inline]
    pub fn has_finished(&self, position: &Position, seat: Seat) -> bool {
        match self.result(position) {
            Some(end) => matches!(end, GameEnd::Won(winner) if self.are_allied(winner, seat)),
            None => self.rules().teams && self.has_filled_goal(position, seat),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{Game, GameEnd, Move, Seat};

    #[test]
    fn a_finished_seat_passes_until_its_partner_wins_for_both() {
        let game = Game::with_flags("star:2:4", "--teams").unwrap();
        let partner = game.partner(Seat::O).unwrap();
        assert_eq!((partner.index(), game.home(partner), game.sides()), (2, game.goal(Seat::O), 2));
        let arrived = |seat| game.goal(seat).iter().map(move |cell| (cell, seat));
        let waiting = game.set_up(arrived(Seat::O), Seat::O).unwrap();
        assert!(game.has_finished(&waiting, Seat::O) && !game.is_over(&waiting));
        assert!(game.count_moves(&waiting) == 1 && game.is_legal(&waiting, Move::PASS));
        let won = game.set_up(arrived(Seat::O).chain(arrived(partner)), game.seat_after(partner)).unwrap();
        assert_eq!(game.result(&won), Some(GameEnd::Won(partner)));
        assert!(game.has_finished(&won, Seat::O) && !game.has_finished(&won, Seat::X));
    }

    #[test]
    fn teams_need_opposite_seats() {
        for (name, flags, is_allowed) in [
            ("halma4", "", true),
            ("star6", "", true),
            ("star4", "--seats 1245", true),
            ("star4", "--seats 1234", false),
            ("star3", "", false),
            ("halma", "", false),
        ] {
            assert_eq!(Game::with_flags(name, &format!("--teams {flags}")).is_ok(), is_allowed, "{name} {flags}");
        }
    }
}
