//! The rules as they are written, on rows and columns, with no thought for speed.

use std::collections::BTreeSet;

use halma_rules::{Cell, Game, Move, Position, Seat, Shape, WinRule};

fn directions(game: &Game) -> Vec<(i32, i32)> {
    let diagonals: &[_] = match (game.board().shape(), game.board().directions()) {
        (Shape::Star, _) => &[(1, 1), (-1, -1)],
        (_, 4) => &[],
        (_, 6) => &[(1, -1), (-1, 1)],
        _ => &[(1, -1), (-1, 1), (1, 1), (-1, -1)],
    };
    [&[(0, 1), (0, -1), (1, 0), (-1, 0)], diagonals].concat()
}

fn reach(game: &Game, position: &Position, from: Cell) -> BTreeSet<Cell> {
    let along = |cell, (down, right): (i32, i32), steps: i32| {
        let (row, column) = game.board().coordinates(cell);
        game.board().cell_at(row + down * steps, column + right * steps)
    };
    let taken = |cell| cell != from && position.piece_at(cell).is_some();
    let is_locked = |cell| game.rules().chain_lock && game.goal(position.mover()).contains(cell);
    let (mut reached, mut open) = (BTreeSet::from([from]), vec![from]);
    while let Some(cell) = open.pop() {
        for direction in directions(game) {
            for distance in 1..=if game.rules().long { 16 } else { 1 } {
                let fits = |step| along(cell, direction, step).is_some_and(|cell| taken(cell) == (step == distance));
                if (1..=2 * distance).all(fits) {
                    let landing =
                        along(cell, direction, 2 * distance).filter(|&landing| !is_locked(cell) || is_locked(landing));
                    open.extend(landing.filter(|&landing| reached.insert(landing)));
                }
            }
        }
    }
    reached.extend(directions(game).into_iter().filter_map(|way| along(from, way, 1)).filter(|&cell| !taken(cell)));
    reached.remove(&from);
    reached
}

fn is_over(game: &Game, position: &Position) -> bool {
    let has_won = |seat: Seat| {
        let owners: Vec<_> = game.goal(seat).iter().map(|cell| position.piece_at(cell)).collect();
        match game.rules().win {
            WinRule::Filled => !owners.contains(&None) && owners.contains(&Some(seat)),
            _ => owners.iter().all(|&owner| owner == Some(seat)),
        }
    };
    let last = game.seats().find(|&seat| game.seat_after(seat) == position.mover()).unwrap();
    let moves_made = (0..position.plies()).step_by(game.seats().len()).count() as u32;
    let at_home = game.home(last).iter().any(|cell| position.piece_at(cell) == Some(last));
    game.seats().any(has_won) || game.rules().home_limit.is_some_and(|limit| moves_made >= limit && at_home)
}

/// The legal moves, sorted.
pub(crate) fn moves(game: &Game, position: &Position) -> Vec<Move> {
    if is_over(game, position) {
        return Vec::new();
    }
    let seat = position.mover();
    let (home, goal) = (game.home(seat), game.goal(seat));
    let pieces = position.army(seat).iter();
    let mut moves: Vec<Move> =
        pieces.flat_map(|from| reach(game, position, from).into_iter().map(move |to| Move { from, to })).collect();
    if game.rules().no_parking {
        let six = Game::with_flags("star6", "").unwrap();
        moves.retain(|m| home.contains(m.to) || goal.contains(m.to) || !six.start().occupied().contains(m.to));
    }
    if game.rules().goal_lock || game.rules().chain_lock {
        moves.retain(|m| !goal.contains(m.from) || goal.contains(m.to));
    }
    if game.rules().home_first {
        moves.retain(|m| home.contains(m.from) || !home.contains(m.to));
        let corner = game.board().coordinates(game.home_corner(seat));
        let from_corner = |cell| {
            let (row, column) = game.board().coordinates(cell);
            ((row - corner.0).abs(), (column - corner.1).abs())
        };
        let of_home = || moves.iter().copied().filter(|m| home.contains(m.from));
        let out: Vec<_> = of_home().filter(|m| !home.contains(m.to)).collect();
        let away = of_home()
            .filter(|m| from_corner(m.to).0 >= from_corner(m.from).0 && from_corner(m.to).1 >= from_corner(m.from).1)
            .collect();
        moves = [out, away, moves].into_iter().find(|tier| !tier.is_empty()).unwrap_or_default();
    }
    if moves.is_empty() { vec![Move::PASS] } else { moves }
}
