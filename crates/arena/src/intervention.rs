//! What the referee does to one side of a match, for an experiment.

use halma_rules::{Cells, Game, Move, Position, Seat};

/// The mover's pieces that must stay where they are, given the last answer of this game, if there was one.
pub type Restriction = fn(&Game, &Position, Option<Cells>) -> Cells;

/// How the first player of a match of two is treated, in [`Tournament::play_with`](crate::Tournament::play_with).
///
/// Each player's random stream goes with its role and not its seat, so games with the same number and `stream` are
/// paired across interventions. After a win the loser's army is played on alone, which gives the margin in moves.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Intervention {
    /// Its first moves, as `o` would make them. If one is blocked, the rest are dropped.
    pub forced: Vec<Move>,
    /// How many of its first moves the opponent answers with a pass.
    pub free_moves: u32,
    /// What it may not move, while it has another move. Only levels and `master` obey.
    pub restriction: Option<Restriction>,
    /// Whether it always moves first, in place of every other game.
    pub moves_first: bool,
    /// Names the set of random streams.
    pub stream: u64,
}

/// An intervention during one game.
pub(crate) struct Intervening<'a> {
    plan: &'a Intervention,
    pub(crate) treated: Seat,
    forced: std::slice::Iter<'a, Move>,
    pinned: Option<Cells>,
    pub(crate) was_interrupted: bool,
}

impl<'a> Intervening<'a> {
    pub(crate) fn new(plan: &'a Intervention, treated: Seat) -> Intervening<'a> {
        Intervening { plan, treated, forced: plan.forced.iter(), pinned: None, was_interrupted: false }
    }

    /// The move that the seat to move must make. If it is free to choose, `pin` may be told what it must leave alone.
    pub(crate) fn imposed_move(&mut self, game: &Game, position: &Position, pin: impl FnOnce(Cells)) -> Option<Move> {
        if position.mover() != self.treated {
            return (position.plies() / 2 < self.plan.free_moves).then_some(Move::PASS);
        }
        let turned = |cell| game.cell_at_offset(self.treated, game.offset(Seat::O, cell));
        let due = self.forced.next().filter(|_| !self.was_interrupted);
        let legal = due.and_then(|due| Some(Move { from: turned(due.from)?, to: turned(due.to)? }));
        let legal = legal.filter(|&chosen| game.is_legal(position, chosen));
        self.was_interrupted |= due.is_some() && legal.is_none();
        if let (None, Some(restriction)) = (legal, self.plan.restriction) {
            pin(*self.pinned.insert(restriction(game, position, self.pinned)));
        }
        legal
    }
}
