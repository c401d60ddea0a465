//! Labelled positions, packed as they are stored.

use halma_rules::{Cells, Game, Position, Seat};
use serde::{Deserialize, Serialize};

use crate::PlayerError;

const HEADER: &[u8] = b"halma-lab positions 1\n";
/// A label of one move.
const LABEL_ONE: f32 = 128.0;
/// The seat, the numbers of its pieces and of strangers, and two bytes of label. The pieces' cells follow, by index.
const HEAD_BYTES: usize = 5;

/// Positions from self-play, each with what a model should say of it. Sets of them add up by [`Iterator::sum`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Samples {
    /// With two seats, the mover's lead. In a crowd, the moves to go of the seat that has just moved.
    pub(super) contact: Vec<u8>,
    /// One army's moves to go.
    pub(super) solo: Vec<u8>,
    arrivals: u64,
    moves_to_arrive: u64,
}

pub(super) struct Sample<'a> {
    pub(super) seat: usize,
    pub(super) own: &'a [u8],
    pub(super) strangers: &'a [u8],
    pub(super) label: f32,
}

impl<'a> Sample<'a> {
    /// The sample at the start of these bytes.
    #[inline(always)]
    pub(super) fn read(bytes: &'a [u8]) -> Option<Sample<'a>> {
        let (&[seat, own, strangers, low, high], cells) = bytes.split_first_chunk::<HEAD_BYTES>()?;
        let (own, rest) = cells.split_at_checked(own.into())?;
        let label = f32::from(i16::from_le_bytes([low, high])) / LABEL_ONE;
        Some(Sample { seat: seat.into(), own, strangers: rest.get(..strangers.into())?, label })
    }

    /// Where each sample starts, and that sample.
    pub(super) fn all(bytes: &'a [u8]) -> impl Iterator<Item = (usize, Sample<'a>)> {
        let at = |start: usize| Some((start, Sample::read(&bytes[start..])?));
        std::iter::successors(at(0), move |(start, last)| {
            at(start + HEAD_BYTES + last.own.len() + last.strangers.len())
        })
    }
}

impl Samples {
    pub(super) fn add_contact(&mut self, position: &Position, seat: Seat, label: f32) {
        pack(&mut self.contact, seat, position.army(seat), position.occupied() - position.army(seat), label);
    }

    pub(super) fn add_solo(&mut self, position: &Position, seat: Seat, label: f32) {
        pack(&mut self.solo, seat, position.army(seat), Cells::EMPTY, label);
    }

    pub(super) fn count_arrival(&mut self, moves: usize) {
        self.arrivals += 1;
        self.moves_to_arrive += moves as u64;
    }

    /// The number of labelled positions.
    pub fn count(&self) -> u64 {
        (Sample::all(&self.contact).count() + Sample::all(&self.solo).count()) as u64
    }

    /// The moves that an army took to arrive, on average, random ones included. It is 0 if none did.
    pub fn mean_moves(&self) -> f64 {
        self.moves_to_arrive as f64 / self.arrivals.max(1) as f64
    }

    /// The contents of a file of them.
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_extend(self, HEADER.to_vec()).expect("writing to memory cannot fail")
    }

    /// Reads what [`Samples::to_bytes`] wrote for this game.
    pub fn from_bytes(bytes: &[u8], game: &Game) -> Result<Samples, PlayerError> {
        let samples = bytes.strip_prefix(HEADER).and_then(|body| postcard::from_bytes::<Samples>(body).ok());
        let fits = |bytes| Sample::all(bytes).all(|(_, sample)| sample.seat < game.seats().len());
        let is_whole = samples.as_ref().is_some_and(|samples| fits(&samples.contact) && fits(&samples.solo));
        samples
            .filter(|_| is_whole)
            .ok_or_else(|| PlayerError(format!("it holds no positions of {game} in format version 1")))
    }
}

impl std::iter::Sum for Samples {
    fn sum<I: Iterator<Item = Samples>>(parts: I) -> Samples {
        parts.fold(Samples::default(), |mut all, part| {
            all.contact.extend(part.contact);
            all.solo.extend(part.solo);
            Samples {
                arrivals: all.arrivals + part.arrivals,
                moves_to_arrive: all.moves_to_arrive + part.moves_to_arrive,
                ..all
            }
        })
    }
}

fn pack(bytes: &mut Vec<u8>, seat: Seat, own: Cells, strangers: Cells, label: f32) {
    bytes.extend([seat.index(), own.len(), strangers.len()].map(|number| number as u8));
    bytes.extend(((label * LABEL_ONE).round() as i16).to_le_bytes());
    bytes.extend(own.iter().chain(strangers).map(|cell| cell.index() as u8));
}
