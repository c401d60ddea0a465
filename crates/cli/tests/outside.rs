//! Tournaments with outside engines, sound and faulty.

use std::fs::File;
use std::os::unix::fs::symlink;
use std::os::unix::process::ExitStatusExt;
use std::process::Command;
use std::time::Duration;

use halma_arena::{GamesReader, StoredGame, Termination};

use crate::faulty::{self, LOCK, LOG};
use crate::support::Sandbox;

const RUN: &str = "halma-tournament run --game halma8 --games 2 --threads 1";
const FAULTY: &str = "--players-file faulty.toml --player hard --out run --player faulty";

const CRASH: &str = "crash: it ended with exit code 3; it said: Traceback / KeyError: 7";

fn with_faulty(kind: &str, fault: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    faulty::install(&sandbox, kind, fault);
    sandbox
}

fn with_our_engine() -> Sandbox {
    let sandbox = Sandbox::new();
    symlink(env!("CARGO_BIN_EXE_halma-engine"), sandbox.path("engine")).unwrap();
    sandbox
}

fn games(sandbox: &Sandbox, run: &str) -> Vec<StoredGame> {
    GamesReader::open(&sandbox.path(run)).unwrap().map(Result::unwrap).collect()
}

#[track_caller]
fn eventually(what: &str, is_true: impl Fn() -> bool) {
    let has_happened = (0..6000).any(|_| {
        std::thread::sleep(Duration::from_millis(5));
        is_true()
    });
    assert!(has_happened, "{what}");
}

#[track_caller]
fn assert_no_process_is_left(sandbox: &Sandbox) {
    eventually("every process ends", || File::open(sandbox.path(LOCK)).unwrap().try_lock().is_ok());
}

fn assert_forfeits(kind: &str, faults: &[(&str, &str, &str)]) {
    for (fault, limit, cause) in faults {
        let sandbox = with_faulty(kind, fault);
        sandbox.output(&format!("{RUN} {FAULTY}:name=faulty,{limit}"));
        let games = games(&sandbox, "run");
        assert_eq!(games.len(), 2);
        for StoredGame { result, .. } in games {
            let forfeit = result.forfeit.unwrap_or_else(|| panic!("{fault} was not noticed"));
            assert!(forfeit.cause.starts_with(cause), "{fault}: {}", forfeit.cause);
            assert_eq!(result.players[forfeit.seat.index()], "faulty");
            assert_eq!(result.players[result.winner.unwrap().index()], "hard");
        }
        assert_no_process_is_left(&sandbox);
    }
}

#[test]
fn a_ugi_engines_faults_forfeit() {
    let faults = [
        ("illegal", "nodes=1", "illegal move"),
        ("crash", "nodes=1", CRASH),
        ("hang", "movetime=10", "overrun"),
        ("flood", "nodes=1", "flood"),
        ("endless-line", "nodes=1", "flood"),
        ("stderr", "nodes=1", "flood"),
    ];
    assert_forfeits("ugi", &faults);
}

#[test]
fn a_hang_forfeits_without_a_clock() {
    assert_forfeits("ugi", &[("hang", "nodes=1 --hang-after 2000", "hang: no answer to go")]);
}

#[test]
fn an_engine_that_stops_reading_forfeits() {
    assert_forfeits("ugi", &[("deaf", "depth=1 --hang-after 2000", "hang: no answer to isready")]);
}

#[test]
fn a_csci561_agents_faults_forfeit() {
    let faults = [
        ("illegal", "time=60", "illegal move"),
        ("crash", "time=60", CRASH),
        ("hang", "time=0.01", "overrun"),
        ("once", "time=60", "no move"),
        ("huge", "time=60", "flood"),
        ("flood", "time=60", "flood"),
    ];
    assert_forfeits("csci561", &faults);
}

