//! `halma-tournament import`.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use halma_arena::import::{Columns, Counts, Import, Reading, Source, Submission};
use halma_lab::app::{Status, note};
use halma_lab::move_list::SpellingOptions;
use halma_lab::options::{CommonOptions, GameOptions};
use halma_lab::{out_file, progress, runs};
use halma_rules::Game;
use itertools::Itertools;
use serde_json::json;

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Arguments {
    /// CSV, JSON or JSON Lines with a game in each record, files of one game, folders of such files, or the board's database
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
    /// The run folder to write; an earlier import there is replaced
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The columns that are not named as their roles: id, moves, result, and player, opponent and side or each seat's letter
    #[arg(long, value_name = "ROLE=COLUMN,…")]
    columns: Option<Columns>,
    /// The names of the computer players [default: the opponents, if they are few]
    #[arg(long, value_name = "NAME,…", value_delimiter = ',')]
    levels: Vec<String>,
    #[command(flatten)]
    spelling: SpellingOptions,
    #[command(flatten)]
    game: GameOptions,
}

pub(crate) fn run(
    Arguments { inputs, out, columns, levels, spelling, game }: Arguments,
    common: &CommonOptions,
) -> Result<Status> {
    let files: Vec<PathBuf> = inputs.iter().map(|input| files_of(input)).flatten_ok().try_collect()?;
    files.iter().try_for_each(|file| out_file::protect(file))?;
    Import::files_in(&out).iter().try_for_each(|file| out_file::check_is_no_input(file))?;
    let named = files.first().filter(|_| !game.are_given()).and_then(|first| game_named_in(first));
    let mut reading = Reading::new(named.map_or_else(|| game.game(), Ok)?);
    reading.moves = spelling.reading();
    reading.pattern = spelling.pattern;
    common.start_threads()?;

    let (columns, seats) = (columns.unwrap_or_default(), reading.game.seats().len());
    let mut import = Import::open(&out, reading)?;
    let counter = progress::counter("games");
    for path in &files {
        let mut add = |submission| import.add(submission).inspect(|()| counter.inc(1));
        match tables_of(path)? {
            Some(tables) => tables.into_iter().map(Ok).try_for_each(add)?,
            None => Source { path, columns: &columns, seats }.read(&mut add)?,
        }
    }
    drop(counter);
    let counts = import.finish(levels)?;
    if counts.rejected > 0 {
        note(format_args!(
            "warning: {} has the place and cause of each rejected game",
            Import::files_in(&out)[1].display()
        ));
    }
    common.format.print_record(json!(counts), summary(&counts, &out)?).map(|()| Status::Success)
}

/// A file, or the files of a folder that are not hidden.
fn files_of(input: &Path) -> Result<Vec<PathBuf>> {
    ensure!(input != "-", "an input is read more than once, so name its file in place of -");
    if !input.is_dir() {
        return Ok(vec![input.into()]);
    }
    let names = out_file::names_in(input).filter(|name| !name.starts_with('.')).sorted();
    Ok(names.map(|name| input.join(name)).filter(|path| path.is_file()).collect())
}

/// The game that a file's tags name, or that most tables of a database played.
fn game_named_in(path: &Path) -> Option<Game> {
    let Some(tables) = tables_of(path).ok()? else { return Source::game_named_in(path) };
    let games = tables.into_iter().filter_map(|table| Some(table.setting?.0)).into_group_map_by(Game::to_string);
    games.into_iter().max_by_key(|(name, games)| (games.len(), name.clone()))?.1.pop()
}

/// The games of the board's database. `None` for any other file.
fn tables_of(path: &Path) -> Result<Option<Vec<Submission>>> {
    const MARK: &[u8] = b"SQLite format 3\0";
    let mut start = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(MARK.len() as u64).read_to_end(&mut start));
    read.with_context(|| format!("cannot read {}", path.display()))?;
    if start != MARK {
        return Ok(None);
    }
    #[cfg(feature = "board")]
    let tables = halma_board::stored_games(path);
    #[cfg(not(feature = "board"))]
    let tables = Err("this program was built without the feature board, which reads a database".to_owned());
    tables.map(Some).map_err(|cause| anyhow::anyhow!("{}: {cause}", path.display()))
}

fn summary(&Counts { games, finished, resigned, abandoned, rejected, .. }: &Counts, out: &Path) -> Result<String> {
    let mut text = format!(
        "Imported {games} games: {finished} finished, {resigned} resigned and {abandoned} abandoned. Rejected: {rejected}.\n"
    );
    let run = runs::open(out)?;
    let (levels, people) = (run.levels(), run.pool(&[]));
    if !levels.is_empty() {
        text += &format!("Taken for computer players: {}. If that is wrong, give --levels.\n", levels.join(", "));
    }
    if abandoned > 0 && !levels.is_empty() {
        let table = run.pooled(runs::PEOPLE, people).cross_table()?;
        let against_levels = table.meetings().filter(|&(player, ..)| table.labels()[player] == runs::PEOPLE);
        let [behind, ahead] = against_levels
            .fold([0, 0], |[behind, ahead], (.., it)| [behind + it.abandoned_behind, ahead + it.abandoned_ahead]);
        text += &format!(
            "When a game against a computer was abandoned, the person was behind {behind} times and ahead {ahead} times.\n"
        );
    }
    Ok(text)
}
