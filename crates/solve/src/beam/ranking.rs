//! The weights by which a beam ranks armies, in rows still to go, and the file that holds them.

use serde::{Deserialize, Serialize};

use crate::records::{RecordError, refusal};

const VERSION: u32 = 1;
/// With larger weights, the costs of an army would not fit their whole numbers.
const LARGEST: f32 = 8.0;

/// The pieces whose best moves count.
pub(super) const OFFERS: usize = 6;

/// How far apart two pieces lie, along the line of travel and across it, for each weight in `shapes`.
const SHAPES: [(i32, i32); 10] = [(1, 1), (2, 0), (0, 2), (2, 2), (4, 0), (0, 4), (3, 1), (1, 3), (6, 0), (5, 1)];

/// One way to rank armies. [`fit`](super::fit) makes one for a board.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ranking {
    /// For a piece: its rows to go squared, its way aside from the line of travel and that squared, and being outside the goal.
    cell: [f32; 4],
    /// For two pieces of one parity class, which can never jump each other, and for two of opposite classes.
    classes: [f32; 2],
    /// For two pieces: their distance along the line of travel, that squared, and their distance across it.
    spread: [f32; 3],
    shapes: [f32; SHAPES.len()],
    /// What the best move of each piece counts, from the piece with the best move down.
    offers: [f32; OFFERS],
}

/// Fitted to the lengths of the Halma transfers that narrow beams find.
pub(super) const FITTED: Ranking = Ranking {
    cell: [0.0046, 0.22, 0.052, 2.4],
    classes: [0.42, 0.099],
    spread: [0.0096, -0.00084, -0.018],
    shapes: [-0.23, -0.09, -0.41, 0.88, 0.74, -0.23, -0.15, 0.01, 0.14, 0.14],
    offers: [0.64, 0.5, 0.41, 0.33, 0.27, 0.22],
};

/// It takes no view on formations. That leads a narrow beam astray, but lets a wide one find what no fit foresaw.
pub(super) const PLAIN: Ranking = Ranking {
    cell: [0.0, 0.2, 0.03, 0.5],
    classes: [0.0; 2],
    spread: [0.0; 3],
    shapes: [0.0; SHAPES.len()],
    offers: [0.5, 0.3, 0.17, 0.09, 0.06, 0.03],
};

/// A change of each weight that matters about as much as any other's.
pub(super) const STEPS: Ranking = Ranking {
    cell: [0.01, 0.15, 0.03, 1.0],
    classes: [0.15; 2],
    spread: [0.015, 0.001, 0.02],
    shapes: [0.25; SHAPES.len()],
    offers: [0.1; OFFERS],
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: u32,
    ranking: Ranking,
}

impl Ranking {
    /// The ranking in the text of a file.
    pub fn parse(text: &str) -> Result<Ranking, RecordError> {
        let File { version, mut ranking } = toml::from_str(text).map_err(refusal)?;
        let is_modest = ranking.weights().all(|weight| weight.abs() <= LARGEST);
        match (version, is_modest) {
            (VERSION, true) => Ok(ranking),
            (VERSION, false) => Err(refusal(format!("a weight lies between -{LARGEST} and {LARGEST}"))),
            _ => Err(refusal(format!("the ranking has version {version}, not {VERSION}"))),
        }
    }

    /// The text of its file.
    pub fn to_toml(&self) -> String {
        toml::to_string(&File { version: VERSION, ranking: *self }).expect("numbers can be written")
    }

    pub(super) fn weights(&mut self) -> impl Iterator<Item = &mut f32> {
        let Ranking { cell, classes, spread, shapes, offers } = self;
        [&mut cell[..], classes, spread, shapes, offers].into_iter().flatten()
    }

    pub(super) fn cell_cost(&self, rows: f32, aside: f32, is_in_goal: bool) -> f32 {
        let [rows_squared, sideways, sideways_squared, outside] = self.cell;
        rows + rows_squared * rows * rows
            + sideways * aside
            + sideways_squared * aside * aside
            + if is_in_goal { 0.0 } else { outside }
    }

    /// The cost of two pieces that lie this far apart along the two edges of the board.
    pub(super) fn pair_cost(&self, first: i32, second: i32) -> f32 {
        let classes = if (first + second) & 1 == 0 { self.classes[(first & 1) as usize] } else { 0.0 };
        let apart = ((first + second).abs(), (first - second).abs());
        let shape = SHAPES.iter().position(|&shape| shape == apart).map_or(0.0, |place| self.shapes[place]);
        let (along, across) = (apart.0 as f32, apart.1 as f32);
        classes + shape + self.spread[0] * along + self.spread[1] * along * along + self.spread[2] * across
    }

    /// In 64ths.
    pub(super) fn offer_shares(&self) -> [i32; OFFERS] {
        self.offers.map(|share| (64.0 * share).round() as i32)
    }
}
