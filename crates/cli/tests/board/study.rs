//! The stateless routes, against the other tools.

use serde_json::json;

use crate::support::Sandbox;

#[test]
fn computers_finish_a_game_whose_export_replays_by_its_own_first_line() {
    let sandbox = Sandbox::new();
    let board = sandbox.board(&[]);
    let start = "8/1oo5/oooo4/oooo4/4xxxx/4xxxx/5xx1/8 x";
    let mut view = board.post("view", json!({"game": "halma8", "rules": "--long", "start": start}));
    while view["ending"].is_null() {
        let player = if view["mover"] == 0 { "master" } else { "hard" };
        view = board.post("think", json!({"line": view["line"], "player": player}));
    }
    board.refuses("think", json!({"line": view["line"], "player": "easy"}), "The game is over");
    for file in board.post("export", view["line"].clone()).as_array().unwrap() {
        sandbox.write(file["name"].as_str().unwrap(), file["text"].as_str().unwrap());
    }
    let replayed = sandbox.json(&sandbox.read("moves.txt").lines().next().unwrap()[2..]);
    assert_eq!(replayed["winner"], view["seats"][view["ending"]["winner"].as_u64().unwrap() as usize]["letter"]);
}

#[test]
fn reach_is_that_of_halma_reach_and_master_sees_a_win() {
    let sandbox = Sandbox::new();
    let board = sandbox.board(&[]);
    let reach = board.post("reach", json!({"game": "star3", "rules": "--long"}));
    assert_eq!(reach, sandbox.json("halma-reach --game star3 --long"));
    let line = json!({"game": "halma8", "start": "x7/8/8/6o1/8/6oo/5ooo/4oooo o"});
    let opinion = board.post("assess", json!({"line": line, "milliseconds": 500}));
    assert_eq!((&opinion["end"], &opinion["moves"]), (&1.into(), &json!(["g4-h5"])));
}

#[test]
fn a_digit_grid_needs_its_direction_and_bad_text_names_its_cause() {
    let sandbox = Sandbox::new();
    let board = sandbox.board(&[]);
    let (line, text) = (json!({"game": "grid:4:8:1"}), "\u{feff}0 0 0 2\r\n0 0 0 0\r\n0 0 0 0\r\n1 1 0 0");
    board.refuses("read", json!({"line": line, "text": text}), "Choose the home of 1");
    let view = board.post("read", json!({"line": line, "text": text, "ones_home": "bottom-left"}));
    assert_eq!(view["position"], "oo2/4/4/3x o");
    board.refuses("read", json!({"line": line, "text": "4/4/5/4 o"}), "row 3");
    board.refuses("set-up", json!({"line": line, "pieces": {"e5": 0}, "mover": 0}), "no cell");
    board.refuses("set-up", json!({"line": line, "pieces": {}, "mover": 2}), "no seat 2");
    board.refuses("view", json!({"game": "halma", "moves": "b2-d4 b2-d4"}), "Move 1, b2-d4: x is to move");
    board.refuses("view", json!({"game": "chess"}), "unknown game");
}

#[test]
fn every_record_and_every_page_of_a_run_opens() {
    let sandbox = Sandbox::new();
    sandbox.output("halma-tournament run --game halma8 --long --player easy --player hard --games 120 --out run");
    let board = sandbox.board(&["run"]);
    assert_eq!(board.get("catalogue")["shelves"], json!(["Run run", "Shortest transfers and games", "Longest chains"]));
    let (first, second) = (board.get("shelves/0"), board.get("shelves/0?skip=100"));
    assert!(first["next"] == 100 && second["next"].is_null() && second["entries"][19]["number"] == 119);
    assert!(board.get("shelves/0/120")["error"].as_str().unwrap().contains("has no game 120"));
    for (shelf, page, ends_in_a_win) in
        [(0, second, true), (1, board.get("shelves/1"), true), (2, board.get("shelves/2"), false)]
    {
        for entry in page["entries"].as_array().unwrap() {
            let exhibit = board.get(&format!("shelves/{shelf}/{}", entry["number"]));
            let view = board.post("view", exhibit["line"].clone());
            assert_eq!(view["ending"]["kind"] == "win", ends_in_a_win, "{entry}");
        }
    }
}
