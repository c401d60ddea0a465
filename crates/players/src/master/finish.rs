//! The last moves of a race, by complete search.

use halma_rules::{Cells, Game, Move, Position, Seat, WinRule};

use super::search::Search;

/// The search is tried only when all but this many moves must each fill a cell.
const MOST_SPARE_MOVES: usize = 3;

pub(super) enum Finish {
    Found(Vec<Move>),
    Impossible,
    /// The nodes ran out.
    Unknown,
}

/// Whether these moves are legal and fill the goal, if every other seat stands still.
pub(super) fn finishes(game: &Game, start: &Position, moves: &[Move]) -> bool {
    let mut position = *start;
    let mut play = |&chosen: &Move| game.is_legal(&position, chosen).then(|| game.play_alone(&mut position, chosen));
    moves.iter().all(|chosen| play(chosen).is_some()) && game.has_finished(&position, start.mover())
}

/// A way for the root to finish within `moves` moves, looking at no more than `nodes` positions.
pub(super) fn quicker_finish(search: &mut Search, moves: usize, nodes: u64) -> Finish {
    let (root, last_node) = (*search.root, search.budget.spent + nodes);
    match moves.checked_sub(open_cells(search.game, &root, root.mover()).len()) {
        None => Finish::Impossible,
        Some(spare) if spare > MOST_SPARE_MOVES => Finish::Unknown,
        Some(_) => match finish_within(search, &root, moves, last_node) {
            None => Finish::Unknown,
            Some(None) => Finish::Impossible,
            Some(Some(backwards)) => Finish::Found(backwards.into_iter().rev().collect()),
        },
    }
}

/// The goal cells that are still to be filled. No move fills two, so their number bounds the moves to go.
pub(super) fn open_cells(game: &Game, position: &Position, seat: Seat) -> Cells {
    game.goal(seat) - if game.rules().win == WinRule::Own { position.army(seat) } else { position.occupied() }
}

/// The moves of a finish from last to first, if there is one; the outer `None` if the nodes ran out.
fn finish_within(search: &mut Search, position: &Position, moves: usize, last_node: u64) -> Option<Option<Vec<Move>>> {
    let (game, seat) = (search.game, position.mover());
    search.budget.take().filter(|()| search.budget.spent <= last_node)?;
    search.list_moves(position);
    let (goal, open) = (game.goal(seat), open_cells(game, position, seat).len());
    let fits =
        |chosen: &Move| open + usize::from(goal.contains(chosen.from)) < moves + usize::from(goal.contains(chosen.to));
    let is_root = position.plies() == search.root.plies();
    let is_allowed = |chosen: &Move| !is_root || search.root_moves.iter().any(|next| next.chosen == *chosen);
    for chosen in search.moves.iter().filter(fits).filter(is_allowed).collect::<Vec<_>>() {
        let mut next = *position;
        game.play_alone(&mut next, chosen);
        if game.has_finished(&next, seat) {
            return Some(Some(vec![chosen]));
        }
        if moves > 1
            && let Some(mut backwards) = finish_within(search, &next, moves - 1, last_node)?
        {
            backwards.push(chosen);
            return Some(Some(backwards));
        }
    }
    Some(None)
}
