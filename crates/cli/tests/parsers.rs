//! Good text, damaged at random from a fixed seed. A parser refuses it, or gives something that is sound.

use std::time::Duration;

use halma_formats::{ReadPosition, csci561};
use halma_players::{Kind, Rng, Roster};
use halma_rules::{Game, Marks, MoveList, Position, Rules, listed_moves};
use itertools::Itertools;

use crate::support::Sandbox;

const SCRAPS: [&str; 24] = [
    "",
    "",
    "/",
    " ",
    "\n",
    "\r",
    "-",
    ",",
    ":",
    "=",
    "#",
    ".",
    "\"",
    "o",
    "X",
    "0",
    "1",
    "17",
    "65536",
    "99999999999999999999",
    "nan",
    "İ",
    "😀",
    "\0",
];
const PLAYERS_FILE: &str =
    "version = 1\n[players.a]\nslip = 0.5\n[players.e]\nbase = 'ugi'\nargs = ['a b']\noption.Hash = 16\n";

/// Copies of a text, each with one or two pieces replaced by a scrap or by another part of the text.
fn damaged(text: &str, copies: u64) -> impl Iterator<Item = String> + use<> {
    let whole = text.chars().collect_vec();
    (0..copies).map(move |seed| {
        let (mut rng, mut copy) = (Rng::new(&[seed]), whole.clone());
        for _ in 0..=rng.below(2) {
            let start = rng.below(copy.len() + 1);
            let end = copy.len().min(start + rng.below(3));
            let patch = match rng.below(4) {
                0 => whole.iter().copied().skip(rng.below(whole.len())).take(rng.below(30)).collect_vec(),
                _ => SCRAPS[rng.below(SCRAPS.len())].chars().collect_vec(),
            };
            copy.splice(start..end, patch);
        }
        copy.into_iter().collect()
    })
}

/// Checks whatever is accepted, and that the damage is neither always fatal nor always harmless.
#[track_caller]
fn check<T, E>(text: &str, parse: impl Fn(&str) -> Result<T, E>, is_sound: impl Fn(T) -> bool) {
    const COPIES: u64 = 1000;
    let accepted = damaged(text, COPIES).filter_map(|copy| Some((parse(&copy).ok()?, copy)));
    let count = accepted.map(|(value, copy)| assert!(is_sound(value), "{copy:?}")).count();
    assert!((1..COPIES).contains(&(count as u64)), "{count} copies of {text:?} were accepted");
}

fn games() -> [Game; 3] {
    ["halma8", "star3", "grid:4:6:1"].map(|name| Game::new(name, Rules::default()).unwrap())
}

fn reads_back(game: &Game, position: Position) -> bool {
    let texts = [game.position_text(&position), game.picture(&position, Marks::default())];
    texts.iter().all(|text| game.read_position_file(text).is_ok_and(|(read, _)| read == position))
}

#[test]
fn a_position_that_is_read_can_be_written_and_read_again() {
    for game in games() {
        let start = game.start();
        let mut texts = vec![game.position_text(&start), game.picture(&start, Marks::default())];
        if let Some(input) = csci561::input(&game, &start, Duration::from_secs(1)) {
            texts.push(input.lines().skip(3).join("\n").replace('B', "1 ").replace('W', "2 ").replace('.', "0 "));
            texts.push(input);
        }
        for text in texts {
            check(&text, |text| game.read_position_file(text), |(position, _)| reads_back(&game, position));
        }
    }
}

#[test]
fn a_move_that_is_read_is_among_the_generated_ones() {
    for game in games() {
        let (start, mut moves) = (game.start(), MoveList::new());
        game.list_moves(&start, &mut moves);
        let (last, is_listed) = (moves.iter().last().unwrap(), |read| moves.iter().contains(&read));
        let list = format!("# One move\n{},\n", game.route_text(&start, last));
        let read = |list: &str| -> Result<Vec<_>, _> {
            listed_moves(list).map(|(_, word)| game.parse_move(&start, word)).collect()
        };
        check(&list, read, |read| read.into_iter().all(is_listed));
        if game.seats().len() == 2 {
            check(&csci561::reply(&game, &start, last), |reply| csci561::parse_reply(&game, &start, reply), is_listed);
        }
    }
}

