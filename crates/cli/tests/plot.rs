//! `halma-plot`.

use crate::support::Sandbox;

#[test]
fn a_run_gives_its_length_chart_and_cross_table() {
    let sandbox = Sandbox::new();
    sandbox.output("halma-tournament run --game halma8 --win filled --player 'walker:name=<é&>' --player hard --games 10 --out run");
    let length = sandbox.output("halma-plot length run --out -");
    assert!(length.contains("200–300 plies") && length.contains("&lt;é&amp;"));
    let relabelled = sandbox.output("halma-plot length run --label hard=Computer --caption 'In <my> words' --out -");
    assert!(relabelled.contains(">Computer<") && relabelled.contains("In &lt;my&gt; words"));
    sandbox.output("halma-plot cross-table run/games.csv --out pictures/cross.svg");
    assert!(sandbox.read("pictures/cross.svg").contains(" to 100.0) in 10 games"));
}

#[test]
fn a_board_shows_the_chain_that_is_asked_for_or_else_the_longest() {
    let sandbox = Sandbox::new();
    sandbox.write("ladder.txt", "o7/1x6/8/3x4/8/5x2/8/8 o");
    assert!(sandbox.output("halma-plot board ladder.txt --game halma8 --out -").contains("a1-c3-e5-g7"));
    assert!(sandbox.output("halma-plot board ladder.txt --game halma8 --chain a1-e5 --out -").contains("a1-c3-e5."));
    assert!(sandbox.output("halma-plot board --game star3 --chain o11-m11 --out -").contains("O11-M11"));
}

#[test]
fn bad_input_leaves_the_old_picture() {
    let sandbox = Sandbox::new();
    sandbox.write("old.svg", "old");
    sandbox.refuses("halma-plot length nowhere --out old.svg", "nowhere");
    sandbox.refuses("halma-plot pie nowhere --out old.svg", "pie");
    sandbox.refuses("halma-plot board --chain a1-h8 --out old.svg", "no step or chain of jumps leads from a1 to h8");
    assert_eq!(sandbox.read("old.svg"), "old");
}

#[test]
fn a_picture_has_the_format_size_title_and_colours_that_were_asked_for() {
    let sandbox = Sandbox::new();
    let board = "halma-plot board --game halma8";
    sandbox.output(&format!("{board} --size 640x480 --out b.png"));
    let png = std::fs::read(sandbox.path("b.png")).unwrap();
    assert_eq!((&png[1..4], &png[16..24]), (&b"PNG"[..], &[0, 0, 2, 128, 0, 0, 1, 224][..]));
    sandbox.output(&format!("{board} --out b.PDF"));
    assert!(std::fs::read(sandbox.path("b.PDF")).unwrap().starts_with(b"%PDF"));
    sandbox.refuses(&format!("{board} --out b.jpg"), "not .jpg");

    sandbox.write("theme.toml", "base = 'dark'\npaper = '#123456'\nfont = 'A \"B\" <C>'");
    let svg = sandbox.output(&format!("{board} --theme theme.toml --title 'x < y' --out -"));
    assert!(svg.contains("#123456") && svg.contains("x &lt; y") && !svg.contains("<C>"), "{svg}");
    sandbox.write("theme.toml", "paper = 'blue'");
    sandbox.refuses(&format!("{board} --theme theme.toml --out -"), "write a colour as");
}
