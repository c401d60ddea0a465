//! `halma-tournament show`: one game of a run, move by move.

use std::iter;
use std::path::{Path, PathBuf};

use anyhow::Result;
use halma_arena::GameRecord;
use halma_charts::{Diagram, Mark};
use halma_formats::tagged_text;
use halma_lab::app::Status;
use halma_lab::options::GameOptions;
use halma_lab::output::{self, Format, Table};
use halma_lab::{out_file, runs};
use halma_rules::{Cell, Game, Marks, Position, Seat};
use itertools::Itertools;
use serde_json::json;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A run folder, or its games.csv
    #[arg(value_name = "RUN")]
    run: PathBuf,
    /// The game's number, from the game column
    #[arg(value_name = "GAME")]
    number: u64,
    /// Draw a diagram of each ply into this folder, and list the files in place of the text boards
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write the game as a list of moves with tags, which the other commands read with no options; - is standard output
    #[arg(long, value_name = "FILE", conflicts_with = "out")]
    export: Option<PathBuf>,
    #[command(flatten)]
    game: GameOptions,
}

/// A position, and the move that led to it unless it is the start.
struct Frame {
    position: Position,
    played: Option<(Seat, String)>,
    route: Vec<Cell>,
}

pub(crate) fn run(arguments: Arguments, format: Format) -> Result<Status> {
    let Arguments { run, number, out, export, game } = arguments;
    let run = runs::open(&run)?;
    let game = runs::game(&run, &game)?;
    let record = run.record(number, &game)?;
    if let Some(file) = export {
        let text = tagged_text(&game, &record.start, &record.moves, &record.result.players, &record.result.to_string());
        return out_file::OutFile::or_stdout(&file)?.write(text).map(|()| Status::Success);
    }
    let (frames, result) = (frames(&game, &record), &record.result);
    let seats = game.seats().zip(&result.players).map(|(seat, label)| format!("{seat} is {label}")).join(", ");
    let (title, ending) = (format!("Game {number}: {seats}."), result.to_string());

    let drawn = out.map(|folder| draw(&game, &frames, &folder, &title, &ending)).transpose()?;
    if format == Format::Text {
        let boards = || frames.iter().map(|frame| format!("{}\n{}\n", frame.heading(), frame.board(&game))).collect();
        let body: String = drawn.unwrap_or_else(boards);
        return output::print(format!("{title}\n\n{body}{ending}\n")).map(|()| Status::Success);
    }
    let row = |Frame { position, played, .. }: &Frame| {
        let (seat, text) = played.as_ref().map(|(seat, text)| (seat.to_string(), text)).unzip();
        json!({"ply": position.plies(), "seat": seat, "move": text, "position": game.position_text(position)})
    };
    let rows = frames.iter().map(row).collect_vec();
    let json = json!({
        "game": number, "players": result.players, "start": game.position_text(&record.start),
        "winner": result.winner.map(|seat| seat.to_string()), "ending": result.termination.name(), "plies": result.plies,
        "forfeit_seat": result.forfeit.as_ref().map(|forfeit| forfeit.seat.to_string()),
        "forfeit_cause": result.forfeit.as_ref().map(|forfeit| &forfeit.cause), "moves": rows[1..],
        "draw_cause": result.draw.map(|cause| cause.to_string()),
    });
    format.print(&json, &Table::of_records(&rows), "").map(|()| Status::Success)
}

fn frames(game: &Game, record: &GameRecord) -> Vec<Frame> {
    let after_moves = record.moves.iter().scan(record.start, |position, &chosen| {
        let played = Some((position.mover(), game.route_text(position, chosen)));
        let route = if chosen.is_pass() { None } else { game.route(position, chosen) };
        game.play(position, chosen);
        Some(Frame { position: *position, played, route: route.unwrap_or_default() })
    });
    iter::once(Frame { position: record.start, played: None, route: Vec::new() }).chain(after_moves).collect()
}

/// Returns the names of the files, one on each line.
fn draw(game: &Game, frames: &[Frame], folder: &Path, title: &str, ending: &str) -> Result<String> {
    out_file::check_folder(folder)?;
    let digits = (frames.len() - 1).to_string().len().max(3);
    let picture = |(ply, frame): (usize, &Frame)| {
        let caption = if ply + 1 == frames.len() { format!("{title} {ending}") } else { title.into() };
        let diagram = Diagram::new(game, &frame.position).heading(frame.heading()).caption(caption);
        let svg = diagram.chain(&frame.route).mark(frame.route.first().copied(), Mark::Highlight).to_svg();
        (format!("ply-{ply:0digits$}.svg"), svg)
    };
    let files = frames.iter().enumerate().map(picture).collect_vec();
    let is_own = |name: &String| {
        name.strip_prefix("ply-")
            .and_then(|rest| rest.strip_suffix(".svg"))
            .is_some_and(|ply| ply.parse::<u32>().is_ok())
    };
    out_file::replace_all(folder, &files, &out_file::names_in(folder).filter(is_own).collect())?;
    Ok(files.iter().map(|(name, _)| format!("{}\n", folder.join(name).display())).collect())
}

impl Frame {
    fn heading(&self) -> String {
        match &self.played {
            Some((seat, text)) => format!("Ply {}: {seat} plays {text}", self.position.plies()),
            None => "Start".into(),
        }
    }

    /// The piece that moved is in upper case, and the cells that it touched are starred.
    fn board(&self, game: &Game) -> String {
        let mut marks = Marks::default();
        if let Some((&landing, touched)) = self.route.split_last() {
            (marks.pieces, marks.jumps) = (landing.into(), touched.iter().copied().collect());
        }
        game.picture(&self.position, marks)
    }
}
