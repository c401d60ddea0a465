//! Moves that `master` leaves alone because they lead to a blocked goal, its own or another's.

use halma_rules::{Cell, Cells, Game, Move, Position, Seat, WinRule};

use super::evaluation::Evaluation;

/// Keeps the moves that pass a test, unless none does.
fn prefer(moves: &mut Vec<Move>, test: impl Fn(Move) -> bool) {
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
    // Under the other rules, a guest that cannot leave does not keep the goal's owner from winning.
    if game.rules().win == WinRule::Own && game.rules().home_limit.is_none() {
        let_guests_out(game, rows, position, moves);
    }
}

/// Keeps the moves that leave the strangers in the mover's goal a way out, or else come nearest to opening one.
fn let_guests_out(game: &Game, rows: &Evaluation, position: &Position, moves: &mut Vec<Move>) {
    let (goal, army) = (game.goal(position.mover()), position.army(position.mover()));
    // A piece that has come to stay, as in a goal that two seats share, is no guest.
    let guests = |seat: Seat| (goal & position.army(seat)) - game.goal(seat);
    if (goal & (position.occupied() - army)).is_empty() || (goal & army).is_empty() && goal.len() > 6 {
        return;
    }
    let walls = |wall: Cells| -> u32 {
        let of_seat = |seat| {
            let mut exit = Exit { game, rows, seat, goal, wall, known: [None; Cell::COUNT] };
            guests(seat).iter().map(|guest| u32::from(exit.pieces_in_the_way(guest))).sum::<u32>()
        };
        game.seats().filter(|&seat| seat != position.mover()).map(of_seat).sum()
    };
    let near = goal.iter().flat_map(|cell| game.board().neighbours(cell)).collect::<Cells>() | goal;
    let now = walls(army);
    let after = |&Move { from, to }: &Move| match near.contains(from) || near.contains(to) {
        true => walls(army ^ from.into() ^ to.into()),
        false => now,
    };
    let costs: Vec<u32> = moves.iter().map(after).collect();
    let (least, mut costs) = (costs.iter().copied().min(), costs.into_iter());
    moves.retain(|_| costs.next() == least);
}

/// The ways out of a goal for one seat's guests, past a wall of its owner's pieces.
struct Exit<'a> {
    game: &'a Game,
    rows: &'a Evaluation,
    seat: Seat,
    goal: Cells,
    wall: Cells,
    known: [Option<u8>; Cell::COUNT],
}

impl Exit<'_> {
    /// The fewest pieces of the wall that must go, before a guest can leave by forward moves alone.
    /// Many players never move a piece sideways or back, so no other way out is of use to them.
    fn pieces_in_the_way(&mut self, cell: Cell) -> u8 {
        let Exit { game, rows, seat, goal, wall, .. } = *self;
        if let Some(count) = if goal.contains(cell) { self.known[cell.index()] } else { Some(0) } {
            return count;
        }
        let jumps = game.jumps_from(cell, wall).map(|jump| jump.landing);
        let mut fewest = None;
        for next in game.board().neighbours(cell).chain(jumps) {
            if rows.rows_left(seat, next) < rows.rows_left(seat, cell) {
                let count = u8::from(wall.contains(next)) + self.pieces_in_the_way(next);
                fewest = Some(count.min(fewest.unwrap_or(u8::MAX)));
                if count == 0 {
                    break;
                }
            }
        }
        *self.known[cell.index()].insert(fewest.unwrap_or(0))
    }
}
