//! The options that say who meets whom, and from where.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use halma_arena::{Opening, Settings};
use halma_formats::{MoveFile, ReadPosition};
use halma_lab::move_list::MAX_LISTED_LINES;
use halma_lab::position::PositionFlags;
use halma_lab::{app, files};
use halma_rules::Game;

#[derive(clap::Args)]
#[command(next_help_heading = "Schedule")]
pub(crate) struct ScheduleOptions {
    /// Play only the line-ups that hold the first player, who then has exactly one seat
    #[arg(long)]
    pub(crate) gauntlet: bool,
    /// Openings to play in turn: on each line a position, as text or as CCERL lists it, or moves from the start; - is standard input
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
    let lines = (1..).zip(text.lines().flat_map(|line| line.split('\r')));
    let lines = lines.map(|(number, line)| {
        (number, line.split('#').next().unwrap_or(line).trim_matches([' ', '\t', '"', ',', ';']))
    });
    let lines = lines.filter(|(_, line)| !line.is_empty());
    ensure!(
        lines.clone().nth(MAX_LISTED_LINES).is_none(),
        "{name} has more openings than the limit of {MAX_LISTED_LINES}"
    );
    for (number, line) in lines {
        match opening(game, line) {
            Err(_) if openings.is_empty() && !is_notation(game, line) => {
                app::note(format_args!("note: {name}: line {number} is taken as a title"))
            }
            opening => openings.push(opening.with_context(|| format!("{name}: line {number}"))?),
        }
    }
    ensure!(!openings.is_empty(), "{name} holds no openings; write a position or moves such as c3-d4 on each line");
    Ok(openings)
}

/// A line of the file in its standard spelling.
fn opening(game: &Game, line: &str) -> Result<String> {
    let text =
        if line.split_whitespace().any(|word| word.len() >= game.board().cells().len().max(30) && word.contains('.')) {
            let words = line.split(|symbol: char| !symbol.is_alphanumeric()).filter(|word| !word.is_empty());
            let ply = words.skip_while(|&word| word != "ply").nth(1).unwrap_or("0");
            format!("{} ply {ply}", game.position_text(&game.read_position_file(line)?.0))
        } else if line.matches('/').count() >= game.board().rows().len() - 1
            || is_notation(game, line) && line.matches('/').count() > 2
        {
            line.replace(['"', ',', ';'], " ")
        } else {
            let replay = MoveFile::new(line).play(game, game.start(), Default::default())?;
            replay
                .illegal
                .map_or(Ok(()), |illegal| Err(anyhow!("{}", illegal.to_string().trim_start_matches("line 1: "))))?;
            ensure!(!replay.moves.is_empty(), "there is no move in it");
            game.moves_text(&replay.moves)
        };
    Ok(Opening::read(game, &text)?.text(game))
}

/// Whether a line is meant as moves or a position, even as wrong ones. A date has too few slashes.
fn is_notation(game: &Game, line: &str) -> bool {
    let is_cell = |name: &str| {
        let number = name.strip_prefix(|letter: char| letter.is_ascii_alphabetic());
        number.is_some_and(|number| number.parse::<u8>().is_ok())
    };
    let is_meant = |word: &str| {
        word.matches('/').count() > 2
            || word.contains("....")
            || word.split_once(['-', '–', '>', '→']).is_some_and(|(from, _)| is_cell(from))
    };
    let reads_as_moves =
        MoveFile::new(line).play(game, game.start(), Default::default()).is_ok_and(|read| read.illegal.is_some());
    let has_joined_cells = |word: &str| {
        (2..word.len()).filter_map(|at| word.split_at_checked(at)).any(|(from, to)| is_cell(from) && is_cell(to))
    };
    reads_as_moves || line.split([' ', '\t', ',', ';', '"']).any(|word| is_meant(word) || has_joined_cells(word))
}
