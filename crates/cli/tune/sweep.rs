//! `halma-tune sweep`: strength and game length over a player's knobs.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use halma_document::phrase::quantity;
use halma_lab::app::{Status, note};
use halma_lab::limits::LimitOptions;
use halma_lab::out_file::{OutFile, deliver};
use halma_lab::output::Table;
use halma_lab::players::admitted;
use halma_lab::runs::PlayOptions;
use halma_lab::{master, progress};
use halma_tuning::Knob;
use halma_tuning::sweep::{Grid, Point, Sweep};
use itertools::Itertools;
use serde_json::{Value, json};

use crate::Shared;
use crate::fields::{parse_share, record, styles};
use crate::matches::{prepared, with_store};

const EXAMPLES: &str = "Examples:
  halma-tune sweep --out sweep
  halma-tune sweep --game star2 --player level:distance=euclidean --candidates 0,4,12 --slip 0,25%,50%
  halma-tune sweep --game star2 --player beginner --knob miss_turn=0:1.0 --knob forget=0,2,4";

/// The values of a knob that is given as a range.
const NOTCHES: usize = 6;

/// Maps strength and game length over one or two knobs; by default, second looks and merely good moves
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
    /// Any numeric key or option.NAME, in place of those two; give one or two
    #[arg(long = "knob", value_name = "KEY=A,B,C|KEY=FIRST:LAST[:STEP]", conflicts_with_all = ["candidates", "slip"])]
    knobs: Vec<String>,
    /// The player whose knobs are turned, which may be an outside engine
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
    #[command(flatten)]
    limits: LimitOptions,
}

pub(crate) fn run(arguments: &Arguments, shared: &Shared) -> Result<Status> {
    let (game, roster) = (shared.game.game()?, shared.roster.roster()?);
    let (base, opponent) =
        (admitted(roster.resolve(&arguments.player)?)?, admitted(roster.resolve(&arguments.against)?)?);
    master::note_missing_weights(&game, [&opponent]);
    let mut settings = arguments.play.settings(&game, arguments.games, shared.common.seed, Vec::new());
    settings.limits = arguments.limits.limits();
    let knobs: Vec<_> = arguments.knobs.iter().map(|knob| Knob::parse(knob, NOTCHES)).try_collect()?;
    let base = prepared(base, &knobs, &game, &settings)?;
    let usual = vec![Knob::new("candidates", &arguments.candidates), Knob::new("slip", &arguments.slip)];
    let grid = Grid::new(base, opponent, if knobs.is_empty() { usual } else { knobs });
    let paths = ["strength.svg", "length.svg", "sweep.csv"].map(|name| arguments.out.join(name));
    let files: Vec<_> = paths.iter().map(|path| OutFile::new(path)).try_collect()?;
    shared.common.start_threads()?;
    with_store(&arguments.out.join("sweep.games"), |store| {
        let sweep = Sweep::run(&game, grid, &settings, store, &progress::of_tuning(Some("fewer --games shorten it")))?;
        if sweep.repeats > 0 {
            note(format_args!("warning: {}", halma_document::phrase::repeats(sweep.repeats)));
        }
        let records = sweep.points.iter().map(|point| point_record(&sweep.grid.knobs, point)).collect_vec();
        let table = Table::of_records(&records);
        let contents = [sweep.strength_svg(), sweep.length_svg(), table.to_csv()];
        deliver(files.iter().zip(contents), || shared.common.format.print(&records, &table, text(&sweep)))
            .map(|()| ((), false))
    })?;
    note(format_args!("wrote {}", paths.iter().map(|path| path.display()).format(", ")));
    Ok(Status::Success)
}

fn point_record(knobs: &[Knob], Point { values, duel, lengths, style, .. }: &Point) -> Value {
    let mut plain = json!({});
    for (Knob { key, .. }, value) in knobs.iter().zip(values) {
        // A share is written with a point even when it is whole.
        plain[key] = if key == "slip" { json!(value.parse::<f64>().ok()) } else { value.parse().unwrap_or_default() };
    }
    plain["games"] = json!(duel.games);
    plain["unfinished"] = json!(duel.undecided());
    let mut fields = record(plain, &[("score", duel.score()), ("elo", duel.elo())], lengths, style);
    fields["repeats"] = json!(duel.repeats());
    fields
}

fn text(sweep: &Sweep) -> String {
    let (knobs, elo) = (&sweep.grid.knobs, format!("Elo above {}", sweep.grid.opponent.label()));
    let mut table = Table::new(knobs.iter().map(|knob| &*knob.key).chain(["games", &elo]));
    for Point { values, duel, .. } in &sweep.points {
        table.push_plain(values.iter().cloned().chain([duel.games.to_string(), quantity(duel.elo(), 0)]));
    }
    let styles = styles(sweep.points.iter().map(|point| (point.values.join(", "), &point.lengths, &point.style)));
    let forfeits =
        if sweep.forfeits > 0 { format!(" {} games were forfeited.", sweep.forfeits) } else { String::new() };
    format!("{table}\n{styles}\nStyles are of games against itself. Brackets hold 95% intervals.{forfeits}\n")
}
