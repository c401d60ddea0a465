//! The one way to write a result: checked before the work, never over an input or a run, and whole or not at all.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use anyhow::{Context, Result, ensure};
use halma_arena::RunFolder;
use halma_store::{check_writable, replace_file, target_of};
use halma_tuning::SpsaFolder;

/// The files of this command. They may become known in any order, so each is compared with all of the other kind.
struct Files {
    inputs: BTreeSet<PathBuf>,
    outputs: BTreeSet<PathBuf>,
}

fn files() -> MutexGuard<'static, Files> {
    static FILES: Mutex<Files> = Mutex::new(Files { inputs: BTreeSet::new(), outputs: BTreeSet::new() });
    FILES.lock().expect("nothing panics while it holds this")
}

/// Notes that the command reads this file, so that no result may replace it. `-` is standard input.
pub fn protect(input: &Path) -> Result<()> {
    let input = if input == "-" { Path::new("/dev/stdin") } else { input };
    let Some(target) = input.canonicalize().ok().filter(|target| target.is_file()) else { return Ok(()) };
    let mut files = files();
    ensure!(!files.outputs.contains(&target), overwrites_input(&target));
    files.inputs.insert(target);
    Ok(())
}

/// Refuses to write a file that the command reads.
pub fn check_is_no_input(path: &Path) -> Result<()> {
    ensure!(!path.canonicalize().is_ok_and(|target| files().inputs.contains(&target)), overwrites_input(path));
    Ok(())
}

fn overwrites_input(path: &Path) -> String {
    format!("cannot write {}: this command reads it; name another file for the result", path.display())
}

/// Checks that files can be made in a folder, and makes it if need be. It is for files whose names come later.
pub fn check_folder(folder: &Path) -> Result<()> {
    let probe = std::fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
    probe.map(drop).with_context(|| format!("cannot write in the folder {}", folder.display()))
}

/// `--force`.
#[derive(clap::Args, Clone, Debug)]
pub struct ForceOption {
    /// Replace files that this command did not write
    #[arg(long)]
    force: bool,
}

impl ForceOption {
    /// Whether the user gave it.
    pub fn is_given(&self) -> bool {
        self.force
    }

    /// Refuses a file that holds something, unless that is the command's own earlier output.
    pub fn claim(&self, file: &Path, is_own: impl FnOnce() -> bool) -> Result<()> {
        let is_taken = file.metadata().is_ok_and(|facts| facts.is_file() && facts.len() > 0);
        let cause = "it holds something that this command did not write; name another place, or give --force";
        ensure!(self.force || !is_taken || is_own(), "{}: {cause}", cannot_write(file));
        Ok(())
    }
}

/// The names of the files in a folder.
pub fn names_in(folder: &Path) -> impl Iterator<Item = String> + use<> {
    std::fs::read_dir(folder).into_iter().flatten().flatten().filter_map(|entry| entry.file_name().into_string().ok())
}

/// A place for a result, which has passed its checks. Make it before the work.
pub struct OutFile {
    path: PathBuf,
    /// `None` for standard output.
    target: Option<PathBuf>,
}

impl OutFile {
    /// A file, or standard output for `-`.
    pub fn or_stdout(path: &Path) -> Result<OutFile> {
        if path == "-" { Ok(OutFile { path: path.into(), target: None }) } else { OutFile::new(path) }
    }

    /// A file, for a command that prints its findings too.
    pub fn new(path: &Path) -> Result<OutFile> {
        ensure!(path != "-", "standard output holds the result, so name a file in place of -");
        check_is_no_input(path)?;
        check_writable(path).with_context(|| cannot_write(path))?;
        // A pipe, such as that behind /dev/stdout, has no other name.
        let target = target_of(path).unwrap_or_else(|_| path.into());
        let is_of_a_run = [path, &target].iter().any(|name| RunFolder::owns(name) || SpsaFolder::owns(name));
        ensure!(!is_of_a_run, "{}: it is one of a run's own files; name another", cannot_write(path));
        files().outputs.insert(target.clone());
        Ok(OutFile { path: path.into(), target: Some(target) })
    }

    /// Whether it is standard output, which then has no room for anything else.
    pub fn is_stdout(&self) -> bool {
        self.target.is_none()
    }

    /// Whether both lead to one place.
    pub fn is_same_as(&self, other: &OutFile) -> bool {
        self.target == other.target
    }

    /// Writes it whole, or leaves what was there.
    pub fn write(&self, contents: impl AsRef<[u8]>) -> Result<()> {
        match self.target {
            Some(_) => replace_file(&self.path, contents.as_ref()).with_context(|| cannot_write(&self.path)),
            None => crate::output::print(String::from_utf8_lossy(contents.as_ref())),
        }
    }
}

/// Writes every file and prints the result. Any copy may be the one that survives, so no failure holds up another.
pub fn deliver<'a>(
    files: impl IntoIterator<Item = (&'a OutFile, impl AsRef<[u8]>)>,
    print: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let (mut written, mut has_stdout) = (Ok(()), true);
    for (file, contents) in files {
        written = written.and(file.write(contents));
        has_stdout &= !file.is_stdout();
    }
    written.and(if has_stdout { print() } else { Ok(()) })
}

/// Writes files by name into a folder. All are checked before the first is written.
pub fn write_all(folder: &Path, files: &[(String, String)]) -> Result<()> {
    let places = files.iter().map(|(name, _)| OutFile::new(&folder.join(name))).collect::<Result<Vec<_>>>()?;
    deliver(places.iter().zip(files.iter().map(|(_, text)| text)), || Ok(()))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// The same, and removes those of the command's `earlier` files that are not among them.
pub fn replace_all(folder: &Path, files: &[(String, String)], earlier: &BTreeSet<String>) -> Result<()> {
    write_all(folder, files)?;
    for stale in earlier.iter().filter(|&name| files.iter().all(|(kept, _)| kept != name)) {
        let _ = std::fs::remove_file(folder.join(stale));
    }
    Ok(())
}
