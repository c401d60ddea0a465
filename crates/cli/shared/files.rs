//! Reading users' files, and writing results without ever leaving half of one.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, is_separator};

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytes;

/// The largest file of one position, of players or of claims, in bytes. Parsing takes up to a hundred times as much.
pub const MAX_TEXT_BYTES: u64 = 1 << 20;
/// The largest list of moves, openings or positions.
const MAX_LIST_BYTES: u64 = 16 << 20;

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

fn read_at_most(path: &Path, limit: u64) -> Result<String> {
    let read = || -> Result<String> {
        let source: Box<dyn Read> =
            if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let mut bytes = Vec::new();
        DecodeReaderBytes::new(source).take(limit + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= limit, "it is larger than the limit of {} MB", limit >> 20);
        String::from_utf8(bytes).context("it is not text in UTF-8 or UTF-16")
    };
    read().with_context(|| format!("cannot read {}", input_name(path)))
}

/// Checks that files can be made in a folder, and makes the folder if need be. Call it before long work.
pub fn prepare_folder(folder: &Path) -> Result<()> {
    let probe = fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
    probe.map(drop).with_context(|| format!("cannot write in the folder {}", folder.display()))
}

/// Checks that a file can be written, without touching it. Call it before long work.
pub fn prepare_file(file: &Path) -> Result<()> {
    let names_folder = file.is_dir() || file.file_name().is_none() || file.to_string_lossy().ends_with(is_separator);
    ensure!(!names_folder, "cannot write {}: it names a folder", file.display());
    prepare_folder(folder_of(file))
}

/// The folder that holds a file.
pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Replaces a file in one step, so that a failure leaves the old one whole. `-` is standard output.
pub fn write_text(path: &Path, text: &str) -> Result<()> {
    if path == Path::new("-") {
        return crate::output::print(text);
    }
    write_bytes(path, text.as_bytes())
}

/// Replaces a file in one step, like [`write_text`].
pub fn write_bytes(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        // A device or a pipe must be written to, not replaced.
        if path.metadata().is_ok_and(|existing| !existing.is_file()) {
            return fs::write(path, bytes);
        }
        fs::create_dir_all(folder_of(path))?;
        let mut draft = tempfile::Builder::new().make_in(folder_of(path), |name| File::create_new(name))?;
        draft.write_all(bytes)?;
        draft.persist(path).map(drop).map_err(|failure| failure.error)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
