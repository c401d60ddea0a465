//! One browser's connection to a table. `docs/board.md` lists the messages.

use std::net::IpAddr;
use std::sync::Arc;

use axum::Extension;
use axum::extract::ws::Utf8Bytes;
use axum::extract::{State, WebSocketUpgrade};
use axum::response::Response;
use serde::Deserialize;
use serde_json::json;
use tokio::sync::watch;
use tokio::time::{Instant, MissedTickBehavior, interval_at, timeout};

use super::presence::Visitor;
use super::room::{News, Room};
use super::secrets::Token;
use super::settling::Act;
use super::wire::{Gone, HEARTBEAT, PATIENCE, Wire};
use crate::app::{App, Shared, blocking};
use crate::guard::Client;
use crate::limits;
use crate::refusal::Refusal;

/// The first message. The token is not in the address, where proxies would log it.
#[derive(Deserialize)]
struct Hello {
    code: String,
    token: Option<Token>,
}

/// One that has an `id` is answered by `done` or `refused` with the same, and may be sent again until then.
#[derive(Deserialize)]
struct Letter {
    id: Option<String>,
    #[serde(flatten)]
    command: Command,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Command {
    Sit { name: String, token: Token },
    Move { ply: usize, r#move: String },
    Chat { text: String },
    Act { act: Act },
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
            Ok((room, visitor)) => {
                let mut visit =
                    Visit { app, client, room, visitor, wire, seat: None, table: Utf8Bytes::default(), heard: 0 };
                let Err(Gone) = visit.attend().await;
                let _ = blocking(move || visit.room.leave(visit.visitor)).await;
            }
            Err(refusal) => wire.end(&refusal).await,
        }
    })
}

async fn enter(app: Arc<App>, client: IpAddr, hello: Result<Hello, Refusal>) -> Result<(Arc<Room>, Visitor), Refusal> {
    let Hello { code, token } = hello?;
    let visitor = token.as_ref().map(Token::digest);
    blocking(move || {
        let room = app.lobby.find(client, &code, visitor)?;
        room.enter(visitor).map(|()| (room, visitor))
    })
    .await
}

struct Visit {
    app: Arc<App>,
    client: IpAddr,
    room: Arc<Room>,
    visitor: Visitor,
    wire: Wire,
    // What this connection has been told: its seat, the table, and so many lines of the chat.
    seat: Option<usize>,
    table: Utf8Bytes,
    heard: usize,
}

impl Visit {
    async fn attend(&mut self) -> Result<std::convert::Infallible, Gone> {
        let mut news = self.room.listen();
        self.seat = self.seat_among(&news.borrow().holders);
        self.wire.send_json(json!({"type": "welcome", "code": self.room.code, "seat": self.seat})).await?;
        news.mark_changed();
        let mut beats = interval_at(Instant::now() + HEARTBEAT, HEARTBEAT);
        beats.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                biased;
                _ = news.changed() => self.show(&mut news).await?,
                letter = self.wire.receive() => self.answer(letter?, &mut news).await?,
                _ = beats.tick() => self.wire.beat().await?,
            }
        }
    }

    fn seat_among(&self, holders: &[Visitor]) -> Option<usize> {
        holders.iter().position(|holder| holder.is_some() && *holder == self.visitor)
    }

    async fn show(&mut self, news: &mut watch::Receiver<News>) -> Result<(), Gone> {
        let (is_closed, seat, table, chat) = {
            let latest = news.borrow_and_update();
            (
                latest.is_closed,
                self.seat_among(&latest.holders),
                latest.table.clone(),
                latest.chat[self.heard..].to_vec(),
            )
        };
        if is_closed {
            self.wire.end(&Refusal::missing(format!("The table closed after {} idle days.", limits::IDLE_DAYS))).await;
            return Err(Gone);
        }
        if std::mem::replace(&mut self.seat, seat) != seat {
            self.wire.send_json(json!({"type": "seated", "seat": seat})).await?;
        }
        if std::mem::replace(&mut self.table, table.clone()) != table {
            self.wire.send(table).await?;
        }
        self.heard += chat.len();
        if chat.is_empty() { Ok(()) } else { self.wire.send_json(json!({"type": "chat", "lines": chat})).await }
    }

    /// What a command changed is shown before it is called done, so that a page never sees a gap between the two.
    async fn answer(&mut self, letter: Result<Letter, Refusal>, news: &mut watch::Receiver<News>) -> Result<(), Gone> {
        let id = letter.as_ref().ok().and_then(|letter| letter.id.clone());
        match self.obey(letter).await {
            Ok(()) if id.is_none() => Ok(()),
            Ok(()) => {
                self.show(news).await?;
                self.wire.send_json(json!({"type": "done", "id": id})).await
            }
            Err(refusal) => {
                self.wire.send_json(json!({"type": "refused", "error": refusal.to_string(), "id": id})).await
            }
        }
    }

    async fn obey(&mut self, letter: Result<Letter, Refusal>) -> Result<(), Refusal> {
        let (Letter { id, command }, room, visitor) = (letter?, self.room.clone(), self.visitor);
        if id.as_ref().is_some_and(|id| id.len() > limits::ID_BYTES) {
            return Err(Refusal::bad(format!("An id has at most {} bytes.", limits::ID_BYTES)));
        }
        match command {
            Command::Sit { name, token } => self.visitor = blocking(move || room.sit(visitor, &name, &token)).await?,
            Command::Move { ply, r#move } => blocking(move || room.play(visitor, ply, &r#move, id.is_some())).await?,
            Command::Chat { text } => return blocking(move || room.say(visitor, &text, id)).await,
            Command::Act { act } => {
                let (app, client) = (self.app.clone(), self.client);
                if let Some(rematch) = blocking(move || room.act(&app, client, visitor, act)).await? {
                    tokio::spawn(rematch.play_computers(self.app.clone()));
                }
            }
        }
        tokio::spawn(self.room.clone().play_computers(self.app.clone()));
        Ok(())
    }
}
