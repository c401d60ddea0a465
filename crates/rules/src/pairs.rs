//! Evaluations that are sums over pairs of pieces, kept up to date move by move.

use crate::{Board, Cell, Cells, Move};

/// By [`Cell::index`], what one more piece would cost on each cell.
pub type CostRow = [i16; Cell::COUNT];

/// What a piece on one cell adds to the cost of a piece on each other.
///
/// A search carries a [`CostRow`] for the pieces on the board. A move changes that row by two rows of this table. In
/// return, any move's worth is three look-ups, without playing it. Sums wrap, since only their differences are used.
#[derive(Clone, Debug)]
pub struct PairTable(Box<[Aligned; Cell::COUNT]>);

#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Aligned(CostRow);

impl PairTable {
    /// The table of `cost(cell, piece)`, which is asked about every two different cells.
    pub fn new(board: &Board, cost: impl Fn(Cell, Cell) -> i16) -> PairTable {
        let mut rows = vec![Aligned([0; Cell::COUNT]); Cell::COUNT];
        for piece in board.cells() {
            rows[piece.index()].0 = PairTable::row_of(board, |cell| if cell == piece { 0 } else { cost(cell, piece) });
        }
        PairTable(rows.try_into().expect("it has that length"))
    }

    /// A row with these costs, such as those of an empty board.
    pub fn row_of(board: &Board, cost: impl Fn(Cell) -> i16) -> CostRow {
        let mut row = [0; Cell::COUNT];
        board.cells().iter().for_each(|cell| row[cell.index()] = cost(cell));
        row
    }

    /// Adds pieces to a row of costs.
    #[inline(always)]
    pub fn add(&self, pieces: Cells, costs: &mut CostRow) {
        for piece in pieces {
            let more = &self.0[piece.index()].0;
            for cell in 0..Cell::COUNT {
                costs[cell] = costs[cell].wrapping_add(more[cell]);
            }
        }
    }

    /// Writes the costs after a move, from those before it.
    #[inline(always)]
    pub fn update(&self, Move { from, to }: Move, before: &CostRow, after: &mut CostRow) {
        let (removed, added) = (&self.0[from.index()].0, &self.0[to.index()].0);
        for cell in 0..Cell::COUNT {
            after[cell] = before[cell].wrapping_add(added[cell]).wrapping_sub(removed[cell]);
        }
    }

    /// What a move takes off the total cost of an army whose pairs these are.
    #[inline(always)]
    pub fn gain(&self, costs: &CostRow, Move { from, to }: Move) -> i32 {
        // The cost of the new cell counts a pair with the piece itself, which will have gone.
        costs[from.index()].wrapping_sub(costs[to.index()]).wrapping_add(self.0[from.index()].0[to.index()]).into()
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
                let mut costs = PairTable::row_of(game.board(), single);
                table.add(army, &mut costs);
                costs
            };
            let plain = |army: Cells| -> i32 {
                let with_earlier = |a| single(a) + army.iter().filter(|&b| b < a).map(|b| pair(a, b)).sum::<i16>();
                army.iter().map(with_earlier).map(i32::from).sum()
            };
            let (mut position, mut moves, mut updated) = (game.start(), MoveList::new(), [0; Cell::COUNT]);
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
