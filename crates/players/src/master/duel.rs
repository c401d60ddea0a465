//! Two armies in touch: iterative-deepening principal variation search.

use halma_rules::{Move, Position, Seat};

use super::search::{Search, in_hundredths};
use super::settings::MAX_DEPTH;
use super::transposition::{Bound, Entry, Table, key_after};
use super::weights::MOVE;
use crate::Score;

/// The score of winning at the root. Each ply on the way takes 1 from it.
const WIN: i32 = 1 << 24;
const DECIDED: i32 = WIN - 1000;
/// Told apart in keys, since a pass changes no cell.
const OTHER_SIDE: u64 = 0x9e37_79b9_7f4a_7c15;
/// How far up the order a move goes for having refuted a sibling.
const KILLER_BONUS: i32 = MOVE / 2;

/// Memory that outlasts a search, so that none is allocated during one.
#[derive(Default)]
pub(super) struct DuelMemory {
    pub(super) table: Table,
    /// Both seats' costs at each ply.
    costs: Vec<i16>,
    /// The moves still to try, for all plies of the current line.
    candidates: Vec<Candidate>,
    killers: Vec<Move>,
    lines: Vec<Vec<Move>>,
}

#[derive(Clone, Copy)]
struct Candidate {
    order: i32,
    gain: i32,
    chosen: Move,
}

/// A position in the tree.
#[derive(Clone, Copy)]
struct Node {
    position: Position,
    key: u64,
    ply: usize,
    /// The static lead of the seat to move.
    lead: i32,
    last_move: Move,
}

struct Duel<'a, 'b> {
    search: &'a mut Search<'b>,
    memory: &'a mut DuelMemory,
    margin: i32,
}

pub(super) fn best_move(search: &mut Search, memory: &mut DuelMemory) -> Move {
    let plies = MAX_DEPTH as usize + 2;
    memory.table.reset(search.budget.node_limit(), search.settings.hash);
    memory.costs.resize(plies * search.costs.len(), 0);
    memory.costs[..search.costs.len()].copy_from_slice(&search.costs);
    memory.candidates.clear();
    memory.killers = vec![Move::PASS; plies];
    memory.lines.resize(plies, Vec::new());
    let margin = i32::from(search.settings.margin) * MOVE / 100;
    let mut duel = Duel { search, memory, margin };
    for depth in 1..=duel.search.budget.depth as i32 {
        if duel.search_root(depth).is_none_or(|score| score.abs() > DECIDED) {
            break;
        }
    }
    duel.search.root_moves[0].chosen
}

impl Duel<'_, '_> {
    /// Brings the best move to the front. `None`, here and below, means that the budget has run out.
    fn search_root(&mut self, depth: i32) -> Option<i32> {
        let position = *self.search.root;
        let lead = self.search.lead(self.search.evaluation.moves_to_go(&position, position.mover()));
        let root = Node { position, key: 0, ply: 0, lead, last_move: Move::PASS };
        let (mut best, mut line) = (-2 * WIN, Vec::new());
        let mut completed = Some(());
        for index in 0..self.search.root_moves.len() {
            let next = self.search.root_moves[index];
            let candidate = Candidate { order: 0, gain: next.gain, chosen: next.chosen };
            let Some(score) = self.try_move(&root, candidate, index, depth, best - next.bonus, 2 * WIN) else {
                completed = None;
                break;
            };
            if score + next.bonus > best {
                best = score + next.bonus;
                line = [&[next.chosen], &self.memory.lines[1][..]].concat();
                self.search.root_moves[..=index].rotate_right(1);
            }
        }
        let score = best - self.search.root_moves[0].bonus;
        let moves_to_end = (WIN - score.abs() + 1) / 2 * score.signum();
        if !line.is_empty() {
            let told = if score.abs() > DECIDED { Score::End(moves_to_end) } else { in_hundredths(score) };
            self.search.announce(depth as usize, told, &line);
        }
        completed.map(|()| score)
    }

