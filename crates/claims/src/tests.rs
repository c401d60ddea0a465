//! Every verdict must follow the stated values.

use halma_players::Roster;

use crate::Verdict::{Confirmed, Corrected, Inconclusive, Refuted};
use crate::conditions::Conditions;
use crate::{Claims, Verdict};

fn conditions(games: u64) -> Conditions {
    let mut conditions = Conditions::new(Roster::default(), 1);
    conditions.games = Some(games);
    conditions
}

fn verdict(table: &str, games: u64) -> Verdict {
    let conditions = conditions(games);
    let claims = Claims::parse(&format!("version = 1\n{table}"), &conditions.roster).unwrap();
    claims.iter().next().unwrap().check(&conditions).unwrap().verdict
}

/// Checks that the table is confirmed, and that each change to it gives its verdict.
#[track_caller]
fn flips(table: &str, changes: &[(&str, &str, Verdict)]) {
    assert_eq!(verdict(table, 20), Confirmed);
    for &(old, new, expected) in changes {
        assert_eq!(verdict(&table.replace(old, new), 20), expected, "{old} to {new}");
    }
}

#[test]
fn camps() {
    flips(
        "camp-size = { pieces = 19, board = 16, opposite-corners = true }",
        &[("19", "18", Corrected), ("16", "10", Corrected), ("true", "false", Corrected)],
    );
    flips(
        "camp-slices = { diagonals = [1,2,3,4,5,4], rows = [5,5,4,3,2] }",
        &[("5,4]", "5,6]", Corrected), ("5,4]", "5,3]", Corrected), ("5,5,4", "6,4,4", Corrected), ("3", "2", Refuted)],
    );
    flips(
        "own-camp = { far-camp-must-be-full = true, own-camp-must-be-empty = false }",
        &[("true", "false", Corrected), ("false", "true", Corrected)],
    );
}

#[test]
fn walks_and_ladders() {
    flips("walk = { turns = 15 }", &[("15", "14", Corrected), ("15", "16", Corrected)]);
    flips(
        "ladder-jumps = { pieces = 7, cells-short = 1 }",
        &[("1", "0", Corrected), ("7", "6", Corrected), ("7", "8", Refuted), ("7", "15", Refuted)],
    );
    flips("ladder-distance = { pieces = 7, squares = 14 }", &[("14", "7", Corrected), ("7", "8", Refuted)]);
}

#[test]
fn the_star() {
    flips("star-goal = { goal = 120 }", &[("120", "121", Refuted)]);
    flips(
        "[star-layouts]\npieces = 10\naims-at-opposite-point = true
         positions.star2 = 'x/xx/xxx/xxxx/13/12/11/10/9/10/11/12/13/oooo/ooo/oo/o o'",
        &[("= 10", "= 15", Corrected), ("true", "false", Corrected), ("x/xx/", "1/xx/", Refuted)],
    );
    flips(
        "long-jumps = { legal = ['a...x...b'], illegal = ['a . x x . . b'] }",
        &[("a...x", "a..x", Corrected), ("x x", ". x", Corrected)],
    );
}

#[test]
fn blocking() {
    flips(
        "spoiling = { pieces-at-home = 1, stops-the-game = true, opponent = 'hard', home-limit = 80, share = 0.5, games = 9 }",
        &[("home = 1", "home = 0", Refuted), ("true", "false", Refuted)],
    );
    flips("spoiling-rare = { at-most = 0.2, games = 9 }", &[("0.2", "0.001", Inconclusive)]);
}

#[test]
fn game_length() {
    flips(
        "game-length = { shortest = 100, longest = 600, share = 0.5, games = 9 }",
        &[("600", "101", Refuted), ("0.5", "0.999", Inconclusive)],
    );
}

#[test]
fn advice() {
    let race =
        "ladder-beats-walking = { faster = 'ladder', slower = 'walker', control = 'random', share = 0.5, games = 9 }";
    flips(race, &[("'ladder', slower = 'walker'", "'walker', slower = 'ladder'", Refuted)]);
    assert_eq!(verdict(&race.replace("random", "hard"), 20), Confirmed, "it holds though the control needs no ladder");
    assert_eq!(verdict(race, 2), Inconclusive, "two games prove nothing");
    flips(
        "clear-home-early = { waiting-hurts = false, level = 'hard', pieces = 3, too-long = 70, also-try = [], share = 0.5, games = 9 }",
        &[("false", "true", Corrected)],
    );
    flips(
        "refusing-to-finish = { gains-nothing = false, loser = 'beginner', winner = 'hard', behind = 30, games = 9 }",
        &[("false", "true", Refuted)],
    );
}

