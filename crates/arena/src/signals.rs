//! The signals that ask a program to end.

use signal_hook::consts::{SIGINT, SIGTERM};

/// Ctrl-C, a plain `kill`, and the closing of the terminal unless the program was started to outlive that.
///
/// Call it before handling any of them.
pub fn stop_signals() -> Vec<i32> {
    let mut signals = vec![SIGINT, SIGTERM];
    #[cfg(unix)]
    {
        // A handler would undo `nohup`. Children inherit what it does, so one can try the signal on itself.
        let trial = std::process::Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).status();
        signals.extend(trial.is_ok_and(|ending| !ending.success()).then_some(signal_hook::consts::SIGHUP));
    }
    signals
}
