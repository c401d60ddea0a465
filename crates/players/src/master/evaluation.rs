//! A model laid out for one game, and what a search carries to keep it up to date.

use halma_rules::{Cell, Cells, CostRow, Game, Move, PairTable, Position, Seat};

use super::network::{Network, Role, Units};
use super::view::{rows_left, slots};
use super::weights::{Model, ROWS, Tables};

/// One seat's running sums, from which the worth of any move follows without playing it.
#[derive(Clone, Debug, PartialEq)]
#[repr(align(32))]
pub(super) struct Accumulator {
    costs: CostRow,
    sums: Units,
}

impl Accumulator {
    pub(super) const EMPTY: Accumulator = Accumulator { costs: [0; Cell::COUNT], sums: Units::ZERO };
}

struct SeatView {
    slots: [u8; Cell::COUNT],
    rows_left: [u8; Cell::COUNT],
    /// The costs on an empty board.
    base: CostRow,
    own: PairTable,
    strangers: Option<PairTable>,
}

pub(super) struct Evaluation {
    tables: Tables,
    last_row: [i16; ROWS],
    network: Network,
    views: Vec<SeatView>,
}

impl Evaluation {
    pub(super) fn new(game: &Game, model: &Model) -> Evaluation {
        let (tables, board) = (&model.tables, game.board());
        let all_slots: Vec<_> = game.seats().map(|seat| slots(game, seat)).collect();
        let pair = |table: &[i16], seat: Seat, own: Cell, other: Cell| {
            let slot = |cell: Cell| usize::from(all_slots[seat.index()][cell.index()]);
            table[slot(own) * tables.cell.len() + slot(other)]
        };
        let view = |seat: Seat| {
            let stranger = |cell, piece| {
                // Slowing the only opponent is as good as speeding oneself.
                let theirs =
                    game.only_opponent(seat).map_or(0, |rival| pair(&tables.stranger_pair, rival, piece, cell));
                pair(&tables.stranger_pair, seat, cell, piece).wrapping_sub(theirs)
            };
            let own = PairTable::new(board, |cell, piece| pair(&tables.own_pair, seat, cell, piece));
            let (slots, mut rows) = (all_slots[seat.index()], [0; Cell::COUNT]);
            board.cells().iter().for_each(|cell| rows[cell.index()] = rows_left(game, seat, cell));
            let base = PairTable::row_of(board, |cell| tables.cell[usize::from(slots[cell.index()])]);
            let strangers = model.sees_strangers().then(|| PairTable::new(board, stranger));
            SeatView { slots, rows_left: rows, base, own, strangers }
        };
        let (views, last_row) = (game.seats().map(view).collect(), std::array::from_fn(|row| tables.last_row[row]));
        Evaluation { tables: tables.clone(), last_row, network: Network::new(model), views }
    }

    /// A seat's moves to go, computed afresh, in the role of one that has just moved.
    pub(super) fn estimate(&self, position: &Position, seat: Seat) -> i32 {
        self.by_tables(position, seat) + self.network.output(Role::Waiting, &self.sums(position, seat))
    }

    /// The tables' part of that.
    pub(super) fn by_tables(&self, position: &Position, seat: Seat) -> i32 {
        let (tables, army, strangers) = (&self.tables, position.army(seat), self.strangers(position, seat));
        let slot = |cell: Cell| usize::from(self.views[seat.index()].slots[cell.index()]);
        let (mut total, mut later) = (i32::from(self.last_row[usize::from(self.rear(seat, army).last)]), army);
        for piece in army {
            later.remove(piece);
            let pairs = |table: &[i16], others: Cells| -> i32 {
                others.iter().map(|other| i32::from(table[slot(piece) * tables.cell.len() + slot(other)])).sum()
            };
            total += i32::from(tables.cell[slot(piece)])
                + pairs(&tables.own_pair, later)
                + pairs(&tables.stranger_pair, strangers);
        }
        total
    }

    /// A seat's accumulator, computed afresh.
    #[inline(always)]
    pub(super) fn accumulator(&self, position: &Position, seat: Seat) -> Accumulator {
        let view = &self.views[seat.index()];
        let mut costs = view.base;
        view.own.add(position.army(seat), &mut costs);
        if let Some(table) = &view.strangers {
            table.add(self.strangers(position, seat), &mut costs);
        }
        Accumulator { costs, sums: self.sums(position, seat) }
    }

    /// Writes a seat's accumulator after a move by `mover`. Without `costs`, it can no longer give that seat's gains.
    #[inline(always)]
    pub(super) fn update(
        &self,
        [seat, mover]: [Seat; 2],
        chosen: Move,
        costs: bool,
        before: &Accumulator,
        after: &mut Accumulator,
    ) {
        let view = &self.views[seat.index()];
        if let Some(table) = if seat == mover { Some(&view.own) } else { view.strangers.as_ref() }
            && costs
        {
            table.update(chosen, &before.costs, &mut after.costs);
        }
        self.network.update(self.inputs(seat, mover, chosen), &before.sums, &mut after.sums);
    }

    /// For the seat to move, whose accumulator this is.
    #[inline(always)]
    pub(super) fn gains<'a>(&'a self, position: &Position, own: &'a Accumulator) -> Gains<'a> {
        let (view, mut rear) =
            (&self.views[position.mover().index()], self.rear(position.mover(), position.army(position.mover())));
        // Of two last pieces, neither changes the last row by moving up.
        rear.cell = if rear.last > rear.next { rear.cell } else { Cell::COUNT };
        Gains { pairs: &view.own, costs: &own.costs, rows_left: &view.rows_left, last_row: &self.last_row, rear }
    }

