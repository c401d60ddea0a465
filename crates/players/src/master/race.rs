//! Planning by beam search, ever wider while the budget lasts.
//!
//! In a race the other armies can no longer matter, so a plan runs to the end. In a crowd of three players or more they
//! do move, so each later move of a short plan counts for less. With nodes to spare, `crowd` checks the plan by playouts.

use halma_rules::{Move, Position, Seat};

use super::beam::{Beam, FULL_TRUST, Plan};
use super::finish::{Finish, finishes, quicker_finish};
use super::search::Search;
use super::settings::MAX_DEPTH;
use super::weights::MOVE;
use crate::restraint::Restraint;

/// The widest beam. It bounds the memory of a search that has no other limit, to about 100 MB.
const WIDEST: usize = 30_000;
/// In a race, a limit on depth is one on width.
const WIDTH_FOR_A_PLY: usize = 16;
/// A budget that cannot keep a beam this wide up to the end is better spent on a short and wider one.
const NARROWEST_TO_THE_END: u64 = 16;
const SHORT_HORIZON: usize = 5;
/// The opponent's plan only gives the lead, so its beam is this many times narrower.
const RIVAL_SHARE: usize = 4;

/// The best line found. `earlier` is what is left of the last one, which is kept if it is still the quickest.
pub(super) fn best_line(search: &mut Search, earlier: &[Move]) -> Vec<Move> {
    let (root, evaluator) = (*search.root, search.evaluator);
    let to_go = (evaluator.solo.estimate(&root, root.mover()) / MOVE).max(1) as u64;
    let is_short = evaluator.has_network && search.budget.node_limit() < NARROWEST_TO_THE_END * to_go;
    let horizon = match search.is_race {
        true if is_short => SHORT_HORIZON,
        true => MAX_DEPTH as usize,
        false => search.budget.depth.min(search.settings.horizon.into()) as usize,
    };
    let widest = search.budget.depth_limit().map_or(WIDEST, |depth| WIDTH_FOR_A_PLY * depth as usize);
    let widest = if horizon == 1 { 1 } else { widest };
    let rival = search.game.only_opponent(root.mover()).filter(|&rival| !is_short && !root.army(rival).is_empty());

    let (mut best, mut rivals_plan) = (still_finishes(search, earlier), None);
    // A small budget is spent all at once, since a beam of one would take a good part of it and add nothing.
    let affordable = (search.budget.node_limit() - 1) / (horizon as u64 - 1).max(1);
    let mut width =
        if affordable < 100 && horizon <= SHORT_HORIZON { (affordable as usize).clamp(1, widest) } else { 1 };
    loop {
        let spent = search.budget.spent;
        let found = beam(search, &root, width, horizon);
        best = better(best, found, evaluator.has_network);
        let Some(plan) = &mut best else { return vec![search.root_moves[0].chosen] };
        if let Some(rival) = rival {
            let share = if search.budget.depth_limit().is_some() { width } else { width.div_ceil(RIVAL_SHARE) };
            let turn = search.game.with_mover(&root, rival).expect("the rival has a seat");
            rivals_plan = better(rivals_plan, beam(search, &turn, share, horizon).filter(|plan| plan.finishes), false);
        }
        let cost = (search.budget.spent - spent).max(1);
        let is_proved = plan.finishes && search.is_race && shorten(search, plan, cost);
        announce(search, plan, rivals_plan.as_ref());
        // The last beam takes all that is left.
        let affordable = usize::try_from(search.budget.left() / cost.div_ceil(width as u64)).unwrap_or(WIDEST);
        let next = if affordable < 40 * width { affordable * 9 / 10 } else { 8 * width }.min(widest);
        if is_proved && (width > 1 || rival.is_none()) || next <= width {
            return plan.moves.clone();
        }
        width = next;
    }
}

