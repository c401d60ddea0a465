//! The options that say who meets whom, and from where.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use halma_arena::{Opening, Settings};
use halma_lab::move_list::{MAX_LISTED_LINES, words_by_line};
use halma_lab::position::PositionFlags;
use halma_lab::{app, files};
use halma_rules::Game;

#[derive(clap::Args)]
#[command(next_help_heading = "Schedule")]
pub(crate) struct ScheduleOptions {
    /// Play only the line-ups that hold the first player, who then has exactly one seat
    #[arg(long)]
    pub(crate) gauntlet: bool,
    /// Openings to play in turn: on each line a position text, or moves from the start; - is standard input
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Start every game from the position in this file
    #[arg(long, value_name = "FILE")]
    position_file: Option<PathBuf>,
    #[command(flatten)]
    position: PositionFlags,
}

impl ScheduleOptions {
    /// The openings that the user gave, each in its standard spelling.
    pub(crate) fn openings(&self, game: &Game) -> Result<Vec<String>> {
        let has_position = self.position_file.is_some() || self.position.are_given();
        match &self.openings {
            Some(file) => {
                ensure!(!has_position, "give --openings or one position, not both");
                read_openings(game, file)
            }
            None if has_position => {
                let given = self.position.read(game, self.position_file.as_deref(), true)?;
                Ok(vec![game.position_text(&given.position)])
            }
            None => Ok(Vec::new()),
        }
    }
}

/// Says so if there are too few games to reach the end of the openings.
pub(crate) fn note_unused_openings(game: &Game, settings: &Settings) {
    let (seats, given) = (game.seats().len() as u64, settings.openings.len() as u64);
    let used = settings.games.div_ceil(seats);
    if used < given {
        app::note(format_args!("note: {used} of the {given} openings are played; --games {} plays all", given * seats));
    }
}

fn read_openings(game: &Game, file: &Path) -> Result<Vec<String>> {
    let (name, text, mut openings) = (files::input_name(file), files::read_list(file)?, Vec::new());
    let is_short = words_by_line(&text).nth(MAX_LISTED_LINES).is_none();
    ensure!(is_short, "{name} has more openings than the limit of {MAX_LISTED_LINES}");
    for (line, words) in words_by_line(&text) {
        if openings.is_empty() && !words.iter().any(|word| is_notation(word)) {
            app::note(format_args!("note: {name}: line {line} is taken as a title"));
            continue;
        }
        let opening = Opening::read(game, &words.join(" "));
        openings.push(opening.with_context(|| format!("{name}: line {line}"))?.text(game));
    }
    ensure!(!openings.is_empty(), "{name} holds no openings; write a position or moves such as c3-d4 on each line");
    Ok(openings)
}

/// Whether a word is meant as a move or a position, even as a wrong one. A date has too few slashes.
fn is_notation(word: &str) -> bool {
    let is_cell = |name: &str| {
        let number = name.strip_prefix(|letter: char| letter.is_ascii_alphabetic());
        number.is_some_and(|number| number.parse::<u8>().is_ok())
    };
    word.matches('/').count() > 2 || word.split_once(['-', '–']).is_some_and(|(from, _)| is_cell(from))
}
