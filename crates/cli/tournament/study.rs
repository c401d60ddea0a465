//! `halma-tournament study`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use halma_analysis::studies::{Question, Study};
use halma_lab::app::Status;
use halma_lab::options::{CommonOptions, GameOptions};
use halma_lab::output::Table;
use halma_lab::players::RosterOptions;
use halma_lab::{files, progress};
use serde_json::{Map, Value, json};

/// A row of results begins with its stage, treatment and player. The rest are numbers.
const LABEL_COLUMNS: usize = 3;

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Arguments {
    /// What to find out
    #[arg(value_name = "KIND", value_parser = questions())]
    question: Question,
    /// A level or master, as NAME[:key=value,…]; each plays itself, and up to six are compared
    #[arg(long = "player", value_name = "PLAYER", required = true)]
    players: Vec<String>,
    /// Games for each treatment: one number, or one for each player, such as 400,100
    #[arg(long, value_name = "N", value_delimiter = ',', default_value = "100")]
    games: Vec<u64>,
    /// The study file to write, which halma-plot draws
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    roster: RosterOptions,
    #[command(flatten)]
    game: GameOptions,
}

fn questions() -> impl TypedValueParser<Value = Question> {
    let named = |name: String| Question::ALL.into_iter().find(|known| known.name() == name).ok_or("unknown study");
    PossibleValuesParser::new(Question::ALL.map(Question::name)).try_map(named)
}

pub(crate) fn run(arguments: Arguments, common: &CommonOptions) -> Result<Status> {
    let Arguments { question, players, games, out, roster, game } = arguments;
    ensure!([1, players.len()].contains(&games.len()), "--games takes one number, or one for each player");
    ensure!(out != Path::new("-"), "--out must name a file, since standard output gets the findings");
    let players: Vec<_> = roster.resolve(&players)?.into_iter().zip(games.into_iter().cycle()).collect();
    let game = game.game()?;
    files::prepare_file(&out)?;
    common.start_threads()?;
    let counter = progress::counter("games");
    let study = Study::play(question, &game, &players, common.seed, || counter.inc(1))?;
    drop(counter);
    files::write_text(&out, &(serde_json::to_string(&study)? + "\n"))?;

    let (data, answer) = (study.table(), study.answer());
    let mut table = Table::new(&data.header);
    data.rows.iter().for_each(|row| table.push(row));
    let field = |(column, (name, cell)): (usize, (&String, String))| {
        let value = if column < LABEL_COLUMNS { cell.into() } else { cell.parse().unwrap_or(Value::Null) };
        (name.clone(), value)
    };
    let rows = data.rows.iter().map(|row| data.header.iter().zip(row.iter().map(ToString::to_string)));
    let rows: Vec<Map<_, _>> = rows.map(|row| row.enumerate().map(field).collect()).collect();
    let text = format!("{answer}\nBrackets hold 95% intervals. --format csv lists every treatment with its games.\n");
    common.format.print(&json!({ "answer": answer, "rows": rows }), &table, text)?;
    Ok(Status::Success)
}
