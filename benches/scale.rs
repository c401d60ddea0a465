//! A million games against a hundred thousand, through the real binaries: time, and the most memory held.
//!
//! Run it with `cargo bench --bench scale`. It writes about 1 GB to the temporary folder.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const TOURNAMENT: &str = env!("CARGO_BIN_EXE_halma-tournament");
const LENGTH: &str = env!("CARGO_BIN_EXE_halma-length");

/// The most memory that a running process has held, in MB, on systems that tell.
fn peak_memory(process: u32) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kilobytes: u64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes / 1024)
}

fn measure(command: &mut Command) -> (f64, Option<u64>) {
    let (began, mut peak) = (Instant::now(), None);
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    while child.try_wait().unwrap().is_none() {
        peak = peak.max(peak_memory(child.id()));
        std::thread::sleep(Duration::from_millis(2));
    }
    assert!(child.wait().unwrap().success());
    (began.elapsed().as_secs_f64(), peak)
}

fn main() {
    let [small, large] = ["100000", "1000000"].map(|games| {
        let folder = tempfile::tempdir().unwrap();
        let run = ["run", "--game", "star2", "--player", "greedy", "--player", "greedy", "--games", games, "--out"];
        [
            measure(Command::new(TOURNAMENT).args(run).arg(folder.path())),
            measure(Command::new(TOURNAMENT).arg("stats").arg(folder.path())),
            measure(Command::new(LENGTH).arg(folder.path())),
        ]
    });
    for (step, (small, large)) in ["run", "stats", "length"].into_iter().zip(small.into_iter().zip(large)) {
        let memory = large.1.map_or("unknown".into(), |megabytes| format!("{megabytes} MB"));
        println!(
            "{step}: {:.1} s for a million games, {:.1} times as long; peak memory {memory}",
            large.0,
            large.0 / small.0
        );
    }
}
