//! All that narrows a built-in player's moves: its caller's restrictions, and its keys `hold` and `hold_turns`.

use halma_rules::{Game, MoveList, Position};

use crate::{Constraint, Restriction, Turns};

#[derive(Clone, Default)]
pub(crate) struct Restraint {
    /// The caller's, and then the player's own.
    restrictions: Vec<Restriction>,
    own: Option<Restriction>,
}

impl Restraint {
    pub(crate) fn new(hold: u16, hold_turns: Option<u32>) -> Restraint {
        let own =
            (hold > 0).then(|| Restriction::new(Constraint::Hold(hold), Turns(1, hold_turns.unwrap_or(u32::MAX))));
        Restraint { restrictions: own.into_iter().collect(), own }
    }

    /// See [`crate::Player::restrict`].
    pub(crate) fn impose(&mut self, restrictions: &[Restriction]) {
        self.restrictions.clear();
        self.restrictions.extend(restrictions.iter().chain(&self.own));
    }

    /// Drops whatever the caller asked for.
    pub(crate) fn lift(&mut self) {
        self.impose(&[]);
    }

    /// How many things narrow the mover's choice now.
    #[inline]
    pub(crate) fn in_force(&self, game: &Game, position: &Position) -> usize {
        self.constraints(game, position).count()
    }

    /// Whether the mover is meant to keep pieces at home.
    pub(crate) fn holds(&self, game: &Game, position: &Position) -> bool {
        self.constraints(game, position)
            .any(|constraint| matches!(constraint, Constraint::Hold(1..) | Constraint::Keep(_)))
    }

    /// Lists the legal moves that are left.
    #[inline]
    pub(crate) fn list_moves(&self, game: &Game, position: &Position, moves: &mut MoveList) {
        game.list_moves(position, moves);
        if !self.restrictions.is_empty() {
            Restriction::narrow(&self.restrictions, game, position, moves);
        }
    }

    fn constraints(&self, game: &Game, position: &Position) -> impl Iterator<Item = Constraint> {
        self.restrictions.iter().filter(|each| each.turns.include(game, position)).map(|each| each.constraint)
    }
}
