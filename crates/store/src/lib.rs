//! What long work needs of the disk, so that no interruption costs a result and no two kinds of work are mixed.
//!
//! Resumable work lives in a folder of some [`Format`]. Opening it takes a [`LockedFolder`], and compares the stored
//! settings and [`Inputs`] with the wanted ones. Results go to a [`Log`] or through [`replace_file`].

mod error;
mod files;
mod folder;
mod inputs;
mod lock;
mod log;
mod text;
mod version;

pub use error::{StoreError, at};
pub use files::{check_writable, replace_file, target_of};
pub use folder::{Format, difference};
pub use inputs::{Inputs, digest, file_digest};
pub use lock::{Lock, LockedFolder};
pub use log::Log;
pub use text::{MAX_LIST_BYTES, MAX_TEXT_BYTES, read_bytes, read_text};
pub use version::Version;
