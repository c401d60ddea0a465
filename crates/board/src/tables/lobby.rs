//! All open tables, by code.

use std::collections::HashMap;
use std::net::IpAddr;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::presence::Visitor;
use super::room::Room;
use super::secrets::{Token, new_code, typed_code};
use super::store::{LoadError, Store};
use super::table::Table;
use crate::limits;
use crate::rate::ByAddress;
use crate::refusal::Refusal;

const SECONDS_A_DAY: i64 = 24 * 60 * 60;

pub(crate) struct Lobby {
    /// See [`Config::absence`](crate::Config::absence).
    pub(crate) absence: Duration,
    store: Arc<Store>,
    rooms: Mutex<HashMap<String, Arc<Room>>>,
    new_tables: ByAddress,
    wrong_codes: ByAddress,
}

impl Lobby {
    pub(crate) fn open(database: &Path, absence: Duration) -> Result<Lobby, LoadError> {
        let (store, tables) = Store::open(database)?;
        let store = Arc::new(store);
        let rooms = tables.into_iter().map(|(code, table)| (code.clone(), Room::new(code, table, store.clone())));
        Ok(Lobby {
            absence,
            rooms: Mutex::new(rooms.collect()),
            store,
            new_tables: ByAddress::new(limits::NEW_TABLES),
            wrong_codes: ByAddress::new(limits::WRONG_CODES),
        })
    }

    pub(super) fn rooms(&self) -> Vec<Arc<Room>> {
        self.rooms.lock().map(|rooms| rooms.values().cloned().collect()).unwrap_or_default()
    }

    pub(super) fn add(&self, client: IpAddr, table: Table) -> Result<Arc<Room>, Refusal> {
        let mut rooms = self.rooms.lock()?;
        if rooms.len() >= limits::OPEN_TABLES {
            return Err(Refusal::too_many(format!("{} tables are open, which is the limit.", limits::OPEN_TABLES)));
        }
        self.new_tables.charge(client)?;
        let mut code = new_code()?;
        while rooms.contains_key(&code) {
            code = new_code()?;
        }
        self.store.add_table(&code, &table)?;
        let room = Room::new(code.clone(), table, self.store.clone());
        rooms.insert(code, room.clone());
        Ok(room)
    }

    /// The room with a code.
    ///
    /// After too many wrong codes a right one is refused too, or guessing could go on. A seat's token always gets in.
    pub(super) fn find(&self, client: IpAddr, code: &str, visitor: Visitor) -> Result<Arc<Room>, Refusal> {
        let rooms = self.rooms.lock()?;
        let Some(room) = rooms.get(&typed_code(code)).cloned() else {
            self.wrong_codes.charge(client)?;
            let days = limits::IDLE_DAYS;
            return Err(Refusal::missing(format!("No table has that code. A table closes after {days} idle days.")));
        };
        let allowed = self.wrong_codes.check(client);
        drop(rooms);
        if room.seat_of(visitor)?.is_none() {
            allowed?;
        }
        Ok(room)
    }

    /// It does not tell a wrong code from a wrong token, so it is of no use for guessing codes.
    pub(super) fn summary(&self, code: &str, token: &Token) -> Result<Option<serde_json::Value>, Refusal> {
        let room = self.rooms.lock()?.get(code).cloned();
        room.map_or(Ok(None), |room| room.summary(Some(token.digest())))
    }

    /// Closes the tables that are idle at this time.
    pub(super) fn sweep(&self, now: i64) -> Result<(), Refusal> {
        for code in self.store.delete_idle(now - i64::from(limits::IDLE_DAYS) * SECONDS_A_DAY)? {
            self.rooms.lock()?.remove(&code).inspect(|room| room.close());
        }
        self.new_tables.forget_paid().and(self.wrong_codes.forget_paid())
    }
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use halma_rules::Game;

    use super::super::store::now;
    use super::super::table::Sitter;
    use super::*;
    use crate::line::PlayedLine;

    fn add(lobby: &Lobby, client: u8) -> Result<Arc<Room>, Refusal> {
        let game = Game::new("grid:3:8:1", Default::default()).unwrap();
        let table = Table::new(PlayedLine::new(game.clone(), game.start()), vec![Sitter::Open, Sitter::Open]);
        lobby.add(Ipv4Addr::new(192, 0, 2, client).into(), table)
    }

    #[test]
    fn an_idle_table_closes_for_good_after_its_days() {
        let folder = tempfile::tempdir().unwrap();
        let open = || Lobby::open(&folder.path().join("tables"), Duration::ZERO).unwrap();
        let deadline = now() + 7 * SECONDS_A_DAY;
        let lobby = open();
        let news = add(&lobby, 0).unwrap().listen();
        lobby.sweep(deadline - 60).unwrap();
        assert_eq!((lobby.rooms().len(), news.borrow().is_closed), (1, false));
        lobby.sweep(deadline + 60).unwrap();
        assert_eq!((lobby.rooms().len(), news.borrow().is_closed), (0, true));
        drop(lobby);
        assert!(open().rooms().is_empty());
    }

    #[test]
    fn tables_are_limited_for_each_client_and_in_all() {
        let lobby = Lobby::open(Path::new(":memory:"), Duration::ZERO).unwrap();
        let opened = |client| std::iter::from_fn(|| add(&lobby, client).ok()).count();
        assert_eq!([0, 1, 2, 3, 4, 5, 6].map(opened), [300, 300, 300, 300, 300, 300, 200]);
        let refusal = |client| add(&lobby, client).err().unwrap().to_string();
        assert_eq!(refusal(7), "2000 tables are open, which is the limit.");
    }

    #[test]
    fn a_file_that_is_not_ours_to_write_is_refused_and_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let [ours, other] = ["ours", "other"].map(|name| folder.path().join(name));
        let refusal = |path: &Path| Lobby::open(path, Duration::ZERO).err().unwrap().to_string();
        let running = Lobby::open(&ours, Duration::ZERO).unwrap();
        assert_eq!(refusal(&ours), "another board is using it");
        drop(running);
        for (path, change, cause) in [
            (&ours, "PRAGMA user_version = 3", "version 3"),
            (&other, "CREATE TABLE notes (text)", "another program's"),
        ] {
            rusqlite::Connection::open(path).unwrap().execute_batch(change).unwrap();
            let before = std::fs::read(path).unwrap();
            assert!(refusal(path).contains(cause));
            assert!(std::fs::read(path).unwrap() == before);
        }
    }
}
