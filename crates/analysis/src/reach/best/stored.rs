//! The results of slow searches, as kept in `data/reach.toml`.

use halma_rules::{Board, Cell, Game};
use serde::{Deserialize, Serialize};

use super::curve::confirm;
use super::{Basis, Best, BestError, Curve, spell};

const VERSION: u32 = 1;
const BUILT_IN: &str = include_str!("../../../../../data/reach.toml");

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: u32,
    curve: Vec<Stored>,
}

/// The most jumps on one board. The greatest distances need no slow search.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Stored {
    game: String,
    long: bool,
    pub(super) command: String,
    chains: Vec<String>,
    searched: Vec<Searched>,
}

/// The outcome of a complete search.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Searched {
    pieces: usize,
    jumps: usize,
}

impl Stored {
    /// What is stored for the game's board and kind of jump, whatever its camps and seats.
    pub(super) fn find(game: &Game) -> Option<Stored> {
        let file: File = toml::from_str(BUILT_IN).expect("the built-in file is well formed");
        assert_eq!(file.version, VERSION);
        let kind = |board: &Board| (board.shape(), board.directions());
        file.curve.into_iter().filter(|stored| stored.long == game.rules().long).find(|stored| {
            Game::new(&stored.game, Default::default()).is_ok_and(|known| kind(known.board()) == kind(game.board()))
        })
    }

    pub(super) fn add_to(&self, game: &Game, curve: &mut Curve) -> Result<(), BestError> {
        for text in &self.chains {
            let cells: Option<Vec<Cell>> = text.split('-').map(|name| game.board().cell_named(name)).collect();
            let chain = cells.ok_or_else(|| BestError::Unconfirmed(text.clone()))?;
            confirm(game, &chain)?;
            curve.offer(game.board(), &chain);
        }
        for &Searched { pieces, jumps } in &self.searched {
            if let Some(point) = curve.points.iter_mut().find(|point| point.pieces == pieces && jumps < point.bound) {
                (point.bound, point.basis) = (jumps, Basis::StoredSearch);
            }
        }
        Ok(())
    }
}

impl Best {
    /// The curve of jumps in the form of `data/reach.toml`, with the command that found it.
    pub fn to_toml(&self, command: &str) -> String {
        let searched = self.jumps.points.iter().filter(|point| point.basis != Basis::Counting);
        let stored = Stored {
            game: self.game.name().into(),
            long: self.game.rules().long,
            command: command.into(),
            chains: self.jumps.steps().map(|point| spell(self.game.board(), &point.chain)).collect(),
            searched: searched.map(|point| Searched { pieces: point.pieces, jumps: point.bound }).collect(),
        };
        toml::to_string_pretty(&File { version: VERSION, curve: vec![stored] }).expect("the fields are plain")
    }
}
