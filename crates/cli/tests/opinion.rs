//! `master`'s opinion of a position: its lead, its line and its chance of winning.

use halma_experiments::review::{Assessment, assess};
use halma_players::{Limits, Score};
use halma_rules::{Game, GameEnd, Position, Seat};
use itertools::Itertools;

use crate::players::{game, play};
use crate::support::Sandbox;

fn opinion(game: &Game, position: &Position, nodes: u64) -> Assessment {
    let mut limits = Limits::default();
    limits.nodes = Some(nodes);
    assess(game, position, &limits).unwrap()
}

/// The mover's lead in moves at each ply of one of its games against itself, until it sees the end.
fn leads(game: &Game) -> Vec<f64> {
    let record = &play(game, &["master:nodes=500"], 1).1[0];
    let lead = |ply| match opinion(game, &game.after_all(record.start, &record.moves[..ply]), 500).score {
        Score::Lead(lead) => Some(f64::from(lead) / 100.0),
        Score::End(_) => None,
    };
    (6..record.moves.len()).map_while(lead).collect()
}

#[test]
fn it_sees_that_the_other_side_wins_next() {
    let game = game("star2", "");
    let position = game.parse_position("o/oo/ooo/1ooo/13/5o6/11/10/9/10/11/12/4x8/1xxx/xxx/xx/x o").unwrap();
    let Assessment { score, line, win_permille, .. } = opinion(&game, &position, 2000);
    assert_eq!((score, win_permille), (Score::End(-1), Some(0)));
    assert_eq!(game.result(&game.after_all(position, &line)), Some(GameEnd::Won(Seat::X)));
}

#[test]
fn a_race_comes_with_a_line_to_its_end() {
    let game = game("star2", "");
    let position = game.parse_position("1/1o/o1o/1oo1/5o1o5/5oo5/5o5/10/9/10/5x5/5xx5/5x1x5/1xx1/x1x/1x/1 o").unwrap();
    let Assessment { line, win_permille, .. } = opinion(&game, &position, 20_000);
    let winner = game.result(&game.after_all(position, &line)).unwrap().winner();
    assert!(line.len() > 8 && (win_permille > Some(500)) == (winner == Some(position.mover())));
}

#[test]
fn the_leads_of_two_seats_are_opposite() {
    for name in ["halma", "star2"] {
        let swings = leads(&game(name, "")).iter().tuple_windows().map(|(one, next)| one + next).collect_vec();
        let mean = |size: fn(f64) -> f64| swings.iter().copied().map(size).sum::<f64>() / swings.len() as f64;
        assert!(mean(|swing| swing).abs() < 0.25 && mean(f64::abs) < 0.6, "{name}: {swings:?}");
    }
}

#[test]
fn in_a_crowd_some_seat_leads() {
    let leads = leads(&game("star3", ""));
    let best_of_turns = leads.chunks_exact(3).map(|turn| turn.iter().copied().fold(f64::MIN, f64::max)).collect_vec();
    assert!(best_of_turns.iter().filter(|&&best| best > 0.0).count() * 4 > best_of_turns.len() * 3, "{leads:?}");
}

#[test]
fn its_forecasts_beat_a_coin_and_are_charted() {
    let sandbox = Sandbox::new();
    sandbox.output("halma-tournament run --game star2 --player master:nodes=100 --games 60 --out run");
    let svg = sandbox.output("halma-plot calibration run --nodes 100 --out -");
    let words = svg.split(['<', '>', ' ', '\n']).collect_vec();
    let brier: f64 = words.iter().skip_while(|&&word| word != "Brier").find_map(|word| word.parse().ok()).unwrap();
    assert!(brier > 0.05 && brier < 0.22 && words.contains(&"480"), "{brier}");
}
