//! The positions to look at: any number of texts and files, and files with one text on each line.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use halma_formats::FileForm;
use halma_lab::files::{self, MAX_TEXT_BYTES};
use halma_lab::move_list::{MAX_LISTED_LINES, words_by_line};
use halma_lab::position::ReadingFlags;
use halma_rules::{Game, Position, Seat};

#[derive(Args)]
#[command(next_help_heading = "Positions")]
pub(crate) struct Sources {
    /// Files of a picture, a CSCI 561 input, a digit grid or a position text on each line; - is standard input [default: the start]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A position as text, such as 'oo6/o7/8/8/8/8/7x/6xx o'; may be repeated
    #[arg(long = "position", value_name = "TEXT")]
    texts: Vec<String>,
    #[command(flatten)]
    pub(crate) reading: ReadingFlags,
}

/// One position as it was written, or why it could not be read. An error names its source.
pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) read: Result<(Position, FileForm)>,
}

impl Sources {
    pub(crate) fn are_given(&self) -> bool {
        !self.files.is_empty() || !self.texts.is_empty() || self.reading.are_given()
    }

    /// The files' positions in order, then the texts. With neither, the game's start.
    pub(crate) fn read(&self, game: &Game) -> Result<Vec<Source>> {
        let texts = (1..).zip(&self.texts).map(|(number, text)| {
            let name = if self.texts.len() > 1 { format!("--position {number}") } else { "--position".into() };
            Source::of_text(game, &self.reading, name, text)
        });
        let in_files = self.files.iter().flat_map(|file| {
            read_file(game, &self.reading, file)
                .unwrap_or_else(|error| vec![Source { name: files::input_name(file), read: Err(error) }])
        });
        let mut sources: Vec<_> = in_files.chain(texts).take(MAX_LISTED_LINES + 1).collect();
        ensure!(sources.len() <= MAX_LISTED_LINES, "there are more positions than the limit of {MAX_LISTED_LINES}");
        if sources.is_empty() {
            sources.push(Source { name: "the start".into(), read: Ok((game.start(), FileForm::Text)) });
        }
        Ok(sources)
    }
}

impl Source {
    fn of_text(game: &Game, reading: &ReadingFlags, name: String, text: &str) -> Source {
        let read = reading.read_text(game, text);
        Source { read: read.with_context(|| name.clone()), name }
    }
}

fn read_file(game: &Game, reading: &ReadingFlags, file: &Path) -> Result<Vec<Source>> {
    let (name, text) = (files::input_name(file), files::read_list(file)?);
    let is_position = |(_, words): &(usize, Vec<&str>)| is_position_text(game, words[0]);
    if words_by_line(&text).filter(is_position).nth(1).is_some() {
        let listed = words_by_line(&text).skip_while(|line| !is_position(line)).take(MAX_LISTED_LINES + 1);
        let source =
            |(line, words): (_, Vec<_>)| Source::of_text(game, reading, format!("{name}:{line}"), &words.join(" "));
        return Ok(listed.map(source).collect());
    }
    ensure!(
        text.len() as u64 <= MAX_TEXT_BYTES,
        "{name} is no list of position texts, and is larger than the limit of {} MB for one position",
        MAX_TEXT_BYTES >> 20
    );
    Ok(vec![Source { read: reading.read_file(game, &text).with_context(|| name.clone()), name }])
}

/// Whether a word is meant as position text, even as a wrong one. A date has too few slashes, and a path other letters.
fn is_position_text(game: &Game, word: &str) -> bool {
    let is_foreign = |&symbol: &char| symbol != '/' && !symbol.is_ascii_digit() && Seat::from_letter(symbol).is_none();
    word.matches('/').count() >= (game.board().rows().len() - 1).min(3)
        && word.contains(char::is_alphanumeric)
        && word.chars().filter(is_foreign).count() * 4 <= word.len()
}
