//! Making the seats' leads comparable.

use halma_rules::{Game, Position, Seat};

use super::ReviewedMove;

/// Whether one of three seats or more has filled over half its goal.
/// From there `master` counts some seats' moves exactly and estimates the others' on another scale, so its leads
/// can show the winner far behind.
pub(super) fn is_crowded_finish(game: &Game, position: &Position) -> bool {
    let is_half_home = |seat| 2 * (game.goal(seat) & position.army(seat)).len() > game.goal(seat).len();
    game.seats().len() > 2 && game.seats().any(is_half_home)
}

/// Takes out what a search adds to, or takes from, whoever is to move.
///
/// The first seat leads the second by as much as the second trails it, so the mean of their latest scores is that bias.
pub(super) fn centre_leads(moves: &mut [ReviewedMove]) {
    let mut latest = [None; Seat::COUNT];
    // Until a seat has moved, its first score stands in.
    for judged in moves.iter().rev().filter(|judged| judged.lead.is_some()) {
        latest[judged.position.mover().index()] = judged.lead;
    }
    for judged in moves {
        let Some(lead) = &mut judged.lead else { continue };
        latest[judged.position.mover().index()] = Some(*lead);
        let mut order: Vec<f64> = latest.into_iter().flatten().collect();
        order.sort_by(f64::total_cmp);
        if let [.., second, first] = order[..] {
            *lead -= first.midpoint(second);
        }
    }
}
