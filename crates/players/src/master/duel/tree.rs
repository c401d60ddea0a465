//! The search below the root. `None`, wherever it is returned, means that the budget has run out.

use halma_rules::{Move, Position, Seat};

use crate::master::evaluation::Accumulator;
use crate::master::search::Search;
use crate::master::settings::MAX_DEPTH;
use crate::master::transposition::{Bound, Entry, OTHER_SIDE, TranspositionTable, key_after};
use crate::master::weights::MOVE;

/// The score of winning at the root. Each ply on the way takes 1 from it.
pub(super) const WIN: i32 = 1 << 24;
pub(super) const DECIDED: i32 = WIN - 1000;
/// Below this depth, two threads in one subtree waste less than telling each other would.
const SHARED_DEPTH: i32 = 3;

/// One thread's memory, so that none is allocated during a search.
#[derive(Default)]
pub(super) struct Stack {
    /// By ply and seat.
    pub(super) accumulators: Vec<[Accumulator; 2]>,
    /// The moves still to try, for all plies of the current line.
    pub(super) candidates: Vec<Candidate>,
    /// Working space: each move's gain, above its place in the list.
    pub(super) scored: Vec<i32>,
    lines: Vec<Vec<Move>>,
}

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) chosen: Move,
    /// By the tables.
    pub(super) gain: i32,
    /// The mover's static lead after it.
    pub(super) value: i32,
    /// In the list of moves.
    pub(super) place: u16,
}

/// A position in the tree.
pub(super) struct Node {
    pub(super) position: Position,
    pub(super) key: u64,
    pub(super) ply: usize,
    /// The lead of the seat to move, by the tables alone.
    pub(super) by_tables: i32,
    pub(super) last_move: Move,
}

pub(super) struct Tree<'a, 'b> {
    pub(super) search: &'a mut Search<'b>,
    pub(super) stack: &'a mut Stack,
    table: &'a TranspositionTable,
    /// How far a move may trail for each ply that is left, and still be searched.
    pub(super) margin: i32,
    /// How far the network is expected to move a move's worth from that of the tables.
    pub(super) window: i32,
}

impl<'a, 'b> Tree<'a, 'b> {
    pub(super) fn new(search: &'a mut Search<'b>, table: &'a TranspositionTable, stack: &'a mut Stack) -> Tree<'a, 'b> {
        let plies = MAX_DEPTH as usize + 2;
        stack.accumulators.resize(plies, [Accumulator::EMPTY; 2]);
        stack.accumulators[0] = [Seat::O, Seat::X].map(|seat| search.evaluator.contact.accumulator(search.root, seat));
        stack.candidates.clear();
        stack.scored.resize(super::expand::MOST_MOVES, 0);
        stack.lines.resize(plies, Vec::new());
        let margin = i32::from(search.settings.margin) * MOVE / 300;
        let window = i32::from(search.settings.window) * MOVE / 100;
        Tree { search, stack, table, margin, window }
    }

    /// How far a move of the root may trail the best at first sight.
    pub(super) fn root_window(&self, depth: i32) -> i32 {
        self.window + self.margin * depth
    }

    pub(super) fn line_after_root(&self) -> &[Move] {
        &self.stack.lines[1]
    }

    /// The score of a move that comes `index`th. The first gets a full window, and a later one only if a reduced search
    /// with a null window says that it might be the best.
    pub(super) fn try_move(
        &mut self,
        node: &Node,
        next: Candidate,
        index: usize,
        depth: i32,
        alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        let child = Node {
            position: self.search.game.after(&node.position, next.chosen),
            key: child_key(node, next.chosen),
            ply: node.ply + 1,
            by_tables: MOVE - next.gain - node.by_tables,
            last_move: next.chosen,
        };
        self.stack.lines[child.ply].clear();
        if let Some(winner) = self.winner(&child.position) {
            return Some((WIN - child.ply as i32) * if winner == node.position.mover() { 1 } else { -1 });
        }
        if self.search.game.rules().equal_turns && self.search.game.is_over(&child.position) {
            return Some(0);
        }
        if depth == 1 {
            return Some(next.value);
        }
        if index > 0 {
            let lateness = ((index as u32 + 1).ilog2() * (depth as u32).ilog2()) as i32;
            let reduced = (depth - 1 - lateness * i32::from(self.search.settings.reduction) / 100).max(1);
            let mut score = -self.search(&child, reduced, -alpha - 1, -alpha)?;
            if score > alpha && reduced < depth - 1 {
                score = -self.search(&child, depth - 1, -alpha - 1, -alpha)?;
            }
            if score <= alpha || score >= beta {
                return Some(score);
            }
        }
        Some(-self.search(&child, depth - 1, -beta, -alpha)?)
    }