    /// What the network adds to a seat's moves to go, after a move by `mover`. With two seats, the other is then to move.
    #[inline(always)]
    pub(super) fn correction(&self, [seat, mover]: [Seat; 2], chosen: Move, before: &Accumulator) -> i32 {
        let role = if seat == mover { Role::Waiting } else { Role::Mover };
        self.network.output_after(role, self.inputs(seat, mover, chosen), &before.sums)
    }

    /// The Manhattan distance from a cell to the corner of a seat's goal.
    #[inline]
    pub(super) fn rows_left(&self, seat: Seat, cell: Cell) -> u8 {
        self.views[seat.index()].rows_left[cell.index()]
    }

    /// The rows that a seat's two rearmost pieces have left.
    #[inline(always)]
    pub(super) fn rear(&self, seat: Seat, army: Cells) -> Rear {
        let (rows_left, mut rear) = (&self.views[seat.index()].rows_left, Rear { last: 0, next: 0, cell: 0 });
        for cell in army {
            let rows = rows_left[cell.index()];
            let cell = if rows > rear.last { cell.index() } else { rear.cell };
            rear = Rear { last: rear.last.max(rows), next: rear.next.max(rear.last.min(rows)), cell };
        }
        rear
    }

    fn strangers(&self, position: &Position, seat: Seat) -> Cells {
        if self.tables.stranger_pair.is_empty() { Cells::EMPTY } else { position.occupied() - position.army(seat) }
    }

    #[inline(always)]
    fn sums(&self, position: &Position, seat: Seat) -> Units {
        let own = position.army(seat).iter().map(|cell| self.input(seat, true, cell));
        self.network.sums(own.chain(self.strangers(position, seat).iter().map(|cell| self.input(seat, false, cell))))
    }

    #[inline(always)]
    fn inputs(&self, seat: Seat, mover: Seat, Move { from, to }: Move) -> [usize; 2] {
        [self.input(seat, seat == mover, from), self.input(seat, seat == mover, to)]
    }

    #[inline(always)]
    fn input(&self, seat: Seat, is_own: bool, cell: Cell) -> usize {
        1 + usize::from(!is_own) * self.tables.cell.len() + usize::from(self.views[seat.index()].slots[cell.index()])
    }
}

#[derive(Clone, Copy)]
pub(super) struct Rear {
    pub(super) last: u8,
    next: u8,
    /// The index of the last piece's cell.
    cell: usize,
}

/// What the moves of one position gain by the tables.
pub(super) struct Gains<'a> {
    pairs: &'a PairTable,
    costs: &'a CostRow,
    rows_left: &'a [u8; Cell::COUNT],
    last_row: &'a [i16; ROWS],
    rear: Rear,
}

impl Gains<'_> {
    #[inline(always)]
    pub(super) fn exact(&self, chosen: Move) -> i32 {
        let Rear { last, next, cell } = self.rear;
        let new_last = if chosen.from.index() == cell { next } else { last }.max(self.rows_left[chosen.to.index()]);
        let cost = |rows: u8| i32::from(self.last_row[usize::from(rows) % ROWS]);
        self.pairs.gain(self.costs, chosen) + cost(last) - cost(new_last)
    }

    /// The same in half the time, except that it overlooks that a piece falls behind the last one.
    #[inline(always)]
    pub(super) fn quick(&self, chosen: Move) -> i32 {
        if chosen.from.index() == self.rear.cell {
            std::hint::cold_path();
            return self.exact(chosen);
        }
        self.pairs.gain(self.costs, chosen)
    }
}

#[cfg(test)]
mod tests {
    use halma_rules::MoveList;

    use super::*;
    use crate::{Rng, Weights};

    #[test]
    fn incremental_values_equal_fresh_ones() {
        let (mut rng, mut moves) = (Rng::new(&[1]), MoveList::new());
        for (name, flags) in [("halma", ""), ("halma4", ""), ("star2", "--seats 36"), ("star6", "--long")] {
            let game = Game::with_flags(name, flags).unwrap();
            let (evaluation, mut position) = (Evaluation::new(&game, &Weights::built_in(&game).contact), game.start());
            for _ in 0..400 {
                game.list_moves(&position, &mut moves);
                let (chosen, mover) = (moves.get(rng.below(moves.len())).unwrap(), position.mover());
                let (after, own) = (game.after(&position, chosen), evaluation.accumulator(&position, mover));
                let added = |seat| evaluation.by_tables(&after, seat) - evaluation.by_tables(&position, seat);
                let gain = game.only_opponent(mover).map_or(0, added) - added(mover);
                assert_eq!(evaluation.gains(&position, &own).exact(chosen), gain, "{game}");
                let correction = game.backend().vectorised(|| evaluation.correction([mover; 2], chosen, &own));
                assert_eq!(correction, evaluation.estimate(&after, mover) - evaluation.by_tables(&after, mover));
                for seat in game.seats() {
                    let (before, mut updated) = (evaluation.accumulator(&position, seat), Accumulator::EMPTY);
                    evaluation.update([seat, mover], chosen, true, &before, &mut updated);
                    assert_eq!(updated, evaluation.accumulator(&after, seat));
                }
                position = after;
            }
        }
    }
}
