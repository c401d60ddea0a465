//! The results of slow searches, as kept in `data/reach.toml`.

use halma_rules::{Cell, Game, Position, Rules};
use serde::{Deserialize, Serialize};

use super::curve::confirm;
use super::{Basis, Best, BestError, Curve};

const VERSION: u32 = 1;

#[derive(Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: u32,
    curve: Vec<Stored>,
}

/// The most jumps on one board. The greatest distances need no slow search.
#[derive(Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Stored {
    game: String,
    long: bool,
    pub(super) command: String,
    chains: Vec<String>,
    searched: Vec<Searched>,
}

/// The outcome of a complete search.
#[derive(Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Searched {
    pieces: usize,
    jumps: usize,
}

/// The results of earlier searches, from which a new one can start. The default has none.
#[derive(Debug, Default)]
pub struct StoredCurves(Vec<(Game, Stored)>);

impl StoredCurves {
    /// The results that come with this crate.
    pub fn built_in() -> StoredCurves {
        StoredCurves::parse(halma_data::REACH).expect("a test reads the built-in results")
    }

    /// Reads the text that [`Best::to_toml`] writes.
    pub fn parse(text: &str) -> Result<StoredCurves, BestError> {
        let unreadable = |cause: &dyn ToString| BestError::Unreadable(cause.to_string());
        let file: File = toml::from_str(text).map_err(|cause| unreadable(&cause))?;
        if file.version != VERSION {
            return Err(unreadable(&format!("they have version {}, not {VERSION}", file.version)));
        }
        let with_game = |stored: Stored| {
            let mut rules = Rules::default();
            rules.long = stored.long;
            Ok((Game::new(&stored.game, rules).map_err(|cause| unreadable(&cause))?, stored))
        };
        file.curve.into_iter().map(with_game).collect::<Result<_, _>>().map(StoredCurves)
    }

    /// Every stored chain, confirmed, with its game and the position in which it is played.
    pub fn turns(&self) -> impl Iterator<Item = Result<(&Game, Position, Vec<Cell>), BestError>> {
        self.0.iter().flat_map(|(game, stored)| {
            stored.confirmed(game).map(move |turn| turn.map(|(position, chain)| (game, position, chain)))
        })
    }

    /// What is stored for the game's board and kind of jump, whatever its camps and seats.
    pub(super) fn find(&self, game: &Game) -> Option<&Stored> {
        let kind = |game: &Game| (game.board().shape(), game.board().directions(), game.rules().long);
        self.0.iter().find(|(known, _)| kind(known) == kind(game)).map(|(_, stored)| stored)
    }
}

impl Stored {
    fn confirmed(&self, game: &Game) -> impl Iterator<Item = Result<(Position, Vec<Cell>), BestError>> {
        self.chains.iter().map(|text| {
            let cells: Option<Vec<Cell>> = text.split('-').map(|name| game.board().cell_named(name)).collect();
            let chain = cells.ok_or_else(|| BestError::Unconfirmed(text.clone()))?;
            Ok((confirm(game, &chain)?, chain))
        })
    }

    pub(super) fn add_to(&self, game: &Game, curve: &mut Curve) -> Result<(), BestError> {
        for turn in self.confirmed(game) {
            curve.offer(game.board(), &turn?.1);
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
            chains: self.jumps.steps().map(|point| self.game.board().path_text(&point.chain)).collect(),
            searched: searched.map(|point| Searched { pieces: point.pieces, jumps: point.bound }).collect(),
        };
        toml::to_string_pretty(&File { version: VERSION, curve: vec![stored] }).expect("the fields are plain")
    }
}
