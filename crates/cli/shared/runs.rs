//! Options for playing games, and reading the games of a finished run.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use halma_analysis::length::Lengths;
use halma_arena::{CrossTable, GameRecord, GamesReader, Manifest, Settings, StoredGame, Tournament};
use halma_rules::Game;
use halma_stats::Ratings;

use crate::options::GameOptions;

/// How games begin and when they are given up.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Games")]
pub struct PlayOptions {
    /// Random moves by each seat at the start, so that games differ [default: 3, or 0 after given openings]
    #[arg(long, value_name = "N")]
    opening_moves: Option<u32>,
    /// Stop a game unfinished after this many moves by each seat
    #[arg(long, value_name = "N", default_value_t = Settings::MOVE_CAP)]
    move_cap: u32,
}

impl PlayOptions {
    /// The settings for games from these openings, or from the real start if there are none.
    pub fn settings(&self, games: u64, seed: u64, openings: Vec<String>) -> Settings {
        let mut settings = Settings::new(games, seed);
        let usual = if openings.is_empty() { Settings::OPENING_MOVES } else { 0 };
        settings.opening_moves = self.opening_moves.unwrap_or(usual);
        settings.move_cap = self.move_cap;
        settings.openings = openings;
        settings
    }
}

/// `--band`.
#[derive(Args, Clone, Debug)]
pub struct BandOption {
    /// The range of plies to mark and to count games in; the default is the page's claim
    #[arg(long, value_name = "LOW-HIGH", default_value = "200-300", value_parser = parse_band)]
    pub band: RangeInclusive<u32>,
}

/// A range of plies, written as `LOW-HIGH`.
pub fn parse_band(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let ends = text
        .split_once(['-', '–', ','])
        .and_then(|(low, high)| Some(low.trim().parse().ok()?..=high.trim().parse().ok()?));
    ends.filter(|band| !band.is_empty()).ok_or("write it as LOW-HIGH, such as 200-300")
}

/// A run folder, or a `games.csv` with or without its manifest.
pub struct Run {
    path: PathBuf,
    /// What the manifest describes.
    pub tournament: Option<Tournament>,
}

impl Run {
    /// Reads the manifest, if there is one.
    pub fn open(path: &Path) -> Result<Run> {
        ensure!(path != Path::new("-"), "a run is read more than once, so name its folder or file in place of -");
        let tournament = Manifest::find(path)?.map(|manifest| manifest.tournament()).transpose()?;
        Ok(Run { path: path.into(), tournament })
    }

    /// The rules of the manifest, which the options may not contradict. Without a manifest, those of the options.
    pub fn game(&self, options: &GameOptions) -> Result<Game> {
        let Some(game) = self.tournament.as_ref().map(Tournament::game) else { return options.game() };
        if options.are_given() {
            let given = options.game_or(game.name())?;
            let agree = given.name() == game.name() && given.rules() == game.rules();
            ensure!(agree, "{} was played under other rules; leave out the game options", self.path.display());
        }
        Ok(game.clone())
    }

    /// Shows `visit` each game. A run without games is an error.
    pub fn for_each(&self, mut visit: impl FnMut(StoredGame)) -> Result<()> {
        let (mut reader, mut games) = (GamesReader::open(&self.path)?, 0);
        let (mut labels, most) = (HashSet::new(), Ratings::MAX_PLAYERS);
        for game in &mut reader {
            let game = game?;
            for label in &game.result.players {
                if !labels.contains(label) {
                    labels.insert(label.clone());
                }
            }
            ensure!(labels.len() <= most, "{} has more than {most} players", self.path.display());
            visit(game);
            games += 1;
        }
        ensure!(games > 0, "{} holds no games", reader.path().display());
        Ok(())
    }

    /// The game with this number, its moves checked.
    pub fn record(&self, number: u64, game: &Game) -> Result<GameRecord> {
        Ok(GamesReader::open(&self.path)?.record(number, game)?)
    }

    /// Who beat whom.
    pub fn cross_table(&self) -> Result<CrossTable> {
        let mut table = CrossTable::new(self.tournament.as_ref().map(Tournament::labels).unwrap_or_default());
        self.for_each(|game| table.add(&game.result))?;
        Ok(table)
    }

    /// The lengths of each player's games.
    pub fn lengths(&self) -> Result<Vec<Lengths>> {
        let mut lengths = Vec::new();
        self.for_each(|game| Lengths::add_by_player(&mut lengths, &game.result))?;
        Ok(lengths)
    }
}
