//! Position keys and the transposition table.

use std::collections::TryReserveError;
use std::sync::LazyLock;

use halma_rules::{Cell, Move, Seat};

use crate::Rng;

static KEYS: LazyLock<[[u64; Cell::COUNT]; Seat::COUNT]> = LazyLock::new(|| {
    let mut rng = Rng::new(&[]);
    std::array::from_fn(|_| std::array::from_fn(|_| rng.bits()))
});

/// A position's key after a move. Keys are relative to the root, whose own is 0.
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
    pub(super) best: Move,
    pub(super) depth: u8,
    pub(super) bound: Bound,
}

fn slots_in(megabytes: u32) -> usize {
    ((megabytes as usize) << 20) / size_of::<(u64, Entry)>()
}

#[derive(Default)]
pub(super) struct Table {
    slots: Vec<(u64, Entry)>,
    /// Mixed into every stored key, so that changing it empties the table at no cost.
    salt: u64,
}

impl Table {
    /// Takes the memory now, untouched, so that a refusal does not come in the middle of a game.
    pub(super) fn reserve(&mut self, megabytes: u32) -> Result<(), TryReserveError> {
        self.slots.try_reserve_exact(slots_in(megabytes))
    }

    /// Forgets everything, so that a search depends on nothing but its position, and fits the table to its size.
    pub(super) fn reset(&mut self, nodes: u64, megabytes: u32) {
        let empty = Entry { score: 0, best: Move::PASS, depth: 0, bound: Bound::Exact };
        self.slots.resize(nodes.clamp(1, slots_in(megabytes) as u64) as usize, (0, empty));
        self.salt = Rng::new(&[self.salt]).bits();
    }

    #[inline]
    pub(super) fn get(&self, key: u64) -> Option<Entry> {
        let (stored, entry) = self.slots[self.index(key)];
        (stored == key ^ self.salt).then_some(entry)
    }

    #[inline]
    pub(super) fn put(&mut self, key: u64, entry: Entry) {
        let index = self.index(key);
        self.slots[index] = (key ^ self.salt, entry);
    }

    #[inline]
    fn index(&self, key: u64) -> usize {
        ((u128::from(key) * self.slots.len() as u128) >> 64) as usize
    }
}
