//! JSON in and out of a WebSocket, within the limits.

use std::time::{Duration, Instant};

use axum::extract::ws::{Message, Utf8Bytes, WebSocket};
use axum::http::StatusCode;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::time::timeout;

use crate::limits;
use crate::rate::Debt;
use crate::refusal::Refusal;

/// A peer that is silent for so long, or takes so long over one of our messages, has gone.
pub(super) const PATIENCE: Duration = Duration::from_secs(10);
const BEAT: &str = r#"{"type":"beat"}"#;

/// It also keeps proxies from closing a quiet connection.
pub(super) const HEARTBEAT: Duration = Duration::from_secs(3);

/// The connection has ended.
pub(super) struct Gone;

pub(super) struct Wire {
    socket: WebSocket,
    debt: Debt,
    /// When the oldest ping went out that nothing has followed.
    unanswered_since: Option<Instant>,
}

impl Wire {
    pub(super) fn new(socket: WebSocket) -> Wire {
        Wire { socket, debt: Debt::default(), unanswered_since: None }
    }

    pub(super) async fn receive<T: DeserializeOwned>(&mut self) -> Result<Result<T, Refusal>, Gone> {
        loop {
            let Some(Ok(message)) = self.socket.recv().await else { return Err(Gone) };
            self.unanswered_since = None;
            if let Message::Text(_) | Message::Binary(_) = message {
                return Ok(self.read(&message.into_data()));
            }
        }
    }

    fn read<T: DeserializeOwned>(&mut self, bytes: &[u8]) -> Result<T, Refusal> {
        self.debt.charge(limits::MESSAGES, Instant::now())?;
        if bytes.len() > limits::MESSAGE_BYTES {
            return Err(Refusal::too_large(limits::MESSAGE_BYTES));
        }
        serde_json::from_slice(bytes).map_err(|cause| Refusal::bad(format!("The message is unreadable: {cause}")))
    }

    pub(super) async fn send(&mut self, text: Utf8Bytes) -> Result<(), Gone> {
        self.send_frame(Message::Text(text)).await
    }

    async fn send_frame(&mut self, frame: Message) -> Result<(), Gone> {
        timeout(PATIENCE, self.socket.send(frame)).await.ok().and_then(Result::ok).ok_or(Gone)
    }

    /// Lets both ends notice a dead connection. A browser answers a ping by itself, but a page sees only messages.
    pub(super) async fn beat(&mut self) -> Result<(), Gone> {
        if self.unanswered_since.get_or_insert_with(Instant::now).elapsed() > PATIENCE - HEARTBEAT {
            return Err(Gone);
        }
        self.send_frame(Message::Ping(BEAT.into())).await?;
        self.send(BEAT.into()).await
    }

    pub(super) async fn send_json(&mut self, message: Value) -> Result<(), Gone> {
        self.send(message.to_string().into()).await
    }

    /// Says why there is no table, and whether it is worth trying again.
    pub(super) async fn end(&mut self, refusal: &Refusal) {
        let may_pass = refusal.status == StatusCode::TOO_MANY_REQUESTS;
        if self.send_json(json!({"type": "closed", "error": refusal.to_string(), "retry": may_pass})).await.is_ok() {
            let _ = self.send_frame(Message::Close(None)).await;
        }
    }
}