#[test]
fn an_engine_gets_its_options_and_limits_and_is_reused() {
    let sandbox = with_faulty("ugi", "none");
    sandbox.output(&format!(
        "halma-tournament run --game halma8 --games 6 --threads 1 --move-cap 2 --opening-moves 0 --clock 60+0.5 \
         --nodes 7 {FAULTY}:'option.last piece=2.50'"
    ));
    assert!(games(&sandbox, "run").iter().all(|game| game.result.termination == Termination::Capped));
    let heard = sandbox.read(LOG);
    let count = |command: &str| heard.lines().filter(|&line| line == command).count();
    // One start is the trial, and then there is one for each seat.
    assert_eq!([count("ugi"), count("quit"), count("uginewgame")], [3, 3, 6]);
    assert_eq!([count("setoption name Last Piece value 2.50"), count("setoption name Game value halma8")], [3, 3]);
    assert!(count("go p1time 60000 p2time 60000 p1inc 500 p2inc 500") >= 3, "{heard}");
    let seeds: Vec<u32> =
        heard.lines().filter_map(|line| line.strip_prefix("setoption name Seed value ")?.parse().ok()).collect();
    assert!(seeds.len() == 6 && seeds.iter().all(|seed| (3..=9).contains(seed)), "{seeds:?}");
    assert!(!heard.contains("Rules") && !heard.contains("query"), "{heard}");
    assert_no_process_is_left(&sandbox);
}

#[test]
fn an_agent_keeps_a_folder_and_its_own_clock_through_one_game() {
    let sandbox = with_faulty("csci561", "none");
    sandbox.output(&format!("{RUN} --move-cap 2 --opening-moves 0 --clock 900 {FAULTY}:time=90"));
    let heard = sandbox.read(LOG);
    let turns: Vec<_> = heard.lines().rev().take(4).map(|line| line.split_once(' ').unwrap()).collect();
    assert_eq!([turns[1], turns[3]], [("I", "90.000"); 2]);
    assert!([turns[0], turns[2]].iter().all(|&(notes, time)| notes == "II" && time.parse::<f64>().unwrap() < 90.0));
}

#[test]
fn an_agent_is_calibrated_once_and_charged_as_in_the_course() {
    let sandbox = with_faulty("csci561", "nap");
    sandbox.write(
        "calibrate.sh",
        format!("printf fast > calibration.txt; echo ran >> {:?}", sandbox.path("calibrations")),
    );
    sandbox.output(&format!(
        "{RUN} --move-cap 1 --opening-moves 0 --movetime 900 {FAULTY}:'cpu_time=true,calibrate=sh calibrate.sh'"
    ));
    assert!(games(&sandbox, "run").iter().all(|game| game.result.termination == Termination::Capped), "sleep is free");
    assert_eq!(
        (&*sandbox.read("calibrations"), sandbox.read(LOG).lines().last()),
        ("ran\n", Some("IfastSINGLE 0.900"))
    );
}

#[test]
fn a_ccp_engine_plays_from_the_lists_positions_with_its_own_clock_and_a_log() {
    let sandbox = with_our_engine();
    let cells = format!(
        "0000..0000{}0{}0{}1{}1{}11111..111",
        ".".repeat(17),
        ".".repeat(11),
        ".".repeat(41),
        ".".repeat(12),
        ".".repeat(16)
    );
    sandbox.write("suite.jsonl", format!("{{\"cells\": \"{cells}\", \"player\": 0, \"ply\": 8}}\n"));
    let players = "--player ccp:command=./engine,option.Player=hard,clock=90+1 --player ugi:command=./engine,option.Player=easy,clock=30";
    sandbox.output(&format!("halma-tournament run --game star2 --preset ccerl {players} --openings suite.jsonl --games 2 --engine-log log --out run"));
    assert!(games(&sandbox, "run").iter().all(|game| game.result.forfeit.is_none()));
    let log = sandbox.read("log");
    for line in [
        &format!("> position cells {cells} player 0 ply 8"),
        "> go wtime 90000 btime 30000",
        "> go p1time 30000 p2time 90000 p1inc 0 p2inc 1000",
        "< bestmove",
    ] {
        assert!(log.contains(line), "{line}");
    }
}

