//! Running a binary and reading what it said.

use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

/// An empty folder in which commands run.
pub(crate) struct Sandbox(TempDir);

impl Sandbox {
    pub(crate) fn new() -> Sandbox {
        Sandbox(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    /// Copies in a file of the folder `cases`.
    pub(crate) fn with_case(self, name: &str) -> Sandbox {
        std::fs::copy(format!("{}/crates/cli/tests/cases/{name}", env!("CARGO_MANIFEST_DIR")), self.path(name))
            .unwrap();
        self
    }

    pub(crate) fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// A command line as typed in a shell, such as `halma-reach --position '8/8 o'`.
    pub(crate) fn process(&self, line: &str) -> std::process::Command {
        let words = shlex::split(line).unwrap();
        let binaries = Path::new(env!("CARGO_BIN_EXE_halma-tournament")).parent().unwrap();
        let mut command = std::process::Command::new(binaries.join(&words[0]));
        command.args(&words[1..]).current_dir(self.0.path());
        command
    }

    pub(crate) fn command(&self, line: &str) -> Command {
        Command::from_std(self.process(line))
    }

    /// The standard output of a command that must succeed.
    pub(crate) fn output(&self, line: &str) -> String {
        String::from_utf8(self.command(line).assert().success().get_output().stdout.clone()).unwrap()
    }

    /// The standard error of a command that must succeed.
    pub(crate) fn notes(&self, line: &str) -> String {
        String::from_utf8(self.command(line).assert().success().get_output().stderr.clone()).unwrap()
    }

    /// The names and contents of the files in a folder.
    pub(crate) fn files(&self, folder: &str) -> std::collections::BTreeMap<String, String> {
        let entries = std::fs::read_dir(self.path(folder)).unwrap().map(Result::unwrap);
        let names =
            entries.filter(|entry| entry.path().is_file()).map(|entry| entry.file_name().into_string().unwrap());
        names.map(|name| (name.clone(), self.read(&format!("{folder}/{name}")))).collect()
    }

    pub(crate) fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.output(&format!("{line} --format json"))).unwrap()
    }

    /// Checks that a command exits 2 with no result and one line that names the cause.
    #[track_caller]
    pub(crate) fn refuses(&self, line: &str, cause: &str) {
        let assert = self.command(line).assert().code(2).stdout("");
        let message = String::from_utf8_lossy(&assert.get_output().stderr);
        let mut errors = message.lines().skip_while(|line| line.starts_with("warning: ") || line.starts_with("note: "));
        assert!(
            errors.next().is_some_and(|error| error.contains(cause)) && errors.next().is_none(),
            "{line}: {message}"
        );
    }
}
