//! `halma-length`, and reading `games.csv` as people save it.

use crate::support::Sandbox;

const GAMES: &str = "game,players,start,winner,ending,plies,moves
0,a|b,o2/3/2x o,o,win,3,a1-b2 c3-c2 b2-c3
1,b|a,o2/3/2x o,,capped,1,a1-b2
2,a|a,o2/3/2x o,o,win,5,a1-b1 c3-c2 b1-b2 c2-c1 b2-c3
";

#[test]
fn self_play_reports_each_level_with_an_interval() {
    let lengths = Sandbox::new().json("halma-length --game halma8 --games 40");
    for (index, level) in ["easy", "medium", "hard"].into_iter().enumerate() {
        let figure = |field: &str| lengths[index][field].as_f64().unwrap();
        assert_eq!((lengths[index]["player"].as_str(), figure("games"), figure("finished")), (Some(level), 40.0, 40.0));
        assert!(["min", "median_low", "median", "median_high", "max"].map(figure).is_sorted());
    }
}

#[test]
fn unfinished_games_have_no_length() {
    let lengths = Sandbox::new().json("halma-length --game halma8 --player random --games 4");
    assert_eq!((&lengths[0]["capped"], lengths[0]["median"].is_null()), (&4.into(), true));
}

#[test]
fn a_file_from_a_spreadsheet_reads_as_the_clean_one() {
    let sandbox = Sandbox::new();
    sandbox.write("clean.csv", GAMES);
    let clean = sandbox.json("halma-length clean.csv");
    assert_eq!(
        ["games", "finished", "capped", "mean"].map(|field| clean[0][field].as_f64().unwrap()),
        [3.0, 2.0, 1.0, 4.0]
    );
    let reversed = GAMES.lines().map(|line| format!("\"{}\"\n", line.rsplit(',').collect::<Vec<_>>().join("\",\"")));
    let utf16 = format!("\u{feff}{}", GAMES.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [
        format!("\u{feff}My games;;\r\n\r\n{}", GAMES.replace(',', ";").replace('\n', "\r\n;;;;;;\r\n")).into_bytes(),
        GAMES.replace("win", "WIN").replace("game,", "Game ,").replace('\n', "\r").trim_end().into(),
        reversed.collect::<String>().into_bytes(),
        utf16,
    ] {
        sandbox.write("saved.csv", saved);
        assert_eq!(sandbox.json("halma-length saved.csv"), clean);
    }
}

#[test]
fn a_damaged_file_is_refused_with_its_line() {
    let sandbox = Sandbox::new();
    for (from, to, cause) in [
        ("capped", "drawn", "games.csv: line 3: ending is \"drawn\""),
        (",o,win,5", ",y,win,5", "line 4: winner is \"y\""),
        (" c2-c1 b2-c3", "", "line 4: plies is 5, but the row has 3 moves"),
        ("winner,", "", "no header line with the columns winner"),
    ] {
        sandbox.write("games.csv", GAMES.replace(from, to));
        sandbox.refuses("halma-length games.csv", cause);
    }
}

#[test]
fn a_chart_on_standard_output_has_it_to_itself() {
    let chart = Sandbox::new().output("halma-length --game halma8 --games 2 --svg -");
    assert!(chart.trim_end().ends_with("</svg>"), "{chart}");
}
