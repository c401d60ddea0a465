//! Moves that `master` leaves alone because they lead to a blocked goal, its own or another's.

use halma_rules::{Cells, Game, Move, Position, Seat, WinRule};

use super::search::RootMove;
use super::weights::rows_left;

/// Keeps the moves that pass a test, unless none does.
pub(super) fn prefer(moves: &mut Vec<RootMove>, test: impl Fn(Move) -> bool) {
    if moves.iter().any(|next| test(next.chosen)) {
        moves.retain(|next| test(next.chosen));
    }
}

pub(super) fn narrow(game: &Game, position: &Position, may_spoil: bool, held: Cells, moves: &mut Vec<RootMove>) {
    if !held.is_empty() {
        prefer(moves, |chosen| !held.contains(chosen.from));
    }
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
        prefer(moves, |Move { from, to }| {
            home.contains(from) && rows_left(game, seat, to) < rows_left(game, seat, from)
        });
    }
    if game.rules().win == WinRule::Own && has_guests_on_their_way(game, position) {
        let is_walled_in = walls_in(game, position, seat);
        let goal = game.goal(seat);
        let is_near = |cell| game.board().neighbours(cell).any(|next| goal.contains(next));
        prefer(moves, |chosen| match is_near(chosen.from) || is_near(chosen.to) {
            true => !walls_in(game, &game.after(position, chosen), seat),
            false => !is_walled_in,
        });
    }
}

/// Whether the mover's goal holds a piece of an army that is still on the move, as a spoiler's in the end is not.
fn has_guests_on_their_way(game: &Game, position: &Position) -> bool {
    let goal = game.goal(position.mover());
    let is_leaving = |seat: Seat| {
        let army = position.army(seat);
        !(army & goal).is_empty() && !(army - goal - game.goal(seat)).is_empty()
    };
    // A wall takes at least four pieces.
    (goal & position.army(position.mover())).len() >= 3
        && game.seats().any(|seat| seat != position.mover() && is_leaving(seat))
}

/// Whether some stranger in a seat's goal has no way out past that seat's pieces.
fn walls_in(game: &Game, position: &Position, seat: Seat) -> bool {
    let (wall, goal) = (position.army(seat), game.goal(seat));
    (goal & (position.occupied() - wall)).iter().any(|guest| {
        let (mut reached, mut open) = (Cells::from(guest), vec![guest]);
        while let Some(cell) = open.pop().filter(|_| (reached - goal).is_empty()) {
            let jumps = game.jumps_from(cell, wall).map(|jump| jump.landing);
            let next = game.board().neighbours(cell).chain(jumps).collect::<Cells>() - wall - reached;
            open.extend(next);
            reached = reached | next;
        }
        (reached - goal).is_empty()
    })
}