    fn search(&mut self, node: &Node, depth: i32, alpha: i32, beta: i32) -> Option<i32> {
        let known = self.table.get(node.key);
        if let Some(Entry { score, bound, .. }) =
            known.filter(|entry| i32::from(entry.depth) >= depth && beta - alpha == 1)
            && (bound != Bound::AtMost && score >= beta || bound != Bound::AtLeast && score <= alpha)
        {
            return Some(score);
        }
        self.search.budget.take()?;
        self.search.list_moves(&node.position);
        self.stack.lines[node.ply].clear();
        if let Some(winning) = self.winning_move(&node.position) {
            self.stack.lines[node.ply].push(winning);
            return Some(WIN - node.ply as i32 - 1);
        }

        let (first, remembered) = (self.stack.candidates.len(), known.and_then(|entry| entry.best));
        let backend = self.search.game.backend();
        let pruned = backend.vectorised(
            #[inline(always)]
            || self.expand(node, depth, (alpha, beta), remembered),
        );
        let best = Entry { score: pruned, best: remembered, depth: depth as u8, bound: Bound::AtMost };
        let best = self.try_candidates(node, first, best, alpha, beta)?;
        self.stack.candidates.truncate(first);
        // A decided score counts plies from the root, so it would be wrong at another ply.
        self.table.put(node.key, Entry { depth: if best.score.abs() > DECIDED { 0 } else { best.depth }, ..best });
        Some(best.score)
    }

    fn try_candidates(
        &mut self,
        node: &Node,
        first: usize,
        mut best: Entry,
        mut alpha: i32,
        beta: i32,
    ) -> Option<Entry> {
        let (depth, count, on_main_line) =
            (i32::from(best.depth), self.stack.candidates.len() - first, beta - alpha > 1);
        let is_shared = self.search.settings.threads > 1 && depth >= SHARED_DEPTH;
        let (mut turn, mut put_off) = (0, 0_u64);
        while turn < count || put_off != 0 {
            let index = if turn < count { turn } else { put_off.trailing_zeros() as usize };
            let next = self.stack.candidates[first + index];
            let mark = (is_shared && index > 0).then(|| child_key(node, next.chosen));
            (turn, put_off) = (turn + 1, put_off & !(1 << index));
            if turn <= count && mark.is_some_and(|key| self.table.is_marked(key)) {
                put_off |= 1 << index;
                continue;
            }
            mark.inspect(|&key| self.table.mark(key, true));
            let score = match depth {
                1 => Some(next.value),
                _ => self.try_move(node, next, index, depth, alpha, beta),
            };
            mark.inspect(|&key| self.table.mark(key, false));
            let score = score?;
            best.score = best.score.max(score);
            if score > alpha {
                (alpha, best.best, best.bound) = (score, Some(next.place), Bound::Exact);
                if on_main_line {
                    let [line, rest] = self.stack.lines.get_disjoint_mut([node.ply, node.ply + 1]).ok()?;
                    line.clear();
                    line.extend([next.chosen].iter().chain(rest.iter().filter(|_| depth > 1)));
                }
            }
            if score >= beta {
                best.bound = Bound::AtLeast;
                break;
            }
        }
        Some(best)
    }

    /// Unless it may spoil, the root counts blocking the other side's goal as losing.
    fn winner(&self, position: &Position) -> Option<Seat> {
        let (game, rival) = (self.search.game, self.search.game.seat_after(self.search.root.mover()));
        match game.result(position) {
            Some(end) => end.winner(),
            None => (!self.search.may_block && game.is_blocked(position, rival)).then_some(rival),
        }
    }

    /// A listed move that wins at once. The evaluation might not rank it high enough to be searched.
    fn winning_move(&self, position: &Position) -> Option<Move> {
        let (game, seat) = (self.search.game, position.mover());
        let mut empty = (game.goal(seat) - position.occupied()).iter();
        let last = empty.next().filter(|_| empty.next().is_none())?;
        let wins = |chosen: &Move| chosen.to == last && self.winner(&game.after(position, *chosen)) == Some(seat);
        self.search.moves.iter().find(wins)
    }
}

fn child_key(node: &Node, chosen: Move) -> u64 {
    key_after(node.key, node.position.mover(), chosen) ^ OTHER_SIDE
}
