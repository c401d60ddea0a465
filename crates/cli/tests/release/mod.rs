//! What release 0.1.0 stored must open whole. The folder beside this file has one of each, and says how they were made.

use std::fs;
use std::path::Path;

use halma_solve::reach::best::StoredCurves;
use serde_json::{Value, json};

use crate::support::Sandbox;

/// A sandbox that holds a copy of the release's files.
fn release() -> Sandbox {
    let sandbox = Sandbox::new();
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("crates/cli/tests/release/0.1.0"), &sandbox.path(""));
    sandbox
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy(&entry.path(), &to.join(entry.file_name())),
            false => drop(fs::copy(entry.path(), to.join(entry.file_name())).unwrap()),
        }
    }
}

/// Keeps a file's first lines, as an interruption would, and returns the whole file.
fn cut(sandbox: &Sandbox, file: &str, lines: usize) -> String {
    let whole = sandbox.read(file);
    sandbox.write(file, whole.split_inclusive('\n').take(lines).collect::<String>());
    whole
}

#[test]
fn every_game_of_its_runs_is_read_and_replays() {
    let sandbox = release();
    for (run, games) in [("run", 20), ("run-master", 8), ("shard0", 6), ("shard1", 6), ("spsa/confirmation", 8)] {
        let audit = sandbox.json(&format!("halma-verify run {run}"));
        assert_eq!((&audit["games"], &audit["fault_count"]), (&json!(games), &json!(0)), "{run}");
        assert_eq!(sandbox.json(&format!("halma-tournament stats {run}"))["games"], games, "{run}");
    }
}

#[test]
fn its_runs_resume_to_the_same_bytes() {
    let sandbox = release();
    for (run, command) in [
        ("run", "run --game star2 --player medium --player hard --games 20 --out run"),
        ("run", "resume run"),
        ("shard1", "run --game star3 --player easy --player hard --games 12 --shard 1/2 --out shard1"),
    ] {
        let whole = cut(&sandbox, &format!("{run}/games.csv"), 4);
        sandbox.output(&format!("halma-tournament {command}"));
        assert_eq!(sandbox.read(&format!("{run}/games.csv")), whole, "{command}");
    }
}

#[test]
fn its_run_with_master_keeps_its_games_and_warns_of_the_new_generation() {
    let sandbox = release();
    let same_run = "run --game halma8 --long --win filled --player master:nodes=50,margin=20 --player hard:slip=0.1 \
                    --games 8 --out run-master";
    for command in [same_run, "resume run-master"] {
        cut(&sandbox, "run-master/games.csv", 4);
        let kept = sandbox.read("run-master/games.csv");
        let notes = sandbox.notes(&format!("halma-tournament {command}"));
        assert!(notes.contains("begun with master of generation 1") && notes.contains("a new --out"), "{notes}");
        assert!(sandbox.read("run-master/games.csv").starts_with(&kept));
        assert_eq!(sandbox.json("halma-verify run run-master")["games"], 8);
    }
    assert!(!sandbox.notes("halma-tournament resume run").contains("generation"));
}

