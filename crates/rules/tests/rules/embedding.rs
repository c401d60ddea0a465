//! What a program that embeds the rules relies on: checked play, serde, and the answers of `Rules::breaks`.

use halma_rules::{Assumption, Game, Move, MoveList, Position};

#[test]
fn checked_play_refuses_with_a_cause_and_changes_nothing() {
    let [halma, star, crowd] = ["halma", "star2", "star3"].map(|name| Game::with_flags(name, "").unwrap());
    let between =
        |from, to| Move { from: halma.board().cell_named(from).unwrap(), to: halma.board().cell_named(to).unwrap() };
    let mut position = halma.start();
    for (chosen, cause) in [
        (between("a1", "h8"), "no step or chain"),
        (between("p16", "o15"), "has no piece on p16"),
        (between("b2", "b2"), "may not end on its start"),
        (Move::PASS, "may not pass"),
    ] {
        let message = halma.try_play(&mut position, chosen).unwrap_err().to_string();
        assert!(message.contains(cause) && position == halma.start(), "{message}");
    }
    assert!(star.try_play(&mut star.start(), between("p16", "o15")).is_err());
    assert!(star.try_play(&mut crowd.start(), Move::PASS).unwrap_err().to_string().contains("no seat y"));
    halma.try_play(&mut position, between("b2", "d4")).unwrap();
    assert_eq!(position, halma.after(&halma.start(), between("b2", "d4")));
}

#[test]
fn positions_and_moves_come_back_from_json_and_the_format_stays() {
    let game = Game::with_flags("grid:3:8:1", "").unwrap();
    let won = game.parse_position("3/1x1/2o x").unwrap();
    let text = r#"{"version":1,"armies":[[9],[192]],"mover":"x","plies":0}"#;
    assert_eq!(serde_json::to_string(&won).unwrap(), text);
    let read: Position = serde_json::from_str(text).unwrap();
    assert!(read == won && game.is_over(&read));
    for damaged in [text.replace("192", "9"), text.replace(":1,", ":2,"), text.replace("\"x\"", "\"z\"")] {
        assert!(serde_json::from_str::<Position>(&damaged).is_err(), "{damaged}");
    }
    let foreign = serde_json::from_str(&text.replace("192", "200")).unwrap();
    assert!(game.check_position(&foreign).is_err());

    let step = game.parse_move(&game.start(), "a1-b2").unwrap();
    assert_eq!(serde_json::to_string(&step).unwrap(), r#"{"from":0,"to":192}"#);
    assert_eq!(serde_json::from_str::<Move>(r#"{"from":0,"to":192}"#).unwrap(), step);
}

/// Plays a fixed scatter of moves, and looks for a case against each assumption that the rules claim to keep or break.
#[test]
fn the_options_break_just_the_assumptions_that_they_say() {
    for flags in ["", "--long", "--win filled", "--goal-lock", "--home-first"] {
        let game = Game::with_flags("grid:5:8:2-1", flags).unwrap();
        let (mut position, mut legal, mut open) = (game.start(), MoveList::new(), MoveList::new());
        let (mut is_restricted, mut is_one_way) = (false, false);
        for ply in 0..5000_usize {
            if game.is_over(&position) {
                position = game.start();
            }
            game.list_moves(&position, &mut legal);
            game.list_army_moves(position.army(position.mover()), position.occupied(), &mut open);
            is_restricted |= legal.len() < open.len();
            let (mover, chosen) = (position.mover(), legal.get(ply * ply / 7 % legal.len()).unwrap());
            game.play(&mut position, chosen);
            let again = game.with_mover(&position, mover).unwrap();
            let back = Move { from: chosen.to, to: chosen.from };
            is_one_way |= !game.is_over(&again) && !game.is_legal(&again, back);
        }
        let breaks = |assumption| game.rules().breaks(assumption).is_some();
        assert_eq!(
            (is_restricted, is_one_way),
            (breaks(Assumption::Unrestricted), breaks(Assumption::Reversible)),
            "{flags}"
        );
    }
}
