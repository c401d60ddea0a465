//! Games of teams, and the star with three armies of 15, from the command line.

use crate::support::Sandbox;

#[test]
fn a_player_fills_both_seats_of_a_team_and_scores_as_a_plain_count_says() {
    let sandbox = Sandbox::new();
    let result =
        sandbox.json("halma-tournament run --game star4 --teams --player hard --player medium --games 40 --out run");
    let mut won_by_hard = 0;
    for row in sandbox.read("run/games.csv").lines().skip(1) {
        let fields: Vec<_> = row.split(',').collect();
        let players: Vec<_> = fields[1].split('|').collect();
        assert!(players[0] == players[2] && players[1] == players[3] && players[0] != players[1], "{row}");
        won_by_hard += u32::from(players["oxyt".find(fields[3]).unwrap()] == "hard" && fields[4] == "win");
    }
    let hard = &result["players"][0];
    assert!(hard["wins"] == won_by_hard && hard["score"] == f64::from(won_by_hard) / 40.0, "{result}");
    let seats = sandbox.output("halma-tournament stats run");
    let share = |seat: &str| {
        seats.lines().find_map(|line| line.strip_prefix(seat)?.trim().split_once('%')?.0.parse::<f64>().ok())
    };
    assert_eq!(share("o ").unwrap() + share("x ").unwrap(), 100.0, "{seats}");
    assert_eq!(share("o "), share("y "));
    sandbox.refuses("halma-tournament run --game star3 --teams --player hard --out other", "four or six seats");
}

#[test]
fn three_armies_of_15_finish_though_their_camps_share_holes() {
    let result =
        Sandbox::new().json("halma-tournament run --game star3-15 --player card --player hard --games 12 --out run");
    let wins = |player: usize| result["players"][player]["wins"].as_u64().unwrap();
    assert_eq!(wins(0) + wins(1), 12, "{result}");
}
