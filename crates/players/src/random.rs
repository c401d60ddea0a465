//! The player that picks any legal move.

use halma_rules::{Game, Move, MoveList, Position};

use crate::{Player, Rng};

pub(crate) struct Random {
    game: Game,
    moves: MoveList,
}

impl Random {
    pub(crate) fn new(game: &Game) -> Random {
        Random { game: game.clone(), moves: MoveList::new() }
    }
}

impl Player for Random {
    fn choose(&mut self, position: &Position, rng: &mut Rng) -> Move {
        self.game.list_moves(position, &mut self.moves);
        self.moves.get(rng.below(self.moves.len())).unwrap_or(Move::PASS)
    }

    fn nodes(&self) -> u64 {
        1
    }
}
