//! `halma-tournament study`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use halma_lab::app::Status;
use halma_lab::options::{CommonOptions, GameOptions};
use halma_lab::out_file::{OutFile, deliver};
use halma_lab::players::RosterOptions;
use halma_lab::{master, progress};
use halma_reporting::studies::{Question, Study};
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
    let players: Vec<_> = roster.resolve(&players)?.into_iter().zip(games.into_iter().cycle()).collect();
    let game = game.game()?;
    let out = OutFile::new(&out)?;
    common.start_threads()?;
    master::note_missing_weights(&game, players.iter().map(|(player, _)| player));
    let counter = progress::counter("games");
    let study = Study::play(question, &game, &players, common.seed, || counter.inc(1))?;
    drop(counter);
    let (data, answer) = (study.table(), study.answer());
    let field = |(column, (name, cell)): (usize, (&String, String))| {
        let value = if column < LABEL_COLUMNS { cell.into() } else { cell.parse().unwrap_or(Value::Null) };
        (name.clone(), value)
    };
    let rows = data.rows.iter().map(|row| data.header.iter().zip(row.iter().map(ToString::to_string)));
    let rows: Vec<Map<_, _>> = rows.map(|row| row.enumerate().map(field).collect()).collect();
    let text = format!("{answer}\nBrackets hold 95% intervals. --format csv lists every treatment with its games.\n");
    let print = || common.format.print(&json!({ "answer": answer, "rows": rows }), &data, text);
    deliver([(&out, serde_json::to_string(&study)? + "\n")], print)?;
    Ok(Status::Success)
}
