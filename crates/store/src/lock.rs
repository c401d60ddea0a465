//! One writer at a time.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use crate::files::remove_drafts;
use crate::{StoreError, at, replace_file, target_of};

pub(crate) const LOCK: &str = ".lock";

/// The right to write somewhere. The system lets go of it when the process ends, however it ends.
pub struct Lock(File);

impl Lock {
    /// The lock of a file that is replaced whole, and so cannot hold one itself. It is the hidden file `.NAME.lock`.
    pub fn beside(file: &Path) -> Result<Lock, StoreError> {
        let target = target_of(file).map_err(at(file))?;
        let name = target.file_name().unwrap_or_default().display();
        Lock::take(&target.with_file_name(format!(".{name}{LOCK}")), file)
    }

    fn take(lock_file: &Path, guarded: &Path) -> Result<Lock, StoreError> {
        // Windows does not lock a file that is open for appending alone.
        let file = File::options().read(true).append(true).create(true).open(lock_file).map_err(at(guarded))?;
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => StoreError::about(guarded, "another process is writing it"),
            TryLockError::Error(cause) => at(guarded)(cause),
        })?;
        Ok(Lock(file))
    }
}

impl Drop for Lock {
    /// Closing the file is not enough: a child that another thread is just starting shares the lock.
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

/// A folder that is closed to other writers.
pub struct LockedFolder {
    path: PathBuf,
    _lock: Lock,
}

impl LockedFolder {
    /// Makes the folder if need be. It is refused while another writer has it open.
    pub fn open(path: &Path) -> Result<LockedFolder, StoreError> {
        fs::create_dir_all(path).map_err(at(path))?;
        let lock = Lock::take(&path.join(LOCK), path)?;
        remove_drafts(path).map_err(at(path))?;
        Ok(LockedFolder { path: path.into(), _lock: lock })
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes one of its files with [`replace_file`].
    pub fn replace(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<(), StoreError> {
        let path = self.path.join(name);
        replace_file(&path, contents.as_ref()).map_err(at(&path))
    }

    /// Unlocks the folder, and removes it unless something is left in it.
    pub fn remove_if_empty(self) {
        let LockedFolder { path, _lock } = self;
        let _ = fs::remove_file(path.join(LOCK));
        drop(_lock);
        let _ = fs::remove_dir(path);
    }
}
