//! The rating list, and what each seat is worth.

use halma_arena::RatingList;
use halma_document::phrase;
use halma_lab::output::{Table, with_interval};
use halma_rules::Seat;
use itertools::Itertools;
use serde_json::{Value, json};

pub(crate) fn json(list: &RatingList, labels: &[String]) -> Value {
    let rating = |player: usize| with_interval(json!({"player": labels[player]}), "rating", list.ratings[player]);
    let seat = |(seat, &share): (usize, _)| {
        let shares = with_interval(json!({"seat": Seat::ALL[seat].letter()}), "win_share", share);
        with_interval(shares, "advantage", list.advantages[seat])
    };
    let lists = json!({
        "anchor": labels[list.anchor],
        "ratings": list.ranked().into_iter().map(rating).collect_vec(),
        "seats": list.win_shares.iter().enumerate().map(seat).collect_vec(),
    });
    with_interval(lists, "first_move", if let [first, _] = list.advantages[..] { first } else { None })
}

pub(crate) fn text(list: &RatingList, labels: &[String]) -> String {
    let elo =
        |estimate, fixed: Option<f64>| fixed.map_or(phrase::quantity(estimate, 1), |elo| format!("{elo} (anchor)"));
    let mut seats = Table::new(["seat", "games won (95% interval)", "worth in Elo (95% interval)"]);
    for (seat, &share) in list.win_shares.iter().enumerate() {
        let worth = elo(list.advantages[seat], (seat + 1 == list.win_shares.len()).then_some(0.0));
        seats.push_plain([Seat::ALL[seat].to_string(), phrase::percent(share), worth]);
    }
    if labels.len() == 1 {
        return seats.to_string();
    }
    let mut players = Table::new(["player", "rating (95% interval)"]);
    for player in list.ranked() {
        let rating = elo(list.ratings[player], (player == list.anchor).then_some(list.anchor_elo));
        players.push_plain([&labels[player], &rating]);
    }
    let why = "A rating is not known unless the player has changed seats, and its games link it to the anchor.\n";
    format!("{players}{}\n{seats}", if list.ratings.contains(&None) { why } else { "" })
}
