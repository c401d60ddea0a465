//! A line as files that the other tools read.

use std::time::Duration;

use axum::Json;
use halma_charts::Diagram;
use halma_rules::Marks;
use serde::{Deserialize, Serialize};

use crate::app::{Body, Reply, blocking};
use crate::line::{Line, LineText};

/// The time left in an exported CSCI 561 file, which has no way to leave it out.
const CSCI561_TIME: Duration = Duration::from_secs(100);

#[derive(Serialize)]
pub(super) struct File {
    title: &'static str,
    name: &'static str,
    text: String,
}

#[derive(Deserialize)]
pub(super) struct Wanted {
    #[serde(flatten)]
    line: LineText,
    /// The moves after which the position is wanted; all of them if absent. The move list is always whole.
    ply: Option<usize>,
    /// By seat.
    #[serde(default)]
    players: Vec<String>,
}

pub(super) async fn export(body: Body<Wanted>) -> Reply<Vec<File>> {
    let Json(Wanted { line, ply, players }) = body?;
    blocking(move || Ok(Json(files(&line.replay()?, ply.unwrap_or(usize::MAX), &players)))).await
}

fn files(whole: &Line, ply: usize, players: &[String]) -> Vec<File> {
    let line @ Line { game, position, .. } = &whole.up_to(ply);
    let files = [
        ("Position text", "position.txt", Some(game.position_text(position) + "\n")),
        ("Move list", "moves.txt", Some(move_list(whole, players))),
        ("Diagram", "diagram.svg", Some(diagram(line))),
        ("Text picture", "picture.txt", Some(game.picture(position, Marks::default()))),
        ("CSCI 561 input", "input.txt", game.csci561_input(position, CSCI561_TIME)),
    ];
    files.into_iter().filter_map(|(title, name, text)| Some(File { title, name, text: text? })).collect()
}

/// It opens with the command that replays it. Its tags name the game and the start.
fn move_list(Line { game, start, position, moves, .. }: &Line, players: &[String]) -> String {
    let result = game.result(position).map_or("*".into(), |end| end.to_string());
    format!("# halma-verify replay moves.txt\n{}", game.tagged_text(start, moves, players, &result))
}

fn diagram(Line { game, position, routes, .. }: &Line) -> String {
    let last = routes.last();
    let path: Vec<_> =
        last.iter().flat_map(|last| last.split('-')).flat_map(|name| game.board().cell_named(name)).collect();
    let mut caption = last.map(|last| format!("After ply {}, {last}. ", routes.len())).unwrap_or_default();
    if !game.is_over(position) {
        caption += &format!("{} to move.", position.mover());
    }
    Diagram::new(game, position)
        .with_goals(game)
        .heading(game.to_string())
        .caption(caption.trim_end())
        .chain(&path)
        .to_svg()
}
