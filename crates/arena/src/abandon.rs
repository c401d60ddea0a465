//! Giving up the games under way, for a program that must answer Ctrl-C itself.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::ArenaError;

thread_local! {
    static FLAG: RefCell<Option<Arc<AtomicBool>>> = const { RefCell::new(None) };
}

/// Once the flag is set, a game that this thread referees ends in an error and is not recorded, and a search stops.
///
/// Call it in the start handler of a thread pool, and play in that pool.
pub fn abandon_games_on(flag: Arc<AtomicBool>) {
    FLAG.set(Some(flag));
}

pub(crate) fn flag() -> Option<Arc<AtomicBool>> {
    FLAG.with_borrow(Clone::clone)
}

pub(crate) fn check() -> Result<(), ArenaError> {
    let is_set = FLAG.with_borrow(|flag| flag.as_ref().is_some_and(|flag| flag.load(Ordering::SeqCst)));
    if is_set { Err(ArenaError::Refused("the games were interrupted".into())) } else { Ok(()) }
}
