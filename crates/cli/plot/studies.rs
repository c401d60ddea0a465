//! The kinds that draw a file from `halma-tournament study`.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, Subcommand};
use encoding_rs_io::DecodeReaderBytes;
use halma_analysis::answers;
use halma_analysis::studies::{self, View};
use halma_document::Figure;
use halma_experiments::question::{Answer, StudyFile};
use serde::de::{DeserializeOwned, IgnoredAny};

const MAX_BYTES: u64 = 512 << 20;

#[derive(Args)]
pub(crate) struct StudyInput {
    /// A file from halma-tournament study
    #[arg(value_name = "FILE")]
    file: PathBuf,
}

#[derive(Subcommand)]
pub(crate) enum Kind {
    /// Each treatment's effect with its interval, from the answer to a question file
    Effects(StudyInput),
    /// Every first move ranked, with intervals, from a first-moves study
    FirstMoves(StudyInput),
    /// Every first move on the board, best first, from a first-moves study
    FirstMoveBoards(StudyInput),
    /// The best lines of three moves on the board, from a first-moves study
    OpeningLines(StudyInput),
    /// The cost of holding a piece back, from a straggler study
    Straggler(StudyInput),
    /// A ladder's worth to its builder and the opponent, from a ladder study
    Ladder(StudyInput),
    /// How the ladder is set up, from a ladder study
    LadderBoard(StudyInput),
    /// How a spoiler's games end under each rule option, from a spoiling study
    Spoiling(StudyInput),
}

pub(crate) fn draw(kind: Kind, title: &str) -> Result<Figure> {
    let (view, StudyInput { file }) = match kind {
        Kind::Effects(StudyInput { file }) => {
            return Ok(answers::figure("effects", title, &answer(&file)?));
        }
        Kind::FirstMoves(input) => (View::FirstMoves, input),
        Kind::FirstMoveBoards(input) => (View::FirstMoveBoards, input),
        Kind::OpeningLines(input) => (View::Lines, input),
        Kind::Straggler(input) => (View::Straggler, input),
        Kind::Ladder(input) => (View::Ladder, input),
        Kind::LadderBoard(input) => (View::LadderBoard, input),
        Kind::Spoiling(input) => (View::Spoiling, input),
    };
    Ok(studies::figure(&answer(&file)?, view, title)?)
}

/// An answer, or the study file of an earlier release as one.
fn answer(file: &Path) -> Result<Answer> {
    let keys: BTreeMap<String, IgnoredAny> = read(file)?;
    if keys.contains_key("arms") { Ok(read::<StudyFile>(file)?.to_answer()?) } else { read(file) }
}

/// A large study passes the limit on typed text, so it is read as a stream.
fn read<T: DeserializeOwned>(file: &Path) -> Result<T> {
    halma_lab::out_file::protect(file)?;
    let read = || -> Result<T> {
        ensure!(!file.is_dir(), "it is a folder");
        let source = File::open(file)?;
        ensure!(source.metadata()?.len() <= MAX_BYTES, "it is larger than the limit of {} MB", MAX_BYTES >> 20);
        Ok(serde_json::from_reader(BufReader::new(DecodeReaderBytes::new(source.take(MAX_BYTES))))?)
    };
    read().with_context(|| format!("cannot read {} as a result of halma-tournament study", file.display()))
}
