//! A table in play: refereeing its changes, and telling everyone who is there.

use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::extract::ws::Utf8Bytes;
use halma_rules::Seat;
use serde_json::{Value, json};
use tokio::sync::watch;

use super::presence::{Presence, Visitor};
use super::secrets::Token;
use super::settling::{Act, Incident, IncidentKind, Offer};
use super::store::Store;
use super::table::{Remark, Sitter, Table};
use crate::app::{App, blocking};
use crate::limits;
use crate::rate::Debt;
use crate::refusal::Refusal;
use crate::view::{self, View};

/// Before a computer's move, so that people can follow a run of them.
const COMPUTER_PAUSE: Duration = Duration::from_millis(400);

/// The latest of everything. A slow connection skips to it, and so never holds a table up.
#[derive(Default)]
pub(super) struct News {
    /// The `table` message, ready to send.
    pub(super) table: Utf8Bytes,
    /// Who holds each seat.
    pub(super) holders: Vec<Visitor>,
    pub(super) chat: Vec<Remark>,
    pub(super) is_closed: bool,
}

pub(super) struct Room {
    pub(super) code: String,
    pub(super) store: Arc<Store>,
    state: Mutex<State>,
    news: watch::Sender<News>,
    /// Held by the one task that plays for the computers.
    computers_turn: tokio::sync::Mutex<()>,
}

pub(super) struct State {
    pub(super) table: Table,
    pub(super) presence: Presence,
    pub(super) offer: Option<Offer>,
    pub(super) incident: Option<Incident>,
    chat_debts: [Debt; Seat::COUNT],
    /// Why the computer to move has not moved.
    delay: Option<String>,
}

impl State {
    fn seat_of(&self, visitor: Visitor) -> Result<usize, Refusal> {
        self.table.seat_of(visitor).ok_or_else(|| Refusal::forbidden("Only those who have a seat can move or chat."))
    }

    fn seats(&self) -> Value {
        let describe = |(seat, sitter): (usize, &Sitter)| match (sitter, self.presence.away_for(&self.table, seat)) {
            (Sitter::Open, _) => json!({"kind": "open"}),
            (Sitter::Computer(spec), _) => json!({"kind": "computer", "name": spec.label()}),
            (Sitter::Person { name, .. }, None) => json!({"kind": "person", "name": name, "present": true}),
            (Sitter::Person { name, .. }, Some(away)) => {
                json!({"kind": "person", "name": name, "present": false, "away_seconds": away.as_secs()})
            }
        };
        self.table.sitters.iter().enumerate().map(describe).collect()
    }
}

impl Room {
    pub(super) fn new(code: String, table: Table, store: Arc<Store>) -> Arc<Room> {
        let news = watch::Sender::new(News { chat: table.chat.clone(), ..News::default() });
        let (offer, incident, chat_debts, delay) = Default::default();
        let state = Mutex::new(State { table, presence: Presence::new(), offer, incident, chat_debts, delay });
        Arc::new(Room { code, store, state, news, computers_turn: Default::default() })
    }

    pub(super) fn listen(&self) -> watch::Receiver<News> {
        self.news.subscribe()
    }

    pub(super) fn close(&self) {
        self.news.send_modify(|news| news.is_closed = true);
    }

    pub(super) fn seat_of(&self, visitor: Visitor) -> Result<Option<usize>, Refusal> {
        Ok(self.state.lock()?.table.seat_of(visitor))
    }

    /// A few words on the table, for one who has a seat there.
    pub(super) fn summary(&self, visitor: Visitor) -> Result<Option<Value>, Refusal> {
        let state = self.state.lock()?;
        let (table, line) = (&state.table, state.table.line.text());
        Ok(table.seat_of(visitor).map(|seat| {
            json!({
                "code": self.code, "game": line.game, "rules": line.rules, "seats": state.seats(), "seat": seat,
                "turn": table.turn().ok(), "over": table.is_over(),
                "ending": table.verdict.clone().or_else(|| view::ending(&table.line)), "rematch": table.rematch,
            })
        }))
    }

    pub(super) fn enter(&self, visitor: Visitor) -> Result<(), Refusal> {
        self.change(|state| state.presence.arrive(&state.table, visitor))
    }

    pub(super) fn leave(&self, visitor: Visitor) -> Result<(), Refusal> {
        self.change(|state| {
            state.presence.leave(&state.table, visitor);
            state.drop_rematch_of_absent();
            Ok(())
        })
    }

