//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf, is_separator};

use tempfile::NamedTempFile;

const DRAFT_PREFIX: &str = ".halma-draft-";

/// Replaces a file's contents in one step, and has them on the disk before it returns.
///
/// A link is written through, a file keeps its permissions, and a device or a pipe is simply written to.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let Some((mut draft, target)) = draft_for(path)? else { return fs::write(path, bytes) };
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(&target)?;
    // The new name must reach the disk too. Windows cannot open a folder to sync it.
    if cfg!(unix) { File::open(folder_of(&target))?.sync_all() } else { Ok(()) }
}

/// Checks that [`replace_file`] can work, without touching the file. Like that, it makes the folder if need be.
pub fn check_writable(path: &Path) -> io::Result<()> {
    draft_for(path).map(drop)
}

/// The one absolute name of the file that a path leads to, which need not exist yet.
pub fn target_of(path: &Path) -> io::Result<PathBuf> {
    match (path.canonicalize(), path.file_name()) {
        (Err(error), Some(name)) if error.kind() == ErrorKind::NotFound => match path.read_link() {
            Ok(link) => target_of(&folder_of(path).join(link)),
            Err(_) => Ok(target_of(folder_of(path))?.join(name)),
        },
        (found, _) => found,
    }
}

/// Clears up after a writer that was killed. Only the holder of the folder's lock may call it.
pub(crate) fn remove_drafts(folder: &Path) -> io::Result<()> {
    let is_draft = |entry: &fs::DirEntry| entry.file_name().to_string_lossy().starts_with(DRAFT_PREFIX);
    fs::read_dir(folder)?.flatten().filter(is_draft).try_for_each(|draft| fs::remove_file(draft.path()))
}

/// An empty file that can take the place of the path's target, and that target. `None` for a device or a pipe.
fn draft_for(path: &Path) -> io::Result<Option<(NamedTempFile, PathBuf)>> {
    if path.is_dir() || path.file_name().is_none() || path.to_string_lossy().ends_with(is_separator) {
        return Err(io::Error::new(ErrorKind::IsADirectory, "it names a folder"));
    }
    let existing = path.metadata().ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return Ok(None);
    }
    fs::create_dir_all(folder_of(path))?;
    let target = target_of(path)?;
    let draft =
        tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder_of(&target), |name| File::create_new(name))?;
    if let Some(existing) = existing {
        // Only root may give a file away, and for anyone else it is right that the file becomes theirs.
        #[cfg(unix)]
        let _ = {
            use std::os::unix::fs::{MetadataExt, fchown};
            fchown(draft.as_file(), Some(existing.uid()), Some(existing.gid()))
        };
        draft.as_file().set_permissions(existing.permissions())?;
    }
    Ok(Some((draft, target)))
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
