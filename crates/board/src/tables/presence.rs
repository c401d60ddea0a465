//! Who is connected to a table, and how long the others have been away.

use std::time::{Duration, Instant};

use halma_rules::Seat;

use super::secrets::TokenDigest;
use super::table::Table;
use crate::limits;
use crate::refusal::Refusal;

/// A connection is known by its token, if it has one, since seats can change hands while it lasts.
pub(super) type Visitor = Option<TokenDigest>;

pub(super) struct Presence {
    visitors: Vec<Visitor>,
    /// By seat. After a restart of the server, everyone has only just left.
    left_at: [Instant; Seat::COUNT],
}

impl Presence {
    pub(super) fn new() -> Presence {
        Presence { visitors: Vec::new(), left_at: [Instant::now(); Seat::COUNT] }
    }

    /// The connections to a seat, or those of watchers.
    pub(super) fn count(&self, table: &Table, seat: Option<usize>) -> usize {
        self.visitors.iter().filter(|&&visitor| table.seat_of(visitor) == seat).count()
    }

    pub(super) fn arrive(&mut self, table: &Table, visitor: Visitor) -> Result<(), Refusal> {
        let seat = table.seat_of(visitor);
        let (limit, who) = match seat {
            Some(_) => (limits::CONNECTIONS_A_SEAT, "connections to one seat"),
            None => (limits::WATCHERS, "watchers"),
        };
        if self.count(table, seat) >= limit {
            return Err(Refusal::too_many(format!("This table has its limit of {limit} {who}.")));
        }
        self.visitors.push(visitor);
        Ok(())
    }

    pub(super) fn leave(&mut self, table: &Table, visitor: Visitor) {
        if let Some(place) = self.visitors.iter().position(|&known| known == visitor) {
            self.visitors.swap_remove(place);
        }
        if let Some(seat) = table.seat_of(visitor) {
            self.left_at[seat] = Instant::now();
        }
    }

    /// Time away counts only once there is a game to be away from.
    pub(super) fn begin_game(&mut self) {
        self.left_at = [Instant::now(); Seat::COUNT];
    }

    /// `None` unless the seat is a person's, who is not connected.
    pub(super) fn away_for(&self, table: &Table, seat: usize) -> Option<Duration> {
        table.sitters.get(seat)?.digest()?;
        (self.count(table, Some(seat)) == 0).then(|| self.left_at[seat].elapsed())
    }
}
