//! `halma-tune sweep`: strength and game length over a level's two knobs.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use halma_lab::app::{Status, note};
use halma_lab::out_file::{OutFile, deliver};
use halma_lab::output::Table;
use halma_lab::players::admitted;
use halma_lab::runs::PlayOptions;
use halma_lab::{master, progress};
use halma_reporting::phrase::quantity;
use halma_tuning::sweep::{Grid, Point, Sweep};
use itertools::Itertools;
use serde_json::{Value, json};

use crate::Shared;
use crate::fields::{parse_share, record};

const EXAMPLES: &str = "Examples:
  halma-tune sweep --out sweep
  halma-tune sweep --game star2 --player level:distance=euclidean --candidates 0,4,12 --slip 0,25%,50%";

/// Maps strength and game length over second looks and the share of merely good moves
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The rows: numbers of second looks
    #[arg(long, value_name = "N,…", value_delimiter = ',', default_value = "0,2,3,4,8,12")]
    #[arg(value_parser = |text: &str| text.trim().parse::<u16>())]
    candidates: Vec<u16>,
    /// The columns: shares of merely good moves
    #[arg(long, value_name = "SHARE,…", value_delimiter = ',', default_value = "0,0.1,0.25,0.4,0.6,0.8")]
    #[arg(value_parser = parse_share)]
    slip: Vec<f64>,
    /// The level whose knobs are turned, as NAME[:key=value,…]
    #[arg(long, value_name = "PLAYER", default_value = "level")]
    player: String,
    /// The opponent that measures strength
    #[arg(long, value_name = "PLAYER", default_value = "medium")]
    against: String,
    /// Games for each setting against the opponent, and as many against itself
    #[arg(long, value_name = "N", default_value_t = 1000)]
    games: u64,
    /// The folder for strength.svg, length.svg and sweep.csv
    #[arg(long, value_name = "DIR", default_value = "sweep")]
    out: PathBuf,
    #[command(flatten)]
    play: PlayOptions,
}

pub(crate) fn run(arguments: &Arguments, shared: &Shared) -> Result<Status> {
    let (game, roster) = (shared.game.game()?, shared.roster.roster()?);
    let (base, opponent) =
        (admitted(roster.resolve(&arguments.player)?)?, admitted(roster.resolve(&arguments.against)?)?);
    master::note_missing_weights(&game, [&opponent]);
    let grid = Grid::new(base, opponent, arguments.candidates.clone(), arguments.slip.clone());
    let paths = ["strength.svg", "length.svg", "sweep.csv"].map(|name| arguments.out.join(name));
    let files: Vec<_> = paths.iter().map(|path| OutFile::new(path)).try_collect()?;
    shared.common.start_threads()?;
    let settings = arguments.play.settings(arguments.games, shared.common.seed, Vec::new());
    let matches = 2 * (grid.candidates.len() * grid.slips.len()) as u64;
    let bar = progress::bar(arguments.games.saturating_mul(matches), "games");
    let sweep = Sweep::run(&game, grid, &settings, || bar.inc(1))?;
    drop(bar);

    let records = sweep.points.iter().map(point_record).collect_vec();
    let table = Table::of_records(&records);
    let contents = [sweep.strength_svg(), sweep.length_svg(), table.to_csv()];
    deliver(files.iter().zip(contents), || shared.common.format.print(&records, &table, text(&sweep)))?;
    note(format_args!("wrote {}", paths.iter().map(|path| path.display()).format(", ")));
    Ok(Status::Success)
}

fn point_record(Point { candidates, slip, duel, lengths, nodes, .. }: &Point) -> Value {
    let plain = json!({"candidates": candidates, "slip": slip, "games": duel.games, "unfinished": duel.unfinished});
    record(plain, &[("score", Some(duel.score())), ("elo", duel.elo())], lengths, *nodes)
}

fn text(sweep: &Sweep) -> String {
    let elo = format!("Elo above {}", sweep.grid.opponent.label());
    let mut table = Table::new(["candidates", "slip", "games", &elo, "median plies", "finished"]);
    for Point { candidates, slip, duel, lengths, .. } in &sweep.points {
        let (elo, median) = (quantity(duel.elo(), 0), quantity(lengths.finished.quantile(0.5), 0));
        let finished = lengths.finished.count().to_string();
        table.push_plain([candidates.to_string(), slip.to_string(), duel.games.to_string(), elo, median, finished]);
    }
    format!("{table}\nLengths are of as many games against itself. Brackets hold 95% intervals.\n")
}