#[test]
fn a_ccp_engines_error_line_explains_its_forfeit() {
    let sandbox = Sandbox::new();
    let script = "while read word rest; do case $word in isready) echo readyok;; \
                  go) echo 'error no table loaded'; echo 'bestmove none';; esac; done";
    sandbox.write("engine.sh", script);
    let players = "--player ccp:command=sh,args=engine.sh,nodes=1 --player easy";
    sandbox.output(&format!("halma-tournament run --game star2 --preset ccerl {players} --games 2 --out run"));
    let cause = games(&sandbox, "run")[0].result.forfeit.clone().unwrap().cause;
    assert!(cause.starts_with("illegal move") && cause.ends_with("it said: error no table loaded"), "{cause}");
}

#[test]
fn a_signal_leaves_no_process_and_no_forfeit() {
    for (kind, limit, signal, sign) in [("ugi", "nodes=1", 2, "go"), ("csci561", "time=600", 15, "600")] {
        let sandbox = with_faulty(kind, "hang");
        let mut run = sandbox.process(&format!("{RUN} {FAULTY}:{limit}")).spawn().unwrap();
        eventually("the engine is asked to move", || sandbox.read(LOG).contains(sign));
        assert!(Command::new("kill").args([format!("-{signal}"), run.id().to_string()]).status().unwrap().success());
        assert_eq!(run.wait().unwrap().signal(), Some(signal));
        assert_no_process_is_left(&sandbox);
        assert_eq!(sandbox.read("run/games.csv").lines().skip(1).count(), 0);
    }
}

#[test]
fn an_engine_that_never_starts_aborts_the_run_and_leaves_no_folder() {
    let sandbox = with_our_engine();
    faulty::install(&sandbox, "ugi", "mute");
    for (player, cause) in [
        ("faulty:nodes=1 --hang-after 200", "did not start: hang: no answer to ugi"),
        ("ugi:command=./missing,nodes=1", "did not start: ./missing"),
        ("'ugi:command=./engine; true,nodes=1'", "did not start"),
        ("ugi:command=./engine,args=--wrong,nodes=1", "it said: error: unexpected argument '--wrong'"),
        ("ugi:command=./engine,nodes=1,option.Hash=1", "no option \"Hash\""),
        ("ugi:command=./engine,nodes=1,option.Player=hrad", "did you mean hard"),
        ("ugi:command=./engine", "needs a limit"),
        ("ugi:nodes=1", "needs command=PATH"),
        ("csci561:command=./missing", "did not start: ./missing"),
        ("hard --clock 1+x", "SECONDS+INCREMENT"),
    ] {
        sandbox.refuses(&format!("{RUN} --players-file faulty.toml --out run --player hard --player {player}"), cause);
        assert!(!sandbox.path("run").exists(), "{player}");
    }
    assert_no_process_is_left(&sandbox);
    let run = "halma-tournament run --game star3 --out run --nodes 1 --player";
    sandbox.refuses(&format!("{run} csci561:command=./engine"), "grid games");
}

#[test]
fn our_engine_plays_the_same_games_on_any_threads() {
    let sandbox = with_our_engine();
    let run = "halma-tournament run --game star2 --long --win filled --games 6 --nodes 100 --player random \
               --player ugi:command=./engine,name=outside";
    sandbox.output(&format!("{run} --threads 1 --out one"));
    sandbox.output(&format!("{run} --threads 3 --out three"));
    assert_eq!(sandbox.read("one/games.csv"), sandbox.read("three/games.csv"));
    assert!(games(&sandbox, "one").iter().all(|game| game.result.forfeit.is_none() && game.result.plies > 20));
    sandbox.refuses(&format!("{run} --out one --depth 3"), "limits.depth");
}

#[test]
fn our_engine_plays_as_an_agent_from_relative_paths() {
    let sandbox = with_our_engine();
    sandbox.write("own.toml", "[players.own]\nbase = 'hard'\n");
    let agent = "'csci561:command=./engine,args=--csci561 --game halma8 --players-file own.toml --player own'";
    sandbox.output(&format!("{RUN} --win filled --goal-lock --home-first --out run --player hard --player {agent}"));
    assert!(games(&sandbox, "run").iter().all(|game| game.result.termination == Termination::Win));
}
