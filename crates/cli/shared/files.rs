//! Reading users' files.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytes;

/// The largest file of one position, of players or of claims, in bytes. Parsing takes up to a hundred times as much.
pub const MAX_TEXT_BYTES: u64 = 1 << 20;
/// The largest list of moves, openings or positions.
const MAX_LIST_BYTES: u64 = 16 << 20;
const MAX_BINARY_BYTES: u64 = 64 << 20;

/// The name of an input in messages.
pub fn input_name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

/// A whole text file, in UTF-8 or in UTF-16 with a byte-order mark. `-` is standard input.
pub fn read_text(path: &Path) -> Result<String> {
    read_at_most(path, MAX_TEXT_BYTES)
}

/// Like [`read_text`], for a list, which may be longer.
pub fn read_list(path: &Path) -> Result<String> {
    read_at_most(path, MAX_LIST_BYTES)
}

/// A file that is no text, such as a font.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    crate::out_file::protect(path)?;
    let read = || at_most(File::open(path)?, MAX_BINARY_BYTES);
    read().with_context(|| format!("cannot read {}", path.display()))
}

fn at_most(source: impl Read, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= limit, "it is larger than the limit of {} MB", limit >> 20);
    Ok(bytes)
}

fn read_at_most(path: &Path, limit: u64) -> Result<String> {
    crate::out_file::protect(path)?;
    let read = || -> Result<String> {
        let source: Box<dyn Read> =
            if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        String::from_utf8(at_most(DecodeReaderBytes::new(source), limit)?).context("it is not text in UTF-8 or UTF-16")
    };
    read().with_context(|| format!("cannot read {}", input_name(path)))
}
