//! What each release stored must open whole. The folders beside this file have one of each, and say how they were made.

use std::fs;
use std::path::Path;

use halma_experiments::question::StudyFile;
use halma_solve::reach::best::StoredCurves;
use serde_json::{Value, json};

use crate::support::Sandbox;

fn release(version: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("crates/cli/tests/release").join(version), &sandbox.path(""));
    sandbox
}

/// A sandbox for each release, which holds a copy of its files.
fn releases() -> [Sandbox; 2] {
    ["0.1.0", "0.2.0"].map(release)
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
    for sandbox in releases() {
        for (run, games) in [("run", 20), ("run-master", 8), ("shard0", 6), ("shard1", 6), ("spsa/confirmation", 8)] {
            let audit = sandbox.json(&format!("halma-verify run {run}"));
            assert_eq!((&audit["games"], &audit["fault_count"]), (&json!(games), &json!(0)), "{run}");
            assert_eq!(sandbox.json(&format!("halma-tournament stats {run}"))["games"], games, "{run}");
        }
    }
}

#[test]
fn its_runs_resume_to_the_same_bytes() {
    for sandbox in releases() {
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
}

#[test]
fn its_run_with_master_keeps_its_games_and_warns_of_the_new_generation() {
    let sandbox = release("0.1.0");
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
    let sandbox = release("0.1.0");
    let notes = sandbox
        .notes("halma-tournament run --game halma8 --players-file masters.toml --player tuned1 --games 1 --out new");
    assert!(notes.contains("tuned1 was tuned with master of generation 1"), "{notes}");
    assert!(sandbox.read("new/manifest.json").contains(r#""generation": 2"#));
}

#[test]
fn its_shards_merge_into_the_run_that_one_machine_plays() {
    for sandbox in releases() {
        sandbox.output("halma-tournament merge shard0 shard1 --out merged");
        let whole = cut(&sandbox, "merged/games.csv", 1);
        sandbox.output("halma-tournament resume merged");
        assert_eq!(sandbox.read("merged/games.csv"), whole);
    }
}

#[test]
fn its_spsa_folder_resumes_to_the_same_path() {
    for sandbox in releases() {
        let (path, players) = (cut(&sandbox, "spsa/path.csv", 3), sandbox.read("spsa/players.toml"));
        sandbox.output(
            "halma-tune spsa --game halma8 --player hard --param slip=0.8:0:1 --games 64 --confirm 8 --out spsa",
        );
        assert_eq!((sandbox.read("spsa/path.csv"), sandbox.read("spsa/players.toml")), (path, players));
    }
}

#[test]
fn its_players_weights_and_table_play() {
    let sandbox = release("0.1.0");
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
fn its_studies_are_drawn_with_all_their_games() {
    for sandbox in releases() {
        for (study, kinds) in [
            ("ladder", &["ladder", "ladder-board"][..]),
            ("first-moves", &["first-moves", "first-move-boards", "opening-lines"]),
        ] {
            for kind in kinds {
                assert!(
                    sandbox.output(&format!("halma-plot {kind} {study}.json --out -")).contains("8 for hard"),
                    "{kind}"
                );
            }
        }
        let stored: Value = serde_json::from_str(&sandbox.read("ladder.json")).unwrap();
        let games = stored["arms"][3]["samples"][0]["games"].as_array().unwrap();
        let lead: f64 = games.iter().map(|game| game[1][1].as_f64().unwrap() - game[1][0].as_f64().unwrap()).sum();
        let answer = serde_json::from_value::<StudyFile>(stored).unwrap().to_answer().unwrap();
        assert!(
            (answer.effect("built, then free", "hard").unwrap().estimate().unwrap().value - lead / 8.0).abs() < 1e-9
        );
    }
}

#[test]
fn its_claims_records_and_reach_are_read_whole() {
    for sandbox in releases() {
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
}

#[test]
fn its_board_file_has_its_seats_moves_and_chat() {
    for sandbox in releases() {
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
}

#[test]
fn the_further_runs_of_0_2_0_replay_and_resume() {
    let sandbox = release("0.2.0");
    assert_eq!(sandbox.json("halma-verify run run-engine")["games"], 6);
    assert_eq!(
        sandbox.json("halma-verify replay game.txt")["plies"],
        sandbox.json("halma-tournament show run 3")["plies"]
    );
    for run in ["run-draws", "run-master"] {
        let whole = cut(&sandbox, &format!("{run}/games.csv"), 3);
        sandbox.output(&format!("halma-tournament resume {run}"));
        assert_eq!(sandbox.read(&format!("{run}/games.csv")), whole, "{run}");
    }
}

#[test]
fn the_answer_and_the_studies_of_0_2_0_are_drawn_and_its_question_reuses_its_games() {
    let sandbox = release("0.2.0");
    sandbox.output("halma-plot effects answer.json --theme theme.toml --out effects.svg");
    assert!(sandbox.read("effects.svg").contains("Steps only"));
    for study in ["straggler", "spoiling"] {
        assert!(sandbox.output(&format!("halma-plot {study} {study}.json --out -")).contains("8 for hard"));
    }
    let stored: Value = serde_json::from_str(&sandbox.read("answer.json")).unwrap();
    for command in ["resume answer.json.games", "study question.toml --out answer.json"] {
        let effect = &sandbox.json(&format!("halma-tournament {command}"))[0];
        assert_eq!(
            [&effect["run"], &effect["effect"]],
            [&stored["effects"][0]["run"], &stored["effects"][0]["interval"][0]]
        );
    }
}

#[test]
fn the_training_search_ranking_players_and_table_of_0_2_0_go_on() {
    let sandbox = release("0.2.0");
    let weights = fs::read(sandbox.path("small.weights")).unwrap();
    let train = "halma-tune weights --game grid:6:8:2-1 --out small.weights --games";
    assert!(sandbox.notes(&format!("{train} 500")).contains("found 1 rounds"));
    assert!(fs::read(sandbox.path("small.weights")).unwrap() == weights);
    assert_eq!(sandbox.json(&format!("{train} 510"))[1]["games"], 510);

    let line = sandbox.json("halma-solve transfer --game halma8 --width 48 --state search.json");
    assert_eq!(line["moves"].as_array().unwrap().len(), 20);
    sandbox.output("halma-solve transfer --game grid:6:4:2-1 --ranking ranking.toml --width 8");
    assert_eq!(
        sandbox.json("halma-solve table --load small.table"),
        release("0.1.0").json("halma-solve table --load small.table")
    );

    let files = "--players-file players.toml --players-file levels.toml --players-file spsa/players.toml";
    sandbox.output(&format!("halma-tournament run --game halma8 {files} --player tuned1 --player beginner --out new"));
    let manifest: Value = serde_json::from_str(&sandbox.read("new/manifest.json")).unwrap();
    assert_eq!([0, 1].map(|player| manifest["players"][player]["let_out"].as_bool()), [None, Some(true)]);
    sandbox.output("halma-tune levels --game halma8 --plies 10-200 --games 20 --out levels.toml");
}
