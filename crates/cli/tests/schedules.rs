//! Gauntlets, openings and start positions.

use halma_arena::{GamesReader, StoredGame};
use itertools::Itertools;

use crate::support::Sandbox;

const RUN: &str = "halma-tournament run --game halma8 --player easy --player hard";
const POSITION: &str = "oo6/o7/8/8/8/8/7x/6xx o";

fn games(sandbox: &Sandbox, run: &str) -> Vec<StoredGame> {
    sandbox.output(&format!("halma-verify run {run}"));
    GamesReader::open(&sandbox.path(run)).unwrap().try_collect().unwrap()
}

/// A position of the game that is not its start.
fn midgame(sandbox: &Sandbox) -> String {
    sandbox.write("moves", "a4-a5");
    sandbox.json("halma-verify replay moves --game halma8")["position"].as_str().unwrap().into()
}

#[test]
fn a_gauntlet_has_only_the_first_players_games() {
    let sandbox = Sandbox::new();
    sandbox.output(&format!("{RUN} --player medium --gauntlet --games 2 --out run"));
    let seatings = games(&sandbox, "run").iter().map(|game| game.result.players.join("|")).collect_vec();
    assert_eq!(seatings, ["easy|hard", "hard|easy", "easy|medium", "medium|easy"]);
    sandbox.refuses("halma-tournament run --player easy --gauntlet --out lone", "needs a second player");
}

#[test]
fn each_opening_is_played_from_every_seat_however_the_file_is_saved() {
    let sandbox = Sandbox::new();
    let position = midgame(&sandbox);
    sandbox.write("clean", format!("a4-b4 h5-h4\n{position}\n"));
    let saved = format!("\u{feff}Openings, 1/2/2026\r\n# mine\r\n\r\n\"A4-B4\";h5–h4; # first\r\n;;\r\n\"{position}\"");
    sandbox.write("saved", saved);
    sandbox.output(&format!("{RUN} --openings clean --games 6 --out a"));
    assert!(sandbox.notes(&format!("{RUN} --openings saved --games 6 --out b")).contains("line 1 is taken as a title"));
    assert_eq!(sandbox.files("a"), sandbox.files("b"));
    let kinds = games(&sandbox, "a").into_iter().map(|g| (g.moves.starts_with("a4-b4 h5-h4 "), g.start == position));
    assert_eq!(kinds.collect_vec(), [[(true, false); 2], [(false, true); 2], [(true, false); 2]].concat());
    assert!(sandbox.notes(&format!("{RUN} --openings clean --games 2 --out c")).contains("--games 4 plays all"));
}

#[test]
fn one_position_starts_every_game() {
    let sandbox = Sandbox::new();
    let position = midgame(&sandbox);
    sandbox.write("position", &position);
    sandbox.output(&format!("{RUN} --position '{position}' --games 4 --out a"));
    sandbox.output(&format!("{RUN} --position-file position --games 4 --out b"));
    assert_eq!(sandbox.files("a"), sandbox.files("b"));
    assert_eq!(games(&sandbox, "a").iter().map(|game| &game.start).collect_vec(), [&position; 4]);
}

#[test]
fn bad_openings_are_named() {
    let sandbox = Sandbox::new();
    for (text, options, cause) in [
        ("a4-a5\n\na4-a5 a5-a6", "", "book: line 3: ply 2, a5-a6"),
        ("z9-a5", "", "book: line 1"),
        ("a4-a5\nwords", "", "book: line 2"),
        ("8/8/8/8 o", "", "book: line 1"),
        ("# nothing", "", "holds no openings"),
        ("a4-a5 h5-h4", "--move-cap 1", "shorter than the move cap"),
        ("a4-a5", &format!("--position '{POSITION}'"), "not both"),
    ] {
        sandbox.write("book", text);
        sandbox.refuses(&format!("{RUN} --openings book {options} --out run"), cause);
    }
    assert!(!sandbox.path("run").exists());
}
