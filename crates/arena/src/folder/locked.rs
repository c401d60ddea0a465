//! What any folder of resumable work needs: one writer, unchanged settings, and files that are never half written.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::Value;

use super::refusal;
use crate::ArenaError;
use crate::error::at;
use crate::system::{remove_drafts, replace_file};

pub(super) const LOCK: &str = ".lock";

/// A folder that is closed to other writers.
pub struct LockedFolder {
    path: PathBuf,
    /// The system lets go of the lock when the process ends, however it ends.
    lock: File,
}

impl LockedFolder {
    /// Makes the folder if need be. It is refused while another writer has it open.
    pub fn open(path: &Path) -> Result<LockedFolder, ArenaError> {
        fs::create_dir_all(path).map_err(at(path))?;
        // Windows does not lock a file that is open for appending alone.
        let lock = File::options().read(true).append(true).create(true).open(path.join(LOCK)).map_err(at(path))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => refusal(path, "another process is writing this run"),
            TryLockError::Error(cause) => at(path)(cause),
        })?;
        remove_drafts(path).map_err(at(path))?;
        Ok(LockedFolder { path: path.into(), lock })
    }

    /// Refuses a folder whose stored settings are not the wanted ones, and names the first that differs.
    pub fn check_settings<S: Serialize>(path: &Path, found: &S, wanted: &S) -> Result<(), ArenaError> {
        difference(found, wanted).map_or(Ok(()), |what| {
            Err(refusal(path, &format!("it holds a run with different settings ({what}); use another folder")))
        })
    }

    /// Writes one of its files with [`replace_file`].
    pub fn replace(&self, name: &str, text: &str) -> Result<(), ArenaError> {
        let path = self.path.join(name);
        replace_file(&path, text.as_bytes()).map_err(at(&path))
    }
}

impl Drop for LockedFolder {
    /// Closing the file is not enough: a child that another thread is just starting shares the lock.
    fn drop(&mut self) {
        let _ = self.lock.unlock();
    }
}

/// The first field in which two sets of settings differ, with both values. Versions are no settings.
pub(super) fn difference<S: Serialize>(here: &S, there: &S) -> Option<String> {
    let [here, there] = [here, there].map(|settings| serde_json::to_value(settings).unwrap_or_default());
    let keys = here.as_object()?.keys().chain(there.as_object()?.keys());
    keys.filter(|&key| key != "program_version").find_map(|key| first_difference(key, &here[key], &there[key]))
}

fn first_difference(name: &str, here: &Value, there: &Value) -> Option<String> {
    match (here, there) {
        _ if here == there => None,
        (Value::Array(a), Value::Array(b)) if a.len() != b.len() => {
            Some(format!("the number of {name} is {}, not {}", a.len(), b.len()))
        }
        (Value::Array(a), Value::Array(b)) => {
            (0..a.len()).find_map(|index| first_difference(&format!("{name}[{index}]"), &a[index], &b[index]))
        }
        (Value::Object(a), Value::Object(b)) => a
            .keys()
            .chain(b.keys())
            .filter(|&key| key != "generation")
            .find_map(|key| first_difference(&format!("{name}.{key}"), &here[key], &there[key])),
        (Value::Null, _) => Some(format!("{name} is not set, rather than {there}")),
        (_, Value::Null) => Some(format!("{name} is {here}, rather than not set")),
        _ => Some(format!("{name} is {here}, not {there}")),
    }
}
