//! The player that picks any legal move.

use halma_rules::{Game, Move, MoveList, Position};

use crate::restraint::Restraint;
use crate::{Player, Restriction, Rng};

pub(crate) struct Random {
    game: Game,
    restraint: Restraint,
    moves: MoveList,
}

impl Random {
    pub(crate) fn new(game: &Game) -> Random {
        Random { game: game.clone(), restraint: Restraint::default(), moves: MoveList::new() }
    }
}

impl Player for Random {
    fn new_game(&mut self) {
        self.restraint.lift();
    }

    fn restrict(&mut self, restrictions: &[Restriction]) {
        self.restraint.impose(restrictions);
    }

    fn choose(&mut self, position: &Position, rng: &mut Rng) -> Move {
        self.restraint.list_moves(&self.game, position, &mut self.moves);
        self.moves.get(rng.below(self.moves.len())).unwrap_or(Move::PASS)
    }

    fn nodes(&self) -> u64 {
        1
    }
}
