//! What long work needs of the operating system, so that no interruption costs a result.

mod files;
mod signals;
mod text;

pub(crate) use files::remove_drafts;
pub use files::{check_writable, replace_file, target_of};
pub use signals::stop_signals;
pub use text::{MAX_LIST_BYTES, MAX_TEXT_BYTES, read_bytes, read_text};
