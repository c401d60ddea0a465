//! Online tables.

use serde_json::json;

use crate::support::Sandbox;

#[test]
fn only_the_seats_token_plays_and_only_a_legal_move_in_its_turn() {
    let sandbox = Sandbox::new();
    let board = sandbox.board(&[]);
    let hellos = board.table_for_two("halma");
    let [mut host, mut guest] = hellos.each_ref().map(|hello| board.connect(hello));
    let other_tables_token = &board.table_for_two("halma")[0]["token"];
    let mut stranger = board.connect(&json!({"code": hellos[0]["code"], "token": other_tables_token}));
    assert!(stranger.next("welcome")["seat"].is_null());
    stranger.play(0, "b2-d4");
    stranger.is_told("refused", "Only those who have a seat");
    stranger.sit("east");
    stranger.is_told("refused", "Every seat is taken");
    guest.play(0, "b2-d4");
    guest.is_told("refused", "not your turn");
    host.play(0, "a1-h8");
    host.is_told("refused", "no step or chain");
    host.play(2, "b2-d4");
    host.is_told("refused", "another position");
    host.play(0, "B2-D4");
    assert_eq!(stranger.moves(1), ["b2-d4"]);
    assert!(!guest.next("table").to_string().contains(hellos[0]["token"].as_str().unwrap()));
}

#[test]
fn a_game_waits_for_its_seats_and_ends_with_a_win() {
    let sandbox = Sandbox::new();
    let board = sandbox.board(&[]);
    let line = json!({"game": "grid:3:8:1", "start": "3/1o1/x2 o"});
    let hello = board.post("tables", json!({"line": line, "seats": [null, null], "name": "north"}));
    let mut host = board.connect(&hello);
    host.play(0, "b2-c3");
    host.is_told("refused", "when every seat is taken");
    let mut guest = board.connect(&json!({"code": hello["code"]}));
    guest.sit("south");
    guest.next("seated");
    host.play(0, "b2-c3");
    guest.moves(1);
    guest.play(1, "a3-a2");
    guest.is_told("refused", "The game is over");
    assert_eq!(
        board.connect(&hello).next("table")["view"]["ending"],
        json!({"kind": "win", "winner": 0, "stranded": null})
    );
}

#[test]
fn a_guests_token_must_be_long_and_takes_one_seat_however_often_it_asks() {
    let sandbox = Sandbox::new();
    let board = sandbox.board(&[]);
    let host = board.post("tables", json!({"line": {"game": "star3"}, "seats": [null, null, null], "name": "north"}));
    let mut guests = ["south", "south", "east"].map(|name| (name, board.connect(&json!({"code": host["code"]}))));
    guests[0].1.send(json!({"type": "sit", "name": "south", "token": "short"}));
    guests[0].1.is_told("refused", "at least 32");
    let seats = guests.each_mut().map(|(name, guest)| {
        guest.sit(name);
        guest.next("seated")["seat"].clone()
    });
    assert_eq!(seats, [1, 1, 2]);
    assert_eq!(board.connect(&host).next("table")["watchers"], 0);
}

#[test]
fn all_that_was_acknowledged_survives_being_killed() {
    let sandbox = Sandbox::new();
    let hellos = sandbox.board(&[]).table_for_two("star2");
    let mut acknowledged = Vec::new();
    for ply in 0..6 {
        let board = sandbox.board(&[]);
        let mut mover = board.connect(&hellos[ply % 2]);
        let jump = mover.next("table")["view"]["jumps"][0].as_str().unwrap().to_owned();
        if ply > 0 {
            assert_eq!(mover.next("chat")["lines"][ply - 1], json!({"seat": (ply - 1) % 2, "text": "'); --"}));
        }
        mover.send(json!({"type": "chat", "text": "'); --"}));
        mover.play(ply, &jump);
        acknowledged.push(jump);
        assert_eq!(mover.moves(ply + 1), acknowledged);
    }
    let board = sandbox.board(&[]);
    assert_eq!(board.connect(&hellos[0]).moves(0), acknowledged);
}

#[test]
fn a_thinking_computer_stalls_nobody_and_plays_on_after_a_restart() {
    let sandbox = Sandbox::new();
    sandbox.write("players.toml", "[players.endless]\nbase = 'master'\ndepth = 60");
    let board = sandbox.board(&["--players-file", "players.toml", "--threads", "1"]);
    let against =
        |computer| board.post("tables", json!({"line": {"game": "halma"}, "seats": [computer, null], "name": "south"}));
    let (slow, quick) = (against("endless"), against("easy"));
    let mut visitor = board.connect(&quick);
    visitor.moves(1);
    visitor.play(1, "o15-m13");
    visitor.moves(3);
    assert!(board.connect(&slow).moves(0).is_empty());
    drop(board);
    // Only the server's limit on thinking ends this search.
    let board = sandbox.board(&[]);
    assert_eq!(board.connect(&slow).moves(1).len(), 1);
}

#[test]
fn a_file_of_schema_version_1_opens_whole() {
    let sandbox = Sandbox::new();
    rusqlite::Connection::open(sandbox.path("halma-board.sqlite"))
        .unwrap()
        .execute_batch(include_str!("version-1.sql"))
        .unwrap();
    let board = sandbox.board(&[]);
    let mut host = board.connect(&json!({"code": "V1V1V1", "token": "north"}));
    assert_eq!(host.next("welcome")["seat"], 0);
    let table = host.next("table");
    assert_eq!(table["seats"][1], json!({"kind": "computer", "name": "hard"}));
    assert_eq!((&table["view"]["line"]["rules"], &table["seats"][2]["name"]), (&"--long".into(), &"south".into()));
    assert!(table["view"]["mover"] == 2 && table["view"]["line"]["moves"].as_str().unwrap().starts_with("N10-M9 "));
    assert_eq!(host.next("chat")["lines"], json!([{"seat": 0, "text": "hello"}]));
}

#[test]
fn a_file_that_is_refused_is_not_migrated() {
    let sandbox = Sandbox::new();
    let path = sandbox.path("halma-board.sqlite");
    let dump = include_str!("version-1.sql").replace("star3", "chess");
    rusqlite::Connection::open(&path).unwrap().execute_batch(&dump).unwrap();
    let before = std::fs::read(&path).unwrap();
    let config = halma_board::Config::new(halma_rules::Game::with_flags("halma", "").unwrap(), path.clone());
    assert!(halma_board::Server::bind("127.0.0.1:0", config).err().unwrap().to_string().contains("chess"));
    assert!(std::fs::read(&path).unwrap() == before);
}
