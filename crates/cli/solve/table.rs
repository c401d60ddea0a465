//! `halma-solve table`: solve a small board completely, or ask a saved table.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};
use halma_experiments::thrown_wins;
use halma_lab::app::Status;
use halma_lab::options::{CommonOptions, GameOptions};
use halma_lab::out_file::OutFile;
use halma_lab::output::{self, Format};
use halma_lab::players::RosterOptions;
use halma_lab::position::PositionFlags;
use halma_lab::search::SearchOptions;
use halma_rules::{Game, Position, Seat};
use halma_solve::Control;
use halma_table::{Counts, Progress, Table, TableError, Value};
use itertools::Itertools;
use serde_json::json;

use crate::mistakes;

const EXAMPLES: &str = "Examples:
  halma-solve table --game grid:7:6:2-1 --win filled --out three.table
  halma-solve table --load three.table --position 'oo5/o6/7/7/7/6x/5xx o'
  halma-solve table --load three.table --trials 1000";

/// Solve a grid of up to 8 by 8 completely, or ask a saved table
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// Save the table, for --load and for the player table:file=FILE
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Read a saved table, which names its own game and rules, instead of solving
    #[arg(long, value_name = "FILE", conflicts_with = "out")]
    load: Option<PathBuf>,
    /// Measure how often players throw a win away, in N won positions and N won games each
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=10_000_000))]
    #[arg(conflicts_with_all = ["position", "position_file", "to_move"])]
    trials: Option<u32>,
    /// A player for --trials; may be repeated
    #[arg(long, requires = "trials", default_values = ["easy", "medium", "hard", "master:nodes=2000"])]
    player: Vec<String>,
    /// A position to ask about, like --position; - is standard input
    #[arg(id = "position_file", value_name = "FILE")]
    file: Option<PathBuf>,
    #[command(flatten)]
    position: PositionFlags,
    #[command(flatten)]
    limits: SearchOptions,
    #[command(flatten)]
    roster: RosterOptions,
}

impl Arguments {
    pub(crate) fn run(self, options: &GameOptions, common: &CommonOptions) -> Result<Status> {
        let loaded = self.load.as_deref().map(|path| load(path, options)).transpose()?;
        let game = loaded.as_ref().map_or_else(|| options.game(), |table| Ok(table.game().clone()))?;
        // All that can be refused is refused before the long work.
        let asked = self.asked_position(&game)?;
        let players = self.trials.map(|_| self.roster.resolve(&self.player)).transpose()?.unwrap_or_default();
        players.iter().try_for_each(|player| player.build(&game).map(drop))?;
        let out = self.out.as_deref().map(OutFile::new).transpose()?;
        common.start_threads()?;

        let control = self.limits.control(None)?;
        let table = loaded.map_or_else(|| solve(&game, &control), Ok)?;
        // A failure to save does not hold up the answer.
        let saved = out.map_or(Ok(()), |out| out.write(table.to_bytes()));
        let rates = self.trials.map(|trials| thrown_wins::measure(&table, &players, trials, common.seed, &control));
        drop(control);
        let printed = match (rates, asked) {
            (Some(rates), _) => rates.map_err(Into::into).and_then(|rates| mistakes::print(&rates, common.format)),
            (None, Some(position)) => print_position(&table, &position, common.format),
            (None, None) => print_counts(&table, common.format),
        };
        saved.and(printed).map(|()| Status::Success)
    }

    fn asked_position(&self, game: &Game) -> Result<Option<Position>> {
        if self.file.is_none() && !self.position.are_given() {
            return Ok(None);
        }
        let position = self.position.read(game, self.file.as_deref(), true)?.position;
        for seat in game.seats() {
            let (whole, given) = (game.home(seat).len(), position.army(seat).len());
            ensure!(given == whole, "a table holds whole armies only: {seat} has {given} pieces, not {whole}");
        }
        Ok(Some(position))
    }
}

fn load(path: &Path, options: &GameOptions) -> Result<Table> {
    let table = Table::open(path)?;
    if options.are_given() {
        let game = options.game_or(table.game().name())?;
        ensure!(table.is_for(&game), "the table {} is for {}, not {game}", path.display(), table.game());
    }
    Ok(table)
}

fn solve(game: &Game, control: &Control) -> Result<Table> {
    let go_on = |Progress { plies, decided, entries, .. }| {
        control.report(&format!("{plies} plies from the end, {}% decided", 100 * decided / entries));
        !control.should_stop()
    };
    Table::solve(game, control.memory() as u64, &go_on).map_err(|error| match error {
        TableError::Memory { .. } => anyhow::Error::new(error).context("--memory"),
        _ => error.into(),
    })
}

fn print_counts(table: &Table, format: Format) -> Result<()> {
    let (game, Counts { positions, wins, draws, illegal, longest, .. }) = (table.game(), table.counts());
    let start = table.value(&game.start()).context("the table lacks the start")?;
    let fields = json!({
        "game": game.name(),
        "rules": game.rules().to_string(),
        "positions": positions,
        "wins": wins,
        "losses": wins,
        "draws": draws,
        "illegal": illegal,
        "longest": longest,
        "start": start.to_string(),
        "start_plies": start.plies(),
    });
    let mut rows = output::Table::new(["Positions", "o wins", "x wins", "Draws", "Illegal"]);
    rows.push_plain([positions, wins, wins, draws, illegal]);
    let start = verdict(Seat::O, start);
    let text = format!("{game}\n{rows}From the start, {start}. The longest forced win takes {longest} plies.\n");
    format.print_record(fields, text)
}

fn print_position(table: &Table, position: &Position, format: Format) -> Result<()> {
    let game = table.game();
    let (value, moves) = table.value(position).zip(table.moves(position)).context("the table lacks the position")?;
    let mut rows = output::Table::new(["move", "value", "plies"]);
    for &(chosen, value) in &moves {
        rows.push_plain([game.move_text(chosen), value.to_string(), value.plies().iter().join("")]);
    }
    let record = |&(chosen, value): &(_, Value)| json!({"move": game.move_text(chosen), "value": value.to_string(), "plies": value.plies()});
    let fields = json!({
        "position": game.position_text(position),
        "value": value.to_string(),
        "plies": value.plies(),
        "moves": moves.iter().map(record).collect_vec(),
    });
    let (mover, listed) = (position.mover(), if moves.is_empty() { String::new() } else { rows.to_string() });
    format.print(&fields, &rows, format!("With {mover} to move, {}.\n{listed}", verdict(mover, value)))
}

fn verdict(mover: Seat, value: Value) -> String {
    let winner = if value.is_win() == (mover == Seat::O) { Seat::O } else { Seat::X };
    match value.plies() {
        None => "neither seat can force a win".into(),
        Some(0) => format!("{winner} has already won"),
        Some(1) => format!("{winner} wins in 1 ply"),
        Some(plies) => format!("{winner} wins in {plies} plies"),
    }
}
