//! A move, and a reusable list of moves.

use std::fmt;

use crate::Cell;
use crate::generate::Found;

/// A move is its start and its end: two routes to one cell are one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub struct Move {
    /// Where the piece stands.
    pub from: Cell,
    /// Where it ends.
    pub to: Cell,
}

impl Move {
    /// The only move of a player who cannot move.
    pub const PASS: Move = Move { from: Cell(0), to: Cell(0) };

    /// Whether no piece moves.
    #[inline]
    pub fn is_pass(self) -> bool {
        self.from == self.to
    }

    /// Whether the move is one or more jumps.
    #[inline]
    pub fn is_jump(self) -> bool {
        self.from.plane() == self.to.plane() && !self.is_pass()
    }
}

/// Above the most moves that any position has: 32 × 32 jumps in each of four planes, and 930 steps.
/// As a power of two, it lets a mask stand in for a bounds check.
const CAPACITY: usize = 8192;

/// Room for the moves of any position, without the heap. It is large, so make one and reuse it.
#[derive(Clone)]
pub struct MoveList {
    len: usize,
    pub(crate) slots: Slots,
    /// Working space for the generator.
    pub(crate) found: Found,
}

/// Starts and ends lie apart so that eight of either are written as one word.
#[derive(Clone)]
pub(crate) struct Slots {
    starts: [u8; CAPACITY + 8],
    ends: [u8; CAPACITY + 8],
}

impl Slots {
    /// Writes eight moves of one piece from a place on, whether or not as many are real.
    #[inline(always)]
    pub(crate) fn write_eight(&mut self, at: usize, from: Cell, ends: u64) {
        let at = at % CAPACITY;
        self.starts[at..at + 8].fill(from.0);
        self.ends[at..at + 8].copy_from_slice(&ends.to_le_bytes());
    }
}

impl MoveList {
    /// An empty list.
    pub fn new() -> MoveList {
        MoveList { len: 0, slots: Slots { starts: [0; CAPACITY + 8], ends: [0; CAPACITY + 8] }, found: Found::EMPTY }
    }

    /// The number of moves.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there is no move, not even a pass.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The move at a place in the list.
    #[inline]
    pub fn get(&self, index: usize) -> Option<Move> {
        (index < self.len).then(|| Move { from: Cell(self.slots.starts[index]), to: Cell(self.slots.ends[index]) })
    }

    /// The moves, in an order that is the same on every processor.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Move> + Clone {
        let pairs = self.slots.starts[..self.len].iter().zip(&self.slots.ends[..self.len]);
        pairs.map(|(&from, &to)| Move { from: Cell(from), to: Cell(to) })
    }

    /// Keeps the moves that pass a test, in their order.
    #[inline]
    pub fn retain(&mut self, mut keep: impl FnMut(Move) -> bool) {
        let mut kept = 0;
        for index in 0..self.len {
            let (from, to) = (self.slots.starts[index], self.slots.ends[index]);
            (self.slots.starts[kept], self.slots.ends[kept]) = (from, to);
            kept += usize::from(keep(Move { from: Cell(from), to: Cell(to) }));
        }
        self.len = kept;
    }

    /// Keeps the moves with the greatest key, in their order, and returns that key.
    #[inline]
    pub(crate) fn keep_greatest(&mut self, key: impl Fn(Move) -> i32) -> Option<i32> {
        let (mut greatest, mut kept) = (i32::MIN, 0);
        for index in 0..self.len.min(CAPACITY) {
            let (from, to) = (self.slots.starts[index], self.slots.ends[index]);
            let key = key(Move { from: Cell(from), to: Cell(to) });
            kept = std::hint::select_unpredictable(key > greatest, 0, kept);
            greatest = greatest.max(key);
            (self.slots.starts[kept % CAPACITY], self.slots.ends[kept % CAPACITY]) = (from, to);
            kept += usize::from(key == greatest);
        }
        self.len = kept;
        (kept > 0).then_some(greatest)
    }

    #[inline(always)]
    pub(crate) fn set_len(&mut self, len: usize) {
        self.len = len;
    }

    pub(crate) fn set_to_pass(&mut self) {
        self.slots.write_eight(0, Move::PASS.from, Move::PASS.to.0.into());
        self.len = 1;
    }
}

impl Default for MoveList {
    fn default() -> MoveList {
        MoveList::new()
    }
}

impl fmt::Debug for MoveList {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.iter()).finish()
    }
}
