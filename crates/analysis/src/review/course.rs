//! Where a game was decided, as each side saw it.

use halma_document::phrase::count;
use halma_experiments::review::{Cost, ReviewedMove};
use halma_rules::{Game, Seat};
use halma_stats::Mean;

use super::Review;

/// Even the best players' moves differ in worth by about this many moves.
const LEAST_SCATTER: f64 = 0.2;
/// A move that loses the lead for good is a blunder if it costs this much.
const BLUNDER: Cost = Cost::Hundredths(150);
const ROWS_A_MOVE: f64 = 2.0;

/// The mover's lead afterward. An end that the search sees is an endless lead.
fn standing(judged: &ReviewedMove) -> Option<f64> {
    judged.lead.or(judged.wins.map(|wins| if wins { f64::INFINITY } else { f64::NEG_INFINITY }))
}

/// The first ply from which the lead stayed greater than players who err as these do could be expected to make up.
pub(super) fn decided_at(game: &Game, moves: &[ReviewedMove]) -> Option<usize> {
    let costs: Vec<f64> = moves.iter().filter_map(|judged| judged.cost?.moves()).collect();
    let mean = costs.iter().sum::<f64>() / costs.len().max(1) as f64;
    let variance = costs.iter().map(|cost| (cost - mean).powi(2)).sum::<f64>() / costs.len().max(1) as f64;
    let is_beyond_doubt = |judged: &ReviewedMove, lead: f64| {
        let rows_left = game.seats().map(|seat| game.distance_left(&judged.position, seat)).min().unwrap_or(0);
        let plies_left = 2.0 * f64::from(rows_left) / ROWS_A_MOVE;
        lead.abs() > 1.0 + 2.0 * variance.sqrt().max(LEAST_SCATTER) * plies_left.sqrt()
    };
    let known: Vec<(&ReviewedMove, f64)> =
        moves.iter().filter_map(|judged| Some((judged, standing(judged)?))).collect();
    let is_last_ahead =
        |seat| known.iter().rfind(|(judged, _)| judged.position.mover() == seat).is_some_and(|&(_, lead)| lead > 0.0);
    let holds = |&&(judged, lead): &&(&ReviewedMove, f64)| {
        is_beyond_doubt(judged, lead) && (lead > 0.0) == is_last_ahead(judged.position.mover())
    };
    let (first, lead) = *known.iter().rev().take_while(holds).last().filter(|_| game.seats().len() > 1)?;
    // The move that decides is still a mistake, unless the game was as good as decided before it.
    let before = lead + first.cost.map_or(0.0, |cost| cost.moves().unwrap_or(f64::INFINITY));
    let did_decide = lead < 0.0 && (before.is_nan() || before > 0.0 || !is_beyond_doubt(first, before));
    Some(first.ply - usize::from(!did_decide))
}

impl Review<'_> {
    /// Where the game was decided for a seat, in a sentence or two about `subject`, such as "You" or a name.
    pub fn story(&self, seat: Seat, subject: &str) -> String {
        let own: Vec<(&ReviewedMove, f64)> =
            self.moves_of(seat).filter_map(|judged| Some((judged, standing(judged)?))).collect();
        let (Some(&(_, last_lead)), 2..) = (own.last(), self.played.game.seats().len()) else {
            return format!("{subject} made {}.", count(self.mistakes_of(seat).len(), "clear mistake"));
        };
        let end = self.played.game.result(&self.played.game.after_all(self.played.start, &self.played.moves));
        let is_ahead = end
            .and_then(|end| end.winner())
            .map_or(last_lead > 0.0, |winner| self.played.game.are_allied(winner, seat));
        let run = own.iter().rev().take_while(|&&(_, lead)| (lead > 0.0) == is_ahead).count();
        let (turn, lead) = own[own.len() - run.max(1)];
        let number = self.move_number(turn.ply);
        let for_good = if end.is_some() || self.decided_at.is_some() { " for good" } else { "" };
        match (is_ahead, self.decided_at) {
            (_, None) if end.is_none() && last_lead.abs() < 1.0 => {
                format!("{subject} stood about level when the game stopped.")
            }
            (true, Some(ply)) if ply < own[0].0.ply => format!("{subject} had a winning lead from the first move."),
            (false, Some(ply)) if ply < own[0].0.ply => {
                let margin = if lead.is_finite() { format!(", {:.0} moves behind", -lead) } else { String::new() };
                format!("{subject} had a lost game from the first move{margin}.")
            }
            (true, decided_at) => {
                let sure = decided_at.map(|ply| self.move_number(ply + 1)).filter(|&sure| sure > number);
                let sure = sure.map_or(String::new(), |sure| format!(", and from move {sure} it was beyond doubt"));
                format!("{subject} took the lead{for_good} at move {number}{sure}.")
            }
            (false, _) if run == own.len() => {
                format!("{subject} trailed from the first move{}", self.cause(seat, turn, lead))
            }
            (false, _) => format!("{subject} fell behind{for_good} at move {number}{}", self.cause(seat, turn, lead)),
        }
    }

    /// The rest of the sentence about the move at which a seat fell behind.
    fn cause(&self, seat: Seat, turn: &ReviewedMove, lead: f64) -> String {
        let is_to_blame = |cost: &Cost| *cost >= BLUNDER && cost.moves().is_none_or(|cost| lead + cost >= 0.0);
        if let Some(cost) = turn.cost.filter(is_to_blame) {
            return format!(", with {}, which {}.", self.played.game.move_text(turn.played), harm(cost));
        }
        let mean_cost = |is_own: bool| {
            let moves = self.moves.iter().filter(|judged| (judged.position.mover() == seat) == is_own);
            Some(moves.filter_map(|judged| judged.cost?.moves()).collect::<Mean>().estimate()?.value)
        };
        match (mean_cost(true), mean_cost(false)) {
            (Some(own), Some(others)) if own > others => format!(
                ". No single blunder did it: it was a slow slide, with {own:.2} moves given away on an average turn against {others:.2}."
            ),
            _ => ". No single blunder did it.".into(),
        }
    }
}

/// What a move did, as the rest of a sentence.
pub(super) fn harm(cost: Cost) -> String {
    match cost {
        Cost::MissedWin => "missed a win".into(),
        Cost::AllowedLoss => "allowed a loss".into(),
        _ => format!("cost {:.1} moves", cost.moves().unwrap_or_default()),
    }
}
