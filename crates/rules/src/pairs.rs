//! Evaluations that are sums over pairs of pieces, kept up to date move by move.

use crate::{Board, Cell, Cells, Move};

/// Rows are padded to whole vector registers.
const ROW_ALIGNMENT: usize = 16;

/// What a piece on one cell adds to the cost of a piece on each other.
///
/// A search carries a row of *costs*: what one more piece would cost on each cell, given all the others. A move changes
/// that row by two rows of this table. In return, any move's worth is three look-ups, without playing it. Sums wrap,
/// since only their differences are used.
#[derive(Clone, Debug)]
pub struct PairTable {
    /// Each cell's place in a row.
    columns: [u8; Cell::COUNT],
    width: usize,
    rows: Vec<i16>,
}

impl PairTable {
    /// The table of `cost(cell, piece)`, which is asked about every two different cells.
    pub fn new(board: &Board, cost: impl Fn(Cell, Cell) -> i16) -> PairTable {
        let width = board.cells().len().next_multiple_of(ROW_ALIGNMENT);
        let mut table = PairTable { columns: [0; Cell::COUNT], width, rows: Vec::new() };
        board.cells().iter().enumerate().for_each(|(column, cell)| table.columns[cell.index()] = column as u8);
        let row = |piece| table.row_of(board, |cell| if cell == piece { 0 } else { cost(cell, piece) });
        table.rows = board.cells().iter().flat_map(row).collect();
        table
    }

    /// The length of a row of costs.
    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// A row with these costs, such as those of an empty board.
    pub fn row_of(&self, board: &Board, cost: impl Fn(Cell) -> i16) -> Vec<i16> {
        board.cells().iter().map(cost).chain(std::iter::repeat(0)).take(self.width).collect()
    }

    /// Adds pieces to a row of costs.
    #[inline]
    pub fn add(&self, pieces: Cells, costs: &mut [i16]) {
        for piece in pieces {
            costs.iter_mut().zip(self.row(piece)).for_each(|(cost, &more)| *cost = cost.wrapping_add(more));
        }
    }

    /// Writes the costs after a move, from those before it.
    #[inline]
    pub fn update(&self, chosen: Move, before: &[i16], after: &mut [i16]) {
        let changes = self.row(chosen.to).iter().zip(self.row(chosen.from));
        for ((after, before), (added, removed)) in after.iter_mut().zip(before).zip(changes) {
            *after = before.wrapping_add(*added).wrapping_sub(*removed);
        }
    }

    /// What a move takes off the total cost of an army whose pairs these are.
    #[inline]
    pub fn gain(&self, costs: &[i16], Move { from, to }: Move) -> i32 {
        let (from, to) = (usize::from(self.columns[from.index()]), usize::from(self.columns[to.index()]));
        // The cost of the new cell counts a pair with the piece itself, which will have gone.
        costs[from].wrapping_sub(costs[to]).wrapping_add(self.rows[from * self.width + to]).into()
    }

    #[inline]
    fn row(&self, piece: Cell) -> &[i16] {
        &self.rows[usize::from(self.columns[piece.index()]) * self.width..][..self.width]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Game, MoveList, Seat};

    #[test]
    fn gains_and_updated_costs_equal_plain_sums() {
        for name in ["halma", "star2", "grid:9:4:3-1"] {
            let game = Game::with_flags(name, "").unwrap().solo();
            let (single, pair) =
                (|a: Cell| a.index() as i16 % 17, |a: Cell, b: Cell| (a.index() * b.index() % 23) as i16);
            let table = PairTable::new(game.board(), pair);
            let costs = |army| {
                let mut costs = table.row_of(game.board(), single);
                table.add(army, &mut costs);
                costs
            };
            let plain = |army: Cells| -> i32 {
                let with_earlier = |a| single(a) + army.iter().filter(|&b| b < a).map(|b| pair(a, b)).sum::<i16>();
                army.iter().map(with_earlier).map(i32::from).sum()
            };
            let (mut position, mut moves, mut updated) = (game.start(), MoveList::new(), vec![0; table.width()]);
            for turn in 0..300 {
                game.list_moves(&position, &mut moves);
                let (chosen, before) = (moves.get(turn * turn % moves.len()).unwrap(), position.army(Seat::O));
                game.play(&mut position, chosen);
                let after = position.army(Seat::O);
                assert_eq!(table.gain(&costs(before), chosen), plain(before) - plain(after), "{name}");
                table.update(chosen, &costs(before), &mut updated);
                assert_eq!(updated, costs(after), "{name}");
            }
        }
    }
}
