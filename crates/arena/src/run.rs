//! Reading the games of a finished run.

use std::path::{Path, PathBuf};

use halma_players::PlayerSpec;
use halma_rules::Game;
use halma_store::Inputs;
use itertools::Itertools;

use crate::bare::BareFile;
use crate::import::ImportManifest;
use crate::overlap::Overlap;
use crate::tally::Evidence;
use crate::{ArenaError, CrossTable, GameRecord, GamesReader, Lengths, Manifest, Pool, StoredGame, Tournament};

/// The most players that a chart has room for, and how many of a crowd keep their own names in one.
const MOST_SHOWN: usize = 40;
const REGULARS: usize = 12;

/// A run folder, or a `games.csv` with or without its manifest. Games are read one at a time, so any number fit.
#[non_exhaustive]
pub struct Run {
    /// The folder or the file.
    pub path: PathBuf,
    /// What the manifest describes.
    pub tournament: Option<Tournament>,
    imported: Option<(Game, ImportManifest)>,
    inputs: Inputs,
    /// Players that count as one, with its label.
    pooled: Option<(String, Pool)>,
    /// Further runs, whose games follow its own.
    joined: Vec<Run>,
}

impl Run {
    /// Reads the manifest, if there is one.
    pub fn open(path: &Path) -> Result<Run, ArenaError> {
        let imported = ImportManifest::find(path)?;
        let manifest = if imported.is_some() { None } else { Manifest::find(path)? };
        let tournament = manifest.as_ref().map(Manifest::tournament).transpose()?;
        let inputs = manifest.map(|manifest| manifest.inputs).unwrap_or_default();
        Ok(Run { path: path.into(), tournament, imported, inputs, pooled: None, joined: Vec::new() })
    }

    /// The board and rules, if a manifest names them.
    pub fn game(&self) -> Option<&Game> {
        self.parts().find_map(|run| {
            run.tournament.as_ref().map(Tournament::game).or(run.imported.as_ref().map(|(game, _)| game))
        })
    }

    /// The computer players that the people of imported games met.
    pub fn levels(&self) -> Vec<String> {
        self.imports().flat_map(|manifest| &manifest.levels).unique().cloned().collect()
    }

    /// The games that their import rejected.
    pub fn rejected(&self) -> u64 {
        self.imports().map(|manifest| manifest.rejected).sum()
    }

    fn imports(&self) -> impl Iterator<Item = &ImportManifest> {
        self.parts().flat_map(|run| &run.imported).map(|(_, manifest)| manifest)
    }

    /// The players that these patterns name. With none, it is a tournament's first player, or else all but the levels.
    pub fn pool(&self, patterns: &[String]) -> Pool {
        let usual = || vec![self.labels().into_iter().next().unwrap_or("*".into())];
        Pool { patterns: if patterns.is_empty() { usual() } else { patterns.into() }, levels: self.levels() }
    }

    /// The same run, with some players counted as one.
    pub fn pooled(self, label: &str, pool: Pool) -> Run {
        Run { pooled: Some((label.into(), pool)), ..self }
    }

    /// The same run, fit for a chart: in a crowd, all but the levels and those who played most are pooled.
    pub fn compact(self) -> Result<Run, ArenaError> {
        let table = if self.tournament.is_some() { CrossTable::default() } else { self.cross_table()? };
        let mut levels = self.levels();
        if table.labels().len() <= MOST_SHOWN {
            return Ok(self);
        }
        if levels.is_empty() {
            levels.extend(table.by_games().into_iter().take(REGULARS).map(|player| table.labels()[player].clone()));
        }
        let label = format!("{} others", table.labels().len() - levels.len());
        Ok(self.pooled(&label, Pool { patterns: vec!["*".into()], levels }))
    }

    /// This run and another, read as one. Games that both have from the same seed count once.
    ///
    /// It is refused if their manifests differ in the rules, or in what a label stands for.
    pub fn join(mut self, other: Run) -> Result<Run, ArenaError> {
        if let Some((own, cause)) = self.parts().find_map(|own| Some((own, own.conflict_with(&other)?))) {
            let [here, there] = [own, &other].map(|run| run.path.display());
            return Err(ArenaError::Refused(format!("{here} and {there} cannot be counted together: {cause}")));
        }
        self.joined.push(other);
        Ok(self)
    }

