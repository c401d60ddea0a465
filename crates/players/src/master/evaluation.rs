//! The incremental evaluation.
//!
//! For each seat, the search carries a row of *costs*: what one more of its pieces would cost on each cell, given all
//! the others. Playing a move changes that row by two rows of a table. In return, the worth of any move is three
//! look-ups, so every move of a position is evaluated without being played.

use halma_rules::{Cell, Cells, Game, Move, Position, Seat};

use super::weights::{ROWS, Tables, Weights, cells_by_slot, rows_left, slots};

/// Rows are padded to whole vector registers.
const ROW_ALIGNMENT: usize = 16;

struct SeatView {
    slots: [u8; Cell::COUNT],
    rows_left: [u8; Cell::COUNT],
    /// The costs on an empty board.
    base: Vec<i16>,
    /// By the seat and column of a piece, what it adds to the costs.
    effects: Vec<i16>,
}

/// [`Weights`] laid out for one game.
pub(super) struct Evaluation {
    tables: Tables<i16>,
    /// Each cell's place in a row of costs.
    columns: [u8; Cell::COUNT],
    width: usize,
    views: Vec<SeatView>,
}

impl Evaluation {
    pub(super) fn new(game: &Game, weights: &Weights) -> Evaluation {
        let (tables, cells) = (weights.tables.clone(), cells_by_slot(game, Seat::O));
        let (count, width) = (cells.len(), cells.len().next_multiple_of(ROW_ALIGNMENT));
        let all_slots: Vec<_> = game.seats().map(|seat| slots(game, seat)).collect();
        let pair = |table: &[i16], seat: Seat, own: Cell, other: Cell| {
            let slot = |cell: Cell| usize::from(all_slots[seat.index()][cell.index()]);
            table[slot(own) * count + slot(other)]
        };
        let view = |seat: Seat| {
            let (mut base, mut effects) = (vec![0; width], vec![0; game.seats().len() * width * width]);
            let mut rows = [0; Cell::COUNT];
            for (column, &cell) in cells.iter().enumerate() {
                base[column] = tables.cell[usize::from(all_slots[seat.index()][cell.index()])];
                rows[cell.index()] = rows_left(game, seat, cell);
            }
            for owner in game.seats() {
                for (row, &piece) in effects[owner.index() * width * width..].chunks_mut(width).zip(&cells) {
                    for (effect, &cell) in row.iter_mut().zip(&cells) {
                        *effect = if owner == seat {
                            if cell == piece { 0 } else { pair(&tables.own_pair, seat, cell, piece) }
                        } else if game.seats().len() == 2 {
                            // Slowing the only opponent is as good as speeding oneself.
                            pair(&tables.stranger_pair, seat, cell, piece).wrapping_sub(pair(
                                &tables.stranger_pair,
                                owner,
                                piece,
                                cell,
                            ))
                        } else {
                            pair(&tables.stranger_pair, seat, cell, piece)
                        };
                    }
                }
            }
            SeatView { slots: all_slots[seat.index()], rows_left: rows, base, effects }
        };
        let views = game.seats().map(view).collect();
        Evaluation { tables, columns: all_slots[0], width, views }
    }

    /// The length of one seat's row of costs.
    pub(super) fn width(&self) -> usize {
        self.width
    }

    /// The moves that a seat still needs, computed afresh.
    pub(super) fn moves_to_go(&self, position: &Position, seat: Seat) -> i32 {
        let (tables, army) = (&self.tables, position.army(seat));
        let slot = |cell: Cell| usize::from(self.views[seat.index()].slots[cell.index()]);
        let mut total = i32::from(tables.last_row[usize::from(self.rear(seat, army).last)]);
        let mut later = army;
        for piece in army {
            later.remove(piece);
            let pairs = |table: &[i16], others: Cells| -> i32 {
                others.iter().map(|other| i32::from(table[slot(piece) * tables.cell.len() + slot(other)])).sum()
            };
            total += i32::from(tables.cell[slot(piece)])
                + pairs(&tables.own_pair, later)
                + pairs(&tables.stranger_pair, position.occupied() - army);
        }
        total
    }

    /// Every seat's costs, one row after another, computed afresh.
    pub(super) fn costs(&self, game: &Game, position: &Position) -> Vec<i16> {
        let mut costs: Vec<i16> = self.views.iter().flat_map(|view| view.base.iter().copied()).collect();
        for (seat, row) in game.seats().zip(costs.chunks_mut(self.width)) {
            for owner in game.seats() {
                for piece in position.army(owner) {
                    row.iter_mut()
                        .zip(self.effect(seat, owner, piece))
                        .for_each(|(cost, &more)| *cost = cost.wrapping_add(more));
                }
            }
        }
        costs
    }

