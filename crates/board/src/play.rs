//! The routes of a game that is kept in the browser.

use std::sync::Arc;

use axum::extract::State;
use axum::routing::{get, post};
use axum::{Json, Router};
use halma_rules::GAME_NAMES;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::app::{App, Body, Reply, Shared, blocking};
use crate::layout::Layout;
use crate::limits;
use crate::line::LineText;
use crate::refusal::Refusal;
use crate::view::View;

pub(crate) fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/catalogue", get(catalogue))
        .route("/layout", post(layout))
        .route("/computers", post(computers))
        .route("/view", post(view))
        .route("/fit", post(fit))
        .route("/think", post(think))
}

async fn catalogue(State(app): Shared) -> Json<Value> {
    Json(json!({
        "games": GAME_NAMES.into_iter().chain(["star2-15", "star3-15"]).collect::<Value>(),
        "opening": app.opening,
        "players": app.computers.names().collect::<Value>(),
        "shelves": app.shelves.iter().map(|shelf| shelf.name.as_str()).collect::<Value>(),
        "limits": {
            "name": limits::NAME_CHARACTERS, "chat": limits::CHAT_CHARACTERS, "idle_days": limits::IDLE_DAYS,
            "absence": app.lobby.absence.as_secs(),
        },
    }))
}

async fn layout(body: Body<LineText>) -> Reply<Layout> {
    Ok(Json(Layout::of(&body?.game()?)))
}

async fn computers(State(app): Shared, body: Body<LineText>) -> Reply<Value> {
    Ok(Json(app.computers.described(&body?.game()?)))
}

async fn view(body: Body<LineText>) -> Reply<View> {
    blocking(move || Ok(Json(View::of(&body?.replay()?)))).await
}

/// The view of as much of a line as is legal, for moves that were played under other rules.
async fn fit(body: Body<LineText>) -> Reply<View> {
    blocking(move || Ok(Json(View::of(&body?.replay_while_legal()?.0)))).await
}

#[derive(Deserialize)]
struct Turn {
    line: LineText,
    player: String,
    /// Tells one game from another, so that the computers do not play them all alike.
    #[serde(default)]
    seed: u64,
}

/// The line with a computer's move added.
async fn think(State(app): Shared, body: Body<Turn>) -> Reply<View> {
    let Json(Turn { line, player, seed }) = body?;
    let (player, mut line) = (app.computers.find(&player)?, blocking(move || line.replay()).await?);
    if line.is_over() {
        return Err(Refusal::bad("The game is over."));
    }
    let chosen = app.think(player, line.clone(), seed).await?;
    line.play(line.check(&chosen)?);
    Ok(Json(View::of(&line)))
}
