//! From a node's legal moves to the few that are worth searching. The tables score all, and the network the best.

use std::cmp::Reverse;

use halma_rules::{MoveList, Seat};

use super::tree::{Candidate, DECIDED, Node, Tree, WIN};
use crate::master::evaluation::{Accumulator, Evaluation, Gains};
use crate::master::weights::MOVE;

/// The bits that hold a move's place in its list, below its gain.
const PLACE_BITS: u32 = 13;
pub(super) const MOST_MOVES: usize = 1 << PLACE_BITS;
/// A set of a node's candidates is a `u64`.
const MOST_CANDIDATES: usize = 63;

impl Tree<'_, '_> {
    /// Adds the node's candidates to the stack, in the order in which to try them.
    ///
    /// It returns the best static value of the moves that it leaves out for being hopelessly below `alpha`.
    #[inline(always)]
    pub(super) fn expand(
        &mut self,
        node: &Node,
        depth: i32,
        (alpha, beta): (i32, i32),
        remembered: Option<u16>,
    ) -> i32 {
        let (evaluation, moves) = (&self.search.evaluator.contact, &*self.search.moves);
        let (mover, moved) = (node.position.mover(), self.search.game.seat_after(node.position.mover()));
        let (earlier, later) = self.stack.accumulators.split_at_mut(node.ply);
        let (before, now) = (&earlier[node.ply - 1], &mut later[0]);
        evaluation.update([mover, moved], node.last_move, true, &before[mover.index()], &mut now[mover.index()]);
        evaluation.update([moved; 2], node.last_move, depth > 1, &before[moved.index()], &mut now[moved.index()]);
        let (own, theirs) = (&now[mover.index()], &now[moved.index()]);

        let (gains, scored) = (
            evaluation.gains(&node.position, own),
            self.stack.scored.first_chunk_mut::<MOST_MOVES>().expect("it has that length"),
        );
        // How far behind the best a move may be after the network has spoken, and how far before.
        let allowed = self.margin * (depth - 1) + if depth > 1 { self.window * 3 / 5 } else { 0 };
        let reach = (allowed + self.window).min(64 * MOVE) << PLACE_BITS;
        let (mut least, mut kept) = (i32::MIN, 0);
        for (place, chosen) in (0..).zip(moves.iter()) {
            let next = gains.quick(chosen) << PLACE_BITS | place;
            scored[kept % MOST_MOVES] = next;
            kept += usize::from(next >= least);
            least = least.max(next - reach);
        }
        // The padding lets the loops below run in whole vectors.
        let scored = &mut scored[..kept.next_multiple_of(8).min(MOST_MOVES)];
        scored[kept..].fill(i32::MIN);

        let judge = Judge { evaluation, node, moves, own, theirs, rival: moved };
        let hopeless = if alpha.abs() > DECIDED { -2 * WIN } else { alpha - self.margin * (depth - 1) };
        let breadth = (usize::from(self.search.settings.breadth) + depth as usize).min(MOST_CANDIDATES);
        let (candidates, remembered) = (&mut self.stack.candidates, remembered.filter(|_| depth > 1));
        if let Some(place) = remembered
            && let Some(next) = judge.candidate(place, &gains)
        {
            candidates.push(next);
        }
        let (first, mut leader, mut pruned) = (candidates.len(), -2 * WIN, -2 * WIN);
        // What the network added to the best move so far, which it is likely to add to the others too.
        let (mut shift, mut top) = (2 * WIN, i32::MAX);
        for _ in 0..breadth.min(kept) {
            // Most nodes need only their first few moves, so the rest are never sorted.
            top = best_below(scored, top);
            if top < least {
                break;
            }
            let (by_tables, place) =
                (node.by_tables + (top >> PLACE_BITS) - MOVE, (top & ((1 << PLACE_BITS) - 1)) as u16);
            if by_tables + shift + self.window < hopeless.max(leader - allowed) {
                break;
            }
            let Some(next) = judge.candidate(place, &gains) else { break };
            if next.value > leader {
                (leader, shift) = (next.value, next.value - by_tables);
            }
            if Some(place) == remembered {
                continue;
            } else if next.value < hopeless {
                pruned = pruned.max(next.value);
            } else {
                candidates.push(next);
            }
            if depth == 1 && leader >= beta {
                break;
            }
        }
        candidates[first..].sort_unstable_by_key(|next| (Reverse(next.value), next.place));
        let close = candidates[first..].partition_point(|next| next.value >= leader - allowed);
        candidates.truncate(first + close);
        pruned
    }
}

/// What it takes to ask the network about a node's moves.
struct Judge<'a> {
    evaluation: &'a Evaluation,
    node: &'a Node,
    moves: &'a MoveList,
    own: &'a Accumulator,
    theirs: &'a Accumulator,
    rival: Seat,
}

impl Judge<'_> {
    #[inline(always)]
    fn candidate(&self, place: u16, gains: &Gains) -> Option<Candidate> {
        let (chosen, mover) = (self.moves.get(place.into())?, self.node.position.mover());
        let correction = self.evaluation.correction([self.rival, mover], chosen, self.theirs)
            - self.evaluation.correction([mover; 2], chosen, self.own);
        let gain = gains.exact(chosen);
        Some(Candidate { chosen, gain, value: self.node.by_tables + gain - MOVE + correction, place })
    }
}

#[inline(always)]
fn best_below(scored: &[i32], limit: i32) -> i32 {
    let mut lanes = [i32::MIN; 8];
    for eight in scored.as_chunks::<8>().0 {
        (0..8).for_each(|lane| lanes[lane] = lanes[lane].max(if eight[lane] < limit { eight[lane] } else { i32::MIN }));
    }
    lanes.into_iter().fold(i32::MIN, i32::max)
}
