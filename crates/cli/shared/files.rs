//! Reading users' files.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result};
use halma_store::MAX_LIST_BYTES;
pub use halma_store::MAX_TEXT_BYTES;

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
    let read = || halma_store::read_bytes(File::open(path)?, MAX_BINARY_BYTES);
    read().with_context(|| format!("cannot read {}", path.display()))
}

fn read_at_most(path: &Path, limit: u64) -> Result<String> {
    crate::out_file::protect(path)?;
    let read = || {
        let source: Box<dyn Read> =
            if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        halma_store::read_text(source, limit)
    };
    read().with_context(|| format!("cannot read {}", input_name(path)))
}
