//! Asking a solved table.

use std::cmp::Reverse;

use halma_rules::{Game, GameEnd, Move, MoveList, Position};
use rayon::prelude::*;

use crate::Value;
use crate::layout::Layout;

/// The value of every position of one game in which both armies are whole.
pub struct Table {
    pub(crate) layout: Layout,
    pub(crate) values: Vec<u8>,
}

/// A table's positions by their result, with both seats to move and without regard to symmetry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// All of them.
    pub positions: u64,
    /// Those that `o` wins. Swapping the colours shows that it loses as many.
    pub wins: u64,
    /// Those that the seat to move wins, whichever it is.
    pub mover_wins: u64,
    /// Those in which neither seat can force a win.
    pub draws: u64,
    /// Those in which the seat to move has already won.
    pub illegal: u64,
    /// The plies of the longest forced win.
    pub longest: u8,
}

impl Table {
    /// The game that was solved.
    pub fn game(&self) -> &Game {
        &self.layout.grid.game
    }

    /// Whether this is the table of that board under those rules.
    pub fn is_for(&self, game: &Game) -> bool {
        let own = self.game();
        let essence = |game: &Game| (game.board().shape(), game.board().directions(), game.start());
        essence(own) == essence(game) && own.rules() == game.rules()
    }

    /// The worth of a position of this game to the seat to move, or `None` unless both armies are whole.
    pub fn value(&self, position: &Position) -> Option<Value> {
        let (grid, game) = (&self.layout.grid, self.game());
        if game.seats().any(|seat| position.army(seat).len() != grid.pieces()) {
            return None;
        }
        // A study position with both goals full counts as illegal, but the rules name a winner.
        if game.result(position).and_then(GameEnd::winner).is_some_and(|seat| seat != position.mover()) {
            return Some(Value::Loss(0));
        }
        let (mover, waiting) = grid.armies(position);
        Some(Value::from_byte(self.values[self.layout.index(mover, waiting)]))
    }

    /// Each legal move with its worth to the mover, the best first; `None` unless both armies are whole.
    pub fn moves(&self, position: &Position) -> Option<Vec<(Move, Value)>> {
        self.value(position)?;
        let mut list = MoveList::new();
        self.game().list_moves(position, &mut list);
        let judge = |chosen| Some((chosen, self.value(&self.game().after(position, chosen))?.one_ply_earlier()));
        let mut moves = list.iter().map(judge).collect::<Option<Vec<_>>>()?;
        moves.sort_by_key(|&(_, value)| Reverse(value));
        Some(moves)
    }

    /// Counts the positions by their result.
    pub fn counts(&self) -> Counts {
        let add_row = |mut tally: Vec<u64>, (row, values): (usize, &[u8])| {
            let weight = self.layout.weight(row);
            values.iter().for_each(|&byte| tally[usize::from(byte)] += weight);
            tally
        };
        let rows = self.values.par_chunks(self.layout.columns).enumerate();
        let tallies: Vec<Vec<u64>> = rows.fold(|| vec![0; 256], add_row).collect();
        let mut counts = Counts::default();
        for (byte, &entries) in tallies.iter().flat_map(|tally| (0..=u8::MAX).zip(tally)).filter(|(_, n)| **n > 0) {
            // An entry is two positions, one for each seat to move. If it is decided, `o` wins one of them.
            let value = Value::from_byte(byte);
            counts.positions += 2 * entries;
            match value {
                Value::Win(0) => counts.illegal += 2 * entries,
                Value::Draw => counts.draws += 2 * entries,
                Value::Loss(_) => counts.wins += entries,
                Value::Win(_) => {
                    counts.wins += entries;
                    counts.mover_wins += 2 * entries;
                }
            }
            counts.longest = counts.longest.max(value.plies().unwrap_or(0));
        }
        counts
    }
}
