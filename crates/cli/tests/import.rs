//! `halma-tournament import`, and the commands that read what it writes.

use serde_json::{Value, json};

use crate::support::Sandbox;

pub(crate) const IMPORT: &str =
    "halma-tournament import site-export.csv --game star2 --columns player=visitor,opponent=level --out run";
/// `o` wins it.
const WHOLE: &str = "a1-b2 d4-d3 b2-c3 d3-d2 c3-d4";
const SMALL: &str = "--game grid:4:8:1 --out run";

fn counts(finished: u64, resigned: u64, abandoned: u64, rejected: u64) -> Value {
    let games = finished + resigned + abandoned;
    json!({"games": games, "finished": finished, "resigned": resigned, "abandoned": abandoned, "rejected": rejected})
}

#[test]
fn a_sites_export_becomes_a_run_that_other_commands_read() {
    let sandbox = Sandbox::new().with_case("site-export.csv");
    assert_eq!(sandbox.json(IMPORT), counts(27, 3, 7, 3));
    let rejected = sandbox.read("run/rejected.csv");
    assert!(rejected.starts_with("source,cause\n") && rejected.contains("contradicts") && !rejected.contains("--game"));
    assert_eq!(sandbox.json("halma-verify run run")["fault_count"], 0);
    let stats = sandbox.json("halma-tournament stats run --pool people");
    let people = stats["players"].as_array().unwrap().iter().find(|row| row["player"] == "people").unwrap();
    assert_eq!((&people["games"], &people["abandoned"], &stats["repeats"]), (&json!(37), &json!(7), &json!(0)));
    assert_eq!(people["score"].as_f64(), Some(people["wins"].as_f64().unwrap() / 30.0));
    for command in [
        "halma-length run",
        "halma-tournament show run 3",
        "halma-plot length run --out -",
        "halma-plot race run --out -",
    ] {
        sandbox.output(command);
    }
    sandbox.refuses("halma-tournament resume run", "imported games");
    sandbox.refuses(&IMPORT.replace("star2", "halma"), "found no game of halma");
    assert_eq!(sandbox.read("run/rejected.csv"), rejected, "a failed import leaves the earlier one");
    sandbox.refuses(&IMPORT.replace("player=visitor,", ""), "no column player");
}

#[test]
fn every_form_of_input_gives_the_same_games() {
    let moves = json!(WHOLE.split(' ').collect::<Vec<_>>());
    let record = json!({"O": "=ann", "X": "bob", "Moves": moves, "result": "=ann"});
    let forms = [
        (
            "a.csv",
            format!("\u{feff}Our games\r\n\r\nO;X;Result;Moves\r\n=ann;bob;o;{}\r\n;;;\r\n", WHOLE.to_uppercase()),
        ),
        ("a.txt", format!("player\topponent\tside\tresult\tmoves\nbob\t=ann\t2\tLoss\t{WHOLE}\n")),
        ("a.json", format!("[{record}]")),
        ("b.json", format!("{:#}", json!({"site": "x", "games": [record]}))),
        ("a.jsonl", format!("\n{record}\n")),
        ("one.txt", format!("[Ohs \"=ann\"]\n[Eks \"bob\"]\n1. {WHOLE}")),
    ];
    let sandbox = Sandbox::new();
    for (name, text) in forms {
        sandbox.write(name, text);
        assert_eq!(sandbox.json(&format!("halma-tournament import {name} {SMALL}")), counts(1, 0, 0, 0), "{name}");
        assert!(sandbox.read("run/games.csv").contains(&format!("0,'=ann|bob,o3/4/4/3x o,o,win,5,{WHOLE},")), "{name}");
    }
}

