//! `halma-plot review` and `halma-plot replay`: pictures of one game.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::{Args, value_parser};
use halma_analysis::review::{PlayedGame, Review, USUAL_DEPTH};
use halma_arena::{GamesReader, Tournament};
use halma_document::Figure;
use halma_document::phrase::capitalised;
use halma_experiments::review::{Cost, ReviewedMove};
use halma_formats::Replay;
use halma_lab::move_list::MoveListOptions;
use halma_lab::options::GameOptions;
use halma_lab::out_file::{self, deliver};
use halma_lab::output::{Format, Table};
use halma_lab::picture::PictureFile;
use halma_lab::{app, files, master, runs};
use halma_rules::Seat;
use itertools::Itertools;
use serde_json::json;

/// The longest game. Its review still fits in [`PUBLISHABLE_BYTES`].
const MAX_PLIES: usize = 6000;
const PUBLISHABLE_BYTES: usize = 200_000;

#[derive(Args)]
struct Source {
    /// A list of moves as for halma-verify replay (- is standard input), or a run folder or its games.csv
    #[arg(value_name = "MOVES|RUN")]
    path: PathBuf,
    /// With a run, the game's number, from the game column
    #[arg(value_name = "GAME")]
    number: Option<u64>,
    #[command(flatten)]
    list: MoveListOptions,
    #[command(flatten)]
    game: GameOptions,
}

#[derive(Args)]
pub(crate) struct ReviewArguments {
    /// Plies that master looks ahead, from 2 to 12
    #[arg(long, value_name = "N", default_value_t = USUAL_DEPTH, value_parser = value_parser!(u32).range(2..=12))]
    depth: u32,
    /// How many of each side's largest mistakes to show, up to 20
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u8).range(..=20))]
    mistakes: u8,
    /// Draw each of those into this folder, with the move played and the better one
    #[arg(long, value_name = "DIR")]
    boards: Option<PathBuf>,
    #[command(flatten)]
    source: Source,
}

#[derive(Args)]
pub(crate) struct ReplayArguments {
    /// The time for each move, from 50 to 10000
    #[arg(long, value_name = "MS", default_value_t = 600, value_parser = value_parser!(u16).range(50..=10_000))]
    pace: u16,
    #[command(flatten)]
    source: Source,
}

impl ReviewArguments {
    /// Writes the chart if there is a place for it, and prints the table unless the chart took standard output.
    pub(crate) fn run(&self, out: Option<&PictureFile>, title: &str, format: Format) -> Result<()> {
        let played = self.source.read()?;
        master::note_stand_in(&played.game);
        self.boards.as_deref().map(out_file::check_folder).transpose()?;
        let review = Review::new(&played, self.depth);
        let figure = review.figure("review", title, self.mistakes.into());
        let record = |judged: &ReviewedMove| {
            let written = |chosen| played.game.route_text(&judged.position, chosen);
            let lesson = review.lesson(judged);
            json!({
                "ply": judged.ply, "seat": judged.position.mover().to_string(), "move": written(judged.played),
                "better": judged.better.map(written), "cost": judged.cost.and_then(Cost::moves),
                "decisive": judged.cost.filter(|cost| cost.moves().is_none()).map(|cost| cost.to_string()),
                "lead": judged.lead.map(|lead| (lead * 100.0).round() / 100.0),
                "kind": lesson.as_ref().map(|lesson| lesson.kind), "reason": lesson.map(|lesson| lesson.reason),
            })
        };
        let (mistakes, moves) =
            (review.mistakes(self.mistakes.into()), review.moves().iter().map(record).collect_vec());
        let story = |seat: Seat| review.story(seat, &seat.to_string());
        let sides =
            played.game.seats().map(|seat| json!({"seat": seat.to_string(), "story": story(seat)})).collect_vec();
        let json = json!({"depth": self.depth, "mistakes": mistakes.iter().copied().map(record).collect_vec(), "moves": moves, "sides": sides});
        let side = |seat: Seat| {
            let own = mistakes.iter().filter(|judged| judged.position.mover() == seat);
            let kind = |judged| review.lesson(judged).map_or("", |lesson| lesson.kind.name());
            let lines = own.map(|judged| format!("  - {}. {}\n", capitalised(kind(judged)), review.sentence(judged)));
            format!("{}\n{}\n", review.story(seat, &played.label(seat)), lines.format(""))
        };
        let text = format!("{}\n\n{}{}\n", played.summary(), played.game.seats().map(side).format(""), review.method());
        if let Some(folder) = &self.boards {
            let board = |judged: &&ReviewedMove| {
                (format!("mistake-{:03}.svg", judged.ply), review.mistake_figure("mistake", "", judged).svg)
            };
            let is_own = |name: &String| {
                name.strip_prefix("mistake-").and_then(|rest| rest.strip_suffix(".svg")?.parse::<u32>().ok()).is_some()
            };
            out_file::replace_all(
                folder,
                &mistakes.iter().map(board).collect_vec(),
                &out_file::names_in(folder).filter(is_own).collect(),
            )?;
        }
        deliver(out.map(|out| out.with(figure.svg)).transpose()?, || {
            format.print(&json, &Table::of_records(&moves), text)
        })
    }
}

impl ReplayArguments {
    pub(crate) fn draw(&self, title: &str) -> Result<Figure> {
        let figure = self.source.read()?.replay("replay", title, f64::from(self.pace) / 1000.0);
        let svg = &figure.svg;
        if svg.len() > PUBLISHABLE_BYTES {
            app::note(format_args!("note: this long game takes {} kB, which is over 200 kB", svg.len().div_ceil(1000)));
        }
        Ok(figure)
    }
}

impl Source {
    fn read(&self) -> Result<PlayedGame> {
        let played = self.number.map_or_else(|| self.listed(), |number| self.recorded(number))?;
        let (name, plies) = (files::input_name(&self.path), played.moves.len());
        ensure!(plies > 0, "{name}: the game has no moves");
        ensure!(plies <= MAX_PLIES, "{name}: the game has {plies} plies, and the limit is {MAX_PLIES}");
        Ok(played)
    }

    fn recorded(&self, number: u64) -> Result<PlayedGame> {
        ensure!(!self.list.are_given(), "a run's game has its own start; leave out --solo and the position options");
        let run = runs::open(&self.path)?;
        let game = runs::game(&run, &self.game)?;
        Ok(PlayedGame::recorded(&game, run.record(number, &game)?, run.tournament.as_ref().map(Tournament::settings)))
    }

    fn listed(&self) -> Result<PlayedGame> {
        let name = files::input_name(&self.path);
        let is_run = self.path.is_dir() || self.path.is_file() && GamesReader::open(&self.path).is_ok();
        ensure!(!is_run, "{name} is not a list of moves; for a run, give a game's number after it, such as 0");
        match self.list.play(&self.path, &self.game)? {
            (.., Replay { illegal: Some(illegal), .. }) => bail!("{name}: {illegal}"),
            (game, start, replay) => Ok(PlayedGame::listed(game, start, replay.moves)),
        }
    }
}
