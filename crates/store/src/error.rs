//! What can go wrong with stored work.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

/// Why work could not be set up, done or read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the fields")]
pub enum StoreError {
    #[error("{0}")]
    Refused(String),
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error("{}: line {line}: {cause}", path.display())]
    Line { path: PathBuf, line: u64, cause: String },
}

impl StoreError {
    /// A refusal that names a file or a folder.
    pub fn about(path: &Path, cause: impl Display) -> StoreError {
        StoreError::Refused(format!("{}: {cause}", path.display()))
    }
}

/// Names the file in an I/O error.
pub fn at(path: &Path) -> impl Fn(io::Error) -> StoreError {
    move |cause| StoreError::File { path: path.into(), cause }
}
