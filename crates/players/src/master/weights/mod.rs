//! The evaluation's numbers.
//!
//! A [`Model`] gives a number of moves for one army, as its pair tables plus a small network. The tables sum a weight
//! for each piece's cell, for each pair of its pieces, for each of its pieces with a stranger nearby, and for the row
//! of its last piece. They are cheap enough to score every move. The network corrects them for the best few.

mod built_in;
mod file;
mod plain;

use serde::{Deserialize, Serialize};

use super::odds::Odds;

/// One move, in the whole numbers that the evaluation is kept in.
pub(super) const MOVE: i32 = 512;
/// More than the rows (on a grid, diagonals) between any cell and a goal's corner.
pub(super) const ROWS: usize = 32;
/// The network's hidden units.
pub(super) const UNITS: usize = 128;
/// An input weight of 1, which is also where a unit is clipped.
pub(super) const INPUT_ONE: i16 = 256;
/// An output weight of one move.
pub(super) const OUTPUT_ONE: i32 = 64;

/// The learned evaluation of one board and camp.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weights {
    pub(super) game: String,
    /// Whether they were learned with three seats or more.
    pub(super) is_for_crowds: bool,
    /// While armies can touch. With two seats only the difference of their numbers is learned: the lead.
    pub(super) contact: Model,
    /// The moves that an army needs when nobody is in its way.
    pub(super) solo: Model,
    pub(super) odds: Odds,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Model {
    pub(super) tables: Tables,
    pub(super) network: Option<NetworkWeights>,
}

/// Cells are numbered by [`slots`](super::view::slots). A table of pairs has a row for the army's own piece.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Tables {
    pub(super) cell: Vec<i16>,
    pub(super) own_pair: Vec<i16>,
    /// Empty in a model that ignores strangers.
    pub(super) stranger_pair: Vec<i16>,
    pub(super) last_row: Vec<i16>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct NetworkWeights {
    /// Rows of [`UNITS`]: the biases, one for an own piece on each slot, and one for a stranger if the model sees them.
    pub(super) inputs: Vec<i16>,
    /// A row for each [`Role`](super::network::Role).
    pub(super) outputs: Vec<i8>,
    pub(super) output_biases: [i16; 2],
}

impl Model {
    /// Tables alone, for a model that sees strangers and for one that does not.
    fn of_tables(tables: Tables) -> [Model; 2] {
        let solo = Tables { stranger_pair: Vec::new(), ..tables.clone() };
        [tables, solo].map(|tables| Model { tables, network: None })
    }

    pub(super) fn sees_strangers(&self) -> bool {
        !self.tables.stranger_pair.is_empty()
    }

    /// The rows of inputs that its network has, or would have.
    pub(super) fn input_rows(&self) -> usize {
        1 + self.tables.cell.len() * (1 + usize::from(self.sees_strangers()))
    }
}
