//! However a run is stopped, the same command ends with the same bytes.

use std::fs;
use std::ops::ControlFlow;

use halma_arena::{Manifest, RunFolder};
use itertools::Itertools;

use crate::support::Sandbox;

const RUN: &str = "halma-tournament run --game halma8 --player easy --player hard --threads 3";

/// A sandbox with an unbroken run in `whole`, and the command that makes the same in `run`.
fn unbroken(options: &str) -> (Sandbox, String) {
    let sandbox = Sandbox::new();
    sandbox.output(&format!("{RUN} {options} --out whole"));
    (sandbox, format!("{RUN} {options} --out run"))
}

/// The number of different games that have a whole line in either file.
fn games_on_disk(sandbox: &Sandbox) -> usize {
    let files =
        ["run/games.csv", "run/ahead.csv"].map(|name| fs::read_to_string(sandbox.path(name)).unwrap_or_default());
    let lines = files.iter().flat_map(|text| text.split_inclusive('\n').skip(1));
    lines.filter(|line| line.ends_with('\n')).unique().count()
}

#[track_caller]
fn finishes(sandbox: &Sandbox, command: &str, total: usize) {
    let (found, notes) = (games_on_disk(sandbox), sandbox.notes(command));
    assert!(found == 0 || notes.contains(&format!("found {found} games, played {}\n", total - found)), "{notes}");
    assert!(sandbox.files("run") == sandbox.files("whole"));
}

#[cfg(unix)]
#[test]
fn a_run_survives_being_killed_at_random_moments() {
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Command, Stdio};
    use std::time::Duration;

    let (sandbox, command) = unbroken("--games 3000");
    let size = |name| fs::metadata(sandbox.path(name)).map_or(0, |file| file.len() as usize);
    let (mut rng, mut killed) = (halma_players::Rng::new(&[7]), 0);
    for signal in ["-KILL", "-INT"].repeat(8) {
        let before = games_on_disk(&sandbox);
        // Some kills come while the folder is being opened, and the others a random way further on.
        let goal = rng.below(3).min(1) * (size("run/games.csv") + rng.below(size("whole/games.csv") / 20));
        let mut child = sandbox.process(&command).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        while size("run/games.csv") < goal && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_micros(200));
        }
        std::thread::sleep(Duration::from_micros(rng.below(3000) as u64));
        if child.try_wait().unwrap().is_none() {
            Command::new("sh").args(["-c", "kill \"$@\"", "sh", signal, &child.id().to_string()]).status().unwrap();
        }
        let status = child.wait().unwrap();
        assert!(status.success() || status.signal().is_some(), "{status}");
        assert!(games_on_disk(&sandbox) >= before);
        killed += usize::from(!status.success());
    }
    assert!(killed > 0);
    finishes(&sandbox, &command, 3000);
}

#[cfg(unix)]
#[test]
fn a_run_survives_a_full_disk() {
    let (sandbox, command) = unbroken("--games 200");
    let run = sandbox.process(&command);
    for blocks in [0, 1, 3, 20, 45] {
        let mut limited = assert_cmd::Command::new("sh");
        limited.args(["-c", &format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$@\""), "sh"]);
        let stopped =
            limited.arg(run.get_program()).args(run.get_args()).current_dir(sandbox.path("")).assert().code(2);
        assert!(stopped.get_output().stderr.starts_with(b"error: run/"));
    }
    assert!(games_on_disk(&sandbox) > 0);
    finishes(&sandbox, &command, 200);
}

#[test]
fn a_file_can_be_torn_at_every_byte() {
    let (sandbox, _) = unbroken("--games 4 --move-cap 2");
    let tournament = Manifest::read(&sandbox.path("whole")).unwrap().tournament().unwrap();
    let complete = || RunFolder::open(&sandbox.path("run"), &tournament)?.complete(|_| ControlFlow::Continue(()));
    complete().unwrap();
    let whole = sandbox.read("whole/games.csv");
    let (header, rows) = whole.split_at(whole.find('\n').unwrap() + 1);
    let backwards = header.to_owned() + &rows.split_inclusive('\n').rev().collect::<String>();
    for cut in 0..=whole.len() {
        let zeros = "\0".repeat(cut % 3);
        for (games, ahead) in [(whole[..cut].to_owned() + &zeros, ""), (String::new(), &backwards[..cut])] {
            sandbox.write("run/games.csv", games);
            sandbox.write("run/ahead.csv", ahead);
            let (found, done) = (games_on_disk(&sandbox) as u64, complete().unwrap());
            assert_eq!((done.found, done.added), (found, 4 - found), "cut at {cut}");
            assert_eq!(sandbox.read("run/games.csv"), whole, "cut at {cut}");
        }
    }
}

#[test]
fn deleted_games_are_played_again_and_a_gap_is_named() {
    let (sandbox, command) = unbroken("--games 20");
    sandbox.output(&command);
    finishes(&sandbox, &command, 20);
    let whole = sandbox.read("whole/games.csv");
    let lines = whole.split_inclusive('\n').collect_vec();
    sandbox.write("run/games.csv", lines[..8].concat() + &lines[9..].concat());
    sandbox.refuses(&command, "line 9: game 8 stands where game 7 should");
    sandbox.write("run/games.csv", lines[..8].concat());
    finishes(&sandbox, "halma-tournament resume run", 20);
    fs::remove_file(sandbox.path("run/games.csv")).unwrap();
    finishes(&sandbox, &command, 20);
}

#[test]
fn other_settings_and_a_second_writer_change_nothing() {
    let (sandbox, _) = unbroken("--games 4");
    fs::remove_file(sandbox.path("whole/.lock")).unwrap();
    let before = sandbox.files("whole");
    for (options, cause) in [
        ("--games 2", "games is 4, not 2"),
        ("--games 4 --seed 2", "seed is 1, not 2"),
        ("--games 4 --long", "rules is"),
        ("--games 4 --player medium", "number of players is 2, not 3"),
        ("--games 4 --gauntlet", "gauntlet is false"),
        ("--games 4 --shard 0/2", "shard is not set"),
    ] {
        sandbox.refuses(&format!("{RUN} {options} --out whole"), cause);
        assert_eq!(sandbox.files("whole"), before);
    }
    let tournament = Manifest::read(&sandbox.path("whole")).unwrap().tournament().unwrap();
    let _writer = RunFolder::open(&sandbox.path("whole"), &tournament).unwrap();
    let before = sandbox.files("whole");
    sandbox.refuses(&format!("{RUN} --games 4 --out whole"), "another process is writing");
    assert_eq!(sandbox.files("whole"), before);
}

#[test]
fn games_left_by_an_unknown_run_are_not_adopted() {
    let (sandbox, command) = unbroken("--games 4");
    fs::create_dir(sandbox.path("run")).unwrap();
    sandbox.write("run/ahead.csv", sandbox.read("whole/games.csv"));
    sandbox.refuses(&command, "ahead.csv but no manifest");
}

#[test]
fn another_program_version_is_noted() {
    let (sandbox, _) = unbroken("--games 4");
    let manifest = sandbox.read("whole/manifest.json");
    sandbox.write("whole/manifest.json", manifest.replace(env!("CARGO_PKG_VERSION"), "0.0.1"));
    assert!(sandbox.notes("halma-tournament resume whole").contains("begun by version 0.0.1"));
}
