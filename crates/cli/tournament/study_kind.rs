//! `halma-tournament study KIND`: the four fixed studies.

use anyhow::{Result, ensure};
use halma_lab::app::Status;
use halma_lab::options::CommonOptions;
use halma_lab::out_file::{OutFile, deliver};
use halma_lab::{master, progress};
use halma_reporting::studies::{Question, Study};
use serde_json::{Map, Value, json};

use crate::study::Arguments;

const USUAL_GAMES: u64 = 100;
/// A row of results begins with its stage, treatment and player. The rest are numbers.
const LABEL_COLUMNS: usize = 3;

pub(crate) fn run(question: Question, arguments: Arguments, common: &CommonOptions) -> Result<Status> {
    let Arguments { players, games, out, roster, game, .. } = arguments;
    ensure!(!players.is_empty(), "a fixed study needs --player");
    let games = if games.is_empty() { vec![USUAL_GAMES] } else { games };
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
