//! Options for playing games, and reading the games of a finished run.

use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Result, ensure};
use clap::Args;
use halma_arena::{Run, Settings, Tournament};
use halma_rules::Game;

use crate::options::GameOptions;
use crate::out_file::protect;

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
    /// The range of plies to mark and to count games in; the default is the published claim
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
pub fn open(path: &Path) -> Result<Run> {
    ensure!(path != "-", "a run is read more than once, so name its folder or file in place of -");
    protect(path).and_then(|()| protect(&path.join("games.csv")))?;
    Ok(Run::open(path)?)
}

/// The rules of the manifest, which the options may not contradict. Without a manifest, those of the options.
pub fn game(run: &Run, options: &GameOptions) -> Result<Game> {
    let Some(game) = run.tournament.as_ref().map(Tournament::game) else { return options.game() };
    if options.are_given() {
        let given = options.game_or(game.name())?;
        let agree = given.name() == game.name() && given.rules() == game.rules();
        ensure!(agree, "{} was played under other rules; leave out the game options", run.path.display());
    }
    Ok(game.clone())
}
