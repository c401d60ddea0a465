//! The review of a whole game, as `halma-plot review` makes it.

use axum::Json;
use axum::extract::State;
use halma_analysis::review::{PlayedGame, Review, USUAL_DEPTH};
use halma_experiments::review::{Cost, ReviewedMove};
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

pub(super) async fn review(State(app): Shared, body: Body<LineText>) -> Reply<Value> {
    app.long_task(move || {
        let PlayedLine { game, start, moves, .. } = body?.replay()?;
        let (depth, played) = (depth(moves.len()), PlayedGame::listed(game, start, moves));
        let review = Review::new(&played, depth);
        let lead = |judged: &ReviewedMove| json!({"seat": judged.position.mover().index(), "lead": judged.lead});
        let mistake = |ReviewedMove { ply, position, cost, better, .. }: &ReviewedMove| {
            let cost = match cost {
                Some(Cost::Hundredths(hundredths)) => json!(f64::from(*hundredths) / 100.0),
                Some(Cost::MissedWin) => json!("missed-win"),
                _ => json!("allowed-loss"),
            };
            let better = better.map(|better| played.game.route_text(position, better));
            json!({"ply": ply, "seat": position.mover().index(), "cost": cost, "better": better})
        };
        let (leads, mistakes): (Value, Value) =
            (review.moves().iter().map(lead).collect(), review.mistakes(MISTAKES).into_iter().map(mistake).collect());
        Ok(Json(json!({"depth": depth, "leads": leads, "mistakes": mistakes})))
    })
    .await
}
