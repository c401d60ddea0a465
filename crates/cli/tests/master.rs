//! `master`, its learned evaluation and its bench.

use std::collections::HashSet;

use halma_arena::Termination;
use halma_players::{Limits, Rng, Roster, Score};
use halma_rules::{GAME_NAMES, Game, MoveList, Position, Seat};

use crate::players::{game, play};
use crate::support::Sandbox;

#[test]
fn the_bench_has_its_signature_on_both_paths() {
    for portable in ["0", "1"] {
        let assert = Sandbox::new().command("halma-engine bench").env("HALMA_PORTABLE", portable).assert().success();
        let line = String::from_utf8_lossy(&assert.get_output().stdout);
        assert!(line.starts_with("108117 nodes "), "{line}");
    }
}

#[test]
fn a_small_search_beats_hard_on_every_board_with_legal_moves() {
    let odd_games = [
        ("halma", "--win filled --goal-lock --home-first"),
        ("halma10", "--home-limit 25"),
        ("star2", "--long --seats 25"),
        ("grid:9:6:4-3-2-1", ""),
        ("grid:7:8:3-2", "--long"),
    ];
    for (name, flags) in GAME_NAMES.map(|name| (name, "")).into_iter().chain(odd_games) {
        let game = game(name, flags);
        let (table, records) = play(&game, &["master:nodes=200", "hard"], 12);
        assert!(table.total(0).wins * 4 >= table.games() * 3, "{game}: {:?}", table.total(0));
        for record in records {
            record.moves.iter().fold(record.start, |position, &chosen| {
                assert!(game.is_legal(&position, chosen), "{game}: {:?}", record.result);
                game.after(&position, chosen)
            });
        }
    }
}

#[test]
fn it_finishes_however_it_is_weakened_and_does_not_spoil_when_losing() {
    for name in ["halma10", "star2", "star3", "grid:6:4:2-1"] {
        let (table, _) = play(&game(name, ""), &["master:nodes=1,noise=300", "master:nodes=2", "master:nodes=300"], 12);
        assert_eq!(table.count(Termination::Win), table.games(), "{name}");
    }
}

#[test]
fn it_spoils_only_when_told_to() {
    let game = game("grid:6:8:2-1", "");
    // Only o's piece on a1 keeps x from winning with its next move.
    let position = game.parse_position("ox4/xx4/6/6/2oo2/6 o").unwrap();
    let corner = game.home_corner(Seat::O);
    let choice =
        |player| Roster::default().resolve(player).unwrap().build(&game).unwrap().choose(&position, &mut Rng::new(&[]));
    assert_eq!(choice("master:nodes=2000").from, corner);
    assert_ne!(choice("master:nodes=2000,spoil=true").from, corner);
}

/// The fewest moves in which a lone army arrives, by plain breadth-first search.
fn fewest_moves(game: &Game, start: Position) -> u32 {
    let (mut layer, mut seen, mut moves) = (vec![start], HashSet::new(), MoveList::new());
    while layer.iter().all(|position| !game.is_over(position)) {
        for position in std::mem::take(&mut layer) {
            game.list_moves(&position, &mut moves);
            layer.extend(
                moves.iter().map(|chosen| game.after(&position, chosen)).filter(|next| seen.insert(next.occupied())),
            );
        }
    }
    layer[0].plies()
}

#[test]
fn close_to_the_end_it_finishes_in_the_fewest_moves() {
    let game = game("star2", "").solo();
    let mut master = Roster::default().resolve("master").unwrap().build(&game).unwrap();
    for record in play(&game, &["easy"], 12).1 {
        let late =
            record.moves[..record.moves.len() - 5].iter().fold(record.start, |at, &chosen| game.after(&at, chosen));
        let (mut position, fewest) = (late, fewest_moves(&game, late));
        master.new_game();
        while !game.is_over(&position) {
            position = game.after(&position, master.choose(&position, &mut Rng::new(&[])));
        }
        assert_eq!(position.plies(), fewest, "{}", game.position_text(&late));
    }
}

#[test]
fn a_node_limit_is_kept_and_repeats_exactly_with_a_legal_line() {
    let game = game("star2", "");
    let record = &play(&game, &["hard"], 1).1[0];
    let mut master = Roster::default().resolve("master").unwrap().build(&game).unwrap();
    let mut limits = Limits::default();
    limits.nodes = Some(700);
    let (mut position, mut saw_the_end) = (record.start, false);
    for &played in &record.moves {
        let [first, second] = [(); 2].map(|()| {
            let mut thoughts = Vec::new();
            master.new_game();
            let chosen = master.think(&position, &mut Rng::new(&[]), &limits, &mut |info| thoughts.push(info.clone()));
            (chosen, master.nodes(), thoughts)
        });
        assert_eq!(first, second);
        let last = first.2.last().unwrap();
        assert!(first.1 <= 700 && last.line[0] == first.0);
        last.line
            .iter()
            .fold(position, |at, &chosen| game.after(&at, game.parse_move(&at, &game.move_text(chosen)).unwrap()));
        saw_the_end |= last.score == Score::End(1);
        game.play(&mut position, played);
    }
    assert!(saw_the_end);
}

#[test]
fn the_engine_reports_its_score_and_line() {
    let sandbox = Sandbox::new();
    let assert = sandbox.command("halma-engine").write_stdin("ugi\nposition startpos\ngo depth 3\n").assert().success();
    let replies = String::from_utf8_lossy(&assert.get_output().stdout);
    let info = replies.lines().find(|line| line.starts_with("info depth 3 ")).unwrap();
    let line: Vec<&str> = info.split_once(" pv ").unwrap().1.split(' ').collect();
    assert!(info.contains(" score cp ") && line.len() == 3, "{info}");
    assert!(replies.ends_with(&format!("bestmove {}\n", line[0])));
}

#[test]
fn learned_weights_beat_the_plain_estimate_and_depend_only_on_the_seed() {
    let sandbox = Sandbox::new();
    let board = "--game grid:7:6:3-2-1";
    sandbox.output(&format!("halma-tune weights {board} --games 3000 --nodes 1 --threads 1 --out one.weights"));
    sandbox.output(&format!("halma-tune weights {board} --games 3000 --nodes 1 --threads 3 --out three.weights"));
    let [one, three] = ["one.weights", "three.weights"].map(|name| std::fs::read(sandbox.path(name)).unwrap());
    assert!(one == three);
    let players = "--player master:weights=one.weights --player master --nodes 1";
    let summary = sandbox.json(&format!("halma-tournament run {board} {players} --games 400 --out run"));
    assert!(summary["players"][0]["score_low"].as_f64().unwrap() > 0.5, "{summary}");

    sandbox.write("cut.weights", &one[..one.len() / 2]);
    sandbox.refuses(&format!("halma-tournament run {players} --out other"), "are for grid:7:6:3-2-1, not halma");
    sandbox.refuses("halma-tournament run --player master:weights=cut.weights --out other", "not a weights file");
    sandbox.refuses("halma-tournament run --player master:hash=100000 --out other", "1 to 512 MB");
    assert!(!sandbox.path("other").exists());
}

#[test]
fn a_trace_of_noise_does_not_make_it_dawdle_at_the_goal() {
    let plies = |player| play(&game("halma4", ""), &[player], 4).1.iter().map(|game| game.result.plies).sum::<u32>();
    let (exact, noisy) = (plies("master:nodes=200"), plies("master:nodes=200,noise=2"));
    assert!(noisy * 4 < exact * 5, "{noisy} plies against {exact}");
}