#[test]
fn a_users_own_position() {
    let ladder = "[mine]\ngame = 'halma8'\nposition = 'o7/1x6/8/3x4/8/5x2/8/8 o'\n";
    flips(
        &format!("{ladder}from = 'a1'\nreaches = 'g7'"),
        &[("g7", "h8", Refuted), ("'g7'", "'g7'\nlongest-chain = 2", Corrected)],
    );
    flips(
        "[mine]\ngame = 'star2'\nposition = 'start'\nmoves = 14",
        &[("14", "13", Corrected), ("moves", "from = 'Q13'\nmoves", Refuted)],
    );
    flips(&format!("{ladder}longest-chain = 3"), &[("= 3", "= 4", Corrected), ("1x6", "8", Refuted)]);
    flips(
        "[mine]\ngame = 'grid:3:8:1'\nposition = 'start'\nline = 'a1-b2 c3-c2 b2-c3'\nwinner = 'o'",
        &[("b2-c3", "b2-b3", Refuted), ("c3-c2", "c3-c1", Refuted), ("'o'", "'x'", Refuted)],
    );
}

#[test]
fn a_replacement_states_what_was_found() {
    let finding = |table: &str| {
        let claims = Claims::parse(&format!("version = 1\n{table}"), &Roster::default()).unwrap();
        claims.iter().next().unwrap().check(&conditions(1)).unwrap()
    };
    let (wrong, right) = (finding("walk = { turns = 3 }"), finding("walk = { turns = 15 }"));
    assert_eq!((wrong.replacement, right.replacement, &*right.basis), (Some(right.stated), None, "proved"));
}

#[test]
fn a_claim_that_holds_but_leaves_something_out_gets_a_sentence_too() {
    let claims =
        Claims::parse("version = 1\nladder-jumps = { pieces = 7, cells-short = 1 }", &Roster::default()).unwrap();
    let finding = claims.iter().next().unwrap().check(&conditions(1)).unwrap();
    assert!(finding.verdict == Confirmed && finding.replacement.unwrap().contains("on alternate squares"));
}

#[test]
fn refusals_name_the_line_and_the_cause() {
    for (text, cause) in [
        ("[walk]\nturns = 15", "line 1: a claims file begins with `version = 1`"),
        ("\nversion = 2", "line 2: the file has version 2"),
        ("version = 1", "line 1: the file holds no claim"),
        ("version = 1\n[wlak]\nturns = 15", "line 2: unknown claim \"wlak\""),
        ("version = 1\n[walk]\nturns = 15\nsteps = 1", "line 4: unknown field `steps`"),
        ("version = 1\n['../a']\nposition = 'start'", "line 2: name a claim with up to 60"),
        ("version = 1\n[a]\nposition = 'start'", "line 2: a: it claims nothing"),
        ("version = 1\n[a]\nposition = 'start'\nline = 'c3-z99'", "line 2: a: move 1 of its line"),
        ("version = 1\n[walk]", "line 2: missing field `turns`"),
        ("version = 1\n[walk]\nturns = -1", "line 3: invalid value"),
        ("version = 1\n[ladder-jumps]\npieces = 16\ncells-short = 1", "line 2: ladder-jumps: pieces must be 1 to 15"),
        ("version = 1\n[spoiling-rare]\nat-most = 5\ngames = 1", "line 3: a share runs from 0 to 1"),
        ("version = 1\n[spoiling-rare]\nat-most = 0\ngames = 0", "line 4: games must be 1 to"),
        ("version = 1\n[long-jumps]\nlegal = ['a x']\nillegal = []", "line 3: \"a x\" must be up to 13 holes"),
    ] {
        let message = Claims::parse(text, &conditions(1).roster).err().unwrap().to_string();
        assert!(message.starts_with(cause), "{message}");
    }
}