    /// Writes a seat's costs after a move by `mover`.
    #[inline]
    pub(super) fn update(&self, seat: Seat, mover: Seat, chosen: Move, before: &[i16], after: &mut [i16]) {
        let changes = self.effect(seat, mover, chosen.to).iter().zip(self.effect(seat, mover, chosen.from));
        for ((after, before), (added, removed)) in after.iter_mut().zip(before).zip(changes) {
            *after = before.wrapping_add(*added).wrapping_sub(*removed);
        }
    }

    /// The function from a move of the seat to move to what it gains, given that seat's costs.
    #[inline]
    pub(super) fn gains<'a>(&'a self, position: &Position, costs: &'a [i16]) -> impl Fn(Move) -> i32 + 'a {
        let seat = position.mover();
        let (view, rear) = (&self.views[seat.index()], self.rear(seat, position.army(seat)));
        let own_pairs = &view.effects[seat.index() * self.width * self.width..];
        let last_row: &[i16; ROWS] = self.tables.last_row.first_chunk().expect("weights are checked when read");
        let last_cost = i32::from(last_row[usize::from(rear.last) % ROWS]);
        move |Move { from, to }| {
            let others_last = if view.rows_left[from.index()] == rear.last { rear.next } else { rear.last };
            let new_last = last_row[usize::from(others_last.max(view.rows_left[to.index()])) % ROWS];
            let (from, to) = (self.column(from), self.column(to));
            // The cost of the new cell counts a pair with the piece itself, which will have gone.
            i32::from(costs[from]) - i32::from(costs[to]) + i32::from(own_pairs[from * self.width + to]) + last_cost
                - i32::from(new_last)
        }
    }

    /// The Manhattan distance from a cell to the corner of a seat's goal.
    #[inline]
    pub(super) fn rows_left(&self, seat: Seat, cell: Cell) -> u8 {
        self.views[seat.index()].rows_left[cell.index()]
    }

    /// The rows that a seat's two rearmost pieces have left.
    #[inline]
    pub(super) fn rear(&self, seat: Seat, army: Cells) -> Rear {
        let rows = army.iter().map(|cell| self.views[seat.index()].rows_left[cell.index()]);
        rows.fold(Rear { last: 0, next: 0 }, |rear, rows| Rear {
            last: rear.last.max(rows),
            next: rear.next.max(rear.last.min(rows)),
        })
    }

    #[inline]
    fn column(&self, cell: Cell) -> usize {
        self.columns[cell.index()].into()
    }

    #[inline]
    fn effect(&self, seat: Seat, owner: Seat, piece: Cell) -> &[i16] {
        &self.views[seat.index()].effects[(owner.index() * self.width + self.column(piece)) * self.width..]
            [..self.width]
    }
}

#[derive(Clone, Copy)]
pub(super) struct Rear {
    pub(super) last: u8,
    next: u8,
}

#[cfg(test)]
mod tests {
    use halma_rules::MoveList;

    use super::*;
    use crate::Dice;

    #[test]
    fn incremental_values_equal_fresh_ones() {
        let (mut dice, mut moves) = (Dice::new(&[1]), MoveList::new());
        for (name, flags) in [("halma", ""), ("halma4", ""), ("star2", "--seats 36"), ("star6", "--long")] {
            let game = Game::new(name, flags.parse().unwrap()).unwrap();
            let evaluation = Evaluation::new(&game, &Weights::built_in(&game));
            let (mut position, width) = (game.start(), evaluation.width());
            for _ in 0..400 {
                game.list_moves(&position, &mut moves);
                let (chosen, mover) = (moves.get(dice.below(moves.len())).unwrap(), position.mover());
                let (after, costs) = (game.after(&position, chosen), evaluation.costs(&game, &position));
                let added = |seat| evaluation.moves_to_go(&after, seat) - evaluation.moves_to_go(&position, seat);
                let (next, gain) =
                    (after.mover(), evaluation.gains(&position, &costs[mover.index() * width..])(chosen));
                if game.seats().len() == 2 {
                    assert_eq!(gain, added(next) - added(mover), "{game}");
                } else {
                    assert_eq!(gain, -added(mover), "{game}");
                }
                let mut updated = costs.clone();
                for (seat, (old, new)) in game.seats().zip(costs.chunks(width).zip(updated.chunks_mut(width))) {
                    evaluation.update(seat, mover, chosen, old, new);
                }
                assert_eq!(updated, evaluation.costs(&game, &after));
                position = after;
            }
        }
    }
}
