//! The rewards of an environment.

use halma_rules::{Game, GameEnd, Position, Seat};

/// Rewards sum to 0. Each seat of the winning side gets 1, or each of one that loses by the home limit −1, and the
/// others share the rest.
pub(crate) fn reward(game: &Game, position: &Position, seat: Seat) -> f32 {
    let (singled_out, reward) = match game.result(position) {
        Some(GameEnd::Won(winner)) => (winner, 1.0),
        Some(GameEnd::Stranded { loser, .. }) => (loser, -1.0),
        _ => return 0.0,
    };
    if game.are_allied(seat, singled_out) { reward } else { -reward / (game.sides() - 1) as f32 }
}
