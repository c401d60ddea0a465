//! Two armies in touch: iterative-deepening principal variation search.
//!
//! Further threads search the same tree with the same table, and put off a move that another is searching (ABDADA).

mod expand;
mod tree;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use halma_rules::{Move, MoveList};
use tree::{Candidate, DECIDED, Node, Stack, Tree, WIN};

use super::odds::Standing;
use super::search::{SHORTLIST, Search};
use super::transposition::{TranspositionTable, key_of};
use super::weights::MOVE;

/// Each depth first looks only this far to each side of the last one's score.
const ASPIRATION: i32 = MOVE / 3;

/// Memory that outlasts a search.
#[derive(Default)]
pub(super) struct DuelMemory {
    pub(super) table: TranspositionTable,
    /// One for each thread.
    stacks: Vec<Stack>,
}

pub(super) fn best_move(search: &mut Search, DuelMemory { table, stacks }: &mut DuelMemory) -> Move {
    let threads = usize::from(search.settings.threads);
    table.begin(search.budget.likely_nodes().saturating_mul(threads as u64), search.settings.hash);
    stacks.resize_with(threads, Stack::default);
    let (table, (own, others)) = (&*table, stacks.split_first_mut().expect("there is a thread"));
    if others.is_empty() {
        deepen(search, table, own);
        return search.root_moves[0].chosen;
    }
    let (done, whole) = (Arc::new(AtomicBool::new(false)), search.budget.clone());
    let share = (whole.node_limit() - whole.spent) / threads as u64;
    search.budget = whole.part(share);
    let helped: u64 = std::thread::scope(|scope| {
        let Search { game, evaluator, settings, restraint, root, is_race, may_block, .. } = *search;
        let start = |stack| {
            let (root_moves, budget) = (search.root_moves.clone(), whole.for_helper(share, done.clone()));
            let help = move || {
                let (moves, report) = (&mut MoveList::new(), &mut |_: &_| ());
                let mut search = Search {
                    game,
                    evaluator,
                    settings,
                    restraint,
                    root,
                    is_race,
                    may_block,
                    root_moves,
                    budget,
                    moves,
                    report,
                };
                deepen(&mut search, table, stack);
                search.budget.spent
            };
            // If the system has no more threads, those that it gave do the work.
            std::thread::Builder::new().spawn_scoped(scope, help).ok()
        };
        let helpers: Vec<_> = others.iter_mut().map_while(start).collect();
        deepen(search, table, own);
        done.store(true, Ordering::Relaxed);
        helpers.into_iter().map(|helper| helper.join().expect("no search panics")).sum()
    });
    search.budget.spent += whole.spent + helped;
    search.root_moves[0].chosen
}

/// Searches ever deeper, and keeps the best move at the front of the root's.
fn deepen(search: &mut Search, table: &TranspositionTable, stack: &mut Stack) {
    let (position, contact) = (*search.root, &search.evaluator.contact);
    let [own, theirs] =
        [position.mover(), search.game.seat_after(position.mover())].map(|seat| contact.by_tables(&position, seat));
    let root =
        Node { position, key: key_of(&position), ply: 0, by_tables: theirs - own + MOVE / 2, last_move: Move::PASS };
    let moves_to_go = search.evaluator.solo.estimate(&position, position.mover());
    let mut tree = Tree::new(search, table, stack);
    let mut last: Option<i32> = None;
    for depth in 1..=tree.search.budget.depth as i32 {
        let (mut alpha, mut beta) = match last {
            Some(last) if depth > 4 => (last - ASPIRATION, last + ASPIRATION),
            _ => (-2 * WIN, 2 * WIN),
        };
        let (mut score, mut line) = (0, Vec::new());
        let is_complete = loop {
            let (found, new_line, is_complete) = search_root(&mut tree, &root, depth, alpha, beta);
            // A line that broke the window has changed the best move, even if no budget is left to confirm it.
            if !new_line.is_empty() {
                (score, line) = (found, new_line);
            }
            match is_complete {
                true if found <= alpha => alpha = -2 * WIN,
                true if found >= beta => beta = 2 * WIN,
                _ => break is_complete,
            }
        };
        let lead = score - tree.search.root_moves[0].bonus;
        let end = (lead.abs() > DECIDED).then(|| (WIN - lead.abs() + 1) / 2 * lead.signum());
        // Without a network, the score rises and falls with whoever moves last, so the last two depths share the word.
        let steady = last.filter(|_| !tree.search.evaluator.has_network && end.is_none());
        let lead = steady.map_or(lead, |last| lead + (last - score) / 2);
        if !line.is_empty() {
            let standing = Standing { leads: [Some(lead), None, None, None, None], moves_to_go, is_race: false };
            tree.search.announce(depth as usize, standing, end, &line);
        }
        if !is_complete || end.is_some() {
            return;
        }
        last = Some(score);
    }
}

/// The best score, its line if it is above `alpha`, and whether the budget lasted.
fn search_root(tree: &mut Tree, root: &Node, depth: i32, alpha: i32, beta: i32) -> (i32, Vec<Move>, bool) {
    let (mut best, mut line) = (alpha, Vec::new());
    let leader = tree.search.root_moves.iter().take(SHORTLIST).map(|next| next.worth + next.bonus).max().unwrap_or(0);
    for index in 0..tree.search.root_moves.len() {
        let next = tree.search.root_moves[index];
        let behind = leader - next.worth - next.bonus;
        // The rest get their turn only if all of the likely moves lose.
        if index > 0 && best > -DECIDED && (index >= SHORTLIST || behind > tree.root_window(depth)) {
            continue;
        }
        let candidate =
            Candidate { chosen: next.chosen, gain: next.gain, value: root.by_tables + next.worth - MOVE, place: 0 };
        let Some(score) = tree.try_move(root, candidate, index, depth, best - next.bonus, beta - next.bonus) else {
            return (best, line, false);
        };
        if score + next.bonus > best {
            best = score + next.bonus;
            line = [&[next.chosen], tree.line_after_root()].concat();
            tree.search.root_moves[..=index].rotate_right(1);
            if best >= beta {
                break;
            }
        }
    }
    (best, line, true)
}
