//! Moves that `master` leaves alone because they lead to a blocked goal, its own or another's.

use halma_rules::{Game, Move, Position};

use super::evaluation::Evaluation;
use crate::guests;

/// Keeps the moves that pass a test, unless none does.
pub(super) fn prefer(moves: &mut Vec<Move>, test: impl Fn(Move) -> bool) {
    if moves.iter().any(|&chosen| test(chosen)) {
        moves.retain(|&chosen| test(chosen));
    }
}

pub(super) fn narrow(game: &Game, rows: &Evaluation, position: &Position, may_spoil: bool, moves: &mut Vec<Move>) {
    let seat = position.mover();
    let (army, home) = (position.army(seat), game.home(seat));
    let at_home = (army & home).len();
    let turn = position.plies() as usize / game.seats().len();
    let limit_is_near = game.rules().home_limit.is_some_and(|limit| turn + 2 * at_home + 3 >= limit as usize);
    let home_is_filling = !may_spoil && 4 * (home & (position.occupied() - army)).len() >= home.len();
    if !may_spoil || limit_is_near {
        prefer(moves, |Move { from, to }| home.contains(from) || !home.contains(to));
    }
    if at_home > 0 && (home_is_filling || limit_is_near) {
        prefer(moves, |Move { from, to }| home.contains(from) && rows.rows_left(seat, to) < rows.rows_left(seat, from));
    }
    guests::let_out(game, position, |seat, cell| rows.rows_left(seat, cell).into(), moves, |&chosen| chosen);
}
