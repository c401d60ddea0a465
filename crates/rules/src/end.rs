//! How a game ends.

use std::fmt;

use crate::camp::Camp;
use crate::{Game, Move, MoveList, Position, Seat, WinRule};

/// The end of a game under its rules. It prints as words, such as "o wins".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GameEnd {
    /// This seat has filled its goal. Under `--teams` its partner has too, and wins with it.
    Won(Seat),
    /// A seat still had a piece at home at the [home limit](crate::Rules::home_limit).
    Stranded {
        /// That seat.
        loser: Seat,
        /// The next seat, in a game of two sides.
        winner: Option<Seat>,
    },
    /// All seats share the point.
    Drawn(Draw),
}

/// How a game ended, whoever refereed it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Termination {
    /// A seat filled its goal.
    Win,
    /// At the cap, some seat lacked only goal cells that other seats' pieces held.
    Blocked,
    /// The game reached the cap otherwise.
    Capped,
    /// A seat lost by the home limit, or by its engine's fault.
    Forfeit,
    /// A rule option drew the game.
    Draw,
    /// It stopped early, and the record names a winner.
    Resigned,
    /// It stopped early with no winner. It counts for nobody.
    Abandoned,
}

impl Termination {
    /// Every ending.
    pub const ALL: &[Termination] = {
        use Termination::*;
        &[Win, Blocked, Capped, Forfeit, Draw, Resigned, Abandoned]
    };

    /// The word in the `ending` column.
    pub fn name(self) -> &'static str {
        ["win", "blocked", "capped", "forfeit", "draw", "resigned", "abandoned"][self as usize]
    }
}

/// The rule option by which a game is drawn. It prints as that option's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Draw {
    /// `--equal-turns`.
    EqualTurns,
    /// `--repetition`.
    Repetition,
    /// `--no-progress`.
    NoProgress,
}

impl Draw {
    /// Every cause.
    pub const ALL: &[Draw] = &[Draw::EqualTurns, Draw::Repetition, Draw::NoProgress];
}

impl fmt::Display for Draw {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(["equal-turns", "repetition", "no-progress"][*self as usize])
    }
}

impl GameEnd {
    /// Its kind.
    pub fn termination(self) -> Termination {
        match self {
            GameEnd::Won(_) => Termination::Win,
            GameEnd::Stranded { .. } => Termination::Forfeit,
            GameEnd::Drawn(_) => Termination::Draw,
        }
    }

    /// The seat that has won, if one has.
    #[inline]
    pub fn winner(self) -> Option<Seat> {
        match self {
            GameEnd::Won(seat) => Some(seat),
            GameEnd::Stranded { winner, .. } => winner,
            GameEnd::Drawn(_) => None,
        }
    }
}

impl fmt::Display for GameEnd {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            GameEnd::Won(seat) => write!(formatter, "{seat} wins"),
            GameEnd::Stranded { loser, .. } => write!(formatter, "{loser} loses with a piece still at home"),
            GameEnd::Drawn(cause) => write!(formatter, "drawn by the rule of {}", cause.to_string().replace('-', " ")),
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
            if [seat].into_iter().chain(self.partner(seat)).all(|ally| self.has_filled_goal(position, ally)) {
                let is_drawn = self.rules().equal_turns && position.mover() == Seat::X && self.can_draw_level(position);
                return Some(if is_drawn { GameEnd::Drawn(Draw::EqualTurns) } else { GameEnd::Won(seat) });
            }
            seat = self.seat_after(seat);
        }
        let moves_made = position.plies().div_ceil(self.seats().len() as u32);
        let at_home = position.army(last_mover) & self.home(last_mover);
        if self.rules().home_limit.is_some_and(|limit| moves_made >= limit) && !at_home.is_empty() {
            return Some(GameEnd::Stranded { loser: last_mover, winner: self.winner_by_forfeit(last_mover) });
        }
        position.draw.map(GameEnd::Drawn)
    }

    /// Whether `o` has filled its goal, and `x`, which is to move, has too or can with one move. A blocker never counts.
    fn can_draw_level(&self, position: &Position) -> bool {
        let mut moves = MoveList::new();
        self.list_moves_regardless(position, &mut moves);
        let mut outcomes = moves.iter().map(|chosen| self.after(position, chosen)).chain([*position]);
        let has_arrived = |position: &Position, seat| (self.goal(seat) - position.army(seat)).is_empty();
        has_arrived(position, Seat::O) && outcomes.any(|next| has_arrived(&next, Seat::X))
    }

    /// The other seat of a game of two.
    pub fn only_opponent(&self, seat: Seat) -> Option<Seat> {
        (self.seats().len() == 2).then(|| self.seat_after(seat))
    }

    /// Whether the seat and its partner lack only goal cells that other seats' pieces hold.
    pub fn is_blocked(&self, position: &Position, seat: Seat) -> bool {
        let is_full = |seat| {
            let (goal, army) = (self.goal(seat), position.army(seat));
            let has_arrived = !(goal & army).is_empty() || goal.len() == 1;
            (goal - position.occupied()).is_empty() && has_arrived
        };
        is_full(seat) && self.partner(seat).is_none_or(is_full) && !self.has_filled_goal(position, seat)
    }

    /// The seat that a blocked game counts for: the one whose goal was full first, and stayed so to the last move.
    pub fn blocked_first(&self, start: Position, moves: &[Move]) -> Option<Seat> {
        let positions = self.turns(start, moves).map(|(position, chosen)| self.after(&position, chosen));
        let mut in_order: Vec<Seat> = Vec::new();
        for position in std::iter::once(start).chain(positions) {
            let blocked = self.seats().filter(|&seat| self.is_blocked(&position, seat));
            let newly: Vec<Seat> = blocked.filter(|seat| !in_order.contains(seat)).collect();
            in_order.retain(|&seat| self.is_blocked(&position, seat));
            in_order.extend(newly);
        }
        in_order.first().copied()
    }

    /// The first seat of the one side with fewest rows to go, when all had last made equally many moves.
    pub fn ahead(&self, start: Position, moves: &[Move]) -> Option<Seat> {
        let position = self.after_all(start, &moves[..moves.len() - moves.len() % self.seats().len()]);
        let left = |seat| -> i32 {
            [seat].into_iter().chain(self.partner(seat)).map(|ally| self.distance_left(&position, ally)).sum()
        };
        self.seats().find(|&seat| self.seats().all(|other| self.are_allied(other, seat) || left(seat) < left(other)))
    }

    #[inline]
    pub(crate) fn has_filled_goal(&self, position: &Position, seat: Seat) -> bool {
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
