//! Counting move paths, the standard check of a move generator.

use super::lanes::{Kernel, Lanes};
use super::short::Jumps;
use crate::{Cells, Game, MoveList, Position};

impl Game {
    /// The number of move sequences of exactly `depth` plies.
    ///
    /// It walks the whole tree with no hash table, and counts in bulk at the last ply only.
    pub fn perft(&self, position: &Position, depth: usize) -> u64 {
        self.walk(position, &mut vec![MoveList::new(); depth])
    }

    /// `lists` has one list for each ply that is left.
    fn walk(&self, position: &Position, lists: &mut [MoveList]) -> u64 {
        let Some((moves, deeper)) = lists.split_first_mut() else { return 1 };
        if deeper.is_empty() {
            return self.count_moves(position) as u64;
        }
        self.list_moves(position, moves);
        let is_plain = self.has_plain_moves() && self.seats().len() > 1;
        if deeper.len() == 1 && is_plain && !self.may_end_next_ply(position) {
            return self.run(CountReplies { game: self, position, moves });
        }
        moves.iter().map(|chosen| self.walk(&self.after(position, chosen), deeper)).sum()
    }
}

/// The next seat's steps and short jumps after each move of a list, none of which ends the game.
///
/// A move opens and closes few jumps, so only the pieces that could get to one of those are filled again.
struct CountReplies<'a> {
    game: &'a Game,
    position: &'a Position,
    moves: &'a MoveList,
}

/// One piece in each lane before the move, the cells that it stands or can land on, and how many landings it has.
struct Before<L> {
    pieces: L,
    cells: L,
    landings: L,
}

impl Kernel for CountReplies<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<L: Lanes, const AXES: usize>(self) -> u64 {
        let CountReplies { game, position, moves } = self;
        let (army, occupied) =
            (L::new(position.army(game.seat_after(position.mover())).0), L::new(position.occupied().0));
        let jumps_before = Jumps::<L, AXES>::new(&game.generator.axes, occupied);
        let (mut waiting, mut before) = (army, Vec::with_capacity(2 * AXES));
        while !waiting.is_zero() {
            let (pieces, landings) = jumps_before.fill::<2>(&mut waiting);
            for (pieces, landings) in pieces.into_iter().zip(landings) {
                before.push(Before { pieces, cells: pieces.or(landings), landings: landings.count_bits() });
            }
        }
        // A cell that is left gives a step to each of the army's pieces beside it, and one that is entered takes one.
        let steps_before = game.generator.count_steps::<L, AXES>(army, occupied).sum();
        let neighbours = &game.generator.steps;

        let (mut steps_and_passes, mut all_landings) = (0, L::zero());
        for chosen in moves.iter() {
            let change = L::new(Cells::from(chosen.from).0).xor(L::new(Cells::from(chosen.to).0));
            let jumps = Jumps::<L, AXES>::new(&game.generator.axes, occupied.xor(change));
            let changed = jumps.difference(&jumps_before).starts();
            let (mut waiting, mut landings) = (L::zero(), L::zero());
            for before in &before {
                let is_untouched = before.cells.and(changed).zero_lanes();
                waiting = waiting.or(before.pieces.without(is_untouched));
                landings = landings.add(before.landings.and(is_untouched));
            }
            while !waiting.is_zero() {
                let (_, [found]) = jumps.fill(&mut waiting);
                landings = landings.add(found.count_bits());
            }
            let (opened, closed) = (neighbours.slots_in(chosen.from, army), neighbours.slots_in(chosen.to, army));
            let steps = steps_before + u64::from(opened.count_ones()) - u64::from(closed.count_ones());
            steps_and_passes += if steps == 0 { u64::from(landings.is_zero()) } else { steps };
            all_landings = all_landings.add(landings);
        }
        steps_and_passes + all_landings.sum()
    }
}
