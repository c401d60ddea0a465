//! A log of all that passes between the referee and its engines.

use std::fmt::Display;
use std::fs::File;
use std::io::Write;
use std::sync::Mutex;
use std::time::Instant;

static LOG: Mutex<Option<(File, Instant)>> = Mutex::new(None);

/// From now on, writes every exchange with an outside engine to this file.
///
/// A line has the seconds since this call, the engine's process id, and then `>` for what was sent to it, `<` for its
/// output, `!` for its standard error or `#` for what became of it.
pub fn log_engines(file: File) {
    *LOG.lock().expect("no worker panics") = Some((file, Instant::now()));
}

/// A log that cannot be written must not cost a game, so failures are ignored.
pub(super) fn note(process: u32, mark: char, text: impl Display) {
    if let Some((file, began)) = &mut *LOG.lock().expect("no worker panics") {
        let seconds = began.elapsed().as_secs_f64();
        let lines: String =
            text.to_string().lines().map(|line| format!("{seconds:.3} {process} {mark} {line}\n")).collect();
        let _ = file.write_all(lines.as_bytes());
    }
}
