//! `--state`: a file of checkpoints, from which searches go on after any interruption.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use halma_lab::app;
use halma_lab::out_file::OutFile;
use halma_solve::{Checkpoint, Control};
use halma_store::{Lock, Version};
use serde::{Deserialize, Serialize};

#[derive(Args)]
pub(crate) struct StateOption {
    /// Keep the search's progress in this file, and go on from what it holds
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
}

#[derive(Clone, Serialize, Deserialize)]
struct StateFile {
    version: Version<1>,
    /// By all that makes a search what it is, so that none takes up another's bounds.
    searches: BTreeMap<String, Checkpoint>,
}

impl StateOption {
    pub(crate) fn attach(&self, control: Control, search: String) -> Result<Control> {
        let Some(path) = &self.state else { return Ok(control) };
        let out = OutFile::new(path)?;
        let lock = Lock::beside(path)?;
        let read = || -> Result<StateFile> {
            Ok(serde_json::from_reader(std::io::BufReader::new(std::fs::File::open(path)?))?)
        };
        let file = match path.exists() {
            true => read().with_context(|| format!("cannot read {} as the state of a search", path.display()))?,
            false => StateFile { version: Version, searches: BTreeMap::new() },
        };
        let first = file.searches.get(&search).cloned().unwrap_or_default();
        Ok(control.with_checkpoints(first, move |checkpoint| {
            // The lock lasts as long as the search can write.
            let _held = &lock;
            let mut file = file.clone();
            file.searches.insert(search.clone(), checkpoint.clone());
            // The search still has its result to print.
            if let Err(cause) = out.write(serde_json::json!(file).to_string()) {
                app::note(format!("warning: {cause:#}"));
            }
        }))
    }
}
