//! What may be settled at a table, by whom and when. The browser tests follow each ending through.

use serde_json::{Value, json};

use super::client::Visitor;
use crate::support::Sandbox;

impl Visitor {
    fn act(&mut self, act: Value) {
        self.send(json!({"type": "act", "act": act}));
    }
}

#[test]
fn nobody_ends_a_game_who_has_no_right_to() {
    let sandbox = Sandbox::new();
    let board = sandbox.board(&[]);
    let hellos = board.table_for_two("halma");
    let mut watcher = board.connect(&json!({"code": hellos[0]["code"]}));
    watcher.act(json!({"type": "resign"}));
    watcher.is_told("refused", "Only those who have a seat");
    let mut guest = board.connect(&hellos[1]);
    for (act, cause) in [
        (json!({"type": "claim", "seat": 0}), "away for 180 seconds"),
        (json!({"type": "hand-over", "seat": 9}), "away for 180 seconds"),
        (json!({"type": "free", "seat": 0}), "Only the host"),
        (json!({"type": "offer", "what": "rematch"}), "after its end"),
        (json!({"type": "offer", "what": "take-back"}), "no move to take back"),
        (json!({"type": "offer", "what": "unblock"}), "No goal is blocked"),
    ] {
        guest.act(act);
        guest.is_told("refused", cause);
    }
    for _ in 0..2 {
        guest.send(json!({"type": "act", "id": "a", "act": {"type": "offer", "what": "draw"}}));
        guest.next("done");
    }
    let table = board.connect(&hellos[0]).next("table");
    assert_eq!((&table["offer"]["agreed"], &table["view"]["ending"]), (&json!([1]), &Value::Null));
}

#[test]
fn a_letter_that_comes_again_after_a_restart_counts_once() {
    let sandbox = Sandbox::new();
    let hellos = sandbox.board(&[]).table_for_two("halma");
    for _ in 0..2 {
        let board = sandbox.board(&[]);
        let mut host = board.connect(&hellos[0]);
        host.send(json!({"type": "move", "id": "a", "ply": 0, "move": "b2-d4"}));
        host.send(json!({"type": "chat", "id": "b", "text": "hello"}));
        assert_eq!([host.next("done")["id"].clone(), host.next("done")["id"].clone()], ["a", "b"]);
        let mut guest = board.connect(&hellos[1]);
        assert_eq!(guest.moves(0), ["b2-d4"]);
        assert_eq!(guest.next("chat")["lines"].as_array().unwrap().len(), 1);
    }
}

#[test]
fn the_boards_computer_leaves_a_late_piece_a_way_out() {
    let sandbox = Sandbox::new();
    let board = sandbox.board(&[]);
    // One piece stays on a1 while another wanders, until the computer has had time to fill its goal.
    let mut view = board.post("view", json!({"game": "halma8", "start": "o7/8/8/8/7x/6xx/5xxx/o3xxxx o"}));
    for _ in 0..60 {
        let mut steps = view["steps"].as_array().unwrap().iter().flat_map(Value::as_str);
        let idle = steps.rfind(|step| !step.starts_with("a1-")).unwrap();
        let mut line = view["line"].clone();
        line["moves"] = format!("{} {idle}", line["moves"].as_str().unwrap()).into();
        view = board.post("think", json!({"line": line, "player": "hard"}));
    }
    let moves = ["steps", "jumps"].map(|kind| view[kind].as_array().unwrap().clone()).concat();
    assert!(view["seats"][1]["in_goal"].as_u64() >= Some(6), "{view}");
    assert!(moves.iter().any(|route| route.as_str().unwrap().starts_with("a1-")), "{view}");
}

#[test]
fn behind_a_proxy_an_address_with_a_port_locks_out_only_itself() {
    let sandbox = Sandbox::new();
    let board = sandbox.board(&["--behind-proxy"]);
    let answer = |client| board.connect_from(client, &json!({"code": "NOSUCH"})).next("closed")["retry"].clone();
    for (guesser, other) in [("192.0.2.1:4000", "192.0.2.2:4000"), ("[2001:db8::1]:4000", "[2001:db9::1]:4000")] {
        assert!((0..20).any(|_| answer(Some(guesser)) == true));
        assert_eq!(answer(Some(other)), false);
    }
}
