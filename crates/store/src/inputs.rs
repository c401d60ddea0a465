//! Fingerprints of the files that work depends on.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

const FNV_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
const FNV_PRIME: u64 = 0x100_0000_01b3;

/// The digest of each input's content, by the input's owner and name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Inputs(BTreeMap<String, BTreeMap<String, String>>);

impl Inputs {
    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Notes an input.
    pub fn add(&mut self, owner: &str, name: &str, digest: String) {
        self.0.entry(owner.into()).or_default().insert(name.into(), digest);
    }

    /// Words for the first of these inputs that is otherwise or missing among the later ones, if its owner matters.
    pub fn first_change(&self, later: &Inputs, matters: impl Fn(&str) -> bool) -> Option<String> {
        self.0.iter().filter(|(owner, _)| matters(owner)).find_map(|(owner, digests)| {
            let now = |name| later.0.get(owner)?.get(name);
            let (name, _) = digests.iter().find(|&(name, digest)| now(name) != Some(digest))?;
            Some(format!("{name}, which {owner:?} depends on, has changed"))
        })
    }
}

/// The 64-bit FNV-1a hash in hexadecimal. Unlike the libraries' hashes it never changes, so it can be stored.
pub fn digest(text: &str) -> String {
    format!("{:016x}", mixed(FNV_BASIS, text.as_bytes()))
}

/// The same of a file's content. `None` unless it is a plain file that can be read.
pub fn file_digest(path: &Path) -> Option<String> {
    // An interpreter can have a hundred megabytes, and a search asks before each of its matches.
    static KNOWN: Mutex<BTreeMap<(PathBuf, u64, SystemTime), u64>> = Mutex::new(BTreeMap::new());
    const LARGE: u64 = 1 << 20;
    let facts = path.metadata().ok().filter(|facts| facts.is_file())?;
    let key = (path.canonicalize().ok()?, facts.len(), facts.modified().ok()?);
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    let hash = known.get(&key).copied().or_else(|| hash_of(path))?;
    if facts.len() > LARGE {
        known.insert(key, hash);
    }
    Some(format!("{hash:016x}"))
}

fn hash_of(path: &Path) -> Option<u64> {
    let mut file = BufReader::new(File::open(path).ok()?);
    let mut hash = FNV_BASIS;
    while let bytes @ [_, ..] = file.fill_buf().ok()? {
        let length = bytes.len();
        hash = mixed(hash, bytes);
        file.consume(length);
    }
    Some(hash)
}

fn mixed(hash: u64, bytes: &[u8]) -> u64 {
    bytes.iter().fold(hash, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(FNV_PRIME))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_known_by_its_content_alone() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("engine");
        let written = |text| std::fs::write(&file, text).map(|()| file_digest(&file)).unwrap();
        // FNV-1a's published value for "a".
        assert_eq!(written("a").unwrap(), "af63dc4c8601ec8c");
        assert_eq!(written("b"), Some(digest("b")));
        assert_eq!(file_digest(folder.path()), None);
    }
}
