//! Levels from any player's knobs, and the engines that they can be made from.

use serde_json::Value;

use crate::support::Sandbox;

const ENGINE: &str = concat!("ugi:command=", env!("CARGO_BIN_EXE_halma-engine"));
const LEVELS: &str = "halma-tune levels --game star2 --tolerance 100";

/// The result, whatever its verdict.
fn tuned(sandbox: &Sandbox, options: &str) -> Value {
    serde_json::from_slice(&sandbox.command(&format!("{LEVELS} {options} --format json")).output().unwrap().stdout)
        .unwrap()
}

#[test]
fn a_knob_gives_levels_whose_style_shows_it() {
    let result = Sandbox::new()
        .json(&format!("{LEVELS} --player greedy:endgame=true --knob miss_jump=0:0.9 --count 3 --gap 250"));
    let [weak, strong] = [&result["levels"][0], &result["levels"][2]];
    assert_eq!((&strong["player"], &result["steady"]), (&"greedy:endgame=true,miss_jump=0".into(), &true.into()));
    assert!(weak["jumps_high"].as_f64() < strong["jumps_low"].as_f64(), "{result}");
    assert!(weak["missed_chains_low"].as_f64() > strong["missed_chains_high"].as_f64(), "{result}");
}

#[test]
fn a_knob_along_which_strength_does_not_fall_is_named() {
    for (knob, words) in [
        ("slip=0,0.9,0.1,1", "does not fall steadily"),
        ("slip=1.0:0", "swap its ends"),
        ("pool=2:9", "not shown to fall"),
    ] {
        let result = tuned(&Sandbox::new(), &format!("--player hard --knob {knob} --count 2 --gap 200 --games 100"));
        assert!(result["findings"].to_string().contains(words) && result["steady"] == false, "{result}");
    }
}

#[test]
fn one_ladder_runs_from_beginner_to_master() {
    let result = tuned(&Sandbox::new(), "--kind all --max-nodes 2 --count 8 --even --down-to beginner --games 1200");
    let levels = result["levels"].as_array().unwrap();
    assert_eq!([&levels[0]["player"], &levels[7]["player"]], ["beginner", "master:nodes=2,noise=10"]);
    let gaps: Vec<f64> = levels[..7].iter().map(|level| level["gap"].as_f64().unwrap()).collect();
    let mean = gaps.iter().sum::<f64>() / 7.0;
    assert!(gaps.iter().all(|gap| (gap - mean).abs() < mean / 2.0), "{gaps:?}");
}

#[test]
fn gaps_too_wide_to_measure_are_refused_early() {
    Sandbox::new().refuses(&format!("{LEVELS} --kind all --max-nodes 2 --count 2 --even"), "larger --count");
}

#[test]
fn beginner_is_well_below_easy_and_finishes() {
    let sandbox = Sandbox::new();
    for game in ["halma", "star2"] {
        let duel = sandbox.json(&format!(
            "halma-tournament run --game {game} --player easy --player beginner --games 200 --out {game}"
        ));
        assert!(duel["elo"].as_f64().is_none_or(|elo| elo > 250.0), "{duel}");
        let lengths = sandbox.json(&format!("halma-length --game {game} --player beginner --games 200"));
        assert!(lengths[0]["finished"].as_u64() >= Some(196), "{lengths}");
    }
}

#[test]
fn killed_tuning_resumes_to_the_same_files() {
    let sandbox = Sandbox::new();
    for (command, store) in [
        (format!("{LEVELS} --count 4 --gap 150 --games 1500 --out DIR/l.toml"), "l.toml.games"),
        ("halma-tune sweep --game star2 --knob front=0:1.0 --games 500 --out DIR".into(), "sweep.games"),
    ] {
        let [whole, broken] = ["whole", "broken"].map(|folder| format!("{folder}-{store}"));
        sandbox.output(&command.replace("DIR", &whole));
        let mut child = sandbox.process(&command.replace("DIR", &broken)).spawn().unwrap();
        while std::fs::read_dir(sandbox.path(format!("{broken}/{store}"))).map_or(0, Iterator::count) < 4 {
            assert!(child.try_wait().unwrap().is_none());
        }
        child.kill().and_then(|()| child.wait()).unwrap();
        assert!(sandbox.notes(&command.replace("DIR", &broken)).contains("resuming with the"));
        assert_eq!(sandbox.files(&broken), sandbox.files(&whole));
    }
}

#[test]
fn an_outside_engine_plays_three_seats_and_stands_in_for_the_levels_of_a_claim() {
    let sandbox = Sandbox::new();
    let engine = format!("{ENGINE},option.Player=hard,name=mine");
    sandbox.output(&format!(
        "halma-tournament run --game star3 --player {engine} --player easy --clock 100+1 --games 3 --out run"
    ));
    assert_eq!(sandbox.read("run/games.csv").matches(",win,").count(), 3);
    let findings = sandbox
        .json(&format!("halma-verify claims --only game-length,spoiling-rare --games 2 --player {engine},nodes=1"));
    assert!(
        findings.as_array().unwrap().iter().all(|finding| finding["basis"].as_str().unwrap().contains("name=mine"))
    );
    let input = "position startpos moves N10-M10\nquery turn\nquery moves\n";
    let answers = sandbox.command("halma-engine --game star3").write_stdin(input).output().unwrap().stdout;
    let answers = String::from_utf8(answers).unwrap();
    assert!(answers.starts_with("response 2\nresponse ") && answers.matches('-').count() == 14, "{answers}");
}
