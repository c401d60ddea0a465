//! The files and the code that a tournament's players depend on.

use std::env;
use std::path::{Path, PathBuf};

use halma_players::Kind;
use halma_store::{Inputs, file_digest};

use crate::Tournament;

impl Tournament {
    /// Their digests as they are now, by the label of the player.
    pub fn inputs(&self) -> Inputs {
        let mut inputs = Inputs::default();
        for player in self.entrants() {
            for file in player.files() {
                let found = if player.programs().contains(&file) { program_file(file) } else { Some(file.into()) };
                if let Some(digest) = found.and_then(|path| file_digest(&path)) {
                    inputs.add(player.label(), &file.to_string_lossy(), digest);
                }
            }
            if let Kind::Custom(custom) = player.kind() {
                let version = custom.version.clone().or_else(|| file_digest(&env::current_exe().ok()?));
                inputs.add(player.label(), "the code", format!("{} {}", custom.origin, version.unwrap_or_default()));
            }
        }
        inputs
    }
}

/// The file that the system runs for a command.
fn program_file(command: &Path) -> Option<PathBuf> {
    if command.components().count() > 1 {
        return Some(command.into());
    }
    let name = format!("{}{}", command.display(), env::consts::EXE_SUFFIX);
    env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(&name)).find(|path| path.is_file())
}
