//! The move generator: one algorithm on parity planes for every board, compiled for each [`Backend`].

#[cfg(target_arch = "x86_64")]
mod avx2;
mod axis;
mod backend;
mod best;
mod distances;
mod found;
mod generator;
mod lanes;
mod long;
mod perft;
mod restrictions;
mod short;
mod star;
mod steps;
mod ties;

pub use backend::Backend;
pub use distances::DistanceTable;
pub(crate) use found::Found;
pub(crate) use generator::Generator;
use lanes::{Kernel, Lanes};

use crate::{Cell, Cells, Game, Move, MoveList, Position};

impl Game {
    /// Replaces the list's contents with the legal moves: only a pass if no piece can move, none if the game is over.
    pub fn list_moves(&self, position: &Position, list: &mut MoveList) {
        if self.is_over(position) {
            return list.set_len(0);
        }
        self.list_moves_regardless(position, list);
    }

    /// The same, whether or not the game is over.
    #[inline(always)]
    pub(crate) fn list_moves_regardless(&self, position: &Position, list: &mut MoveList) {
        let (army, occupied) = position.mover_and_all();
        self.run(List { generator: &self.generator, army, occupied, list });
        if self.restricts_moves {
            self.restrict(position, list);
        }
        if list.is_empty() {
            list.set_to_pass();
        }
    }

    /// Replaces the list's contents with the steps and jumps of `army`, which is part of `occupied`.
    ///
    /// For searches that keep bare sets of cells. Of the rule options only `--long` applies, and there is no pass.
    #[inline]
    pub fn list_army_moves(&self, army: Cells, occupied: Cells, list: &mut MoveList) {
        self.run(List { generator: &self.generator, army: &army, occupied: &occupied, list });
    }

    /// The number of moves that [`Game::list_moves`] gives, found without listing them.
    pub fn count_moves(&self, position: &Position) -> usize {
        if self.restricts_moves {
            self.with_moves(position, MoveList::len)
        } else if self.is_over(position) {
            0
        } else {
            (self.run(Count { generator: &self.generator, position }) as usize).max(1)
        }
    }

    /// The cells on which a legal move of the piece on `from` can end.
    pub fn destinations(&self, position: &Position, from: Cell) -> Cells {
        let is_wanted = |chosen: &Move| chosen.from == from && !chosen.is_pass();
        self.with_moves(position, |moves| moves.iter().filter(is_wanted).map(|chosen| chosen.to).collect())
    }

    /// Whether the move is one of those that [`Game::list_moves`] gives.
    pub fn is_legal(&self, position: &Position, chosen: Move) -> bool {
        self.with_moves(position, |moves| moves.iter().any(|legal| legal == chosen))
    }

    /// Each thread keeps one list for this, since clearing a new one takes longer than filling it.
    fn with_moves<T>(&self, position: &Position, read: impl FnOnce(&MoveList) -> T) -> T {
        thread_local!(static SPARE: std::cell::Cell<Option<Box<MoveList>>> = const { std::cell::Cell::new(None) });
        let mut list = SPARE.take().unwrap_or_default();
        self.list_moves(position, &mut list);
        let answer = read(&list);
        SPARE.set(Some(list));
        answer
    }

    /// A board with four directions runs as one with six, whose third axis is closed.
    #[inline]
    fn run<K: Kernel>(&self, kernel: K) -> K::Output {
        if self.board().directions() == 8 { self.backend.run::<K, 4>(kernel) } else { self.backend.run::<K, 3>(kernel) }
    }
}

struct List<'a> {
    generator: &'a Generator,
    army: &'a Cells,
    occupied: &'a Cells,
    list: &'a mut MoveList,
}

impl Kernel for List<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes, const AXES: usize>(self) {
        let List { generator, army, occupied, list } = self;
        generator.list::<L, AXES>(L::load(army), L::load(occupied), list);
    }
}

struct Count<'a> {
    generator: &'a Generator,
    position: &'a Position,
}

impl Kernel for Count<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<L: Lanes, const AXES: usize>(self) -> u64 {
        let Count { generator, position } = self;
        let (army, occupied) = position.mover_and_all();
        generator.count::<L, AXES>(L::load(army), L::load(occupied))
    }
}
