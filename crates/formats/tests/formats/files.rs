//! Text boards, position files and CSCI 561 replies.

use std::time::Duration;

use halma_formats::{FileForm, ReadPosition, csci561};
use halma_rules::{GAME_NAMES, Game, Marks, MoveList, Position, Seat};

use crate::game;

/// The start and later positions of a fixed, aimless game.
fn positions(game: &Game) -> Vec<Position> {
    let (mut position, mut moves) = (game.start(), MoveList::new());
    let mut play = |ply: usize| {
        let before = position;
        game.list_moves(&before, &mut moves);
        game.play(&mut position, moves.get(ply * 7919 % moves.len().max(1))?);
        game.with_mover(&before, before.mover()).ok()
    };
    (0..200).map_while(&mut play).collect::<Vec<_>>().into_iter().step_by(13).collect()
}

#[test]
fn every_picture_reads_back_however_it_is_saved() {
    let others =
        [game("star6", "--seats 142536"), game("star2", "--seats 25"), game("grid:3:4:1", ""), game("grid:2:8:1", "")];
    let others = others.into_iter().chain(["star2-15", "star:2:2", "star:2:6", "star:3:3"].map(|name| game(name, "")));
    for game in GAME_NAMES.iter().map(|name| game(name, "")).chain(others) {
        let empty = game.set_up([], Seat::X).unwrap();
        for position in positions(&game).into_iter().chain([empty]) {
            let marks = Marks { steps: game.home(Seat::O), jumps: game.home(Seat::X), pieces: position.army(Seat::O) };
            for picture in [Marks::default(), marks].map(|marks| game.picture(&position, marks)) {
                let saved = [
                    picture.to_uppercase(),
                    picture.to_lowercase().replace(" -", ""),
                    picture.replace('\n', "\r\n\r\n"),
                    picture.replace(' ', "\t"),
                    format!("A study of 2020/01/02.\n{picture}# the end"),
                    picture,
                ];
                for text in saved {
                    assert_eq!(game.read_position_file(&text), Ok((position, FileForm::Picture)), "{text}");
                }
            }
        }
    }
}

#[test]
fn bare_rows_and_position_text_are_read() {
    for game in GAME_NAMES.map(|name| game(name, "")) {
        let start = game.start();
        let symbol = |&cell| start.piece_at(cell).map_or('.', Seat::letter);
        let rows: Vec<String> = game.board().rows().map(|row| row.iter().map(symbol).collect()).collect();
        assert_eq!(game.read_position_file(&format!("box\n{}", rows.join("\n"))), Ok((start, FileForm::Picture)));
        let text = format!("Start\n\n{}\n", game.position_text(&start));
        assert_eq!(game.read_position_file(&text), Ok((start, FileForm::Text)));
    }
}

#[test]
fn the_star_has_its_numbers_and_a_label_at_each_goal() {
    let game = game("star3", "");
    let picture = game.picture(&game.start(), Marks::default());
    let lines: Vec<_> = picture.lines().collect();
    assert_eq!(lines[0].trim(), "Ohs Goal-120");
    assert_eq!(lines[1].trim(), "1 2 3 4 5 6 7 8 9");
    assert_eq!(lines[7].trim(), "E - x x x x . . . . . y y y y / 15");
    assert_eq!(lines[15], "Why Goal-120  M - . . . . . . . . . . . . .       Eks Goal-120");
}

#[test]
fn a_refusal_names_the_line_and_the_cause() {
    let game = game("grid:4:8:1", "");
    for (text, message) in [
        ("o...\n...\n....\n...x", "line 2: the row has 3 cells, and should have 4"),
        ("o...\n\n..z.\n....\n...x", "line 3: 'z' is neither"),
        ("o...\n....\n...x", "line 1: the board has 3 rows"),
        ("o...\n.y..\n....\n...x", "line 2: grid:4:8:1 has no seat for the piece 'y'"),
        ("1 o...\n3 ....\n2 ....\n4 ...x", "line 2: row 2 from the top is labelled as row 3"),
        ("o...\n....\n....\n...x\nWhite to move", "line 5: \"white\" is to move"),
        ("1 0 0 0\n0 3 0 0\n0 0 0 0\n0 0 0 2", "line 2: '3' is neither"),
        ("GAME\nRED\n1.0\nB...\n....\n....\n...W", "line 2: the side to move"),
        ("o3/4/4/3x o\no3/4/4/3x x", "line 2: a second position"),
        ("", "neither position text nor a picture"),
    ] {
        let error = game.read_position_file(text).unwrap_err().to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
}

#[test]
fn digit_grids_are_read_with_zeros_or_dots() {
    let game = game("grid:4:8:1", "");
    for text in ["1 0 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 2", "1 . . .\n. . . .\n. . . .\n. . . 2"] {
        assert_eq!(game.read_position_file(text), Ok((game.start(), FileForm::Digits)));
    }
}

#[test]
fn csci561_files_read_back_and_replies_are_checked() {
    let (game, mut moves) = (game("halma", ""), MoveList::new());
    for position in positions(&game) {
        let input = csci561::input(&game, &position, Duration::from_secs(100)).unwrap();
        assert_eq!(game.read_position_file(&input), Ok((position, FileForm::Csci561)));
        game.list_moves(&position, &mut moves);
        for chosen in moves.iter() {
            assert_eq!(csci561::parse_reply(&game, &position, &csci561::reply(&game, &position, chosen)), Ok(chosen));
        }
    }
    let start = game.start();
    assert_eq!(csci561::reply(&game, &start, game.parse_move(&start, "d1-f1").unwrap()), "J 3,0 5,0\n");
    for reply in ["E 3,0 5,0", "J 4,0 5,0", "E 4,0 5,0\nE 5,0 6,0", "E 4,0 16,0", "J 3,0 5,0\nJ 3,1 5,1", ""] {
        assert!(csci561::parse_reply(&game, &start, reply).is_err(), "{reply}");
    }
}
