//! One browser's connection to a table. `docs/board.md` lists the messages.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use axum::extract::ws::Utf8Bytes;
use axum::extract::{State, WebSocketUpgrade};
use axum::response::Response;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::time::timeout;

use super::room::{News, Room};
use super::secrets::Token;
use super::wire::{Gone, PATIENCE, Wire};
use crate::app::{App, Shared, blocking};
use crate::guard::Client;
use crate::limits;
use crate::refusal::Refusal;

/// A `beat` this often keeps proxies from closing a quiet connection, and lets both ends notice a dead one.
const HEARTBEAT: Duration = Duration::from_secs(15);

/// The first message. The token is not in the address, where proxies would log it.
#[derive(Deserialize)]
struct Hello {
    code: String,
    token: Option<Token>,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Command {
    Sit { name: String, token: Token },
    Move { ply: usize, r#move: String },
    Chat { text: String },
}

pub(super) async fn upgrade(
    State(app): Shared,
    Extension(Client(client)): Extension<Client>,
    upgrade: WebSocketUpgrade,
) -> Response {
    // A message somewhat over the limit gets a reason. One as large as this ends the connection unread.
    let upgrade = upgrade.max_message_size(limits::REQUEST_BYTES).max_frame_size(limits::REQUEST_BYTES);
    upgrade.read_buffer_size(limits::MESSAGE_BYTES).on_upgrade(async move |socket| {
        let mut wire = Wire::new(socket);
        let Ok(Ok(hello)) = timeout(PATIENCE, wire.receive()).await else { return };
        match enter(app.clone(), client, hello).await {
            Ok((room, seat)) => {
                let mut visit = Visit { app, room, seat, wire };
                let Err(Gone) = visit.attend().await;
                let _ = blocking(move || visit.room.leave(visit.seat)).await;
            }
            Err(refusal) => wire.end(&refusal).await,
        }
    })
}

async fn enter(
    app: Arc<App>,
    client: IpAddr,
    hello: Result<Hello, Refusal>,
) -> Result<(Arc<Room>, Option<usize>), Refusal> {
    let Hello { code, token } = hello?;
    blocking(move || {
        let (room, seat) = app.lobby.find(client, &code, token.as_ref())?;
        room.enter(seat).map(|()| (room, seat))
    })
    .await
}

struct Visit {
    app: Arc<App>,
    room: Arc<Room>,
    seat: Option<usize>,
    wire: Wire,
}

impl Visit {
    async fn attend(&mut self) -> Result<std::convert::Infallible, Gone> {
        self.wire.send_json(json!({"type": "welcome", "code": self.room.code, "seat": self.seat})).await?;
        let mut news = self.room.listen();
        news.mark_changed();
        let (mut shown, mut heard) = (Utf8Bytes::default(), 0);
        loop {
            tokio::select! {
                biased;
                _ = news.changed() => {
                    let latest = unheard(&news.borrow_and_update(), heard);
                    heard += latest.chat.len();
                    self.show(latest, &mut shown).await?;
                }
                command = self.wire.receive() => match self.obey(command?).await {
                    Ok(None) => {}
                    Ok(Some(reply)) => self.wire.send_json(reply).await?,
                    Err(refusal) => self.wire.send_json(json!({"type": "refused", "error": refusal.to_string()})).await?,
                },
                () = tokio::time::sleep(HEARTBEAT) => self.wire.send_json(json!({"type": "beat"})).await?,
            }
        }
    }

    async fn show(&mut self, News { table, chat, is_closed }: News, shown: &mut Utf8Bytes) -> Result<(), Gone> {
        if is_closed {
            self.wire.end(&Refusal::missing(format!("The table closed after {} idle days.", limits::IDLE_DAYS))).await;
            return Err(Gone);
        }
        if table != *shown {
            *shown = table.clone();
            self.wire.send(table).await?;
        }
        if chat.is_empty() { Ok(()) } else { self.wire.send_json(json!({"type": "chat", "lines": chat})).await }
    }

    /// The reply for this connection alone, if there is one. Everything else arrives as news.
    async fn obey(&mut self, command: Result<Command, Refusal>) -> Result<Option<Value>, Refusal> {
        let room = self.room.clone();
        let reply = match (command?, self.seat) {
            (Command::Sit { name, token }, None) => {
                let seat = blocking(move || room.sit(&name, &token)).await?;
                self.seat = Some(seat);
                Some(json!({"type": "seated", "seat": seat}))
            }
            (Command::Move { ply, r#move }, Some(seat)) => {
                blocking(move || room.play(seat, ply, &r#move)).await.map(|()| None)?
            }
            (Command::Chat { text }, Some(seat)) => {
                return blocking(move || room.say(seat, &text)).await.map(|()| None);
            }
            (Command::Sit { .. }, Some(_)) => return Err(Refusal::bad("You have a seat already.")),
            (_, None) => return Err(Refusal::forbidden("Only those who have a seat can move or chat.")),
        };
        tokio::spawn(self.room.clone().play_computers(self.app.clone()));
        Ok(reply)
    }
}

fn unheard(news: &News, heard: usize) -> News {
    News { table: news.table.clone(), chat: news.chat[heard..].into(), is_closed: news.is_closed }
}
