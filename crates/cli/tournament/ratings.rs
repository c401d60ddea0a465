//! The rating list, and what each seat is worth.

use halma_arena::Standings;
use halma_lab::output::{Table, with_interval};
use halma_reporting::atlas::Anchor;
use halma_reporting::phrase;
use halma_rules::Seat;
use halma_stats::{Estimate, Ratings};
use itertools::Itertools;
use serde_json::{Value, json};

pub(crate) struct RatingList<'a> {
    labels: &'a [String],
    anchor: usize,
    anchor_elo: f64,
    ratings: Vec<Option<Estimate>>,
    seats: Vec<SeatRow>,
}

struct SeatRow {
    letter: char,
    win_share: Option<Estimate>,
    /// Over the last seat, so that of two seats the first has the first-move term.
    advantage: Option<Estimate>,
}

impl<'a> RatingList<'a> {
    pub(crate) fn new(standings: &'a Standings, anchor: Anchor) -> RatingList<'a> {
        let (labels, outcomes) = (standings.table().labels(), standings.outcomes());
        let (fit, seats) = (Ratings::fit(&outcomes), outcomes.seats());
        let (anchor_elo, anchor) = (anchor.elo, anchor.player);
        let anchor = anchor.or_else(|| fit.as_ref().map(Ratings::best_anchor)).unwrap_or(0);
        let ratings = (0..labels.len())
            .map(|player| Some(fit.as_ref()?.difference(player, anchor)?.shifted(anchor_elo)))
            .collect();
        let row = |seat: Seat| SeatRow {
            letter: seat.letter(),
            win_share: outcomes.win_share(seat.index()),
            advantage: fit.as_ref().and_then(|fit| fit.seat_advantage(seat.index(), seats - 1)),
        };
        let all_seats = ('a'..='z').filter_map(Seat::from_letter).sorted_by_key(|seat| seat.index());
        RatingList { labels, anchor, anchor_elo, ratings, seats: all_seats.take(seats).map(row).collect() }
    }

    pub(crate) fn of(&self, player: usize) -> Option<Estimate> {
        self.ratings[player]
    }

    pub(crate) fn json(&self) -> Value {
        let rating = |player: usize| with_interval(json!({"player": self.labels[player]}), "rating", self.of(player));
        let seat = |seat: &SeatRow| {
            let shares = with_interval(json!({"seat": seat.letter}), "win_share", seat.win_share);
            with_interval(shares, "advantage", seat.advantage)
        };
        let lists = json!({
            "anchor": self.labels[self.anchor],
            "ratings": self.ranked().map(rating).collect_vec(),
            "seats": self.seats.iter().map(seat).collect_vec(),
        });
        with_interval(
            lists,
            "first_move",
            self.seats.first().filter(|_| self.seats.len() == 2).and_then(|seat| seat.advantage),
        )
    }

    pub(crate) fn text(&self) -> String {
        let elo =
            |estimate, fixed: Option<f64>| fixed.map_or(phrase::quantity(estimate, 1), |elo| format!("{elo} (anchor)"));
        let mut seats = Table::new(["seat", "games won (95% interval)", "worth in Elo (95% interval)"]);
        for (index, seat) in self.seats.iter().enumerate() {
            let is_last = index + 1 == self.seats.len();
            seats.push_plain([
                seat.letter.to_string(),
                phrase::percent(seat.win_share),
                elo(seat.advantage, is_last.then_some(0.0)),
            ]);
        }
        if self.labels.len() == 1 {
            return seats.to_string();
        }
        let mut players = Table::new(["player", "rating (95% interval)"]);
        self.ranked().for_each(|player| {
            players.push_plain([
                self.labels[player].clone(),
                elo(self.of(player), (player == self.anchor).then_some(self.anchor_elo)),
            ])
        });
        let why = "A rating is not known unless the player has changed seats, and both points won and points lost link \
                   it to the anchor.\n";
        format!("{players}{}\n{seats}", if self.ratings.contains(&None) { why } else { "" })
    }

    /// The best first, and the unrated last.
    fn ranked(&self) -> impl Iterator<Item = usize> {
        let value = |player| self.of(player).map_or(f64::MIN, |rating| rating.value);
        (0..self.labels.len()).sorted_by(|&a, &b| value(b).total_cmp(&value(a)))
    }
}
