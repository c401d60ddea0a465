//! A table in play: refereeing its changes, and telling everyone who is there.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::extract::ws::Utf8Bytes;
use halma_rules::Seat;
use serde_json::json;
use tokio::sync::watch;

use super::secrets::Token;
use super::store::Store;
use super::table::{Remark, Sitter, Table};
use crate::app::{App, blocking};
use crate::limits;
use crate::rate::Debt;
use crate::refusal::Refusal;
use crate::view::View;

/// Before a computer's move, so that people can follow a run of them.
const COMPUTER_PAUSE: Duration = Duration::from_millis(400);

/// The latest of everything. A slow connection skips to it, and so never holds a table up.
#[derive(Default)]
pub(super) struct News {
    /// The `table` message, ready to send.
    pub(super) table: Utf8Bytes,
    pub(super) chat: Vec<Remark>,
    pub(super) is_closed: bool,
}

pub(super) struct Room {
    pub(super) code: String,
    store: Arc<Store>,
    state: Mutex<State>,
    news: watch::Sender<News>,
    /// Held by the one task that plays for the computers.
    computers_turn: tokio::sync::Mutex<()>,
}

struct State {
    table: Table,
    connections: [usize; Seat::COUNT],
    watchers: usize,
    chat_debts: [Debt; Seat::COUNT],
    /// Why the computer to move has not moved.
    delay: Option<String>,
}

impl State {
    /// The count of those who are connected at a seat or as watchers, and its limit.
    fn present(&mut self, seat: Option<usize>) -> (&mut usize, usize) {
        match seat {
            Some(seat) => (&mut self.connections[seat], limits::CONNECTIONS_A_SEAT),
            None => (&mut self.watchers, limits::WATCHERS),
        }
    }

    fn arrive(&mut self, seat: Option<usize>) -> Result<(), Refusal> {
        let (count, limit) = self.present(seat);
        if *count == limit {
            let who = if seat.is_some() { "connections to one seat" } else { "watchers" };
            return Err(Refusal::too_many(format!("This table has its limit of {limit} {who}.")));
        }
        *count += 1;
        Ok(())
    }
}

impl Room {
    pub(super) fn new(code: String, table: Table, store: Arc<Store>) -> Arc<Room> {
        let news = watch::Sender::new(News { chat: table.chat.clone(), ..News::default() });
        let (connections, watchers, chat_debts, delay) = Default::default();
        let state = Mutex::new(State { table, connections, watchers, chat_debts, delay });
        Arc::new(Room { code, store, state, news, computers_turn: Default::default() })
    }

    pub(super) fn listen(&self) -> watch::Receiver<News> {
        self.news.subscribe()
    }

    pub(super) fn close(&self) {
        self.news.send_modify(|news| news.is_closed = true);
    }

    pub(super) fn seat_of(&self, token: &Token) -> Result<Option<usize>, Refusal> {
        Ok(self.state.lock()?.table.seat_of(token))
    }

    pub(super) fn enter(&self, seat: Option<usize>) -> Result<(), Refusal> {
        self.change(|state| state.arrive(seat))
    }

    pub(super) fn leave(&self, seat: Option<usize>) -> Result<(), Refusal> {
        self.change(|state| {
            *state.present(seat).0 -= 1;
            Ok(())
        })
    }

    /// Gives a watcher the seat that its token has, or else the first open one.
    pub(super) fn sit(&self, name: &str, token: &Token) -> Result<usize, Refusal> {
        self.change(|state| {
            let seat = match state.table.seat_of(token) {
                Some(seat) => seat,
                None => {
                    let seat = state.table.open_seats().next().ok_or_else(|| Refusal::bad("Every seat is taken."))?;
                    let sitter = Sitter::person(name, token)?;
                    self.store.set_seat(&self.code, seat, &sitter)?;
                    state.table.sitters[seat] = sitter;
                    seat
                }
            };
            state.arrive(Some(seat))?;
            state.watchers -= 1;
            Ok(seat)
        })
    }

    /// `ply` is the number of moves that the sender has seen, so that a late or repeated message plays nothing.
    pub(super) fn play(&self, seat: usize, ply: usize, text: &str) -> Result<(), Refusal> {
        self.change(|State { table, delay, .. }| {
            if table.turn()? != seat {
                return Err(Refusal::forbidden("It is not your turn."));
            }
            if ply != table.line.routes.len() {
                return Err(Refusal::bad("That move was meant for another position."));
            }
            let checked = table.line.check(text)?;
            self.store.add_move(&self.code, ply, &checked.route)?;
            table.line.play(checked);
            *delay = None;
            Ok(())
        })
    }

    pub(super) fn say(&self, seat: usize, text: &str) -> Result<(), Refusal> {
        let State { table, chat_debts, .. } = &mut *self.state.lock()?;
        let remark = table.check_remark(seat, text)?;
        chat_debts[seat].charge(limits::CHAT, Instant::now())?;
        self.store.add_remark(&self.code, table.chat.len(), &remark)?;
        table.chat.push(remark.clone());
        self.news.send_modify(|news| news.chat.push(remark));
        Ok(())
    }

    /// Moves for computers until it is a person's turn. No lock of the table is held while one thinks.
    pub(super) async fn play_computers(self: Arc<Room>, app: Arc<App>) {
        let _alone = self.computers_turn.lock().await;
        while !self.news.borrow().is_closed {
            let cause = match self.play_computer(&app).await {
                Ok(true) => continue,
                Ok(false) => return,
                Err(cause) => cause.to_string(),
            };
            let room = self.clone();
            if blocking(move || room.change(|state| Ok(state.delay.replace(cause)))).await.is_err() {
                return;
            }
        }
    }

    /// Whether there was a computer to move.
    async fn play_computer(self: &Arc<Room>, app: &Arc<App>) -> Result<bool, Refusal> {
        let room = self.clone();
        let turn = blocking(move || {
            let table = &room.state.lock()?.table;
            Ok(table.computer_to_move().map(|spec| (spec.clone(), table.line.clone())))
        });
        let Some((spec, line)) = turn.await? else { return Ok(false) };
        tokio::time::sleep(COMPUTER_PAUSE).await;
        let (room, seat, ply) = (self.clone(), line.position.mover().index(), line.routes.len());
        let seed = self.code.bytes().fold(0, |seed, byte| seed << 8 | u64::from(byte));
        let chosen = app.think(spec, line, seed).await?;
        blocking(move || room.play(seat, ply, &chosen)).await.map(|()| true)
    }

    /// Makes a change and, if it succeeds, shows it.
    fn change<T>(&self, change: impl FnOnce(&mut State) -> Result<T, Refusal>) -> Result<T, Refusal> {
        let mut state = self.state.lock()?;
        let result = change(&mut state)?;
        let State { table, connections, watchers, delay, .. } = &*state;
        let seats = table.sitters.iter().zip(connections).map(|(sitter, &connections)| match sitter {
            Sitter::Open => json!({"kind": "open"}),
            Sitter::Person { name, .. } => json!({"kind": "person", "name": name, "present": connections > 0}),
            Sitter::Computer(spec) => json!({"kind": "computer", "name": spec.label()}),
        });
        let (seats, view) = (Vec::from_iter(seats), View::of(&table.line));
        let message = json!({"type": "table", "seats": seats, "watchers": watchers, "delay": delay, "view": view});
        self.news.send_modify(|news| news.table = message.to_string().into());
        Ok(result)
    }
}