    fn conflict_with(&self, other: &Run) -> Option<String> {
        let [own, theirs] = [self.game()?, other.game()?].map(Game::to_string);
        if own != theirs {
            return Some(format!("one is of {own}, and the other of {theirs}"));
        }
        let (own, theirs) = self.tournament.as_ref().zip(other.tournament.as_ref())?;
        let is_limited_alike = |player: &PlayerSpec| {
            let is_free = player.has_own_limit() || player.kind().is_instant();
            is_free || own.settings().limits == theirs.settings().limits
        };
        let mut pairs = own.players().iter().cartesian_product(theirs.players());
        if let Some((player, _)) = pairs.find(|(a, b)| a.label() == b.label() && (a != b || !is_limited_alike(a))) {
            return Some(format!("the player {:?} has other settings or limits in each", player.label()));
        }
        let is_in_both = |label: &str| !other.inputs.is_empty() && theirs.labels().iter().any(|known| known == label);
        self.inputs.first_change(&other.inputs, is_in_both)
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
        self.try_for_each(GamesReader::open, |game| {
            visit(game);
            Ok(())
        })
    }

    /// Shows `visit` each game that is evidence, with its moves. The first that the rules do not allow is an error.
    ///
    /// Returns the number of [repeats](CrossTable::repeats), which are left out.
    pub fn replay(&self, game: &Game, mut visit: impl FnMut(&GameRecord)) -> Result<u64, ArenaError> {
        let hint = if self.game().is_none() { "; without a manifest, name the rules with --game" } else { "" };
        let mut evidence = Evidence::default();
        self.try_for_each(GamesReader::open, |stored| {
            stored.to_record(game).map(|record| evidence.add(&record, &mut visit)).map_err(|cause| {
                let number = stored.result.number;
                ArenaError::about(&self.path, format!("game {number} is not a game of {game}: {cause}{hint}"))
            })
        })?;
        Ok(evidence.repeats())
    }

    /// The game with this number, its moves checked.
    pub fn record(&self, number: u64, game: &Game) -> Result<GameRecord, ArenaError> {
        GamesReader::open(&self.path)?.record(number, game)
    }

    /// The tally of its games, which may be bare results.
    pub fn cross_table(&self) -> Result<CrossTable, ArenaError> {
        self.tally(GamesReader::open_results)
    }

    /// The lengths of each player's games.
    pub fn lengths(&self) -> Result<Vec<Lengths>, ArenaError> {
        Ok(self.tally(GamesReader::open)?.lengths())
    }

    fn tally(&self, open: fn(&Path) -> Result<GamesReader, ArenaError>) -> Result<CrossTable, ArenaError> {
        let mut labels = [self.labels(), self.levels()].concat();
        labels.retain(|label| self.pooled.as_ref().is_none_or(|(_, pool)| !pool.contains(label)));
        let mut table = CrossTable::new(labels);
        self.try_for_each(open, |game| {
            table.add(&game.result);
            Ok(())
        })?;
        Ok(table)
    }

    fn try_for_each(
        &self,
        open: fn(&Path) -> Result<GamesReader, ArenaError>,
        mut visit: impl FnMut(StoredGame) -> Result<(), ArenaError>,
    ) -> Result<(), ArenaError> {
        let mut seats = None;
        let mut first_rotation = 0;
        let mut overlap = Overlap::default();
        for run in self.parts() {
            let mut reader = open(&run.path)?;
            let is_real = run.imported.is_some() || !reader.has_moves();
            let mut bare = (run.tournament.is_none() && !is_real).then(|| BareFile::survey(&run.path)).transpose()?;
            let mut last_rotation = None;
            overlap.begin_run(run.tournament.as_ref().map(|tournament| tournament.settings().seed));
            for game in &mut reader {
                let mut game = game?;
                if *seats.get_or_insert(game.result.players.len()) != game.result.players.len() {
                    return Err(ArenaError::about(&run.path, "it mixes games with different numbers of seats"));
                }
                run.tournament.iter().for_each(|tournament| game.place_in(tournament));
                bare.iter_mut().for_each(|bare| bare.place(&mut game));
                if is_real {
                    game.identify(false, 0);
                    game.result.identity.is_real = true;
                    run.game().inspect(|rules| _ = game.settle_block(rules));
                }
                if let Some((label, pool)) = &self.pooled {
                    game.result
                        .players
                        .iter_mut()
                        .filter(|player| pool.contains(player))
                        .for_each(|player| player.clone_from(label));
                }
                game.result.identity.rotation = game.result.rotation().saturating_add(first_rotation);
                last_rotation = last_rotation.max(Some(game.result.rotation()));
                if self.joined.is_empty() || overlap.is_new(&game.result) {
                    visit(game)?;
                }
            }
            let empty = || ArenaError::Refused(format!("{} holds no games", reader.path().display()));
            first_rotation = last_rotation.ok_or_else(empty)?.saturating_add(1);
        }
        Ok(())
    }
}
