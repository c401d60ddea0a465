//! A folder of resumable work, which one JSON file of settings describes.

use std::fs::File;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::lock::LOCK;
use crate::{Inputs, LockedFolder, StoreError, at, read_text};

/// Room for the longest list of openings.
const MAX_SETTINGS_BYTES: u64 = 32 << 20;

/// The files of one kind of folder.
pub struct Format {
    /// The file of its settings. Under the key `inputs`, they may hold [`Inputs`].
    pub settings: &'static str,
    /// The files that the work writes after that one.
    pub results: &'static [&'static str],
}

impl Format {
    /// The settings in a folder, or `None` if it has none.
    pub fn read<S: DeserializeOwned>(&self, folder: &Path) -> Result<Option<S>, StoreError> {
        let path = folder.join(self.settings);
        if !path.is_file() {
            return Ok(None);
        }
        let text = File::open(&path).and_then(|file| read_text(file, MAX_SETTINGS_BYTES)).map_err(at(&path))?;
        serde_json::from_str(&text).map_err(|cause| StoreError::about(&path, cause))
    }

    /// Writes the settings whole or not at all.
    pub fn write(&self, folder: &LockedFolder, settings: &impl Serialize) -> Result<(), StoreError> {
        folder.replace(self.settings, format!("{:#}\n", json!(settings)))
    }

    /// The stored settings if they are the wanted ones, or `None` if the folder holds no work. It writes nothing.
    pub fn check<S: Serialize + DeserializeOwned>(&self, folder: &Path, wanted: &S) -> Result<Option<S>, StoreError> {
        // Results come after the settings, so looking for them first is right even while another process starts.
        let result = self.results.iter().find(|name| folder.join(name).exists());
        let found = self.read::<S>(folder)?;
        let cause = match &found {
            None => result.map(|name| format!("it has {name} but no {}", self.settings)),
            Some(found) => difference(found, wanted)
                .map(|what| format!("it holds a run with different settings ({what}); use another folder")),
        };
        cause.map_or(Ok(found), |cause| Err(StoreError::about(folder, cause)))
    }

    /// Makes the folder, or reopens one that holds the same work and gives its settings. Any other is left as it is.
    pub fn open<S: Serialize + DeserializeOwned>(
        &self,
        path: &Path,
        wanted: &S,
    ) -> Result<(LockedFolder, Option<S>), StoreError> {
        // Once before the lock, so that a refusal leaves no lock file behind, and once under it.
        self.check(path, wanted)?;
        let folder = LockedFolder::open(path)?;
        let found = self.check(path, wanted)?;
        let mut kept = json!(found.as_ref().unwrap_or(wanted));
        // Work that was stored without its inputs gets them now, so that the next change is noticed.
        let inputs = json!(wanted).get("inputs").filter(|_| kept.get("inputs").is_none()).cloned();
        if found.is_none() || inputs.is_some() {
            inputs.into_iter().for_each(|inputs| kept["inputs"] = inputs);
            self.write(&folder, &kept)?;
        }
        Ok((folder, found))
    }

    /// Whether a file is one that such a folder keeps, or would keep. Nothing else may write it.
    pub fn owns(&self, file: &Path) -> bool {
        let is_named = self.results.iter().chain([&self.settings, &LOCK]).any(|name| file.ends_with(name));
        is_named && file.with_file_name(self.settings).is_file()
    }
}

/// The first field in which two sets of settings differ, or else the first input. Versions are no settings.
pub fn difference<S: Serialize>(here: &S, there: &S) -> Option<String> {
    let [here, there] = [json!(here), json!(there)];
    let keys = here.as_object()?.keys().chain(there.as_object()?.keys());
    let mut settings = keys.filter(|&key| key != "program_version" && key != "inputs");
    let inputs = |all: &Value| serde_json::from_value::<Inputs>(all["inputs"].clone()).unwrap_or_default();
    settings
        .find_map(|key| first_difference(key, &here[key], &there[key]))
        .or_else(|| inputs(&here).first_change(&inputs(&there), |_| true))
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
