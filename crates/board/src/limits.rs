//! Every limit of the server. `docs/board.md` states them.

use std::time::Duration;

use crate::rate::Rate;

pub(crate) const REQUEST_BYTES: usize = 256 << 10;
pub(crate) const MESSAGE_BYTES: usize = 4 << 10;
pub(crate) const ID_BYTES: usize = 64;
pub(crate) const NAME_CHARACTERS: usize = 32;
pub(crate) const CHAT_CHARACTERS: usize = 500;
pub(crate) const CHAT_LINES: usize = 2000;
/// A game ends without a winner after this many moves by each seat.
pub(crate) const MOVES_A_SEAT: usize = 1000;

pub(crate) const OPEN_TABLES: usize = 2000;
pub(crate) const CONNECTIONS_A_SEAT: usize = 8;
pub(crate) const WATCHERS: usize = 32;
pub(crate) const IDLE_DAYS: u32 = 7;

pub(crate) const THINKING_TIME: Duration = Duration::from_secs(5);
/// Searches and other long work that may run at once.
pub(crate) const LONG_TASKS: usize = 16;

// Rates for each client address.
pub(crate) const REQUESTS: Rate = Rate::new("requests", 1000, Duration::from_millis(10));
pub(crate) const WRONG_CODES: Rate = Rate::new("wrong codes", 10, Duration::from_secs(6));
pub(crate) const NEW_TABLES: Rate = Rate::new("new tables", 300, Duration::from_secs(600));

// Rates for each connection, and for each seat.
pub(crate) const MESSAGES: Rate = Rate::new("messages", 60, Duration::from_millis(50));
pub(crate) const CHAT: Rate = Rate::new("chat lines", 10, Duration::from_secs(1));
