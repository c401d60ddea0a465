//! Engines that misbehave. This test executable plays them when a tournament starts it with a fault's name.

use std::fs::{self, File};
use std::io::{self, Write};
use std::process::{Command, exit};
use std::time::Duration;

use halma_formats::{ReadPosition, csci561};
use halma_rules::{Game, MoveList, Position, Rules};

use crate::support::Sandbox;

/// Every faulty engine and its child share a lock on this file, so it is free only when all have ended.
pub(crate) const LOCK: &str = "alive.lock";
/// The commands that faulty engines were sent, or the files that faulty agents were given.
pub(crate) const LOG: &str = "heard.log";

/// Writes `faulty.toml`, which holds the player `faulty` of this kind, for `halma8`.
pub(crate) fn install(sandbox: &Sandbox, kind: &str, fault: &str) {
    let (command, folder) = (std::env::current_exe().unwrap(), sandbox.path(""));
    let args = format!("['--exact', '--ignored', '--nocapture', 'faulty::engine', '{kind}', '{fault}', {folder:?}]");
    sandbox.write("faulty.toml", format!("[players.faulty]\nbase = '{kind}'\ncommand = {command:?}\nargs = {args}\n"));
    sandbox.write(LOCK, "");
    sandbox.write(LOG, "");
}

#[test]
#[ignore = "not a test, but the program that the tests of outside engines start"]
#[allow(clippy::zombie_processes, reason = "ending this child is the tournament's job")]
fn engine() {
    let arguments: Vec<String> = std::env::args().skip_while(|word| word != "faulty::engine").collect();
    let [_, kind, fault, folder] = &arguments[..] else { return };
    let lock = File::open(format!("{folder}/{LOCK}")).unwrap();
    lock.lock_shared().unwrap();
    Command::new("sleep").arg("600").stdin(lock.try_clone().unwrap()).spawn().unwrap();
    let log = File::options().append(true).open(format!("{folder}/{LOG}")).unwrap();
    let game = Game::new("halma8", Rules::default()).unwrap();
    if kind == "ugi" {
        ugi(&game, fault, log)
    } else {
        csci561(&game, fault, log)
    }
    exit(0)
}

fn ugi(game: &Game, fault: &str, mut log: File) {
    let mut position = game.start();
    for line in io::stdin().lines().map(Result::unwrap) {
        writeln!(log, "{line}").unwrap();
        let mut words = line.split(' ');
        match (words.next().unwrap(), fault) {
            ("ugi", "mute") | ("uginewgame", "deaf") => misbehave("hang"),
            ("ugi", _) => println!(
                "\noption name Last Piece type spin\r\noption name Game type string\r\noption name Seed type spin min 3 max 9\nugiok\r"
            ),
            ("isready", _) => println!("readyok"),
            ("position", _) => {
                let play = |before: Position, text| game.after(&before, game.parse_move(&before, text).unwrap());
                position = words.skip(2).fold(game.start(), play);
            }
            ("go", "illegal") => println!("bestmove a1-h8"),
            ("go", _) => {
                misbehave(fault);
                let chosen = game.move_text(first_move(game, &position));
                println!("info depth 1\nbestmove {chosen}\nbestmove {chosen}");
            }
            _ => {}
        }
    }
}

fn csci561(game: &Game, fault: &str, mut log: File) {
    let input = fs::read_to_string("input.txt").unwrap();
    let (position, _) = game.read_position_file(&input).unwrap();
    let notes = fs::read_to_string("playdata.txt").unwrap_or_default() + "I";
    fs::write("playdata.txt", &notes).unwrap();
    let calibration = fs::read_to_string("calibration.txt").map_or(String::new(), |text| text + &input[..6]);
    writeln!(log, "{notes}{calibration} {}", input.lines().nth(2).unwrap()).unwrap();
    misbehave(fault);
    let reply = match fault {
        "once" if notes != "I" => return,
        "illegal" => "E 0,0 7,7\n".into(),
        "huge" => "\n".repeat(1 << 20),
        _ => csci561::reply(game, &position, first_move(game, &position)),
    };
    fs::write("output.txt", reply).unwrap();
}

fn misbehave(fault: &str) {
    let flood = |stream: &mut dyn Write, text: String| while stream.write_all(text.as_bytes()).is_ok() {};
    match fault {
        "crash" => {
            eprintln!("Traceback\nKeyError: 7");
            exit(3)
        }
        "nap" => std::thread::sleep(Duration::from_millis(1200)),
        "hang" => std::thread::sleep(Duration::from_secs(600)),
        "flood" => flood(&mut io::stdout(), "info string chatter\n".repeat(1000)),
        "endless-line" => flood(&mut io::stdout(), "x".repeat(1000)),
        "stderr" => flood(&mut io::stderr(), "a warning of some length\n".repeat(1000)),
        _ => {}
    }
}

fn first_move(game: &Game, position: &Position) -> halma_rules::Move {
    let mut moves = MoveList::new();
    game.list_moves(position, &mut moves);
    moves.get(0).unwrap()
}
