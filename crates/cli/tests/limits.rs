//! The limits of `docs/commands.md`. On Linux each is also tried with 1 GB of memory.

use std::fs::File;

use itertools::Itertools;

use crate::support::Sandbox;

const HEADER: &str = "game,players,start,winner,ending,plies,moves\n";

#[cfg(target_os = "linux")]
fn capped(sandbox: &Sandbox, line: &str) -> assert_cmd::Command {
    let (plain, mut shell) = (sandbox.process(line), assert_cmd::Command::new("sh"));
    shell.args(["-c", "ulimit -v 1000000 && exec \"$@\"", "sh"]).arg(plain.get_program()).args(plain.get_args());
    shell.current_dir(sandbox.path(""));
    shell
}

#[cfg(not(target_os = "linux"))]
fn capped(sandbox: &Sandbox, line: &str) -> assert_cmd::Command {
    sandbox.command(line)
}

#[track_caller]
fn refuses(sandbox: &Sandbox, line: &str, cause: &str) {
    let assert = capped(sandbox, line).assert().code(2).stdout("");
    let message = String::from_utf8_lossy(&assert.get_output().stderr);
    assert!(message.lines().count() == 1 && message.len() < 2000 && message.contains(cause), "{line}: {message}");
}

fn grow(sandbox: &Sandbox, name: &str, megabytes: u64) {
    File::options().write(true).open(sandbox.path(name)).unwrap().set_len(megabytes << 20).unwrap();
}

#[test]
fn a_number_past_its_limit_is_refused() {
    let sandbox = Sandbox::new();
    for (line, cause) in [
        ("halma-verify perft --depth 33", "32"),
        ("halma-verify perft --depth 1 --threads 1025", "1024"),
        ("halma-verify claims --games 1000001", "1000000"),
        ("halma-tournament run --player master --depth 61 --out run", "60"),
        ("halma-tournament run --player easy --games 10000001 --out run", "10000000"),
        ("halma-tournament run --player easy --move-cap 10001 --out run", "10000"),
        ("halma-tournament run --player easy --shard 0/1001 --out run", "1000"),
        ("halma-length --player master:depth=61", "60"),
        ("halma-length --player master:hash=513", "512"),
        ("halma-solve table --game grid:9:6:1", "8 by 8"),
        ("halma-solve table --game grid:4:8:1 --trials 10000001", "10000000"),
        ("halma-reach --game grid:17:8:1", "16"),
    ] {
        refuses(&sandbox, line, cause);
    }
    assert!(!sandbox.path("run").exists());
}

#[test]
fn a_file_past_its_limit_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("long", "o".repeat(2 << 20));
    sandbox.write("huge", HEADER);
    grow(&sandbox, "huge", 17);
    sandbox.write("study", "");
    grow(&sandbox, "study", 513);
    sandbox.write("lines", "1/1/1/1\n".repeat(100_001));
    sandbox.write("players", (0..1001).map(|number| format!("[players.p{number}]\n")).join(""));
    for (line, cause) in [
        ("halma-reach long", "limit of 1 MB"),
        ("halma-verify perft --depth 1 long", "limit of 1 MB"),
        ("halma-verify claims --claims-file long", "limit of 1 MB"),
        ("halma-length --players-file long", "limit of 1 MB"),
        ("halma-length --players-file players", "limit of 1000"),
        ("halma-verify replay long", "as a move"),
        ("halma-verify replay huge", "limit of 16 MB"),
        ("halma-plot straggler study --out -", "limit of 512 MB"),
        ("halma-reach lines", "limit of 100000"),
        ("halma-tournament run --player easy --openings lines --out run", "limit of 100000"),
        ("halma-length huge", "line 2: the row is longer than the limit of 4 MB"),
    ] {
        refuses(&sandbox, line, cause);
    }
}

#[test]
fn a_run_folder_is_held_to_the_same_limits() {
    let sandbox = Sandbox::new();
    sandbox.output("halma-tournament run --game halma8 --player master:nodes=1 --games 2 --out run");
    let (games, manifest) = (sandbox.read("run/games.csv"), sandbox.read("run/manifest.json"));
    grow(&sandbox, "run/games.csv", 9);
    refuses(&sandbox, "halma-verify run run --threads 2", "limit of 4 MB");
    sandbox.output("halma-tournament resume run");
    assert_eq!(sandbox.read("run/games.csv"), games);

    sandbox.write("run/manifest.json", manifest.replace("\"hash\": 16", "\"hash\": 0"));
    refuses(&sandbox, "halma-tournament resume run --threads 2", "1 to 512 MB");
    grow(&sandbox, "run/manifest.json", 33);
    refuses(&sandbox, "halma-length run", "limit of 32 MB");
}

#[cfg(target_os = "linux")]
#[test]
fn what_the_system_will_not_give_is_refused() {
    let sandbox = Sandbox::new();
    for (line, cause) in [
        ("halma-reach /dev/zero", "limit of 16 MB"),
        ("halma-length /dev/zero", "no header line"),
        ("halma-length --threads 1024", "--threads"),
        ("halma-length --threads 2 --player master:hash=512,depth=1", "no more memory"),
        ("halma-solve transfer --threads 2 --memory 2000", "does not give 2000 MB"),
        ("halma-solve table --threads 2 --game grid:8:8:2-1", "--memory"),
    ] {
        refuses(&sandbox, line, cause);
    }
    capped(&sandbox, "halma-solve transfer --threads 2 --game halma8 --width 10").assert().success();
}

#[test]
fn the_engine_outlasts_a_huge_line_and_a_flood_of_commands() {
    let script = format!("{}\ngo infinite\n{}go nodes 1\n", "x".repeat(5 << 20), "uginewgame\n".repeat(3000));
    let sandbox = Sandbox::new();
    let assert = capped(&sandbox, "halma-engine").write_stdin(script).assert().success();
    let replies = String::from_utf8_lossy(&assert.get_output().stdout);
    assert!(replies.starts_with("info string error: a command is at most 4 MB long"), "{replies}");
    assert_eq!(replies.matches("bestmove").count(), 2);
}