    /// The score of a node's `index`th move: with a full window if it is the first, and otherwise only if a reduced
    /// search with a null window says that it might be the best.
    fn try_move(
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
            key: key_after(node.key, node.position.mover(), next.chosen) ^ OTHER_SIDE,
            ply: node.ply + 1,
            lead: MOVE - next.gain - node.lead,
            last_move: next.chosen,
        };
        self.memory.lines[child.ply].clear();
        if let Some(winner) = self.winner(&child.position) {
            return Some((WIN - child.ply as i32) * if winner == node.position.mover() { 1 } else { -1 });
        }
        if depth == 1 {
            return Some(-child.lead);
        }
        if index > 0 {
            let lateness = (index as u32 + 1).ilog2() * (depth as u32).ilog2();
            let reduction = (lateness * u32::from(self.search.settings.reduction) / 100) as i32;
            let reduced = (depth - 1 - reduction).max(1);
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

    fn search(&mut self, node: &Node, depth: i32, mut alpha: i32, beta: i32) -> Option<i32> {
        let on_main_line = beta - alpha > 1;
        let known = self.memory.table.get(node.key);
        if let Some(Entry { score, bound, .. }) = known.filter(|entry| i32::from(entry.depth) >= depth && !on_main_line)
            && (bound != Bound::AtMost && score >= beta || bound != Bound::AtLeast && score <= alpha)
        {
            return Some(score);
        }
        self.search.budget.take()?;
        self.update_costs(node, depth);
        self.search.game.list_moves(&node.position, self.search.moves);
        self.memory.lines[node.ply].clear();
        let may_end = self.may_end(&node.position);
        if depth == 1 && !may_end && !on_main_line {
            let gains = self.search.evaluation.gains(&node.position, self.costs_at(node.ply, node.position.mover()));
            let score = node.lead - MOVE + self.search.moves.iter().map(gains).max().unwrap_or(0);
            self.memory.table.put(node.key, Entry { score, best: Move::PASS, depth: 1, bound: Bound::Exact });
            return Some(score);
        }

        let first = self.memory.candidates.len();
        // Once the end is in sight, the evaluation says little about which moves matter.
        let hopeless =
            if may_end || alpha.abs() > DECIDED { i32::MIN } else { alpha - self.margin * depth - node.lead + MOVE };
        let skipped = self.gather(node, known.map_or(Move::PASS, |entry| entry.best), hopeless);
        let mut best = Entry {
            score: skipped.map_or(-2 * WIN, |gain| node.lead - MOVE + gain),
            best: Move::PASS,
            depth: depth as u8,
            bound: Bound::AtMost,
        };
        let width = if may_end { usize::MAX } else { 4 + 3 * depth as usize };
        for index in 0..width {
            let Some(next) = self.take_most_promising(first) else { break };
            let score = self.try_move(node, next, index, depth, alpha, beta)?;
            best.score = best.score.max(score);
            if score > alpha {
                (alpha, best.best, best.bound) = (score, next.chosen, Bound::Exact);
                if on_main_line {
                    let [line, rest] = self.memory.lines.get_disjoint_mut([node.ply, node.ply + 1]).ok()?;
                    line.clear();
                    line.extend([next.chosen].iter().chain(&*rest));
                }
            }
            if score >= beta {
                (self.memory.killers[node.ply], best.bound) = (next.chosen, Bound::AtLeast);
                break;
            }
        }
        self.memory.candidates.truncate(first);
        // A decided score counts plies from the root, so it would be wrong at another ply.
        self.memory
            .table
            .put(node.key, Entry { depth: if best.score.abs() > DECIDED { 0 } else { best.depth }, ..best });
        Some(best.score)
    }

    /// Adds the moves that gain more than `hopeless` to the candidates, and returns the best gain of the rest.
    fn gather(&mut self, node: &Node, remembered: Move, hopeless: i32) -> Option<i32> {
        let width = self.search.evaluation.width();
        let costs = &self.memory.costs[(2 * node.ply + node.position.mover().index()) * width..][..width];
        let (gains, killer) = (self.search.evaluation.gains(&node.position, costs), self.memory.killers[node.ply]);
        let mut skipped = None;
        for chosen in self.search.moves.iter() {
            let gain = gains(chosen);
            let order = if chosen == remembered { i32::MAX } else { gain + i32::from(chosen == killer) * KILLER_BONUS };
            if order > hopeless {
                self.memory.candidates.push(Candidate { order, gain, chosen });
            } else {
                skipped = skipped.max(Some(gain));
            }
        }
        skipped
    }

    /// Most nodes need only their first move or two, so the rest are never sorted.
    fn take_most_promising(&mut self, first: usize) -> Option<Candidate> {
        let candidates = &mut self.memory.candidates;
        let index = (first..candidates.len()).max_by_key(|&index| candidates[index].order)?;
        Some(candidates.swap_remove(index))
    }

    /// At the last ply, only the costs of the seat to move are needed.
    fn update_costs(&mut self, node: &Node, depth: i32) {
        let (evaluation, mover) = (self.search.evaluation, node.position.mover());
        let (width, moved) = (evaluation.width(), self.search.game.seat_after(mover));
        let (before, after) = self.memory.costs[2 * (node.ply - 1) * width..].split_at_mut(2 * width);
        for &seat in &[mover, moved][..depth.min(2) as usize] {
            let row = seat.index() * width..(seat.index() + 1) * width;
            evaluation.update(seat, moved, node.last_move, &before[row.clone()], &mut after[row]);
        }
    }

    fn costs_at(&self, ply: usize, seat: Seat) -> &[i16] {
        let width = self.search.evaluation.width();
        &self.memory.costs[(2 * ply + seat.index()) * width..][..width]
    }

    /// Unless it may spoil, the root counts blocking the other side's goal as losing.
    fn winner(&self, position: &Position) -> Option<Seat> {
        let (game, rival) = (self.search.game, self.search.game.seat_after(self.search.root.mover()));
        match game.result(position) {
            Some(end) => end.winner(),
            None => (!self.search.may_block && game.is_blocked(position, rival)).then_some(rival),
        }
    }

    /// Whether one move could fill the mover's goal.
    fn may_end(&self, position: &Position) -> bool {
        let (goal, army) = (self.search.game.goal(position.mover()), position.army(position.mover()));
        let mut empty = (goal - position.occupied()).iter();
        empty.next().is_some() && empty.next().is_none() && (goal - army).len() <= 3
    }
}
