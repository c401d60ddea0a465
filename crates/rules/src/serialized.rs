//! Positions, sets of cells and seats in serde's formats.

use serde::{Deserialize, Serialize};

use crate::{Cell, Cells, Position, Seat};

const VERSION: u32 = 1;

impl Serialize for Cells {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de> Deserialize<'de> for Cells {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Cells, D::Error> {
        Vec::<Cell>::deserialize(deserializer).map(Cells::from_iter)
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredPosition {
    version: u32,
    /// In seat order.
    armies: Vec<Vec<Cell>>,
    mover: Seat,
    plies: u32,
}

impl From<Position> for StoredPosition {
    fn from(Position { armies, mover, plies, .. }: Position) -> StoredPosition {
        let seats = armies.iter().rposition(|army| !army.is_empty()).map_or(0, |last| last + 1);
        let armies = armies[..seats].iter().map(|army| army.iter().collect()).collect();
        StoredPosition { version: VERSION, armies, mover, plies }
    }
}

impl TryFrom<StoredPosition> for Position {
    type Error = &'static str;

    fn try_from(StoredPosition { version, armies, mover, plies }: StoredPosition) -> Result<Position, &'static str> {
        if version != VERSION {
            return Err("the position's format version is unknown; this release reads 1");
        }
        // Only a game knows the goals, so every army may have arrived until it has moved again.
        let arrivals = (1 << armies.len().min(Seat::COUNT)) - 1;
        let occupied: Cells = armies.iter().flatten().copied().collect();
        if armies.len() > Seat::COUNT || occupied.len() != armies.iter().map(Vec::len).sum::<usize>() {
            return Err("a position has at most six armies, and at most one piece on a cell");
        }
        let armies = std::array::from_fn(|seat| armies.get(seat).into_iter().flatten().copied().collect());
        Ok(Position { armies, occupied, mover, plies, arrivals, draw: None })
    }
}

impl Serialize for Seat {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.letter().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Seat {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Seat, D::Error> {
        Seat::from_letter(char::deserialize(deserializer)?)
            .ok_or_else(|| serde::de::Error::custom("a seat is one of o x y t u b"))
    }
}
