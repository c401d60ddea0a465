//! `halma-tournament study` with a question file.

use serde_json::Value;

use crate::support::Sandbox;

const HEAD: &str = "version = 1\nquestion = 'Why?'\ngame = 'halma8'\nplayer = 'hard'\nwithin = 1\n";
const WALKING: &str = "[[treatment]]\nname = 'walk'\nmost-jumps = 0\nturns = [1, 10]\n";
const STUDY: &str = "halma-tournament study q.toml";

fn asking(text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("q.toml", text);
    sandbox
}

fn effects(text: &str) -> Vec<Value> {
    asking(text).json(&format!("{STUDY} --out a.json")).as_array().unwrap().clone()
}

fn interval(effect: &Value) -> [f64; 2] {
    ["low", "high"].map(|end| effect[end].as_f64().unwrap())
}

#[test]
fn an_answer_is_as_precise_as_was_asked_and_judges_what_was_stated() {
    let claims = ["[-inf, 0]", "[0, 3]"]
        .map(|range| WALKING.replace("'walk'", &format!("'{range}'")) + &format!("stated = {range}\n"));
    let found = effects(
        &format!("{HEAD}{}[[treatment]]\nname = 'nothing'", claims.concat()).replace("within = 1", "within = 0.25"),
    );
    assert!(found.iter().map(interval).all(|[low, high]| high - low <= 0.5));
    assert!(interval(&found[0])[1] < -1.0 && interval(&found[2])[0] < 0.0 && interval(&found[2])[1] > 0.0, "{found:?}");
    let verdicts: Vec<_> = found.iter().map(|effect| effect["verdict"].as_str()).collect();
    assert_eq!(verdicts, [Some("confirmed"), Some("refuted"), None]);
}

#[test]
fn threads_shards_and_a_coarser_start_do_not_change_the_answer() {
    let sandbox = asking(&format!("{HEAD}{WALKING}"));
    sandbox.output(&format!("{STUDY} --within 0.5 --threads 1 --out whole.json"));
    sandbox.output(&format!("{STUDY} --out finer.json"));
    assert_ne!(sandbox.read("finer.json"), sandbox.read("whole.json"));
    sandbox.output(&format!("{STUDY} --within 0.5 --threads 3 --out finer.json"));
    (0..3).for_each(|part| drop(sandbox.output(&format!("{STUDY} --within 0.5 --shard {part}/3 --out part{part}"))));
    sandbox.refuses("halma-tournament merge part0 part2 --out merged.json", "shard 1/3 is missing");
    sandbox.output("halma-tournament merge part0 part1 part2 --out merged.json");
    assert_eq!(sandbox.read("finer.json"), sandbox.read("whole.json"));
    assert_eq!(sandbox.read("merged.json"), sandbox.read("whole.json"));
    assert!(sandbox.output("halma-plot effects whole.json --out -").contains("“walk” loses"));
}

#[test]
fn a_killed_question_keeps_its_games_and_ends_with_the_same_answer() {
    let sandbox = asking(&format!("{HEAD}{WALKING}").replace("within = 1", "within = 0.15"));
    let run = sandbox.json(&format!("{STUDY} --out whole.json"))[0]["run"].as_str().unwrap().to_owned();
    let stored =
        || std::fs::metadata(sandbox.path(format!("a.json.games/{run}/games.csv"))).map_or(0, |file| file.len());
    let mut child = sandbox.process(&format!("{STUDY} --threads 1 --out a.json")).spawn().unwrap();
    while stored() < 20_000 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(stored() >= 20_000);
    sandbox.output("halma-tournament resume a.json.games");
    assert_eq!(sandbox.read("a.json"), sandbox.read("whole.json"));
    sandbox.output(&format!("halma-verify run a.json.games/{run}"));
}

#[test]
fn any_number_of_seats_and_an_outside_engine_take_part() {
    let three = effects(&format!(
        "{}measure = 'wins'\n{WALKING}",
        HEAD.replace("halma8", "star3").replace("within = 1", "within = 8")
    ));
    assert!(interval(&three[0])[1] < 0.0 && three[0]["games"].as_u64().unwrap().is_multiple_of(3), "{three:?}");
    let engine = format!("ugi:command={},args=--player walker,movetime=1000", env!("CARGO_BIN_EXE_halma-engine"));
    let outside = effects(&format!("{HEAD}most-games = 12\n[[treatment]]\nname = 'theirs'\nplayer = '{engine}'"));
    assert!(interval(&outside[0])[1] < 0.0 && outside[0]["stop"] == "most-games", "{outside:?}");
}

#[test]
fn games_that_only_repeat_give_no_interval() {
    let player = "player = 'hard'\nmeasure = 'plies'\ncontrol = false\nposition = '8/8/8/7o/8/6oo/5ooo/x3oooo o'";
    let sandbox =
        asking(&format!("version = 1\ngame = 'halma8'\nrules = '--win filled'\n{player}\n[[treatment]]\nname = 'a'"));
    let effect = &sandbox.json(&format!("{STUDY} --out a.json"))[0];
    assert!(effect["low"].is_null() && effect["distinct"].as_u64() < effect["games"].as_u64(), "{effect}");
}

#[test]
fn mistakes_are_named_before_any_game() {
    for (keys, cause) in [
        ("most-jump = 0", "line 8: unknown key `most-jump`"),
        ("hold = 10", "treatment \"a\": its restrictions leave no move on turn 1"),
        ("opening = 'a1-h8'", "opening move a1-h8"),
        ("keep = 'z9'", "has no cell \"z9\""),
        ("turns = [5, 2]", "turns is [FIRST, LAST]"),
        ("stated = [3, 1]", "write stated as [LOW, HIGH]"),
        ("player = 'hrad'", "hrad"),
    ] {
        let sandbox = asking(&format!("{HEAD}[[treatment]]\nname = 'a'\n{keys}"));
        sandbox.refuses(&format!("{STUDY} --out a.json"), cause);
        assert!(!sandbox.path("a.json.games").exists());
    }
}

#[test]
fn a_habit_is_tried_on_the_panel_and_one_treatment_is_judged_against_another() {
    let head = HEAD.replace("halma8", "star2").replace("'hard'", "'panel'").replace("within = 1", "within = 2");
    let versus = "[[treatment]]\nname = 'centre'\nhabit = 'centre'\n[[treatment]]\nname = 'free'\nagainst = 'walk'\nstated = [0, inf]";
    let found = effects(&format!("{head}{WALKING}{versus}"));
    assert_eq!(found.len(), 18);
    for by_player in found.chunks(3) {
        let [walk, centre, free] = [0, 1, 2].map(|place| by_player[place]["effect"].as_f64().unwrap());
        assert!(centre > 0.0 && (walk + free).abs() < 4.0, "{by_player:?}");
    }
    assert_eq!(found[17]["verdict"], "confirmed");
}
