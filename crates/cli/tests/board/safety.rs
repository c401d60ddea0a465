//! What the server refuses.

use std::net::TcpStream;

use serde_json::json;
use tungstenite::client::IntoClientRequest;

use crate::support::Sandbox;

#[test]
fn foreign_hosts_and_origins_are_refused_on_pages_and_sockets() {
    let sandbox = Sandbox::new();
    let board = sandbox.board(&["--host", "board.example"]);
    assert!(board.address.starts_with("127.0.0.1:"));
    let own = format!("http://{}", board.address);
    for (headers, status) in [
        (&[("Origin", own.as_str())][..], 200),
        (&[("Host", "board.example"), ("Origin", "https://board.example")], 200),
        (&[("Host", "other.example")], 403),
        (&[("Origin", "http://other.example")], 403),
        (&[("Origin", "http://127.0.0.1:1")], 403),
        (&[("Origin", "null")], 403),
    ] {
        assert_eq!(board.request("/", headers, None).0, status, "{headers:?}");
    }
    let mut handshake = format!("ws://{}/api/1/socket", board.address).into_client_request().unwrap();
    handshake.headers_mut().insert("Origin", "http://other.example".parse().unwrap());
    let refusal = tungstenite::client(handshake, TcpStream::connect(&board.address).unwrap()).unwrap_err();
    assert!(refusal.to_string().contains("403"), "{refusal}");
}

#[test]
fn no_request_names_a_file_or_a_command() {
    let sandbox = Sandbox::new();
    sandbox.write("players.toml", "[players.outside]\nbase = 'ugi'\ncommand = 'engine'\n[players.tuned]\nslip = 0.5");
    let board = sandbox.board(&["--players-file", "players.toml"]);
    let players = board.get("catalogue")["players"].clone();
    assert_eq!(players.as_array().unwrap().last().unwrap(), "tuned");
    for player in ["outside", "master:weights=players.toml", "table:file=players.toml", "ugi:command=engine"] {
        board.refuses(
            "think",
            json!({"line": {"game": "halma"}, "player": player}),
            "The computers here are beginner,",
        );
        board.refuses(
            "tables",
            json!({"line": {"game": "halma"}, "seats": [null, player], "name": "n"}),
            "computers here",
        );
    }
    for path in ["/players.toml", "/halma-board.sqlite", "/../players.toml", "/api/1/shelves/players.toml/0"] {
        assert!([400, 404].contains(&board.request(path, &[], None).0), "{path}");
    }
}

#[test]
fn guessing_codes_is_stopped_but_a_token_still_gets_in() {
    let sandbox = Sandbox::new();
    let board = sandbox.board(&[]);
    let [host, _] = board.table_for_two("halma");
    let guess = || board.connect(&json!({"code": "UUUUUU"})).next("closed")["error"].to_string();
    assert!(guess().contains("No table has that code"));
    assert!((0..30).any(|_| guess().contains("Too many wrong codes: the limit is 10 at once")));
    board.connect(&json!({"code": host["code"]})).is_told("closed", "Too many wrong codes");
    assert_eq!(board.connect(&host).next("welcome")["seat"], 0);
}

#[test]
fn sizes_and_rates_have_limits_that_the_refusal_names() {
    let sandbox = Sandbox::new();
    let board = sandbox.board(&[]);
    let line = json!({"game": "halma"});
    board.refuses("read", json!({"line": line, "text": " ".repeat(256 << 10)}), "limit of 256 kB");
    board.refuses("tables", json!({"line": line, "seats": [null, null], "name": "n".repeat(33)}), "1 to 32 characters");
    board.refuses("tables", json!({"line": line, "seats": ["easy", "easy"], "name": "n"}), "needs a person");
    board.refuses("tables", json!({"line": line, "seats": [null], "name": "n"}), "has 2 seats");
    board.refuses("assess", json!({"line": line, "milliseconds": 5001}), "limited to 5s");
    let shuffle = "a5-a6 p12-p11 a6-a5 p11-p12 ".repeat(500);
    assert_eq!(board.post("view", json!({"game": "halma", "moves": shuffle}))["ending"]["kind"], "capped");
    board.refuses("view", json!({"game": "halma", "moves": shuffle + "a5-a6"}), "1000 moves a seat");

    let [host, guest] = board.table_for_two("halma");
    let mut visitor = board.connect(&host);
    for (text, cause) in [("é".repeat(501), "1 to 500 characters"), ("e".repeat(5000), "limit of 4 kB")] {
        visitor.send(json!({"type": "chat", "text": text}));
        visitor.is_told("refused", cause);
    }
    (0..40).for_each(|_| visitor.send(json!({"type": "chat", "text": "again"})));
    visitor.is_told("refused", "Too many chat lines");
    let mut visitor = board.connect(&guest);
    (0..500).for_each(|_| visitor.send(json!({})));
    assert!((0..500).any(|_| visitor.next("refused")["error"].to_string().contains("Too many messages")));

    let mut watchers: Vec<_> = (0..32).map(|_| board.connect(&json!({"code": host["code"]}))).collect();
    watchers.iter_mut().for_each(|watcher| drop(watcher.next("welcome")));
    board.connect(&json!({"code": host["code"]})).is_told("closed", "limit of 32 watchers");
    assert_eq!(board.connect(&host).next("welcome")["seat"], 0);
}

#[test]
fn what_cannot_be_served_is_refused_at_the_start() {
    let sandbox = Sandbox::new();
    let board = sandbox.board(&[]);
    sandbox.refuses(&format!("halma-board --listen {}", board.address), "see --listen");
    sandbox.refuses("halma-board --listen 0", "another board is using it; see --database");
    sandbox.write("notes.txt", "These are notes, and no database. ".repeat(9));
    sandbox.refuses("halma-board --listen 0 --database notes.txt", "not a database");
    sandbox.refuses("halma-board --listen 0 missing", "missing");
    sandbox.refuses("halma-board --host https://board.example", "no scheme or port");
}
