//! Every command writes its results in one way.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::support::Sandbox;

const WRITERS: [&str; 9] = [
    "halma-length --game halma8 --games 2 --svg",
    "halma-reach --svg",
    "halma-solve transfer --game halma8 --width 5 --out",
    "halma-solve shortest-game --game grid:4:8:1 --out",
    "halma-solve table --game grid:4:8:1 --out",
    "halma-tournament study ladder --game star2 --player hard --games 2 --out",
    "halma-tune levels --game halma8 --plies 1-600 --games 8 --format json --svg chart.svg --out",
    "halma-tune weights --game grid:4:8:1 --games 8 --out",
    "halma-plot review run 0 --depth 2 --out",
];

impl Sandbox {
    fn files_as_bytes(&self) -> Vec<Vec<u8>> {
        let mut paths: Vec<_> = fs::read_dir(self.path("")).unwrap().map(|entry| entry.unwrap().path()).collect();
        paths.sort();
        paths.iter().filter_map(|path| fs::read(path).ok()).collect()
    }
}

fn with_run() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.output("halma-tournament run --game halma8 --player easy --player hard --games 2 --out run");
    sandbox
}

#[test]
fn nothing_writes_over_a_runs_own_files() {
    let sandbox = with_run();
    sandbox
        .output("halma-tune spsa --game halma8 --player hard --param slip=0.5:0:1 --games 16 --confirm 2 --out spsa");
    symlink("run/games.csv", sandbox.path("link")).unwrap();
    let before = [sandbox.files("run"), sandbox.files("spsa")];
    for command in WRITERS.into_iter().chain(["halma-plot length run --out"]) {
        for file in ["run/games.csv", "run/../run/manifest.json", "run/ahead.csv", "link", "spsa/path.csv"] {
            sandbox.refuses(&format!("{command} {file}"), "one of a run's own files");
        }
    }
    assert_eq!([sandbox.files("run"), sandbox.files("spsa")], before);
    sandbox.output("halma-plot length run --out run/length.svg");
}

#[test]
fn nothing_writes_over_an_input() {
    let sandbox = with_run();
    fs::copy(sandbox.path("run/games.csv"), sandbox.path("bare.csv")).unwrap();
    sandbox.write("start.txt", "o7/8/8/8/8/8/8/7x o");
    sandbox.write("moves.txt", "b2-c3");
    sandbox.write("players.toml", "[players.mine]\nslip = 0.1");
    sandbox.output("halma-tournament study ladder --game star2 --player hard --games 2 --out ladder.json");
    sandbox.output("halma-solve table --game grid:4:8:1 --out small.table");
    // A picture's name has a picture's ending, or none.
    for name in ["bare.csv", "start.txt", "moves.txt", "ladder.json", "small.table"] {
        fs::rename(sandbox.path(name), sandbox.path(name).with_extension("")).unwrap();
    }
    let before = sandbox.files_as_bytes();
    for command in [
        "halma-plot length bare --out ./bare",
        "halma-length bare --svg bare",
        "halma-plot board --game halma8 start --out start",
        "halma-reach --game halma8 start --dot start",
        "halma-plot replay moves --out moves",
        "halma-plot ladder ladder --out ladder",
        "halma-tune levels --plies 1-600 --players-file players.toml --out players.toml",
        "halma-tune spsa --player mine --param slip=0.5:0:1 --players-file players.toml --out .",
        "halma-length --game grid:4:8:1 --player table:file=small --svg small",
    ] {
        sandbox.refuses(command, "this command reads it");
    }
    assert!(sandbox.files_as_bytes() == before);
}

#[test]
fn a_bad_place_is_found_before_the_work_and_a_failed_write_still_prints_the_result() {
    let sandbox = with_run();
    symlink("loop", sandbox.path("loop")).unwrap();
    symlink("run/games.csv/inside", sandbox.path("astray")).unwrap();
    for command in WRITERS {
        for place in ["run", "new/", "run/games.csv/inside", "loop", "astray", &"n".repeat(300)] {
            sandbox.refuses(&format!("{command} {place}"), "cannot write");
        }
        if fs::exists("/dev/full").unwrap() {
            let _ = fs::remove_file(sandbox.path("fine"));
            let failed = sandbox.command(&format!("{command} /dev/full")).assert().code(2);
            assert_eq!(failed.get_output().stdout, sandbox.output(&format!("{command} fine")).as_bytes(), "{command}");
        }
    }
}

#[test]
fn a_link_is_written_through_and_a_file_keeps_its_mode() {
    let sandbox = Sandbox::new();
    sandbox.write("private.svg", "old");
    fs::set_permissions(sandbox.path("private.svg"), fs::Permissions::from_mode(0o600)).unwrap();
    for (link, file) in [("link.svg", "private.svg"), ("dangling.svg", "new.svg")] {
        symlink(file, sandbox.path(link)).unwrap();
        sandbox.output(&format!("halma-plot board --out {link}"));
        assert!(sandbox.path(link).is_symlink() && sandbox.read(file).starts_with("<svg"));
    }
    assert_eq!(fs::metadata(sandbox.path("private.svg")).unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(sandbox.files(".").len(), 4, "no draft is left");
}

/// Hangs up on a search, and says whether that ended it before its time. Either way its line must be saved.
fn ends_on_hang_up(prelude: &str, seconds: u32) -> bool {
    let sandbox = Sandbox::new();
    let script =
        format!("{prelude} exec \"$0\" transfer --game halma8 --threads 1 --seconds {seconds} --out out/line.txt");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_halma-solve")]).current_dir(sandbox.path("")).stdout(Stdio::null());
    let (began, mut search) = (std::time::Instant::now(), shell.spawn().unwrap());
    while !sandbox.path("out").exists() {
        std::thread::sleep(Duration::from_millis(10));
    }
    std::thread::sleep(Duration::from_secs(1));
    assert!(Command::new("sh").args(["-c", &format!("kill -HUP {}", search.id())]).status().unwrap().success());
    assert!(search.wait().unwrap().success());
    assert_eq!(sandbox.json("halma-verify replay --game halma8 --solo out/line.txt")["winner"], "o");
    began.elapsed().as_secs() < u64::from(seconds)
}

#[test]
fn a_hang_up_keeps_the_best_line_unless_it_is_to_be_ignored() {
    assert!(!ends_on_hang_up("trap '' HUP;", 3), "as under nohup");
    // The tests themselves may run under nohup, which no shell can undo.
    if halma_arena::stop_signals().contains(&signal_hook::consts::SIGHUP) {
        assert!(ends_on_hang_up("", 600));
    }
}
