//! Counting move paths, the standard check of a move generator.

use super::lanes::{Kernel, Lanes};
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
        if deeper.len() == 1 && !self.restricts_moves() && !self.may_end_next_ply(position) {
            return self.run(CountReplies { game: self, position, moves });
        }
        moves.iter().map(|chosen| self.walk(&self.after(position, chosen), deeper)).sum()
    }
}

/// The replies to every move of a list, none of which ends the game.
struct CountReplies<'a> {
    game: &'a Game,
    position: &'a Position,
    moves: &'a MoveList,
}

impl Kernel for CountReplies<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<L: Lanes, const AXES: usize>(self) -> u64 {
        let CountReplies { game, position, moves } = self;
        let replier = game.seat_after(position.mover());
        let (army, occupied) = (L::new(position.army(replier).0), L::new(position.occupied().0));
        // In a solo game the army that replies is the one that moved.
        let moves_army = L::new([if replier == position.mover() { u64::MAX } else { 0 }; 4]);
        let mut total = 0;
        for chosen in moves.iter() {
            let change = L::new(Cells::from(chosen.from).0).xor(L::new(Cells::from(chosen.to).0));
            let replies = game.generator.count::<L, AXES>(army.xor(change.and(moves_army)), occupied.xor(change));
            // With no move, the reply is a pass.
            total += replies.max(1);
        }
        total
    }
}