#[test]
fn its_calibrated_master_warns_of_the_new_generation() {
    let sandbox = release();
    let notes = sandbox
        .notes("halma-tournament run --game halma8 --players-file masters.toml --player tuned1 --games 1 --out new");
    assert!(notes.contains("tuned1 was tuned with master of generation 1"), "{notes}");
    assert!(sandbox.read("new/manifest.json").contains(r#""generation": 2"#));
}

#[test]
fn its_shards_merge_into_the_run_that_one_machine_plays() {
    let sandbox = release();
    sandbox.output("halma-tournament merge shard0 shard1 --out merged");
    sandbox.output("halma-tournament run --game star3 --player easy --player hard --games 12 --out whole");
    assert_eq!(sandbox.read("merged/games.csv"), sandbox.read("whole/games.csv"));
}

#[test]
fn its_spsa_folder_resumes_to_the_same_path() {
    let sandbox = release();
    let (path, players) = (cut(&sandbox, "spsa/path.csv", 3), sandbox.read("spsa/players.toml"));
    sandbox
        .output("halma-tune spsa --game halma8 --player hard --param slip=0.8:0:1 --games 64 --confirm 8 --out spsa");
    assert_eq!((sandbox.read("spsa/path.csv"), sandbox.read("spsa/players.toml")), (path, players));
}

#[test]
fn its_players_weights_and_table_play() {
    let sandbox = release();
    let files = "--players-file players.toml --players-file levels.toml --players-file spsa/players.toml";
    let players = "--player tuned1 --player tuned2 --player tuned --player master:weights=halma8.weights,nodes=200";
    let result = sandbox.json(&format!("halma-tournament run --game halma8 {files} {players} --games 2 --out new"));
    assert_eq!(result["games"], 12);
    let manifest: Value = serde_json::from_str(&sandbox.read("new/manifest.json")).unwrap();
    assert_eq!((&manifest["players"][0]["slip"], &manifest["players"][1]["candidates"]), (&json!(0.17), &json!(24)));

    let solved = sandbox.json("halma-solve table --game grid:5:6:2 --win filled --out new.table");
    assert_eq!(sandbox.json("halma-solve table --load small.table"), solved);
    assert!(fs::read(sandbox.path("small.table")).unwrap() == fs::read(sandbox.path("new.table")).unwrap());
}

#[test]
fn its_studies_are_drawn_and_played_again_to_the_same_games() {
    // That release left a piece of the winner's on the board while the loser went on, so only the winner's moves agree.
    // It also let go of a kept ladder at another moment.
    fn without_losers(value: &mut Value) {
        match value {
            Value::Array(game) if game.len() == 2 && game[0].is_string() && game[1].is_array() => {
                game[1] = json!(game[1].as_array().unwrap().iter().filter_map(Value::as_u64).min());
            }
            Value::Object(arm) if arm.get("treatment").is_some_and(|treatment| treatment["keeps_rungs"] == true) => {
                arm.remove("samples");
            }
            Value::Array(all) => all.iter_mut().for_each(without_losers),
            Value::Object(fields) => fields.values_mut().for_each(without_losers),
            _ => {}
        }
    }
    let sandbox = release();
    for (study, game, kinds) in [
        ("ladder", "star2", &["ladder", "ladder-board"][..]),
        ("first-moves", "halma8", &["first-moves", "first-move-boards", "opening-lines"]),
    ] {
        sandbox.output(&format!("halma-tournament study {study} --game {game} --player hard --games 8 --out new.json"));
        let [new, old] = ["new", study].map(|name| {
            let mut stored = serde_json::from_str(&sandbox.read(&format!("{name}.json"))).unwrap();
            without_losers(&mut stored);
            stored
        });
        assert_eq!(new, old);
        for kind in kinds {
            assert!(
                sandbox.output(&format!("halma-plot {kind} {study}.json --out -")).contains("8 for hard"),
                "{kind}"
            );
        }
    }
}

#[test]
fn its_claims_records_and_reach_are_read_whole() {
    let sandbox = release();
    let findings = sandbox.json("halma-verify claims --claims-file claims.toml --games 2");
    assert_eq!(findings.as_array().unwrap().len(), 14);

    let text = sandbox.read("records.toml");
    let records = halma_solve::records::parse(&text).unwrap();
    assert_eq!(records.len(), text.matches("\n[[record]]").count());
    assert!(records.iter().all(|record| record.checked_moves().is_ok()));

    let text = sandbox.read("reach.toml");
    let chains = StoredCurves::parse(&text).unwrap().turns().map(Result::unwrap).count();
    assert_eq!(chains, text.lines().filter(|line| line.trim_start().starts_with('"')).count());
}

#[test]
fn its_board_file_has_its_seats_moves_and_chat() {
    let sandbox = release();
    // A table expires after a week.
    let file = rusqlite::Connection::open(sandbox.path("board.sqlite")).unwrap();
    assert_eq!(file.execute("UPDATE tables SET active_at = unixepoch()", []).unwrap(), 1);
    drop(file);
    let stored: Value = serde_json::from_str(&sandbox.read("board.json")).unwrap();
    let board = sandbox.board(&["--database", "board.sqlite"]);
    for seat in 0..2 {
        let mut player = board.connect(&json!({"code": stored["code"], "token": stored["tokens"][seat]}));
        assert_eq!(player.next("welcome")["seat"], seat);
        assert_eq!(player.moves(0).len(), 2);
        assert_eq!(player.next("chat")["lines"].as_array().unwrap().len(), 1);
    }
}
