//! One position and one game, as other people and programs write them.

use halma_formats::{FileForm, MoveFile, MoveReading, PairOrder, ReadPosition, tagged_text};
use halma_rules::{Game, Position, Seat};

use crate::game;

/// Each row's cells, with these marks for an empty cell and for each seat.
fn rows(game: &Game, position: &Position, marks: [&str; 3]) -> Vec<Vec<String>> {
    let mark = |&cell| marks[position.piece_at(cell).map_or(0, |seat| seat.index() + 1)].to_owned();
    game.board().rows().map(|row| row.iter().map(mark).collect()).collect()
}

#[test]
fn a_grid_reads_the_same_in_every_layout() {
    let game = game("halma8", "");
    let position = game.parse_position("1o6/o7/3x2o1/8/o4xo1/8/5x2/x6x o").unwrap();
    let lay = |marks, [before, between, after]: [&str; 3], between_rows: &str| {
        let rows = rows(&game, &position, marks);
        rows.iter().map(|row| format!("{before}{}{after}", row.join(between))).collect::<Vec<_>>().join(between_rows)
    };
    let numbered = |marks, first: usize| {
        let rows =
            (first..).zip(rows(&game, &position, marks)).map(|(number, row)| format!("{number} {}\n", row.join(" ")));
        rows.collect::<Vec<_>>().into_iter().rev().collect::<String>()
    };
    for text in [
        format!("On Monday you wrote:\n{}", lay([".", "o", "x"], ["> > ", " ", ""], "\n>\n")),
        lay([" ", "O", "X"], ["| ", " | ", " |"], "\n+---+---+---+\n"),
        lay([" ", "●", "○"], ["│", "│", "│"], "\r\n├─┼─┼─┤\r\n"),
        lay([".", "B", "W"], ["", "", ""], "\n"),
        lay(["-", "b", "w"], ["", " ", ""], "\n") + "\nBlack to move",
        lay(["", "o", "x"], ["", ";", ""], "\n"),
        format!("[{}]", lay(["0", "1", "2"], ["[", ", ", "]"], ", ")),
        format!("{{\"board\": [\n{}\n]}}", lay(["null", "\"o\"", "\"x\""], ["[\n", ",\n", "\n]"], ",\n")),
        format!("board = [{}]", lay(["' '", "'B'", "'W'"], ["(", ", ", ")"], ",\n ")),
        format!("[{}]", lay([".", "o", "x"], ["\"", "", "\""], ", ")),
        format!("[{}]", lay(["0", "1", "2"], ["[", " ", "]"], "\n ")),
        lay([".", "o", "x"], ["", "", ""], ""),
        numbered([".", "o", "x"], 1) + "  a b c d e f g h",
        numbered(["0", "1", "2"], 0),
    ] {
        assert_eq!(game.read_position_file(&text).map(|read| read.0), Ok(position), "{text}");
    }
}

#[test]
fn a_star_reads_as_servers_and_programs_print_it() {
    let game = game("star2", "");
    let position = game.parse_position("1/xx/2x/3x/4x8/3x2o5/11/5x4/5x3/5o4/5o5/6o5/4o1x1o4/o1xo/3/oo/1 x").unwrap();
    let lettered = ('A'..).zip(rows(&game, &position, [".", "o", "x"]));
    let served: String =
        lettered.map(|(letter, row)| format!("(bob) You {letter} - {} / 12 Goal-120 Bee\n", row.join(" "))).collect();
    let served = format!("You\nGoal-120\n(Ohs)\n1 2 3 4 5 6 7 8 9\n/ / / / 10\n{served}/ / /\nEks to move");
    assert_eq!(game.read_position_file(&served), Ok((position, FileForm::Picture)));

    let turned = rows(&game, &position, [".", "1", "2"])
        .into_iter()
        .rev()
        .map(|row| row.into_iter().rev().collect::<Vec<_>>().join(" "));
    let cells = game.holes_position(&position);
    for text in [
        turned.collect::<Vec<_>>().join("\n") + "\nPlayer: 1",
        format!("position cells {cells} player 1 ply 7"),
        format!("{{\"cells\": \"{cells}\", \"p0_count\": 0, \"player\": 1, \"source\": {{\"p0\": \"beam\"}}}}"),
    ] {
        assert_eq!(game.read_position_file(&text), Ok((position, FileForm::Holes)), "{text}");
    }
}