#[test]
fn a_damaged_record_never_stops_the_rest() {
    let sandbox = Sandbox::new();
    let record = |id: u32, moves: &str| json!({"id": id, "o": "a", "x": "b", "moves": moves}).to_string();
    let lines = [
        record(1, WHOLE),
        record(2, WHOLE)[..20].into(),
        record(1, WHOLE),
        record(3, "a1-b2 d4-"),
        record(4, "a1-b2 d4-d3"),
    ];
    sandbox.write("a.jsonl", lines.join("\n"));
    assert_eq!(sandbox.json(&format!("halma-tournament import a.jsonl {SMALL}")), counts(1, 0, 1, 3));
    let rejected = sandbox.read("run/rejected.csv");
    for cause in ["a.jsonl: line 2,", "line 3 (id 1),it repeats", "its last move, d4-, is cut short"] {
        assert!(rejected.contains(cause), "{rejected}");
    }
    assert!(sandbox.read("run/games.csv").contains(",abandoned,2,a1-b2 d4-d3,,,o,"));
    sandbox.output("halma-tournament run --player easy --games 2 --out played");
    sandbox.refuses("halma-tournament import a.jsonl --out played", "not imported");
}

#[test]
fn the_boards_database_is_read_and_left_as_it_is() {
    let sandbox = Sandbox::new();
    rusqlite::Connection::open(sandbox.path("tables"))
        .unwrap()
        .execute_batch(include_str!("board/version-1.sql"))
        .unwrap();
    let before = std::fs::read(sandbox.path("tables")).unwrap();
    assert_eq!(sandbox.json("halma-tournament import tables --out run")["games"], 1);
    assert_eq!(std::fs::read(sandbox.path("tables")).unwrap(), before);
}

#[test]
fn thousands_of_names_are_rated_in_a_narrow_table() {
    let sandbox = Sandbox::new();
    let row =
        |game: u32| format!("u{},{},{},{WHOLE}\n", game % 1500, ["weak", "strong"][game as usize % 2], 1 + game % 2);
    sandbox.write(
        "a.csv",
        format!("player,opponent,side,moves\n{}", (0..3001).map(|game| row(game + game / 1500)).collect::<String>()),
    );
    sandbox.output(&format!("halma-tournament import a.csv {SMALL}"));
    let text = sandbox.output("halma-tournament stats run");
    assert!(text.lines().count() < 50 && text.lines().all(|line| line.len() < 160), "{text}");
    let ratings = sandbox.json("halma-tournament stats run")["ratings"].as_array().unwrap().clone();
    assert!(
        ratings.len() == 1502
            && ratings[0]["player"] == "strong"
            && ratings.iter().all(|row| row["rating"].is_number())
    );
    assert!(sandbox.output("halma-plot cross-table run --out -").contains("1500 others"));
}

#[test]
fn results_without_moves_are_rated() {
    let sandbox = Sandbox::new().with_case("results-only.csv");
    let stats = sandbox.json("halma-tournament stats results-only.csv");
    let results: Vec<_> =
        stats["players"].as_array().unwrap().iter().map(|row| format!("{}-{}", row["wins"], row["losses"])).collect();
    assert_eq!(results, ["2-2", "2-1", "1-2"]);
    assert!(stats["ratings"].as_array().unwrap().iter().all(|row| row["rating"].is_number()), "{stats}");
    sandbox.refuses("halma-length results-only.csv", "moves");
}

#[test]
fn a_pattern_picks_the_moves_out_of_a_log() {
    let sandbox = Sandbox::new().with_case("log-seat-digit.log").with_case("log-timestamped.log");
    for (line, pattern) in [
        ("log-seat-digit.log --game halma4 --pairs column-first", r"^\d (.*)"),
        ("log-timestamped.log --game star2", r"(\d+->\d+)"),
    ] {
        sandbox.refuses(&format!("halma-verify replay {line}"), "--pattern");
        assert_eq!(sandbox.json(&format!("halma-verify replay {line} --pattern '{pattern}'"))["plies"], 2);
        assert_eq!(
            sandbox.json(&format!("halma-tournament import {line} --pattern '{pattern}' --out run")),
            counts(0, 0, 1, 0)
        );
    }
}