#[test]
fn a_game_that_is_read_is_the_same_under_its_printed_name() {
    let read = |text: &str| {
        let (name, flags) = text.split_once(' ').unwrap_or((text, ""));
        Game::new(name, flags.parse()?)
    };
    for text in ["grid:9:6:4-3-2-1 --goal-lock --home-limit 30", "star3 --seats 135 --long --win filled"] {
        check(text, read, |game| {
            let again = read(&format!("{} {}", game.name(), game.rules()));
            reads_back(&game, game.start())
                && again.is_ok_and(|again| again.start() == game.start() && again.rules() == game.rules())
        });
    }
}

#[test]
fn a_player_that_is_read_can_be_stored_and_can_move() {
    let ([game, ..], roster) = (games(), Roster::default());
    let is_storable = |players: &[_]| {
        let stored = Roster::default().with_file(&Roster::file_text(players).unwrap()).unwrap();
        players.iter().all(|player| stored.players().contains(player))
    };
    for text in ["level:candidates=2,slip=0.5,pool=3,rungs=1,hold=1", "ugi:command=e,args=a b,nodes=5,option.Hash=1"] {
        check(
            text,
            |text| roster.resolve(text),
            |player| {
                let start = game.start();
                let can_move =
                    || game.is_legal(&start, player.build(&game).unwrap().choose(&start, &mut Rng::new(&[])));
                (matches!(player.kind(), Kind::Ugi(_)) || can_move()) && is_storable(std::slice::from_ref(&player))
            },
        );
    }
    check(PLAYERS_FILE, |text| roster.clone().with_file(text), |read| is_storable(read.players()));
}

#[test]
fn the_engine_stays_ready_and_answers_every_go() {
    let commands = [
        "setoption name Game value grid:5:8:2-1",
        "setoption name Rules value --long --home-limit 9",
        "setoption name MoveCap value 20",
        "position fen oo3/o4/5/4x/3xx x moves e4-d4 a1-c1",
        "position startpos moves b1-c2",
        "go p1time 100 p2time 100 p1inc 1 depth 2 nodes 5",
        "query result",
    ];
    let mut streams = commands.map(|command| damaged(command, 300));
    let rounds = (0..300).map(|_| streams.iter_mut().filter_map(Iterator::next).join("\n") + "\nisready\n");
    let (script, sandbox) = (rounds.collect::<String>(), Sandbox::new());
    let assert = sandbox.command("halma-engine --player easy").write_stdin(script.clone()).assert().success();
    let replies = String::from_utf8_lossy(&assert.get_output().stdout);
    let count = |text: &str, word| text.lines().filter(|line| line.split_whitespace().next() == Some(word)).count();
    assert_eq!(count(&replies, "readyok"), 300);
    assert_eq!(count(&replies, "bestmove"), count(&script, "go"));
}

/// The engine is a shell script that answers the first `go` of each game with the next line of a file.
#[cfg(unix)]
#[test]
fn whatever_an_engine_replies_the_run_is_sound() {
    let sandbox = Sandbox::new();
    let replies = damaged("c1-e1 ponder a1", 60).map(|reply| reply.replace('\n', " ")).join("\n");
    sandbox.write("replies", replies + "\n");
    sandbox.write("asked", "");
    let script = "while read -r word rest; do case $word in ugi) echo ugiok;; isready) echo readyok;; \
                  go) echo >> asked; printf 'bestmove '; sed -n \"$(($(wc -l < asked)))p\" replies;; esac; done";
    sandbox.write("engine.sh", script);
    let run = "halma-tournament run --game halma8 --player ugi:command=sh,args=engine.sh,nodes=1 --player easy";
    sandbox.output(&format!("{run} --games 60 --opening-moves 0 --move-cap 1 --threads 1 --out run"));
    assert_eq!(sandbox.json("halma-verify run run")["games"], 60);
    let games = sandbox.read("run/games.csv");
    assert!(games.contains("illegal move") && games.contains(",capped,"), "{games}");
}
