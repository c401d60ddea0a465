//! Child processes and their folders, none of which outlives its owner or an interrupted run.
//!
//! On Unix each child leads a process group, so that its own children end with it. The terminal's Ctrl-C does not
//! reach such a group, so a program that leaves signals to [`end_engines_on_signals`] gets a thread that clears up.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard};

use tempfile::TempDir;
use wait4::{ResUse, Wait4};

struct Living {
    groups: BTreeSet<u32>,
    folders: BTreeSet<PathBuf>,
}

static LIVING: Mutex<Living> = Mutex::new(Living { groups: BTreeSet::new(), folders: BTreeSet::new() });

fn living() -> MutexGuard<'static, Living> {
    LIVING.lock().expect("no worker panics")
}

static MAY_WATCH_SIGNALS: AtomicBool = AtomicBool::new(false);

/// From the first outside engine on, a signal to stop ends all engines and then this process.
///
/// It is for a program's `main`. A library must leave signals to its host, and uses [`abandon_games_on`](crate::abandon_games_on).
pub fn end_engines_on_signals() {
    MAY_WATCH_SIGNALS.store(true, Ordering::SeqCst);
}

/// A child, and all that it starts.
pub(super) struct Family {
    pub(super) child: Child,
    ending: Option<ResUse>,
}

impl Family {
    pub(super) fn spawn(command: &mut Command) -> io::Result<Family> {
        #[cfg(unix)]
        unix::prepare(command);
        let mut living = living();
        let child = command.spawn()?;
        living.groups.insert(child.id());
        Ok(Family { child, ending: None })
    }

    /// How the child ended and what it used, once it has.
    pub(super) fn ending(&mut self) -> Option<ResUse> {
        self.ending = self.ending.or_else(|| self.child.try_wait4().ok().flatten());
        self.ending
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        {
            // After a signal this lock is never free again, so a game that the signal broke is never recorded.
            let mut living = living();
            living.groups.remove(&self.child.id());
            #[cfg(unix)]
            unix::kill_group(self.child.id());
        }
        // The id of a child that has been waited for may be another process's by now.
        if self.ending.is_none() {
            let _ = self.child.kill().and_then(|()| self.child.wait());
        }
    }
}

/// A temporary folder for a child to work in.
pub(super) struct Folder(TempDir);

impl Folder {
    pub(super) fn new() -> io::Result<Folder> {
        let mut living = living();
        let folder = TempDir::with_prefix("halma-agent-")?;
        living.folders.insert(folder.path().into());
        Ok(Folder(folder))
    }

    pub(super) fn path(&self) -> &Path {
        self.0.path()
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        living().folders.remove(self.path());
    }
}

#[cfg(unix)]
mod unix {
    use std::os::unix::process::CommandExt;
    use std::process::Command;
    use std::sync::Once;
    use std::{fs, thread};

    use rustix::process::{Pid, Signal, kill_process_group};
    use signal_hook::consts::SIGQUIT;
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    pub(super) fn prepare(command: &mut Command) {
        static WATCHER: Once = Once::new();
        if super::MAY_WATCH_SIGNALS.load(super::Ordering::SeqCst) {
            WATCHER.call_once(watch_signals);
        }
        command.process_group(0);
    }

    fn watch_signals() {
        let handled = crate::stop_signals().into_iter().chain([SIGQUIT]);
        let mut signals = Signals::new(handled).expect("these signals can be handled");
        thread::spawn(move || signals.forever().for_each(clear_up_and_end));
    }

    fn clear_up_and_end(signal: i32) {
        let living = super::living();
        living.groups.iter().copied().for_each(kill_group);
        for folder in &living.folders {
            let _ = fs::remove_dir_all(folder);
        }
        let _ = emulate_default_handler(signal);
    }

    pub(super) fn kill_group(leader: u32) {
        if let Some(group) = leader.try_into().ok().and_then(Pid::from_raw) {
            // It fails only if all of the group have ended.
            let _ = kill_process_group(group, Signal::KILL);
        }
    }
}
