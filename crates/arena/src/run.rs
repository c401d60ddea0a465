//! Reading the games of a finished run.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use halma_players::{Kind, PlayerSpec};
use halma_rules::Game;
use halma_stats::Ratings;
use itertools::Itertools;

use crate::{
    ArenaError, CrossTable, Duplicates, GameRecord, GamesReader, Lengths, Manifest, Standings, StoredGame, Tournament,
};

/// A run folder, or a `games.csv` with or without its manifest. Games are read one at a time, so any number fit.
#[non_exhaustive]
pub struct Run {
    /// The folder or the file.
    pub path: PathBuf,
    /// What the manifest describes.
    pub tournament: Option<Tournament>,
    /// Further runs, whose games follow its own.
    joined: Vec<Run>,
}

/// A multiple of every number of seats, so that a game which is renumbered by it keeps its place in its rotation.
const WHOLE_ROTATIONS: u64 = 60;

impl Run {
    /// Reads the manifest, if there is one.
    pub fn open(path: &Path) -> Result<Run, ArenaError> {
        let tournament = Manifest::find(path)?.map(|manifest| manifest.tournament()).transpose()?;
        Ok(Run { path: path.into(), tournament, joined: Vec::new() })
    }

    /// This run and another, read as one. The other's games are numbered on from the last of these.
    ///
    /// It is refused if their manifests differ in the rules, or in what a label stands for.
    pub fn join(mut self, other: Run) -> Result<Run, ArenaError> {
        let described = |run: &Run| Some((run.path.display().to_string(), run.tournament.clone()?));
        for ((here, own), (there, theirs)) in self.parts().filter_map(described).cartesian_product(described(&other)) {
            let refuse =
                |cause| Err(ArenaError::Refused(format!("{here} and {there} cannot be counted together: {cause}")));
            if own.game().to_string() != theirs.game().to_string() {
                return refuse(format!("one is of {}, and the other of {}", own.game(), theirs.game()));
            }
            let is_limited_alike = |player: &PlayerSpec| {
                let is_free =
                    player.has_own_limit() || matches!(player.kind(), Kind::Level(_) | Kind::Random | Kind::Table(_));
                is_free || own.settings().limits == theirs.settings().limits
            };
            let mut pairs = own.players().iter().cartesian_product(theirs.players());
            if let Some((player, _)) = pairs.find(|(a, b)| a.label() == b.label() && (a != b || !is_limited_alike(a))) {
                return refuse(format!("the player {:?} has other settings or limits in each", player.label()));
            }
        }
        self.joined.push(other);
        Ok(self)
    }

    fn parts(&self) -> impl Iterator<Item = &Run> {
        std::iter::once(self).chain(&self.joined)
    }

    /// The players of the manifests, in their order.
    pub fn players(&self) -> Vec<PlayerSpec> {
        let players = self.parts().flat_map(|run| &run.tournament).flat_map(Tournament::players);
        players.unique_by(|player| player.label()).cloned().collect()
    }

    /// The players in the manifest's order, or none without a manifest.
    pub fn labels(&self) -> Vec<String> {
        self.players().iter().map(|player| player.label().into()).collect()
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
            false => {
                lengths.iter_mut().for_each(|own| own.repeats += u64::from(game.result.players.contains(&own.player)))
            }
        })?;
        Ok(lengths)
    }

    fn try_for_each(&self, mut visit: impl FnMut(StoredGame) -> Result<(), ArenaError>) -> Result<(), ArenaError> {
        let (mut labels, mut seats, mut first_number) = (HashSet::new(), None, 0);
        for run in self.parts() {
            let refuse = |cause: String| Err(ArenaError::Refused(format!("{} {cause}", run.path.display())));
            let (mut reader, mut last) = (GamesReader::open(&run.path)?, None);
            for game in &mut reader {
                let mut game = game?;
                labels
                    .extend(game.result.players.iter().filter(|label| !labels.contains(*label)).cloned().collect_vec());
                if labels.len() > Ratings::MAX_PLAYERS {
                    return refuse(format!("has more than {} players", Ratings::MAX_PLAYERS));
                }
                if *seats.get_or_insert(game.result.players.len()) != game.result.players.len() && first_number > 0 {
                    return refuse("has games with another number of seats".into());
                }
                game.result.number = game.result.number.saturating_add(first_number);
                last = last.max(Some(game.result.number));
                visit(game)?;
            }
            let last =
                last.ok_or_else(|| ArenaError::Refused(format!("{} holds no games", reader.path().display())))?;
            first_number = (last / WHOLE_ROTATIONS + 1).saturating_mul(WHOLE_ROTATIONS);
        }
        Ok(())
    }
}
