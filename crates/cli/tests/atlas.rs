//! The kinds of `halma-plot` that ask a question of runs.

use crate::support::Sandbox;

const RULES: &str = "--game grid:5:8:2-1";
/// `o` sends its last piece first and fills the corner first. `x` leaves home and then dawdles.
const MOVES: &str = "a1-c1 e5-c5 a2-b2 d5-b5 b1-b3 e4-e3 b3-c3 b5-a5 b2-d4 a5-b5 d4-e5 b5-a5 c3-d4 a5-b5 d4-d5 b5-a5 \
                     c1-d2 a5-b5 d2-d3 b5-a5 d3-e4";

/// That game in two rotations, with x's first moves changed so that it is no repeat, and a third that stops at once.
fn small_run() -> Sandbox {
    let (sandbox, start) = (Sandbox::new(), "oo3/o4/5/4x/3xx o");
    let won = |number| {
        let moves = if number == 0 {
            MOVES.into()
        } else {
            MOVES.replace("e5-c5 a2-b2 d5-b5 b1-b3 e4-e3", "e4-e3 a2-b2 e5-c5 b1-b3 d5-b5")
        };
        format!("{number},<é&>|slow,{start},o,win,21,{moves}\n")
    };
    let header = "game,players,start,winner,ending,plies,moves\n";
    sandbox.write("won.csv", format!("{header}{}{}", won(0), won(2)));
    sandbox.write("all.csv", format!("{header}{}{}4,<é&>|slow,{start},,capped,2,a2-b2 e4-d4\n", won(0), won(2)));
    sandbox
}

#[track_caller]
fn says(sandbox: &Sandbox, kind: &str, findings: &[&str]) {
    let (method, svg) = (sandbox.output(&format!("halma-plot {kind} --out chart.svg")), sandbox.read("chart.svg"));
    let caption = svg.split("<desc>").nth(1).unwrap().split("</desc>").next().unwrap().to_owned() + &method;
    assert!(findings.iter().all(|finding| caption.contains(finding)), "{kind}: {caption}");
    assert!(svg.len() < 200_000 && !svg.contains("NaN") && !svg.contains("<é"), "{kind}");
}

#[test]
fn a_small_run_gives_the_values_counted_by_hand() {
    let sandbox = small_run();
    let says = |kind: &str, findings: &[&str]| says(&sandbox, &format!("{kind} {RULES}"), findings);
    says(
        "race all.csv",
        &["5.00 (5.00 to 5.00) rows, n = 2", "at the end are 14.0", "a win are left out: 1.", "correlation"],
    );
    says("lead all.csv", &["100.0% (19.8 to 100.0), n = 2"]);
    says("lengths all.csv won.csv", &["A median needs six games"]);
    says("first-move all.csv", &["100.0% (19.8 to 100.0), n = 2", "without a winner are left out: 1."]);
    says("seats all.csv", &["too few games for a verdict, n = 2"]);
    says("order all.csv", &["home first is 0.0%", "from a1, 1.0 (1.0 to 1.0), to b1, 3.0"]);
    says("order all.csv --goal", &["filled first is 100.0%", "from e5, 1.0 (1.0 to 1.0), to e4, 3.0"]);
    // x lands four times on each cell of its shuffle.
    says("traffic won.csv --player slow", &["1's, 4.00", "Only the moves of slow"]);
    says("traffic won.csv --hurdles", &["own pieces is 100.0%", "b1's, 1.00"]);
    // One jump in the three moves of the middle phases, and two in the other eight.
    says("chains won.csv --player '<é&>'", &["is 0.08 (0.08 to 0.08) jumps a move"]);
    says("longest-chain won.csv", &["1, by &lt;é&amp;&gt; in game 0: a1-c1."]);
}

#[test]
fn every_kind_draws_a_run_of_three_on_the_star() {
    let sandbox = Sandbox::new();
    sandbox.output("halma-tournament run --game star3 --player medium --player hard --games 30 --out run");
    for kind in ["race", "lead", "traffic", "traffic --hurdles", "chains", "order", "order --goal", "seats", "lengths"]
    {
        says(&sandbox, &format!("{kind} run"), &["n = ", "95%"]);
    }
    says(&sandbox, "traffic run/games.csv", &["The first 9 plies"]);
    says(&sandbox, "ratings run --anchor hard", &["With hard at 0", "the best of the others is medium, rated -"]);
}

#[test]
fn a_level_without_second_looks_costs_one_node() {
    let sandbox = Sandbox::new();
    sandbox
        .output("halma-tournament run --game star2 --player medium:candidates=0 --player greedy --games 20 --out run");
    assert_eq!(sandbox.output("halma-plot cost run --out -").matches(">1.0 (1.0 to 1.0) nodes<").count(), 2);
}

#[test]
fn wrong_rules_and_unknown_players_are_refused() {
    let sandbox = small_run();
    sandbox.refuses("halma-plot race all.csv --out a.svg", "name the rules with --game");
    sandbox.refuses("halma-plot seats all.csv --game star3 --out a.svg", "game 0 is not a game of star3");
    sandbox.refuses(&format!("halma-plot chains all.csv {RULES} --player fast --out a.svg"), "no player \"fast\"");
    sandbox.refuses("halma-plot ratings all.csv --anchor fast --out a.svg", "it has <é&>, slow");
    sandbox.refuses("halma-report --scale 0", "0.001 to 1000");
}
