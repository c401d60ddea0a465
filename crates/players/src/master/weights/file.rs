//! A weights file: a line with the format's version, and then the numbers in the postcard encoding.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use halma_rules::{Game, Shape};

use super::{Model, NetworkWeights, ROWS, Tables, UNITS, Weights};
use crate::PlayerError;
use crate::master::odds::Odds;

/// More than the weights of the largest board can take.
const MAX_FILE_BYTES: u64 = 2 << 20;
const HEADER: &[u8] = b"halma-lab weights 2\n";
/// That version has one set of tables, and no network.
const HEADER_1: &[u8] = b"halma-lab weights 1\n";

impl Weights {
    /// Reads a file of [`Weights::to_bytes`], of this release or an earlier one, and checks that it fits the game.
    pub fn read(path: &Path, game: &Game) -> Result<Weights, PlayerError> {
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut bytes));
        let weights =
            read.map_err(|error| PlayerError(error.to_string())).and_then(|_| Weights::from_bytes(&bytes, game));
        weights.map_err(|error| PlayerError(format!("{}: {error}", path.display())))
    }

    /// The same from the file's contents.
    pub fn from_bytes(bytes: &[u8], game: &Game) -> Result<Weights, PlayerError> {
        let is_crowd = game.seats().len() > 2;
        let weights = match bytes.strip_prefix(HEADER_1) {
            Some(body) => postcard::from_bytes(body).ok().map(|(game, tables)| {
                let [contact, solo] = Model::of_tables(tables);
                Weights { game, is_for_crowds: is_crowd, contact, solo, odds: Odds::ROUGH }
            }),
            None => bytes.strip_prefix(HEADER).and_then(|body| postcard::from_bytes(body).ok()),
        };
        let mut weights =
            weights.ok_or_else(|| PlayerError("it is not a weights file of format version 1 or 2".into()))?;
        let same_board =
            weights.game == game.name() || game.board().shape() == Shape::Star && weights.game.starts_with("star");
        let cells = game.board().cells().len();
        if !same_board || !weights.contact.fits(cells, true) || !weights.solo.fits(cells, false) {
            return Err(PlayerError(format!("the weights are for {}, not {}", weights.game, game.name())));
        }
        // A lead over one rival says nothing in a crowd, nor the other way round, but moves to go serve in both.
        if weights.is_for_crowds != is_crowd {
            let tables = Tables { stranger_pair: vec![0; cells * cells], ..weights.solo.tables.clone() };
            (weights.contact, weights.is_for_crowds) = (Model { tables, network: None }, is_crowd);
        }
        Ok(weights)
    }

    /// The contents of a weights file.
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_extend(self, HEADER.to_vec()).expect("writing to memory cannot fail")
    }
}

impl Model {
    fn fits(&self, cells: usize, sees_strangers: bool) -> bool {
        let (Tables { cell, own_pair, stranger_pair, last_row }, pairs) = (&self.tables, cells * cells);
        let is_whole = |NetworkWeights { inputs, outputs, .. }: &NetworkWeights| {
            (inputs.len(), outputs.len()) == (self.input_rows() * UNITS, 2 * UNITS)
        };
        [cell, own_pair, stranger_pair, last_row].map(Vec::len)
            == [cells, pairs, pairs * usize::from(sees_strangers), ROWS]
            && self.network.as_ref().is_none_or(is_whole)
    }
}
