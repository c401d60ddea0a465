//! The incremental evaluation: a row of costs for each seat, which [`PairTable`]s keep up to date.

use halma_rules::{Cell, Cells, Game, Move, PairTable, Position, Seat};

use super::weights::{ROWS, Tables, Weights, rows_left, slots};

struct SeatView {
    slots: [u8; Cell::COUNT],
    rows_left: [u8; Cell::COUNT],
    /// The costs on an empty board.
    base: Vec<i16>,
    /// By the seat of a piece, what it adds to the costs.
    effects: Vec<PairTable>,
}

/// [`Weights`] laid out for one game.
pub(super) struct Evaluation {
    tables: Tables<i16>,
    width: usize,
    views: Vec<SeatView>,
}

impl Evaluation {
    pub(super) fn new(game: &Game, weights: &Weights) -> Evaluation {
        let (tables, count) = (weights.tables.clone(), game.board().cells().len());
        let all_slots: Vec<_> = game.seats().map(|seat| slots(game, seat)).collect();
        let pair = |table: &[i16], seat: Seat, own: Cell, other: Cell| {
            let slot = |cell: Cell| usize::from(all_slots[seat.index()][cell.index()]);
            table[slot(own) * count + slot(other)]
        };
        let view = |seat: Seat| {
            let effect = |owner: Seat, cell, piece| {
                let stranger = pair(&tables.stranger_pair, seat, cell, piece);
                match game.seats().len() {
                    _ if owner == seat => pair(&tables.own_pair, seat, cell, piece),
                    // Slowing the only opponent is as good as speeding oneself.
                    2 => stranger.wrapping_sub(pair(&tables.stranger_pair, owner, piece, cell)),
                    _ => stranger,
                }
            };
            let effects: Vec<_> = game
                .seats()
                .map(|owner| PairTable::new(game.board(), |cell, piece| effect(owner, cell, piece)))
                .collect();
            let (slots, mut rows) = (all_slots[seat.index()], [0; Cell::COUNT]);
            game.board().cells().iter().for_each(|cell| rows[cell.index()] = rows_left(game, seat, cell));
            let base = effects[0].row_of(game.board(), |cell| tables.cell[usize::from(slots[cell.index()])]);
            SeatView { slots, rows_left: rows, base, effects }
        };
        let views: Vec<_> = game.seats().map(view).collect();
        Evaluation { tables, width: views[0].base.len(), views }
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
        for (view, row) in self.views.iter().zip(costs.chunks_mut(self.width)) {
            game.seats().for_each(|owner| view.effects[owner.index()].add(position.army(owner), row));
        }
        costs
    }

    /// Writes a seat's costs after a move by `mover`.
    #[inline]
    pub(super) fn update(&self, seat: Seat, mover: Seat, chosen: Move, before: &[i16], after: &mut [i16]) {
        self.views[seat.index()].effects[mover.index()].update(chosen, before, after);
    }

    /// The function from a move of the seat to move to what it gains, given that seat's costs.
    #[inline]
    pub(super) fn gains<'a>(&'a self, position: &Position, costs: &'a [i16]) -> impl Fn(Move) -> i32 + 'a {
        let seat = position.mover();
        let (view, rear) = (&self.views[seat.index()], self.rear(seat, position.army(seat)));
        let own_pairs = &view.effects[seat.index()];
        let last_row: &[i16; ROWS] = self.tables.last_row.first_chunk().expect("weights are checked when read");
        let last_cost = i32::from(last_row[usize::from(rear.last) % ROWS]);
        move |Move { from, to }| {
            let others_last = if view.rows_left[from.index()] == rear.last { rear.next } else { rear.last };
            let new_last = last_row[usize::from(others_last.max(view.rows_left[to.index()])) % ROWS];
            own_pairs.gain(costs, Move { from, to }) + last_cost - i32::from(new_last)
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
    use crate::Rng;

    #[test]
    fn incremental_values_equal_fresh_ones() {
        let (mut rng, mut moves) = (Rng::new(&[1]), MoveList::new());
        for (name, flags) in [("halma", ""), ("halma4", ""), ("star2", "--seats 36"), ("star6", "--long")] {
            let game = Game::new(name, flags.parse().unwrap()).unwrap();
            let evaluation = Evaluation::new(&game, &Weights::built_in(&game));
            let (mut position, width) = (game.start(), evaluation.width());
            for _ in 0..400 {
                game.list_moves(&position, &mut moves);
                let (chosen, mover) = (moves.get(rng.below(moves.len())).unwrap(), position.mover());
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
