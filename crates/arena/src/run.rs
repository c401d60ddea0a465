//! Reading the games of a finished run.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use halma_rules::Game;
use halma_stats::Ratings;

use crate::{ArenaError, CrossTable, Duplicates, GameRecord, GamesReader, Lengths, Manifest, Standings, StoredGame, Tournament};

/// A run folder, or a `games.csv` with or without its manifest. Games are read one at a time, so any number fit.
#[non_exhaustive]
pub struct Run {
    /// The folder or the file.
    pub path: PathBuf,
    /// What the manifest describes.
    pub tournament: Option<Tournament>,
}

impl Run {
    /// Reads the manifest, if there is one.
    pub fn open(path: &Path) -> Result<Run, ArenaError> {
        let tournament = Manifest::find(path)?.map(|manifest| manifest.tournament()).transpose()?;
        Ok(Run { path: path.into(), tournament })
    }

    /// The players in the manifest's order, or none without a manifest.
    pub fn labels(&self) -> Vec<String> {
        self.tournament.as_ref().map(Tournament::labels).unwrap_or_default()
    }

    /// Shows `visit` each game. A run without games is an error.
    pub fn for_each(&self, mut visit: impl FnMut(StoredGame)) -> Result<(), ArenaError> {
        self.try_for_each(|game| {
            visit(game);
            Ok(())
        })
    }

    /// The same without the games that repeat an earlier one.
    pub fn for_each_distinct(&self, mut visit: impl FnMut(StoredGame)) -> Result<(), ArenaError> {
        let mut duplicates = Duplicates::default();
        self.for_each(|game| Some(game).filter(|game| duplicates.is_distinct(game)).map_or((), &mut visit))
    }

    /// Like [`Run::replay`], without the games that repeat an earlier one.
    pub fn replay_distinct(&self, game: &Game, mut visit: impl FnMut(&GameRecord)) -> Result<(), ArenaError> {
        let mut duplicates = Duplicates::default();
        self.replay(game, |record| Some(record).filter(|record| !duplicates.repeats(record)).map_or((), &mut visit))
    }

    /// Shows `visit` each game with its moves. The first that the rules do not allow is an error.
    pub fn replay(&self, game: &Game, mut visit: impl FnMut(&GameRecord)) -> Result<(), ArenaError> {
        let hint = if self.tournament.is_none() { "; without a manifest, name the rules with --game" } else { "" };
        self.try_for_each(|stored| {
            stored.to_record(game).map(|record| visit(&record)).map_err(|cause| {
                let (path, number) = (self.path.display(), stored.result.number);
                ArenaError::Refused(format!("{path}: game {number} is not a game of {game}: {cause}{hint}"))
            })
        })
    }

    /// The game with this number, its moves checked.
    pub fn record(&self, number: u64, game: &Game) -> Result<GameRecord, ArenaError> {
        GamesReader::open(&self.path)?.record(number, game)
    }

    /// Who beat whom in the distinct games. It needs less memory than [`Run::standings`].
    pub fn cross_table(&self) -> Result<CrossTable, ArenaError> {
        let mut table = CrossTable::new(self.labels());
        self.for_each_distinct(|game| table.add(&game.result)).map(|()| table)
    }

    /// Who beat whom in the distinct games, and what that says of their strength.
    pub fn standings(&self) -> Result<Standings, ArenaError> {
        let mut standings = Standings::new(self.labels());
        self.for_each_distinct(|game| standings.add(&game.result)).map(|()| standings)
    }

    /// The lengths of each player's distinct games.
    pub fn lengths(&self) -> Result<Vec<Lengths>, ArenaError> {
        let (mut lengths, mut duplicates) = (Vec::<Lengths>::new(), Duplicates::default());
        self.for_each(|game| match duplicates.is_distinct(&game) {
            true => Lengths::add_by_player(&mut lengths, &game.result),
            false => lengths.iter_mut().for_each(|own| own.repeats += u64::from(game.result.players.contains(&own.player))),
        })?;
        Ok(lengths)
    }

    fn try_for_each(&self, mut visit: impl FnMut(StoredGame) -> Result<(), ArenaError>) -> Result<(), ArenaError> {
        let (mut reader, mut labels, most) = (GamesReader::open(&self.path)?, HashSet::new(), Ratings::MAX_PLAYERS);
        for game in &mut reader {
            let game = game?;
            for label in &game.result.players {
                if !labels.contains(label) {
                    labels.insert(label.clone());
                }
            }
            if labels.len() > most {
                return Err(ArenaError::Refused(format!("{} has more than {most} players", self.path.display())));
            }
            visit(game)?;
        }
        match labels.is_empty() {
            true => Err(ArenaError::Refused(format!("{} holds no games", reader.path().display()))),
            false => Ok(()),
        }
    }
}
