//! Online tables. A change is checked, then stored, and only then shown, so whatever anyone has seen is on disk.

pub(crate) mod archive;
mod lobby;
mod presence;
mod room;
mod secrets;
mod settling;
mod socket;
mod store;
mod table;
mod wire;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
pub(crate) use lobby::Lobby;
use secrets::Token;
use serde::Deserialize;
use serde_json::{Value, json};
use table::{Sitter, Table};

use crate::app::{App, Body, Reply, Shared, blocking};
use crate::computers;
use crate::guard::Client;
use crate::line::LineText;
use crate::refusal::Refusal;

const SWEEP_INTERVAL: Duration = Duration::from_secs(60);

pub(crate) fn routes() -> Router<Arc<App>> {
    Router::new().route("/tables", post(open)).route("/own-tables", post(own)).route("/socket", get(socket::upgrade))
}

/// Sets the computers of stored tables going again, then clears away idle tables for as long as the server runs.
pub(crate) async fn keep(app: Arc<App>) {
    for room in app.lobby.rooms() {
        tokio::spawn(room.play_computers(app.clone()));
    }
    loop {
        let app = app.clone();
        // What a failed sweep leaves, the next one takes.
        let _ = blocking(move || app.guard.requests.forget_paid().and(app.lobby.sweep(store::now()))).await;
        tokio::time::sleep(SWEEP_INTERVAL).await;
    }
}

/// Of these tokens by code, the tables that are still open.
async fn own(State(app): Shared, body: Body<BTreeMap<String, Token>>) -> Reply<Vec<Value>> {
    let Json(tokens) = body?;
    let summaries =
        move || tokens.iter().filter_map(|(code, token)| app.lobby.summary(code, token).transpose()).collect();
    blocking(summaries).await.map(Json)
}

#[derive(Deserialize)]
struct Invitation {
    line: LineText,
    /// For each seat a computer's name, or null for a person.
    seats: Vec<Option<String>>,
    /// The host, who takes the first seat for a person.
    name: String,
}

async fn open(
    State(app): Shared,
    Extension(Client(client)): Extension<Client>,
    body: Body<Invitation>,
) -> Reply<Value> {
    let (Json(Invitation { line, seats, name }), shared) = (body?, app.clone());
    let (room, seat, token) = blocking(move || {
        let line = line.replay()?;
        if seats.len() != line.game.seats().len() {
            return Err(Refusal::bad(format!("{} has {} seats.", line.game.name(), line.game.seats().len())));
        }
        let sitter = |computer: &Option<String>| {
            let Some(name) = computer else { return Ok(Sitter::Open) };
            let spec = app.computers.find(name)?;
            computers::build(&spec, &line.game).map(|_| Sitter::Computer(spec))
        };
        let mut sitters = seats.iter().map(sitter).collect::<Result<Vec<_>, _>>()?;
        let seat = seats.iter().position(Option::is_none).ok_or_else(|| Refusal::bad("A table needs a person."))?;
        let token = Token::new()?;
        sitters[seat] = Sitter::person(&name, &token)?;
        Ok((app.lobby.add(client, Table::new(line, sitters))?, seat, token))
    })
    .await?;
    tokio::spawn(room.clone().play_computers(shared));
    Ok(Json(json!({"code": room.code, "seat": seat, "token": token})))
}
