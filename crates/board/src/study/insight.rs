//! What the other tools say about a position: its reach, and `master`'s opinion.

use std::time::Duration;

use axum::Json;
use axum::extract::State;
use halma_analysis::review::merit;
use halma_experiments::review::{Assessment, assess_lines};
use halma_players::{Limits, Score};
use halma_rules::Seat;
use halma_solve::reach::{Reach, WORK_LIMIT};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::app::{Body, Reply, Shared};
use crate::limits;
use crate::line::{LineText, PlayedLine};
use crate::refusal::Refusal;

/// A larger army than this shares the work of as many pieces, which bounds the time of a crowded study.
const PIECES_AT_FULL_WORK: u64 = 20;

/// The JSON of `halma-reach`, for the seat to move.
pub(super) async fn reach(State(app): Shared, body: Body<LineText>) -> Reply<Value> {
    app.long_task(move || {
        let line = body?.replay()?;
        let position = *line.position();
        let game = line.game;
        let army = position.army(position.mover());
        let work = WORK_LIMIT * PIECES_AT_FULL_WORK / PIECES_AT_FULL_WORK.max(army.len() as u64);
        let pieces = game.board().in_reading_order(army);
        let pieces = pieces.map(|from| Reach::of(&game, &position, from, work).to_json(game.board()));
        Ok(Json(json!({"pieces": pieces.collect::<Value>()})))
    })
    .await
}

#[derive(Deserialize)]
pub(super) struct InsightRequest {
    line: LineText,
    milliseconds: u64,
    /// How many best moves to give, each with its line.
    #[serde(default)]
    lines: u8,
}

pub(super) async fn assessment(State(app): Shared, body: Body<InsightRequest>) -> Reply<Value> {
    let Json(InsightRequest { line, milliseconds, lines }) = body?;
    let time = Duration::from_millis(milliseconds);
    if time > limits::THINKING_TIME {
        return Err(Refusal::bad(format!("Thinking is limited to {:?}.", limits::THINKING_TIME)));
    }
    app.long_task(move || {
        let line = line.replay()?;
        let PlayedLine { game, .. } = &line;
        let army = line.position().army(Seat::O);
        // An army with no other on the board is judged as a lone one, whose line leaves out the others' passes.
        let is_recast =
            game.seats().len() > 1 && line.position().mover() == Seat::O && line.position().occupied() == army;
        let game = if is_recast { game.clone().solo() } else { game.clone() };
        let position =
            if is_recast { game.set_up(army.iter().map(|cell| (cell, Seat::O)), Seat::O)? } else { *line.position() };
        // The estimates are of whole armies, and say nothing of one that cannot fill its goal.
        let is_race = game.seats().all(|seat| position.army(seat).len() >= game.goal(seat).len());
        let mut limits = Limits::default();
        (limits.move_time, limits.lines) = (Some(time), lines.into());
        let describe = |Assessment { depth, score, line, win_permille, .. }| {
            let shown = if is_recast { &line[..line.len().min(1)] } else { &line };
            let moves: Value = game.turns(position, shown).map(|(at, chosen)| game.route_text(&at, chosen)).collect();
            let (lead, end) = match score {
                Score::Lead(hundredths) => (is_race.then_some(f64::from(hundredths) / 100.0), None),
                Score::End(moves) => (None, Some(moves)),
            };
            let chance = win_permille.filter(|_| is_race).map(|win| f64::from(win) / 1000.0);
            json!({"depth": depth, "lead": lead, "end": end, "win_chance": chance, "moves": moves})
        };
        let mut opinions = assess_lines(&game, &position, &limits).into_iter();
        let first = opinions.next().ok_or_else(|| Refusal::bad("There is no move to judge here."))?;
        let reason = first.line.first().map(|&chosen| merit(&game, &position, chosen));
        let mut best = describe(first);
        best["others"] = opinions.map(describe).collect();
        best["reason"] = reason.into();
        best["alone"] = (game.seats().len() == 1).into();
        Ok(Json(best))
    })
    .await
}
