//! What can go wrong with a tournament or its files.

use std::io;
use std::path::{Path, PathBuf};

/// Why a tournament could not be set up, played or read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the fields")]
pub enum ArenaError {
    #[error("{0}")]
    Refused(String),
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error("{}: line {line}: {cause}", path.display())]
    Line { path: PathBuf, line: u64, cause: String },
}

/// Names the file in an I/O error.
pub(crate) fn at(path: &Path) -> impl Fn(io::Error) -> ArenaError {
    move |cause| ArenaError::File { path: path.into(), cause }
}
