//! Options for playing games, and reading the games of a finished run.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use halma_arena::{Anchor, GameRecord, Run, Settings};
use halma_rules::Game;

use crate::options::GameOptions;
use crate::out_file::protect;

/// The label of all the people of a run together.
pub const PEOPLE: &str = "people";

/// How games begin and when they are given up.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Games")]
pub struct PlayOptions {
    /// Random moves by each seat at the start, so that games differ [default: 3, or 0 after given openings]
    #[arg(long, value_name = "N")]
    opening_moves: Option<u32>,
    /// Stop a game unfinished after this many moves by each seat [default: 300, or that of the --preset]
    #[arg(long, value_name = "N")]
    move_cap: Option<u32>,
}

impl PlayOptions {
    /// The settings for games from these openings, or from the real start if there are none.
    pub fn settings(&self, game: &Game, games: u64, seed: u64, openings: Vec<String>) -> Settings {
        let mut settings = Settings::new(games, seed);
        let usual = if openings.is_empty() { Settings::OPENING_MOVES } else { 0 };
        settings.opening_moves = self.opening_moves.unwrap_or(usual);
        settings.move_cap = self.move_cap.unwrap_or(Settings::move_cap_of(game));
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

/// One run or more, read as one.
pub fn open_all(paths: &[PathBuf]) -> Result<Run> {
    paths[1..].iter().try_fold(open(&paths[0])?, |all, path| Ok(all.join(open(path)?)?))
}

/// The same, with few enough players for a chart.
pub fn open_compact(paths: &[PathBuf]) -> Result<Run> {
    Ok(open_all(paths)?.compact()?)
}

/// `--anchor`.
#[derive(Args, Clone, Debug, Default)]
pub struct AnchorOption {
    /// The player whose rating is 0, or as in hard=1500 that value [default: the first against which most can be rated]
    #[arg(long, value_name = "LABEL[=ELO]")]
    anchor: Option<String>,
}

impl AnchorOption {
    /// The player among these labels, and its rating. A label may hold `=` itself, so the whole text is tried first.
    pub fn among(&self, labels: &[String]) -> Result<Anchor> {
        let Some(text) = &self.anchor else { return Ok(Anchor::default()) };
        let valued = text.rsplit_once('=').and_then(|(label, elo)| {
            Some((label.trim(), elo.trim().parse().ok().filter(|elo: &f64| elo.abs() < 1e6)?))
        });
        let find =
            |(wanted, elo): (&str, f64)| Some(Anchor::at(Some(labels.iter().position(|label| label == wanted)?), elo));
        let found = find((text, 0.0)).or_else(|| find(valued?));
        found.with_context(|| {
            format!(
                "the run has no player {text:?} to be the anchor; it has {}",
                halma_document::phrase::some_of(labels)
            )
        })
    }
}

/// The rules of the manifest, which the options may not contradict. Without a manifest, those of the options.
pub fn game(run: &Run, options: &GameOptions) -> Result<Game> {
    let Some(game) = run.game() else { return options.game() };
    if options.are_given() {
        let given = options.game_or(game.name())?;
        let agree = given.name() == game.name() && given.rules() == game.rules();
        ensure!(agree, "{} was played under other rules; leave out the game options", run.path.display());
    }
    Ok(game.clone())
}

/// Shows `visit` each game of a run that is evidence, and says so if some are not.
pub fn replay(run: &Run, game: &Game, visit: impl FnMut(&GameRecord)) -> Result<()> {
    if let repeats @ 1.. = run.replay(game, visit)? {
        crate::app::note(format_args!("note: {}", halma_document::phrase::repeats(repeats)));
    }
    Ok(())
}
