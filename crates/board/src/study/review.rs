//! The review of a whole game, as `halma-plot review` makes it.

use axum::Json;
use axum::extract::State;
use halma_analysis::review::{PlayedGame, Review, USUAL_DEPTH};
use halma_experiments::review::{Cost, ReviewedMove};
use halma_rules::Seat;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::app::{Body, Reply, Shared};
use crate::line::{LineText, PlayedLine};

const MISTAKES: usize = 5;

/// A long game is searched less deeply, so that no review takes more than some seconds.
fn depth(plies: usize) -> u32 {
    match plies {
        ..=300 => USUAL_DEPTH,
        301..=1000 => 4,
        _ => 2,
    }
}

#[derive(Deserialize)]
pub(super) struct Reviewed {
    #[serde(flatten)]
    line: LineText,
    /// By seat, whom its story is about, such as "You".
    #[serde(default)]
    players: Vec<String>,
}

pub(super) async fn review(State(app): Shared, body: Body<Reviewed>) -> Reply<Value> {
    app.long_task(move || {
        let Json(Reviewed { line, players }) = body?;
        let PlayedLine { game, start, moves, .. } = line.replay()?;
        let (depth, played) = (depth(moves.len()), PlayedGame::listed(game, start, moves));
        let review = Review::new(&played, depth);
        let lead = |judged: &ReviewedMove| json!({"seat": judged.position.mover().index(), "lead": judged.lead});
        let mistake = |judged @ ReviewedMove { ply, position, cost, better, .. }: &ReviewedMove| {
            let cost = match cost {
                Some(Cost::Hundredths(hundredths)) => json!(f64::from(*hundredths) / 100.0),
                Some(Cost::MissedWin) => json!("missed-win"),
                _ => json!("allowed-loss"),
            };
            let better = better.map(|better| played.game.route_text(position, better));
            let reason = review.lesson(judged).map(|lesson| lesson.reason);
            json!({"ply": ply, "seat": position.mover().index(), "cost": cost, "better": better, "reason": reason})
        };
        let (leads, mistakes): (Value, Value) =
            (review.moves().iter().map(lead).collect(), review.mistakes(MISTAKES).into_iter().map(mistake).collect());
        let story = |seat: Seat| review.story(seat, players.get(seat.index()).unwrap_or(&seat.to_string()));
        let stories: Value = played.game.seats().map(story).collect();
        Ok(Json(json!({"depth": depth, "leads": leads, "mistakes": mistakes, "stories": stories})))
    })
    .await
}
