//! A line as files that the other tools read.

use std::time::Duration;

use axum::Json;
use halma_charts::Diagram;
use halma_rules::Marks;
use serde::Serialize;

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

pub(super) async fn export(body: Body<LineText>) -> Reply<Vec<File>> {
    blocking(move || Ok(Json(files(&body?.replay()?)))).await
}

fn files(line: &Line) -> Vec<File> {
    let Line { game, position, .. } = line;
    let files = [
        ("Position text", "position.txt", Some(game.position_text(position) + "\n")),
        ("Move list", "moves.txt", Some(move_list(line))),
        ("Diagram", "diagram.svg", Some(diagram(line))),
        ("Text picture", "picture.txt", Some(game.picture(position, Marks::default()))),
        ("CSCI 561 input", "input.txt", game.csci561_input(position, CSCI561_TIME)),
    ];
    files.into_iter().filter_map(|(title, name, text)| Some(File { title, name, text: text? })).collect()
}

/// A move list names neither its game nor its start, so it opens with the command that replays it.
fn move_list(Line { game, start, routes, .. }: &Line) -> String {
    let mut text = format!("# halma-verify replay moves.txt --game {game}");
    if game.seats().len() == 1 {
        text += " --solo";
    }
    if *start != game.start() {
        text += &format!(" --position '{}'", game.position_text(start));
    }
    routes.iter().fold(text + "\n", |text, route| text + route + "\n")
}

fn diagram(Line { game, position, routes, .. }: &Line) -> String {
    let last = routes.last();
    let path: Vec<_> =
        last.iter().flat_map(|last| last.split('-')).flat_map(|name| game.board().cell_named(name)).collect();
    let mut caption = last.map(|last| format!("After ply {}, {last}. ", routes.len())).unwrap_or_default();
    if !game.is_over(position) {
        caption += &format!("{} to move.", position.mover());
    }
    Diagram::new(game, position).heading(game.to_string()).caption(caption.trim_end()).chain(&path).to_svg()
}