fn read(game: &Game, text: &str, reading: MoveReading) -> Result<String, String> {
    let replay = MoveFile::new(text).play(game, game.start(), reading).map_err(|error| error.to_string())?;
    replay.illegal.map_or(Ok(game.moves_text(&replay.moves)), |illegal| Err(illegal.to_string()))
}

#[test]
fn a_game_reads_the_same_in_every_spelling() {
    let (halma, star) = (game("halma", ""), game("star2", ""));
    for text in [
        "[Event \"a1-b2 (night)\"]\n\n1. c2-e4! {c3-d4\nis quiet} 1... n16-l14 $1 (1... n15-l13) 2. b2-d4-f4 1-0",
        "Game of 2024-05-01\r1) Ohs: C2 – E4\r2) x: n16 → l14\r3) Black: b2 -> f4",
        "c2e4 n16l14 b2d4f4 *",
        "c2 e4 n16 l14 b2 d4 f4",
        "> 1 c2 to e4\n> 2 n16xl14\n> 3 b2,f4",
        "[\"c2-e4\", \"n16-l14\", \"b2-f4\"]",
        "J 2,1 4,3\nJ 13,15 11,13\nJ 1,1 3,3\nJ 3,3 5,3",
    ] {
        assert_eq!(read(&halma, text, MoveReading::default()).as_deref(), Ok("c2-e4 n16-l14 b2-f4"), "{text}");
    }
    for text in ["9-18 115-102 2-9-31", "1. 9 18\n2. 115 102\n3. 2 31", "9->18 115=>102 Pass 2=>9 9=>31"] {
        assert_eq!(read(&star, text, MoveReading::default()).as_deref(), Ok("N10-M9 C7-E9 P12-L8"), "{text}");
    }
}

#[test]
fn what_is_ambiguous_or_wrong_is_named_and_an_option_settles_it() {
    let (game, mut reading) = (game("halma", ""), MoveReading::default());
    for (text, cause) in [
        ("(2,3) -> (4,5)", "line 1: pairs of numbers could be row first or column first; give --pairs"),
        ("c2-e4\nn16-l14 oops", "line 2: cannot read \"oops\" as a move"),
        ("c2-e4\nn16-z14", "line 2: cannot read \"n16-z14\" as a move: \"z14\" is not a cell"),
        ("c2-e4 e4-e5", "line 1: ply 2, e4-e5, is illegal"),
        ("only words", "line 1: cannot read \"only\""),
    ] {
        assert!(read(&game, text, reading).unwrap_err().starts_with(cause), "{text}");
    }
    (reading.pairs, reading.counts_from_one) = (Some(PairOrder::RowFirst), true);
    assert_eq!(read(&game, "1. (2,3) -> (4,5) (16, 14) (14, 12)", reading).as_deref(), Ok("c2-e4 n16-l14"));
    reading.home = "top-right".parse().ok();
    assert_eq!(read(&game, "n2-l4", reading).as_deref(), Ok("c2-e4"));
}

#[test]
fn an_exported_game_reads_back_with_its_rules_and_start() {
    let game = game("star3", "--long --repetition 3");
    let start = game.with_mover(&game.start(), Seat::X).unwrap();
    let moves = [game.parse_move(&start, "E4-E5").unwrap()];
    let text = tagged_text(&game, &start, &moves, &["a\"] b1-c2 {".into(), "#".into(), "[".into()], "*");
    let (read, from) = MoveFile::new(&text).setting().unwrap().unwrap();
    assert_eq!((read.to_string(), from), (game.to_string(), start));
    assert_eq!(MoveFile::new(&text).play(&read, from, MoveReading::default()).unwrap().moves, moves);
}
