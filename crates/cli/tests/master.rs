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
        assert!(line.starts_with("90045 nodes "), "{line}");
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
        ("halma", "--long"),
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
fn a_trace_of_noise_does_not_make_it_dawdle_at_the_goal() {
    let plies = |player| play(&game("halma4", ""), &[player], 4).1.iter().map(|game| game.result.plies).sum::<u32>();
    let (exact, noisy) = (plies("master:nodes=200"), plies("master:nodes=200,noise=2"));
    assert!(noisy * 4 < exact * 5, "{noisy} plies against {exact}");
}

#[test]
fn it_does_not_wall_in_pieces_that_leave_late() {
    for (name, late) in [("star2", "hard:hold=3,hold_turns=60"), ("halma8", "hard:hold=2,hold_turns=40")] {
        let (table, _) = play(&game(name, ""), &["master:nodes=200", late], 40);
        assert_eq!((table.count(Termination::Blocked), table.total(0).wins), (0, 40), "{name}");
    }
}

#[test]
fn a_lone_piece_with_long_jumps_does_not_lose_to_hard() {
    let (table, _) = play(&game("grid:12:8:1", "--long"), &["master:nodes=200", "hard"], 200);
    assert!(table.total(0).wins >= table.total(1).wins, "{:?}", table.total(0));
}

#[test]
fn two_threads_play_legal_winning_moves_within_their_nodes() {
    let (game, players) = (game("star2", ""), ["master:nodes=1000,threads=2", "hard"]);
    let (table, records) = play(&game, &players, 4);
    assert_eq!(table.total(0).wins, 4);
    let mut master = Roster::default().resolve(players[0]).unwrap().build(&game).unwrap();
    let position = game.after_all(records[0].start, &records[0].moves[..20]);
    assert!(game.is_legal(&position, master.choose(&position, &mut Rng::new(&[]))));
    assert!((500..=1000).contains(&master.nodes()), "{}", master.nodes());
}

#[test]
fn the_engine_reports_its_best_several_lines_with_their_chances() {
    let commands = "setoption name Threads value 2\nsetoption name MultiPV value 3\nposition startpos\ngo nodes 3000\n";
    let assert = Sandbox::new().command("halma-engine --game star2").write_stdin(commands).assert().success();
    let replies = String::from_utf8_lossy(&assert.get_output().stdout);
    let [best, third, second, first] = replies.lines().rev().take(4).collect::<Vec<_>>()[..] else {
        panic!("{replies}")
    };
    let field = |line: &str, name: &str| line.split(' ').skip_while(|&word| word != name).nth(1).unwrap().to_owned();
    let fields = |name| [first, second, third].map(|line| field(line, name));
    assert_eq!(fields("multipv"), ["1", "2", "3"]);
    assert_eq!((HashSet::from(fields("pv")).len(), field(best, "bestmove")), (3, field(first, "pv")));
    for name in ["cp", "wdl"] {
        assert!(fields(name).map(|number| -number.parse::<i32>().unwrap()).is_sorted(), "{replies}");
    }
}

#[test]
fn it_says_when_it_has_no_weights_of_its_own() {
    let notes = |game| {
        Sandbox::new().notes(&format!("halma-tournament run --game {game} --player master:nodes=1 --games 1 --out run"))
    };
    assert!(notes("grid:6:8:2-1").contains("no weights of its own for grid:6:8:2-1, so it uses a plain estimate"));
    assert!(notes("halma8 --long").contains("so it uses those of halma8;"));
    assert!(!notes("halma8").contains("weights"));
}
