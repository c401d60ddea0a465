//! Two hundred tables of `halma-board` at once on loopback, each playing a whole game of Halma.
//!
//! Run it with `cargo bench --bench tables`. It then kills the server, and counts the moves that a new one has lost.

#[path = "../crates/cli/tests/board/client.rs"]
mod client;

use std::sync::Barrier;
use std::time::{Duration, Instant};

use client::Board;
use halma_players::{Rng, Roster};
use halma_rules::{Game, Rules};
use serde_json::Value;

const TABLES: usize = 200;
/// Between a table's moves. It is far quicker than people play, and within the server's rate of messages.
const PACE: Duration = Duration::from_millis(200);
/// Up to this ply all tables move at the same instant, which is the worst case. From there on they are spread evenly.
const PLIES_IN_STEP: usize = 100;

fn script(seed: u64) -> Vec<String> {
    let game = Game::new("halma", Rules::default()).unwrap();
    let mut player = Roster::default().resolve("level").unwrap().build(&game).unwrap();
    let (mut position, mut rng, mut routes) = (game.start(), Rng::new(&[seed]), Vec::new());
    while !game.is_over(&position) && routes.len() < 600 {
        let chosen = player.choose(&position, &mut rng);
        routes.push(game.route_text(&position, chosen));
        game.play(&mut position, chosen);
    }
    routes
}

/// For each move, the time until both seats have it.
fn play(board: &Board, hellos: &[Value; 2], script: &[String], all_seated: &Barrier, lag: Duration) -> Vec<Duration> {
    let mut seats = hellos.each_ref().map(|hello| board.connect(hello));
    all_seated.wait();
    let timed = |(ply, route): (usize, &String)| {
        if ply == PLIES_IN_STEP {
            std::thread::sleep(lag);
        }
        let sent = Instant::now();
        seats[ply % 2].play(ply, route);
        seats.iter_mut().for_each(|seat| assert_eq!(seat.moves(ply + 1), script[..=ply]));
        let delay = sent.elapsed();
        std::thread::sleep(PACE.saturating_sub(delay));
        delay
    };
    script.iter().enumerate().map(timed).collect()
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let board = Board::start(folder.path(), &[]);
    let tables: Vec<_> = (0..TABLES as u64).map(|seed| (board.table_for_two("halma"), script(seed))).collect();
    let (all_seated, began) = (Barrier::new(TABLES), Instant::now());
    let delays: Vec<_> = std::thread::scope(|scope| {
        let (board, all_seated) = (&board, &all_seated);
        let threads: Vec<_> = (0..)
            .zip(&tables)
            .map(|(place, (hellos, script))| {
                scope.spawn(move || play(board, hellos, script, all_seated, PACE * place / TABLES as u32))
            })
            .collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    let seconds = began.elapsed().as_secs_f64();
    drop(board);

    let board = Board::start(folder.path(), &[]);
    let kept = |(hellos, script): &([Value; 2], Vec<String>)| {
        board.connect(&hellos[0]).moves(0).iter().zip(script).take_while(|(stored, played)| stored == played).count()
    };
    let moves: usize = delays.iter().map(Vec::len).sum();
    let lost = moves - tables.iter().map(kept).sum::<usize>();
    println!("{TABLES} tables, {moves} moves in {seconds:.1} s; lost after killing the server: {lost}");
    for (name, skipped, taken) in [("all at once", 0, PLIES_IN_STEP), ("spread evenly", PLIES_IN_STEP, usize::MAX)] {
        let mut part: Vec<_> = delays.iter().flat_map(|table| table.iter().skip(skipped).take(taken)).collect();
        part.sort();
        let [median, most] = [50, 99].map(|percent| part[part.len() * percent / 100]);
        println!("until both seats have a move, {name}: median {median:.1?}, 99% within {most:.1?}");
    }
    assert_eq!(lost, 0);
}
