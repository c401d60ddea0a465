//! `halma-tournament study`, and the kinds of `halma-plot` that draw its files.

use serde_json::Value;

use crate::support::Sandbox;

const BOTH: &str = "--game star2 --player hard --player master:nodes=4";

fn rows(sandbox: &Sandbox, arguments: &str) -> Vec<Value> {
    sandbox.json(&format!("halma-tournament study {arguments} --out study.json"))["rows"].as_array().unwrap().clone()
}

fn of<'a>(rows: &'a [Value], key: &'a str, value: &'a str) -> Vec<&'a Value> {
    let found: Vec<_> = rows.iter().filter(|row| row[key] == value).collect();
    assert!(!found.is_empty(), "no row has {key} = {value}");
    found
}

fn number(row: &Value, key: &str) -> f64 {
    row[key].as_f64().unwrap()
}

#[test]
fn mirror_images_are_merged_games_differ_and_threads_change_nothing() {
    let sandbox = Sandbox::new();
    let all = rows(&sandbox, &format!("first-moves {BOTH} --games 6,4 --threads 1"));
    // The star has 14 first moves, none of which is its own mirror image.
    assert_eq!(of(&all, "stage", "main").len(), 2 * 7);
    assert!(all.iter().all(|row| row["distinct"] == row["games"]));
    let tried = of(&all, "stage", "selection");
    for finalist in of(&all, "stage", "confirmation").iter().filter(|row| row["treatment"] != "own choice") {
        assert!(tried.iter().any(|row| row["treatment"] == finalist["treatment"]));
    }
    sandbox.output(&format!("halma-tournament study first-moves {BOTH} --games 6,4 --threads 3 --out again.json"));
    assert!(sandbox.read("study.json") == sandbox.read("again.json"));
    for kind in ["first-moves", "first-move-boards", "opening-lines"] {
        let svg = sandbox.output(&format!("halma-plot {kind} study.json --out -"));
        assert!(svg.contains("6 for hard, 4 for master:nodes=4"), "{kind}");
    }
}

#[test]
fn a_study_is_a_question_that_resumes_and_takes_a_precision() {
    let sandbox = Sandbox::new();
    let study = "ladder --game star2 --player hard";
    let fixed = rows(&sandbox, &format!("{study} --games 8"));
    assert_eq!(sandbox.json("halma-tournament resume study.json.games")["rows"].as_array(), Some(&fixed));
    assert!(sandbox.output("halma-plot effects study.json --out -").contains("built and kept"));
    let precise = rows(&sandbox, &format!("{study} --within 1.5"));
    assert!(precise[1..].iter().all(|row| number(row, "lead_gained_high") - number(row, "lead_gained_low") <= 3.0));
}

#[test]
fn a_gift_helps_and_a_long_wait_hurts() {
    let sandbox = Sandbox::new();
    let ladder = rows(&sandbox, &format!("ladder {BOTH} --games 30"));
    for (free, kept) in
        of(&ladder, "treatment", "given, then free").iter().zip(of(&ladder, "treatment", "given and kept"))
    {
        assert!(number(free, "lead_gained_low") > 0.0 && free["lead"] != kept["lead"], "{free}");
    }
    assert!(sandbox.output("halma-plot ladder study.json --out -").contains("Opponent saves, moves"));
    assert!(sandbox.output("halma-plot ladder-board study.json --out -").contains("rungs on "));
    let waits = rows(&sandbox, &format!("straggler {BOTH} --games 30"));
    assert!(of(&waits, "treatment", "35 turns").iter().all(|row| number(row, "lead_gained_high") < 0.0));
    assert!(sandbox.output("halma-plot straggler study.json --out -").contains(" loses "));
}

#[test]
fn a_spoiler_of_either_kind_never_loses_until_a_rule_stops_it() {
    let sandbox = Sandbox::new();
    let all = rows(&sandbox, &format!("spoiling {BOTH},name='<é&>' --games 4"));
    assert!(of(&all, "treatment", "no option").iter().all(|row| row["won"] == 0 && row["lost"] == 0));
    assert!(of(&all, "treatment", "home limit 30").iter().all(|row| row["forfeited"] == 4));
    assert!(all.iter().all(|row| row["treatment"] != "home first"));
    assert!(sandbox.output("halma-plot spoiling study.json --out -").contains("&lt;é&amp;&gt;"));
}

#[test]
fn master_holds_its_piece_for_the_given_turns_and_then_finishes() {
    let sandbox = Sandbox::new();
    let player = "master:nodes=20,noise=20,hold=1,hold_turns=18";
    sandbox
        .output(&format!("halma-tournament run --game star2 --player {player} --opening-moves 0 --games 4 --out run"));
    for game in csv::Reader::from_path(sandbox.path("run/games.csv")).unwrap().records().map(Result::unwrap) {
        let leaves = game[6].split(' ').step_by(2).position(|chosen| chosen.starts_with("Q13-"));
        assert!(leaves.is_some_and(|turn| turn >= 18) && &game[4] == "win", "{game:?}");
    }
}

#[test]
fn bad_input_is_refused_by_name() {
    let sandbox = Sandbox::new();
    for (arguments, cause) in [
        ("ladder --player hard --game star3", "two seats"),
        ("ladder --player hard --player hard", "two players are named"),
        ("ladder --player hard --games 0", "1 to 1000000 games"),
        ("ladder --player hard --games 2,2", "one for each player"),
        ("ladders --player hard", "ladder"),
    ] {
        sandbox.refuses(&format!("halma-tournament study {arguments} --out study.json"), cause);
    }
    assert!(!sandbox.path("study.json").exists());
    rows(&sandbox, "straggler --game halma8 --player hard --games 1");
    assert!(sandbox.output("halma-plot straggler study.json --out -").contains("2 for hard"));
    sandbox.refuses("halma-plot ladder study.json --out -", "needs a ladder study, not a straggler study");
    sandbox.write("newer.json", sandbox.read("study.json").replace("version\": 1", "version\": 2"));
    sandbox.refuses("halma-plot straggler newer.json --out -", "version 2");
    sandbox.write("torn.json", &sandbox.read("study.json")[..300]);
    sandbox.refuses("halma-plot straggler torn.json --out -", "cannot read torn.json");
}
