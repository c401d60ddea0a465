//! Playing through a user's list of moves.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::{Args, value_parser};
use halma_formats::{MoveFile, MovePattern, MoveReading, PairOrder, Replay};
use halma_rules::{Game, Position, listed_moves};
use itertools::Itertools;

use crate::options::GameOptions;
use crate::position::{PositionFlags, TURNED};
use crate::{app, files};

/// The most openings or positions that one command takes.
pub const MAX_LISTED_LINES: usize = 100_000;

/// The words of each line that has any, with its number. Spreadsheets put quotation marks round a cell; they are dropped.
pub fn words_by_line(text: &str) -> impl Iterator<Item = (usize, Vec<&str>)> {
    let words = listed_moves(text).map(|(line, word)| (line, word.trim_matches('"')));
    words.filter(|(_, word)| !word.is_empty()).peekable().batching(|words| {
        let &(line, _) = words.peek()?;
        Some((line, words.peeking_take_while(|&(next, _)| next == line).map(|(_, word)| word).collect()))
    })
}

/// How the moves of a file are written.
#[derive(Args, Clone, Debug)]
pub struct SpellingOptions {
    /// Pick the moves out of a log with this regular expression: each match's first group is one move
    #[arg(long, value_name = "REGEX", allow_hyphen_values = true)]
    pub pattern: Option<MovePattern>,
    /// Which number comes first, where cells are pairs of numbers
    #[arg(long, value_name = "ORDER", ignore_case = true, value_parser = ["row-first", "column-first"])]
    pairs: Option<String>,
    /// The number of the first row and column in those pairs [default: 0]
    #[arg(long, value_name = "0|1", requires = "pairs", value_parser = value_parser!(u8).range(..=1))]
    count_from: Option<u8>,
}

impl SpellingOptions {
    /// What they say of pairs.
    pub fn reading(&self) -> MoveReading {
        let mut reading = MoveReading::default();
        reading.pairs = self.pairs.as_ref().map(|order| {
            if order.eq_ignore_ascii_case("row-first") { PairOrder::RowFirst } else { PairOrder::ColumnFirst }
        });
        reading.counts_from_one = self.count_from == Some(1);
        reading
    }
}

/// How to read a list of moves, and where it starts.
#[derive(Args, Clone, Debug)]
pub struct MoveListOptions {
    /// Have only o on the board, making every move
    #[arg(long)]
    solo: bool,
    /// Start from the position in this file
    #[arg(long, value_name = "FILE")]
    position_file: Option<PathBuf>,
    #[command(flatten)]
    spelling: SpellingOptions,
    #[command(flatten)]
    start: PositionFlags,
}

impl MoveListOptions {
    /// Whether the user gave any of them.
    pub fn are_given(&self) -> bool {
        self.solo
            || self.position_file.is_some()
            || self.spelling.pairs.is_some()
            || self.spelling.pattern.is_some()
            || self.start.are_given()
    }

    /// The game, the start and the moves of a file. Its tags stand in for the options that are left out.
    pub fn play(&self, path: &Path, options: &GameOptions) -> Result<(Game, Position, Replay)> {
        ensure!(self.position_file.as_deref() != Some(path), "the moves and the position need a file each");
        let (name, text) = (files::input_name(path), files::read_list(path)?);
        let file = MoveFile::new(&text);
        let tagged = file.setting().with_context(|| name.clone())?;
        let game = match &tagged {
            Some((game, _)) if !options.are_given() => game.clone(),
            Some((game, _)) => options.game_or(game.name())?,
            None => options.game()?,
        };
        let is_solo = self.solo || tagged.as_ref().is_some_and(|(game, _)| game.seats().len() == 1);
        let game = if is_solo { game.solo() } else { game };
        let start = match tagged {
            Some((named, _)) if named.name() != game.name() => {
                bail!("{name} is a game of {}, not of {}", named.name(), game.name())
            }
            Some((named, start))
                if named.seats().len() == game.seats().len()
                    && self.position_file.is_none()
                    && !self.start.are_given() =>
            {
                start
            }
            _ => self.start.read(&game, self.position_file.as_deref(), true)?.position,
        };
        let mut reading = self.spelling.reading();
        reading.home = self.start.reading.o_home;
        let picked = self.spelling.pattern.as_ref().map(|pattern| pattern.pick(&text));
        ensure!(
            picked.as_ref().is_none_or(|moves| !moves.trim().is_empty()),
            "{name}: --pattern matches nothing in it"
        );
        let hint = if picked.is_some() { "" } else { "; --pattern picks the moves out of a log" };
        let replay = picked.as_deref().map_or(file, MoveFile::new).play(&game, start, reading);
        let replay = replay.map_err(|cause| anyhow!("{name}: {cause}{hint}"))?;
        if replay.has_holes {
            let seats = if game.seats().len() == 4 && game.rules().seats.is_none() {
                "; OpenSpiel's four players need --seats 1245"
            } else {
                ""
            };
            app::note(format_args!("{TURNED}{seats}"));
        }
        Ok((game, start, replay))
    }
}
