//! Position keys, and the transposition table that a search's threads share.

use std::collections::TryReserveError;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use halma_rules::{Cell, Move, Position, Seat};

use crate::Rng;

static KEYS: LazyLock<[[u64; Cell::COUNT]; Seat::COUNT]> = LazyLock::new(|| {
    let mut rng = Rng::new(&[]);
    std::array::from_fn(|_| std::array::from_fn(|_| rng.bits()))
});
/// Told apart in keys, since a pass changes no cell.
pub(super) const OTHER_SIDE: u64 = 0x9e37_79b9_7f4a_7c15;
/// The positions that can be marked as being searched.
const MARKS: usize = 1024;

/// The key of a position of two seats.
pub(super) fn key_of(position: &Position) -> u64 {
    let of_army = |seat: Seat| position.army(seat).iter().fold(0, |key, cell| key ^ KEYS[seat.index()][cell.index()]);
    of_army(Seat::O) ^ of_army(Seat::X) ^ if position.mover() == Seat::X { OTHER_SIDE } else { 0 }
}

/// A key after a piece has moved.
#[inline]
pub(super) fn key_after(key: u64, seat: Seat, chosen: Move) -> u64 {
    let keys = &KEYS[seat.index()];
    key ^ keys[chosen.from.index()] ^ keys[chosen.to.index()]
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bound {
    Exact,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) score: i32,
    /// The best move's place in the position's list of moves.
    pub(super) best: Option<u16>,
    pub(super) depth: u8,
    pub(super) bound: Bound,
}

/// An entry packed in a word, beside that word xor the key. A pair that two threads have torn matches no key.
type Slot = [AtomicU64; 2];

fn slots_in(megabytes: u32) -> usize {
    ((megabytes as usize) << 20) / size_of::<Slot>()
}

#[derive(Default)]
pub(super) struct TranspositionTable {
    slots: Vec<Slot>,
    /// Counts the searches of this game, so that entries of earlier ones give way.
    age: u64,
    marks: Vec<AtomicU64>,
}

impl TranspositionTable {
    /// Takes the memory now, untouched, so that a refusal does not come in the middle of a game.
    pub(super) fn reserve(&mut self, megabytes: u32) -> Result<(), TryReserveError> {
        self.slots.try_reserve_exact(slots_in(megabytes))
    }

    /// Forgets everything, so that a game depends on no earlier one.
    pub(super) fn clear(&mut self) {
        self.slots.clear();
        self.age = 0;
    }

    /// Begins a search of about this many nodes. A small table is kept small, so that it stays in the cache.
    pub(super) fn begin(&mut self, nodes: u64, megabytes: u32) {
        let wanted = nodes.saturating_mul(2).clamp(64, slots_in(megabytes) as u64) as usize;
        if self.slots.len() < wanted.div_ceil(2) {
            self.slots.clear();
            self.slots.resize_with(wanted, Slot::default);
        }
        self.marks.resize_with(MARKS, AtomicU64::default);
        self.age = (self.age + 1) % 64;
    }

    #[inline]
    pub(super) fn get(&self, key: u64) -> Option<Entry> {
        let [check, word] = self.slot(key).each_ref().map(|half| half.load(Relaxed));
        (check ^ word == key).then(|| Entry {
            score: (word >> 32) as i32,
            best: ((word >> 16) as u16).checked_sub(1),
            depth: (word >> 8) as u8,
            bound: [Bound::Exact, Bound::AtLeast, Bound::AtMost, Bound::AtMost][word as usize % 4],
        })
    }

    /// Stores an entry, unless that would push out a much deeper one of this search.
    #[inline]
    pub(super) fn put(&self, key: u64, Entry { score, best, depth, bound }: Entry) {
        let [check, word] = self.slot(key);
        let old = word.load(Relaxed);
        if old >> 2 & 63 != self.age || (old >> 8) as u8 <= depth + 2 {
            let new = u64::from(score as u32) << 32
                | best.map_or(0, |place| u64::from(place) + 1) << 16
                | u64::from(depth) << 8
                | self.age << 2
                | bound as u64;
            check.store(key ^ new, Relaxed);
            word.store(new, Relaxed);
        }
    }

    /// Whether another thread is searching this position now.
    #[inline]
    pub(super) fn is_marked(&self, key: u64) -> bool {
        self.marks[key as usize % MARKS].load(Relaxed) == key
    }

    /// Tells the other threads that this one is searching a position, or has done.
    #[inline]
    pub(super) fn mark(&self, key: u64, is_on: bool) {
        self.marks[key as usize % MARKS].store(if is_on { key } else { 0 }, Relaxed);
    }

    #[inline]
    fn slot(&self, key: u64) -> &Slot {
        &self.slots[((u128::from(key) * self.slots.len() as u128) >> 64) as usize]
    }
}
