//! Letting another seat's pieces out of one's own goal. Walled in, they would keep both sides from winning.

use halma_rules::{Cell, Cells, Game, Move, Position, Seat, WinRule};

const MOST_PATIENCE: u32 = 220;

/// Whether there are strangers in the mover's goal, and it matters what the mover does about them.
#[inline]
pub(crate) fn may_be_walled_in(game: &Game, position: &Position) -> bool {
    let goal = game.goal(position.mover());
    let army = position.army(position.mover());
    let has_guests = !(goal & (position.occupied() - army)).is_empty();
    let can_build_wall = !(goal & army).is_empty() || goal.len() <= 6;
    // Under the other rules, a guest that cannot leave does not keep the goal's owner from winning.
    let matters = game.rules().win == WinRule::Own && game.rules().home_limit.is_none();
    has_guests && can_build_wall && matters && position.plies() < patience(game) * game.seats().len() as u32
}

/// The moves after which a guest is taken to be staying on purpose. Then the goal is filled round it, so that the game
/// ends as blocked and counts against the spoiler. They are enough to walk across, and end well before the cap.
fn patience(game: &Game) -> u32 {
    let walk = game.goal(Seat::O).len() as u32 * game.row(Seat::O, game.goal_corner(Seat::O)).unsigned_abs();
    walk.min(game.rules().move_cap().map_or(MOST_PATIENCE, |cap| cap * 5 / 6))
}

/// Keeps the moves that leave the strangers in the mover's goal a way out, or else come nearest to opening one.
pub(crate) fn let_out<T>(
    game: &Game,
    position: &Position,
    rows_left: impl Fn(Seat, Cell) -> i32 + Copy,
    moves: &mut Vec<T>,
    move_of: impl Fn(&T) -> Move,
) {
    if !may_be_walled_in(game, position) {
        return;
    }
    let (goal, army) = (game.goal(position.mover()), position.army(position.mover()));
    // A piece that has come to stay, as in a goal that two seats share, is no guest.
    let guests = |seat: Seat| (goal & position.army(seat)) - game.goal(seat);
    let walls = |wall: Cells| -> u32 {
        let of_seat = |seat| {
            let mut exit = Exit { game, rows_left, seat, goal, wall, known: [None; Cell::COUNT] };
            guests(seat).iter().map(|guest| u32::from(exit.pieces_in_the_way(guest))).sum::<u32>()
        };
        game.seats().filter(|&seat| seat != position.mover()).map(of_seat).sum()
    };
    let near = goal.iter().flat_map(|cell| game.board().neighbours(cell)).collect::<Cells>() | goal;
    let now = walls(army);
    let after = |Move { from, to }| match near.contains(from) || near.contains(to) {
        true => walls(army ^ from.into() ^ to.into()),
        false => now,
    };
    let costs: Vec<u32> = moves.iter().map(move_of).map(after).collect();
    let (least, mut costs) = (costs.iter().copied().min(), costs.into_iter());
    moves.retain(|_| costs.next() == least);
}

/// The ways out of a goal for one seat's guests, past a wall of its owner's pieces.
struct Exit<'a, Rows> {
    game: &'a Game,
    rows_left: Rows,
    seat: Seat,
    goal: Cells,
    wall: Cells,
    known: [Option<u8>; Cell::COUNT],
}

impl<Rows: Fn(Seat, Cell) -> i32 + Copy> Exit<'_, Rows> {
    /// The fewest pieces of the wall that must go, before a guest can leave by forward moves alone.
    /// Many players never move a piece sideways or back, so no other way out is of use to them.
    fn pieces_in_the_way(&mut self, cell: Cell) -> u8 {
        let Exit { game, rows_left, seat, goal, wall, .. } = *self;
        if let Some(count) = if goal.contains(cell) { self.known[cell.index()] } else { Some(0) } {
            return count;
        }
        let jumps = game.jumps_from(cell, wall).map(|jump| jump.landing);
        let mut fewest = None;
        for next in game.board().neighbours(cell).chain(jumps) {
            if rows_left(seat, next) < rows_left(seat, cell) {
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
