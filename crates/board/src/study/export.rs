//! A line as files that the other tools read.

use std::time::Duration;

use axum::Json;
use halma_charts::Diagram;
use halma_formats::{csci561, tagged_text};
use halma_rules::Marks;
use serde::{Deserialize, Serialize};

use crate::app::{Body, Reply, blocking};
use crate::line::{LineText, PlayedLine};
use crate::refusal::Refusal;
use crate::view::Ending;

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
    result: Option<Ending>,
    /// Other moves from the same start. The position is then one of theirs.
    variation: Option<String>,
}

pub(super) async fn export(body: Body<Wanted>) -> Reply<Vec<File>> {
    blocking(move || Ok(Json(files(body?.0)?))).await
}

fn files(Wanted { line, ply, players, result, variation }: Wanted) -> Result<Vec<File>, Refusal> {
    let main = line.replay()?;
    let variation = variation.map(|moves| LineText { moves, ..line }.replay()).transpose()?;
    let line @ PlayedLine { game, .. } = &variation.as_ref().unwrap_or(&main).up_to(ply.unwrap_or(usize::MAX));
    let position = line.position();
    let files = [
        ("Position text", "position.txt", Some(game.position_text(position) + "\n")),
        ("Move list", "moves.txt", Some(move_list(&main, &players, result))),
        ("This variation", "variation.txt", variation.map(|line| move_list(&line, &[], None))),
        ("Diagram", "diagram.svg", Some(diagram(line))),
        ("Text picture", "picture.txt", Some(game.picture(position, Marks::default()))),
        ("CSCI 561 input", "input.txt", csci561::input(game, position, CSCI561_TIME)),
    ];
    Ok(files.into_iter().filter_map(|(title, name, text)| Some(File { title, name, text: text? })).collect())
}

/// It opens with the command that replays it. Its tags name the game and the start.
fn move_list(
    line @ PlayedLine { game, start, moves, .. }: &PlayedLine,
    players: &[String],
    verdict: Option<Ending>,
) -> String {
    let result = game.result(line.position()).map(|end| end.to_string());
    let result = result.or_else(|| verdict?.verdict_text()).unwrap_or("*".into());
    format!("# halma-verify replay moves.txt\n{}", tagged_text(game, start, moves, players, &result))
}

fn diagram(line @ PlayedLine { game, routes, .. }: &PlayedLine) -> String {
    let position = line.position();
    let last = routes.last();
    let path: Vec<_> =
        last.iter().flat_map(|last| last.split('-')).flat_map(|name| game.board().cell_named(name)).collect();
    let mut caption = last
        .map(|last| format!("After move {}, {last}. ", routes.len().div_ceil(game.seats().len())))
        .unwrap_or_default();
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