    /// Gives a watcher the seat that its token has, or else the first open one. It is known by that token from then on.
    pub(super) fn sit(&self, watcher: Visitor, name: &str, token: &Token) -> Result<Visitor, Refusal> {
        let sitter = Some(token.digest());
        self.change(|state| {
            if state.table.seat_of(watcher).is_some_and(|_| watcher != sitter) {
                return Err(Refusal::bad("You have a seat already."));
            }
            if state.table.seat_of(sitter).is_none() {
                let seat = state.table.open_seats().next().ok_or_else(|| Refusal::bad("Every seat is taken."))?;
                self.reseat(state, seat, Sitter::person(name, token)?)?;
                state.presence.begin_game();
            }
            state.presence.arrive(&state.table, sitter)?;
            state.presence.leave(&state.table, watcher);
            Ok(sitter)
        })
    }

    pub(super) fn reseat(&self, State { table, .. }: &mut State, seat: usize, sitter: Sitter) -> Result<(), Refusal> {
        self.store.set_seat(&self.code, seat, &sitter)?;
        if let Sitter::Person { name, .. } = std::mem::replace(&mut table.sitters[seat], sitter) {
            let unsigned = table.chat.iter_mut().filter(|remark| remark.seat == seat && remark.name.is_none());
            unsigned.for_each(|remark| remark.name = Some(name.clone()));
            self.news.send_modify(|news| news.chat = table.chat.clone());
        }
        Ok(())
    }

    /// `ply` is the number of moves that the sender has seen, so that a late or repeated message plays nothing.
    ///
    /// One that `may_repeat` is not refused for having been played already.
    pub(super) fn play(&self, visitor: Visitor, ply: usize, text: &str, may_repeat: bool) -> Result<(), Refusal> {
        self.change(|state| {
            let (seat, line) = (state.seat_of(visitor)?, &state.table.line);
            let is_played = || line.up_to(ply).check(text).is_ok_and(|checked| checked.route == line.routes[ply]);
            if may_repeat && ply < line.moves.len() && line.mover_at(ply) == seat && is_played() {
                return Ok(());
            }
            self.play_for(state, seat, ply, text)
        })
    }

    fn play_for(&self, state: &mut State, seat: usize, ply: usize, text: &str) -> Result<(), Refusal> {
        let State { table, incident, delay, .. } = state;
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
        if table.sitters[seat].digest().is_some() {
            incident.take_if(|incident| incident.is_of_an_offer());
            state.end_offer(IncidentKind::Lapsed, seat);
        }
        Ok(())
    }

    pub(super) fn say(&self, visitor: Visitor, text: &str, id: Option<String>) -> Result<(), Refusal> {
        let mut state = self.state.lock()?;
        let (seat, State { table, chat_debts, .. }) = (state.seat_of(visitor)?, &mut *state);
        if id.is_some() && table.chat.iter().any(|said| said.seat == seat && said.id == id) {
            return Ok(());
        }
        let remark = table.check_remark(seat, text, id)?;
        chat_debts[seat].charge(limits::CHAT, Instant::now())?;
        self.store.add_remark(&self.code, table.chat.len(), &remark)?;
        table.chat.push(remark.clone());
        self.news.send_modify(|news| news.chat.push(remark));
        Ok(())
    }

    /// Returns the room of a rematch, if one begins. It counts as a new table of this client's.
    pub(super) fn act(
        &self,
        app: &App,
        client: IpAddr,
        visitor: Visitor,
        act: Act,
    ) -> Result<Option<Arc<Room>>, Refusal> {
        self.change(|state| {
            let Some(table) = self.settle(app, state, state.seat_of(visitor)?, act)? else { return Ok(None) };
            let next = app.lobby.add(client, table)?;
            self.store.set_rematch(&self.code, &next.code)?;
            state.table.rematch = Some(next.code.clone());
            Ok(Some(next))
        })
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
        let (room, asked) = (self.clone(), line.moves.clone());
        let seed = self.code.bytes().fold(0, |seed, byte| seed << 8 | u64::from(byte));
        let chosen = app.think(spec, line, seed).await?;
        let play = move |state: &mut State| match state.table.turn() {
            Ok(seat) if state.table.line.moves == asked => room.play_for(state, seat, asked.len(), &chosen),
            // While it thought, the people ended the game or took a move back.
            _ => Ok(()),
        };
        let room = self.clone();
        blocking(move || room.change(play)).await.map(|()| true)
    }

    /// Makes a change and, if it succeeds, shows it.
    fn change<T>(&self, change: impl FnOnce(&mut State) -> Result<T, Refusal>) -> Result<T, Refusal> {
        let mut state = self.state.lock()?;
        let result = change(&mut state)?;
        let State { table, presence, offer, incident, delay, .. } = &*state;
        let message = json!({
            "type": "table", "seats": state.seats(), "watchers": presence.count(table, None), "delay": delay,
            "offer": offer, "incident": incident, "rematch": table.rematch,
            "view": View::with_verdict(&table.line, table.verdict.clone()),
        });
        let holders = table.sitters.iter().map(Sitter::digest).collect();
        self.news.send_modify(|news| (news.table, news.holders) = (message.to_string().into(), holders));
        Ok(result)
    }
}
