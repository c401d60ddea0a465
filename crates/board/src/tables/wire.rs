//! JSON in and out of a WebSocket, within the limits.

use std::time::{Duration, Instant};

use axum::extract::ws::{Message, Utf8Bytes, WebSocket};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::time::timeout;

use crate::limits;
use crate::rate::Debt;
use crate::refusal::Refusal;

/// For the first message, and for a peer to take one of ours.
pub(super) const PATIENCE: Duration = Duration::from_secs(20);

/// The connection has ended.
pub(super) struct Gone;

pub(super) struct Wire {
    socket: WebSocket,
    debt: Debt,
}

impl Wire {
    pub(super) fn new(socket: WebSocket) -> Wire {
        Wire { socket, debt: Debt::default() }
    }

    pub(super) async fn receive<T: DeserializeOwned>(&mut self) -> Result<Result<T, Refusal>, Gone> {
        loop {
            let Some(Ok(message)) = self.socket.recv().await else { return Err(Gone) };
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
        timeout(PATIENCE, self.socket.send(Message::Text(text))).await.ok().and_then(Result::ok).ok_or(Gone)
    }

    pub(super) async fn send_json(&mut self, message: Value) -> Result<(), Gone> {
        self.send(message.to_string().into()).await
    }

    /// Says why there is no table, so that the page does not try again.
    pub(super) async fn end(&mut self, refusal: &Refusal) {
        if self.send_json(json!({"type": "closed", "error": refusal.to_string()})).await.is_ok() {
            let _ = timeout(PATIENCE, self.socket.send(Message::Close(None))).await;
        }
    }
}