fn beam(search: &mut Search, start: &Position, width: usize, horizon: usize) -> Option<Plan> {
    let Search { game, evaluator, settings, restraint, budget, moves, root_moves, .. } = search;
    let (evaluation, trust) = match search.is_race {
        true => (&evaluator.solo, FULL_TRUST),
        false => (&evaluator.contact, FULL_TRUST * i32::from(settings.trust) / 100),
    };
    let first_moves = (start.mover() == search.root.mover()).then_some(&root_moves[..]);
    let restraint = if first_moves.is_some() { restraint } else { &Restraint::default() };
    Beam { game, evaluation, restraint, budget, moves, width, horizon, trust }.search(start, first_moves)
}

/// A wider beam that ends unfinished is better informed than a narrower one, whatever their estimates. It replaces a
/// finished plan only if estimates can be trusted, and it promises to be clearly shorter.
fn better(old: Option<Plan>, new: Option<Plan>, trusts_estimates: bool) -> Option<Plan> {
    let improves = |old: &Plan, new: &Plan| (new.finishes || trusts_estimates) && new.length + MOVE / 2 < old.length;
    match (old, new) {
        (Some(old), Some(new)) if old.finishes && !improves(&old, &new) => Some(old),
        (old, new) => new.or(old),
    }
}

fn still_finishes(search: &Search, moves: &[Move]) -> Option<Plan> {
    let first = moves.first().filter(|_| search.is_race)?;
    search.root_moves.iter().find(|next| next.chosen == *first)?;
    finishes(search.game, search.root, moves).then(|| Plan::finishing(moves.into()))
}

/// Looks for quicker finishes by complete search, and says whether none is left.
fn shorten(search: &mut Search, plan: &mut Plan, nodes: u64) -> bool {
    while search.settings.noise == 0 {
        match quicker_finish(search, plan.moves.len() - 1, nodes.max(200)) {
            Finish::Found(moves) => *plan = Plan::finishing(moves),
            Finish::Impossible => return true,
            Finish::Unknown => break,
        }
    }
    false
}

/// Reports a move that was chosen in a crowd.
pub(super) fn announce_move(search: &mut Search, chosen: Move) {
    announce(search, &Plan { moves: vec![chosen], length: 0, finishes: false }, None);
}

fn announce(search: &mut Search, plan: &Plan, rivals_plan: Option<&Plan>) {
    let (game, root, evaluator) = (search.game, search.root, search.evaluator);
    let (after, mut line) = (game.after(root, plan.moves[0]), vec![plan.moves[0]]);
    let standing = match game.seats().len() {
        1 => {
            line.clone_from(&plan.moves);
            search.standing(plan.length, |_| 0)
        }
        2 => {
            line = rivals_plan.map_or(line, |theirs| in_turn(search, &plan.moves, &theirs.moves));
            let estimate = |rival| evaluator.solo.estimate(root, rival).max(MOVE);
            search.standing(plan.length, |rival| rivals_plan.map_or_else(|| estimate(rival), |plan| plan.length))
        }
        // Nobody else has a plan, so all seats are judged alike, by the position after this move.
        _ => {
            let estimate = |seat: Seat| evaluator.contact.estimate(&after, seat).max(MOVE);
            let mut standing = search.standing(MOVE + estimate(root.mover()), estimate);
            standing.moves_to_go = if search.is_race { plan.length } else { standing.moves_to_go };
            standing
        }
    };
    let winner = game.result(&game.after_all(*root, &line)).and_then(|end| end.winner()).filter(|_| line.len() <= 2);
    let end = winner.map(|winner| if game.are_allied(winner, root.mover()) { line.len() as i32 } else { -1 });
    search.announce(plan.moves.len(), standing, end, &line);
}

/// The two plans, move about, for as long as they are legal together.
fn in_turn(search: &Search, own: &[Move], theirs: &[Move]) -> Vec<Move> {
    let mut position = *search.root;
    let plies = (0..).map_while(|ply| [own, theirs][ply % 2].get(ply / 2).copied());
    plies.take_while(|&chosen| search.game.try_play(&mut position, chosen).is_ok()).collect()
}
