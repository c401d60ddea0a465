//! A game under way as an environment sees it: its end, its cap and its rewards.

use halma_rules::{Game, GameEnd, History, Move, Position, Seat};

#[derive(Clone)]
pub(crate) struct Episode {
    pub(crate) position: Position,
    history: History,
}

impl Episode {
    pub(crate) fn new(game: &Game, position: Position) -> Episode {
        Episode { position, history: History::new(game, &position) }
    }

    #[inline]
    pub(crate) fn play(&mut self, game: &Game, chosen: Move) {
        self.history.play(game, &mut self.position, chosen);
    }

    /// Rewards sum to 0. The winner gets 1 and a seat that loses by the home limit −1, and the others share the rest.
    pub(crate) fn reward(&self, game: &Game, seat: Seat) -> f32 {
        let (singled_out, reward) = match game.result(&self.position) {
            Some(GameEnd::Won(winner)) => (winner, 1.0),
            Some(GameEnd::Stranded { loser, .. }) => (loser, -1.0),
            _ => return 0.0,
        };
        if seat == singled_out { reward } else { -reward / (game.seats().len() - 1) as f32 }
    }
}
