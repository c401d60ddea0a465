//! The best several lines, each from a search without the first moves of those before it.

use std::cmp::Reverse;

use halma_rules::Move;

use super::search::Search;
use crate::few::sort_few;
use crate::{Score, SearchInfo};

/// The nodes for each line in the first pass. Passes grow, so that there is an answer whenever time runs out.
const FIRST_NODES: u64 = 500;
const GROWTH: u64 = 4;

/// Reports `count` lines after each pass, best first, and returns the best move. `best_move` searches for one line.
pub(super) fn best_of_several(
    search: &mut Search,
    count: usize,
    mut best_move: impl FnMut(&mut Search) -> Move,
) -> Move {
    let (count, mut best, mut nodes) = (count.min(search.root_moves.len()), search.root_moves[0].chosen, FIRST_NODES);
    for pass in 0.. {
        let each = (search.budget.node_limit().saturating_sub(search.budget.spent) / count as u64).max(1);
        // The last pass takes all that is left.
        let is_last = each / GROWTH < nodes;
        nodes = if is_last { each } else { nodes };
        let (mut lines, mut left, before) = (Vec::<SearchInfo>::new(), search.root_moves.clone(), search.budget.spent);
        for _ in 0..count {
            let Search { game, evaluator, settings, restraint, root, is_race, may_block, .. } = *search;
            let (root_moves, budget, mut last) = (left.clone(), search.budget.part(nodes), None);
            let (moves, report) = (&mut *search.moves, &mut |info: &SearchInfo| last = Some(info.clone()));
            let mut part = Search {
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
            let chosen = best_move(&mut part);
            search.budget.spent += part.budget.spent;
            left.retain(|next| next.chosen != chosen);
            lines.extend(last);
        }
        let is_cut_short = search.budget.is_interrupted();
        if pass == 0 || !is_cut_short {
            sort_few(&mut lines, |info| Reverse(merit(info.score)));
            best = lines.first().map_or(best, |info| info.line[0]);
            for (rank, info) in (1..).zip(lines) {
                (search.report)(&SearchInfo { rank, nodes: search.budget.spent, ..info });
            }
        }
        // A pass that leaves most of its nodes has reached the limit of depth, or the end of the game.
        if is_last || is_cut_short || search.budget.spent - before < nodes / 2 {
            break;
        }
        nodes *= GROWTH;
    }
    best
}

/// Quick wins first, and quick losses last.
fn merit(score: Score) -> (i32, i32) {
    match score {
        Score::Lead(lead) => (0, lead),
        Score::End(moves) => (if moves > 0 { 1 } else { -1 }, -moves),
    }
}
